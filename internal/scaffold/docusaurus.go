package scaffold

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/source/datafile"
	"almanac/internal/source/document"
	"almanac/internal/words"
)

func readDocusaurus(d *docs) {
	settings, navbar := d.settings, d.settings.Get("themeConfig", "navbar")
	d.site.Title, d.site.Description = settings.Get("title").Text(), settings.Get("tagline").Text()
	d.site.Language = settings.Get("i18n", "defaultLocale").Text()
	if settings.Get("baseUrl").IsCode() {
		d.leave("baseUrl in %s, which is code; set base_url", d.file)
	} else {
		d.site.BaseURL, _ = url.JoinPath(settings.Get("url").Text(), settings.Get("baseUrl").Text())
	}
	d.site.Theme.Logo = d.image(d.path("static", navbar.Get("logo", "src").Text()))
	d.site.Theme.DarkLogo = d.image(d.path("static", navbar.Get("logo", "srcDark").Text()))
	for _, item := range navbar.Get("items").List() {
		if title := cmp.Or(item.Get("label").Text(), item.Get("aria-label").Text()); title != "" {
			d.addLink(title, item.Get("href").Text())
		}
	}
	var preset datafile.Value
	for _, item := range settings.Get("presets").List() {
		if pair := item.List(); len(pair) == 2 {
			preset = preset.Over(pair[1])
		}
	}
	instances, blog := []datafile.Value{preset.Get("docs")}, preset.Get("blog")
	for _, item := range settings.Get("plugins").List() {
		switch pair := append(item.List(), datafile.Value{}, datafile.Value{}); {
		case strings.HasSuffix(pair[0].Text(), "content-docs") && pair[1].Get("id").Exists():
			instances = append(instances, pair[1])
		case strings.HasSuffix(pair[0].Text(), "content-docs"):
			instances[0] = pair[1]
		case strings.HasSuffix(pair[0].Text(), "client-redirects"):
			for _, redirect := range pair[1].Get("redirects").List() {
				for _, old := range redirect.Get("from").Texts() {
					d.addRedirect(old, redirect.Get("to").Text())
				}
			}
		default:
			d.leave("the plugin %s, which is not run", cmp.Or(pair[0].Text(), "at "+item.Pos(d.file).String()))
		}
	}
	for _, options := range instances {
		if !options.Is("false") {
			d.addDocusaurusDocs(options)
		}
	}
	if !blog.Is("false") {
		d.addGuides(d.docusaurusSource(blog, "blog", "Blog"))
	}
	pages := d.docusaurusSource(preset.Get("pages"), "src/pages", "More")
	pages.At = "/"
	d.addGuides(pages)
	if d.count(pages.Path, func(name string) bool { return slices.Contains([]string{".js", ".jsx", ".tsx"}, path.Ext(name)) }) > 0 {
		d.leave("the React pages in %s", pages.Path)
	}
	if len(d.site.Sources) > 0 {
		d.site.Sources[0].Static = d.existingPaths(append(settings.Get("staticDirectories").Texts(), "static")...)
	}
	if d.has(d.path("i18n")) {
		d.leave("the translations in %s", d.path("i18n"))
	}
}

// docusaurusSource turns the options of a content plugin into a source.
func (d *docs) docusaurusSource(options datafile.Value, folder, title string) *config.Source {
	inner := cmp.Or(options.Get("path").Text(), folder)
	from := &config.Source{Path: d.path(inner), Dialect: "docusaurus", At: "/" + folder, Title: title, Edit: d.editAt(d.path(inner))}
	if base := options.Get("routeBasePath"); base.IsCode() {
		d.leave("routeBasePath in %s, which is code; check at", d.file)
	} else if base.Exists() {
		from.At = path.Join("/", base.Text())
	}
	if edit := options.Get("editUrl").Text(); edit != "" {
		from.Edit, _ = url.JoinPath(edit, inner)
	}
	if d.settings.Get("trailingSlash").Is("false") {
		from.Addresses = "files"
	}
	if d.dir != "." {
		from.Includes = []string{d.dir}
	}
	for _, pattern := range options.Get("exclude").Texts() {
		if !strings.Contains(pattern, "/_") { // those are partials, which pages include
			from.Exclude = append(from.Exclude, pattern)
		}
	}
	return from
}

// addDocusaurusDocs adds one instance of the docs plugin. With versions, its folder is the next one.
func (d *docs) addDocusaurusDocs(options datafile.Value) {
	prefix, title := "", "Docs"
	if id := options.Get("id").Text(); id != "" && id != "default" {
		prefix, title = id+"_", words.Capitalised(id)
	}
	current := d.docusaurusSource(options, "docs", title)
	names := []string{options.Get("sidebarPath").Text()}
	if options.Get("sidebarPath").IsCode() && prefix == "" {
		names = []string{"sidebars.js", "sidebars.ts", "sidebars.json"}
	}
	if found := d.existingPaths(names...); len(found) > 0 && found[0] != d.dir {
		current.Sidebar = textNode(found[0])
	}
	folder := prefix + "versioned_docs/version-" + config.VersionSlot
	if !d.has(d.path(prefix+"versions.json")) || d.count(d.path(path.Dir(folder)), document.IsMarkdown) == 0 {
		d.addGuides(current)
		return
	}
	old := d.docusaurusSource(options, folder, title)
	old.Path, old.Kind, old.Edit, old.At, old.LatestAt = d.path(folder), "guide", "", path.Join(current.At, config.VersionSlot), current.At
	if dir := d.path(prefix + "versioned_sidebars"); d.has(dir) {
		old.Sidebar = textNode(dir + "/version-" + config.VersionSlot + "-sidebars.json")
	}
	pathOf := func(version string) string { return strings.Trim(options.Get("versions", version, "path").Text(), "/") }
	current.At, current.Version = old.At, cmp.Or(pathOf("current"), "next")
	last := cmp.Or(append([]string{options.Get("lastVersion").Text()}, d.data(d.path(prefix+"versions.json")).Texts()...)...)
	if own := pathOf(last); own != "" {
		old.LatestAt = path.Join(old.LatestAt, own)
	}
	// The newest is the default, so the config need not change with each release.
	if last == "current" {
		current.Version = cmp.Or(pathOf("current"), "current")
		old.Latest = current.Version
	} else if last == options.Get("lastVersion").Text() || !strings.ContainsAny(last, "0123456789") {
		old.Latest = last
	}
	isMissing := last != "current" && !d.has(strings.ReplaceAll(old.Path, config.VersionSlot, last))
	if isMissing {
		current.Version, old.Latest = last, last
		d.leave("the version %s, which has no folder; %s stands for it", last, current.Path)
	}
	d.site.Sources = append(d.site.Sources, old)
	if isMissing || !options.Get("includeCurrentVersion").Is("false") {
		d.addGuides(current)
	}
}
