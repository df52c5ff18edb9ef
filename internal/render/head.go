package render

import (
	"cmp"
	"strings"
)

// headTags appends what browsers, search engines, link previews and feed readers look for in <head>.
func (v *View) headTags(b *builder) {
	meta := func(key, name, content string) {
		if content != "" {
			b.raw("<meta ", key, `="`, name, `"`)
			b.attribute("content", content)
			b.raw(">")
		}
	}
	if v.Base != "" {
		b.raw("<base")
		b.attribute("href", v.Base)
		b.raw(">")
	}
	if v.Title == "" {
		b.element("title", v.Site.Title)
	} else {
		b.element("title", v.Title+" · "+v.Site.Title)
	}
	description := excerpt(v.Description)
	meta("name", "description", description)
	if v.Unlisted {
		meta("name", "robots", "noindex")
	} else if address := b.address(v.URL); address != "" {
		b.raw(`<link rel="canonical"`)
		b.attribute("href", address)
		b.raw(">")
		meta("property", "og:url", address)
		meta("property", "og:type", "website")
		meta("property", "og:site_name", v.Site.Title)
		meta("property", "og:title", cmp.Or(v.Title, v.Site.Title))
		meta("property", "og:description", description)
		if !strings.HasSuffix(v.Assets.Logo, ".svg") { // previews take no SVG
			meta("property", "og:image", b.address(v.Assets.Logo))
		}
	}
	if v.Feed != "" {
		b.raw(`<link rel="alternate" type="application/atom+xml" href="`)
		b.href(v.Feed)
		b.raw(`">`)
	}
}
