# Almanac's config. "almanac serve" previews the site, "almanac build" writes it
# to public/, and "almanac schema" prints every key as a JSON Schema for editors.
format: 1

# title: Release notes
# description: What changed, by version and by topic.

# Where the site is hosted. It switches on feeds, the sitemap and canonical links.
# base_url: https://example.org/notes/

# Files, folders or patterns, relative to this file. A folder of Markdown guides,
# CRDs or .proto files can stand here too.
sources:
  - CHANGELOG.md

# Each Markdown file in topics/ is a page that gathers changes from all releases.

# A project's name is part of its pages' addresses. Its repository is where #123 leads.
# projects:
#   - name: my-project
#     title: My project
#     repository: https://github.com/my-org/my-project

# theme:
#   accent: "#0b62d6"
#   logo: logo.svg
#   css: [extra.css]

# nav:
#   - title: Home page
#     url: https://example.org/
