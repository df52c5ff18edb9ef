package scaffold

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source/datafile"
	"almanac/internal/source/document"
	"almanac/internal/words"
)

func readHugo(d *docs) {
	// A config may be spread over files that are named for its keys.
	part := func(key string) datafile.Value {
		for _, name := range d.files {
			if path.Dir(name) == d.path("config/_default") && strings.TrimSuffix(document.Stem(path.Base(name)), ".en") == key {
				return d.settings.Get(key).Over(d.data(name))
			}
		}
		return d.settings.Get(key)
	}
	code := cmp.Or(d.settings.Get("defaultContentLanguage").Text(), "en")
	settings, params := part("languages").Get(code).Over(d.settings), part("languages").Get(code, "params").Over(part("params"))
	if !d.log.Failed() && !settings.Get("baseURL").Exists() && !settings.Get("title").Exists() && !strings.HasPrefix(path.Base(d.file), "hugo") {
		return
	}
	content := settings.Get("contentDir").Text()
	static := append(settings.Get("staticDir").Texts(), "static")
	var sections []datafile.Value // mounted below the content
	for _, mount := range part("module").Get("mounts").List() {
		switch target := mount.Get("target"); {
		case !mount.Get("lang").Is(code) && !mount.Get("lang").Is(""):
		case target.Is("content"):
			content = cmp.Or(content, mount.Get("source").Text())
		case target.Is("static"):
			static = append(static, mount.Get("source").Text())
		case strings.HasPrefix(target.Text(), "content/"):
			sections = append(sections, mount)
		}
	}
	folder := d.path(cmp.Or(content, "content"))
	d.site.Title, d.site.Description = settings.Get("title").Text(), params.Get("description").Text()
	d.site.BaseURL, d.site.Language = settings.Get("baseURL").Text(), code
	logo := cmp.Or(params.Get("logo").Text(), params.Get("BookLogo").Text(), params.Get("navbar", "logo", "path").Text())
	d.site.Theme.Logo = d.image(d.path("static", logo), d.path("assets", logo))
	d.site.Theme.DarkLogo = d.image(d.path("static", params.Get("navbar", "logo", "dark").Text()))
	if d.site.Theme.Logo == "" && !params.Get("ui", "navbar_theme").Is("dark") && !params.Get("ui", "navbar_logo").Is("true") {
		d.site.Theme.Logo = d.image(d.path("assets/icons/logo.svg"))
	}
	d.site.Theme.Logo = cmp.Or(d.site.Theme.Logo, d.image(d.path("static/favicon.svg"), d.path("static/favicon.png"), d.path("static/apple-touch-icon.png"), d.path("static/favicons/android-192x192.png")))

	from := &config.Source{Path: folder, Dialect: "hugo", At: "/", Title: "Docs", Permalinks: map[string]string{}}
	from.Edit = cmp.Or(editURL(params.Get("github_repo").Text(), params.Get("github_branch").Text(), folder), d.editAt(folder))
	if settings.Get("defaultContentLanguageInSubdir").Is("true") {
		from.At = "/" + code
	}
	if settings.Get("uglyURLs").Is("true") {
		from.Addresses = "files"
	}
	from.Static = d.existingPaths(static...)
	flatten(from.Permalinks, "", cmp.Or(part("permalinks").Get("page"), part("permalinks")))
	inThemes := func(theme string) string { return path.Join(cmp.Or(settings.Get("themesDir").Text(), "themes"), theme) }
	for _, dir := range append([]string{"."}, lists.Map(settings.Get("theme").Texts(), inThemes)...) {
		from.Shortcodes = append(from.Shortcodes, d.existingPaths(dir+"/layouts/shortcodes", dir+"/layouts/_shortcodes")...)
	}
	if d.dir != "." {
		from.Includes = []string{d.dir}
	}
	values := map[string]string{"site.title": d.site.Title, "site.baseurl": d.site.BaseURL}
	flatten(values, "", params)
	from.Variables = d.usedVariables(values, append([]string{folder}, from.Shortcodes...)...)
	for _, other := range sortedKeys(part("languages")) {
		if other != code {
			d.leave("the pages in the language %s", other)
			if d.count(folder, func(name string) bool { return strings.HasSuffix(name, "."+other+".md") }) > 0 {
				from.Exclude = append(from.Exclude, "*."+other+".md")
			}
		}
	}
	d.excludeIgnored(from, settings.Get("ignoreFiles").Texts())
	isInMenu := func(name string) bool { return document.IsMarkdown(name) && menuKey().Match(d.start(name, 2000)) }
	if 2*d.count(folder, isInMenu) > d.count(folder, document.IsMarkdown) {
		from.Sidebar = textNode(d.file)
	}
	template := *from // as it is before addGuides splits off versions
	d.addGuides(from)
	if !slices.ContainsFunc(settings.Get("disableKinds").Texts(), func(kind string) bool { return strings.HasPrefix(kind, "taxonomy") }) {
		d.addRedirect(path.Join(template.At, "tags")+"/", "/"+model.SearchURL)
		d.addRedirect(path.Join(template.At, "categories")+"/", "/"+model.SearchURL)
	}
	for _, entry := range cmp.Or(settings.Get("menu"), settings.Get("menus"), part("menu"), part("menus")).Get("main").List() {
		title, address := entry.Get("name").Text(), cmp.Or(entry.Get("url").Text(), entry.Get("pageRef").Text())
		switch {
		case entry.Get("parent").Exists() || title == "":
		case len(d.site.Sources) > 1 && from.Version == "" && strings.HasPrefix(address, "/") && address != "/" && d.has(path.Join(folder, address, "_index.md")):
			// The sidebars of versions do not list the rest of the site.
			d.site.Nav = append(d.site.Nav, config.Link{Title: title, URL: model.PageAt(path.Join(from.At, address))})
		default:
			d.addLink(title, address)
		}
	}
	for _, mount := range sections {
		section, inner := template, strings.TrimPrefix(mount.Get("target").Text(), "content/")
		section.Path, section.At, section.Title = d.path(mount.Get("source").Text()), path.Join(template.At, inner), words.Capitalised(path.Base(inner))
		section.Edit, section.Static, section.Sidebar, section.Permalinks = d.editAt(section.Path), nil, nil, nil
		d.addGuides(&section)
	}
	for _, from := range d.site.Sources {
		for _, key := range []string{"latest_stable_version", "latest_version", "latest"} {
			if latest := params.Get(key).Text(); latest != "" && strings.Contains(from.Path, config.VersionSlot) && d.has(strings.ReplaceAll(from.Path, config.VersionSlot, latest)) {
				from.Latest = latest
			}
		}
	}
	if count := d.count(folder, func(name string) bool { return path.Ext(name) == ".html" || path.Ext(name) == ".gotmpl" }); count > 0 {
		d.leave("the pages written as HTML or templates in %s (%d)", folder, count)
	}
	d.leave("the theme's layouts and style sheets")
}

// excludeIgnored excludes what Hugo's regular expressions match today, since no pattern can say the same.
func (d *docs) excludeIgnored(from *config.Source, expressions []string) {
	for _, expression := range expressions {
		ignored, err := regexp.Compile(expression)
		if err != nil {
			continue // Hugo would refuse it too
		}
		for _, name := range d.files {
			inner, isContent := strings.CutPrefix(name, from.Path+"/")
			if isContent && ignored.MatchString("/"+name) {
				from.Exclude = append(from.Exclude, "/"+patternSigns().ReplaceAllString(inner, `\$0`))
			}
		}
		d.leave("files that ignoreFiles' %q comes to match later; add them to exclude", expression)
	}
}

var patternSigns = words.Pattern(`[*?[\]{}\\]`)

// menuKey finds front matter that puts a page into a menu.
var menuKey = words.Pattern(`(?m)^(menus? *[:=]|\[menus?\b)`)
