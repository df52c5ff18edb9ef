package scaffold

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/markup"
	"almanac/internal/source/datafile"
)

func readMkDocs(d *docs) {
	settings, navFile := cmp.Or(d.settings.Get("project"), d.settings), d.file
	if parent := settings.Get("INHERIT").Text(); parent != "" && d.has(d.path(parent)) {
		if !settings.Get("nav").Exists() {
			navFile = d.path(parent)
		}
		settings = settings.Over(d.data(d.path(parent)))
	}
	folder, theme := d.path(cmp.Or(settings.Get("docs_dir").Text(), "docs")), settings.Get("theme")
	plugins, extensions := byName(settings.Get("plugins")), byName(settings.Get("markdown_extensions"))
	d.site.Title, d.site.Description = settings.Get("site_name").Text(), settings.Get("site_description").Text()
	d.site.BaseURL, d.site.Language = settings.Get("site_url").Text(), theme.Get("language").Text()
	d.site.Theme.Logo = d.image(path.Join(folder, theme.Get("logo").Text()), d.path(theme.Get("custom_dir").Text(), theme.Get("logo").Text()))
	d.addLink("", settings.Get("repo_url").Text())
	d.findMermaid(folder, settings.Get("extra_javascript"))

	from := &config.Source{Path: folder, Dialect: "mkdocs", At: "/", Title: "Docs", Static: []string{folder}, Edit: d.editAt(folder)}
	if settings.Get("use_directory_urls").Is("false") {
		from.Addresses = "files"
	}
	if settings.Get("nav").IsList() {
		from.Sidebar = textNode(navFile)
	}
	if edit := settings.Get("edit_uri"); edit.Exists() {
		from.Edit = markup.WebURL(edit.Text())
		if from.Edit == "" && edit.Text() != "" {
			from.Edit, _ = url.JoinPath(settings.Get("repo_url").Text(), edit.Text())
		}
	}
	if d.has(path.Join(folder, "templates")) { // as MkDocs does
		from.Exclude = []string{"/templates"}
	}
	for line := range strings.Lines(settings.Get("exclude_docs").Text() + "\n" + settings.Get("draft_docs").Text()) {
		if pattern, _, _ := strings.Cut(strings.TrimSpace(line), " #"); pattern != "" && pattern[0] != '#' {
			from.Exclude = append(from.Exclude, strings.TrimSpace(pattern))
		}
	}
	from.Exclude = append(from.Exclude, plugins["exclude"].Get("glob").Texts()...)
	snippets := cmp.Or(extensions["pymdownx.snippets"], extensions["pymdownx"].Get("snippets"))
	for _, dir := range append(snippets.Get("base_path").Texts(), plugins["macros"].Get("include_dir").Text()) {
		from.Includes = d.existing(append(from.Includes, d.path(dir), path.Clean(dir))...)
	}
	from.Includes = slices.DeleteFunc(from.Includes, func(dir string) bool { return dir == "." || dir == folder })
	if _, ok := plugins["macros"]; ok {
		values := map[string]string{}
		flatten(values, "", settings.Get("extra"))
		for _, key := range []string{"site_name", "repo_url", "site_url"} {
			values["config."+key] = settings.Get(key).Text()
		}
		from.Dialect, from.Variables = "mkdocs-macros", d.usedVariables(values, folder)
	}
	for old, target := range plugins["redirects"].Get("redirect_maps").Pairs() {
		d.addRedirect(mkDocsAddress(old, from), cmp.Or(markup.WebURL(target.Text()), mkDocsAddress(target.Text(), from)))
	}
	d.addGuides(from)
	isTakenOver := func(name string) bool {
		return slices.Contains([]string{"search", "macros", "redirects", "exclude"}, name)
	}
	if others := slices.DeleteFunc(slices.Sorted(maps.Keys(plugins)), isTakenOver); len(others) > 0 {
		d.leave("the plugins %s, which are not run", strings.Join(others, ", "))
	}
	if theme.Get("custom_dir").Exists() || settings.Get("extra_css").Exists() {
		d.leave("the theme's templates and style sheets")
	}
	if settings.Get("extra", "version", "provider").Is("mike") {
		d.leave(`mike's versions; "tags" on the source gives one for each git tag`)
	}
}

// byName gives the settings of MkDocs' plugins or extensions, which are a map, or a list of names and maps.
func byName(value datafile.Value) map[string]datafile.Value {
	found := map[string]datafile.Value{}
	for _, item := range value.List() {
		if item.Text() != "" {
			found[item.Text()] = datafile.Value{}
		}
		maps.Insert(found, item.Pairs())
	}
	return found
}

// mkDocsAddress gives the path in the site of a file, with its anchor.
func mkDocsAddress(name string, from *config.Source) string {
	name, anchor, hasAnchor := strings.Cut(name, "#")
	dir, stem := path.Split(path.Clean("/" + strings.TrimSuffix(name, ".md")))
	switch {
	case stem == "index" || stem == "README":
	case from.Addresses == "files":
		dir += stem + ".html"
	default:
		dir += stem + "/"
	}
	if hasAnchor {
		return dir + "#" + anchor
	}
	return dir
}

// findMermaid takes a copy of Mermaid from a list of a site's scripts.
func (d *docs) findMermaid(dir string, scripts datafile.Value) {
	for _, script := range scripts.Texts() {
		if name := path.Join(dir, script); path.Base(name) == "mermaid.min.js" && d.has(name) {
			d.site.Theme.Mermaid = name
		}
	}
}
