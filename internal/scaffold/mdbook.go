package scaffold

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/markup"
)

func readMdBook(d *docs) {
	book, html := d.settings.Get("book"), d.settings.Get("output", "html")
	folder := d.path(cmp.Or(book.Get("src").Text(), "src"))
	d.site.Title, d.site.Description, d.site.Language = book.Get("title").Text(), book.Get("description").Text(), book.Get("language").Text()
	if host := html.Get("cname").Text(); host != "" {
		d.site.BaseURL = "https://" + path.Join(host, html.Get("site-url").Text())
	}
	d.site.Theme.Logo = d.image(d.path("theme/favicon.svg"), d.path("theme/favicon.png"))
	d.addLink("", html.Get("git-repository-url").Text())
	d.findMermaid(d.dir, html.Get("additional-js"))
	from := &config.Source{Path: folder, Dialect: "mdbook", At: "/", Title: "Docs", Static: []string{folder}, Edit: d.editAt(folder)}
	if before, ok := strings.CutSuffix(html.Get("edit-url-template").Text(), "{path}"); ok {
		from.Edit = before + path.Clean(cmp.Or(book.Get("src").Text(), "src"))
	}
	for old, target := range html.Get("redirect").Pairs() {
		to := target.Text()
		if markup.WebURL(to) == "" && !strings.HasPrefix(to, "/") {
			to = path.Join("/", path.Dir(old), to)
		}
		d.addRedirect(path.Join("/", old), to)
	}
	if !html.Get("print", "enable").Is("false") {
		d.addRedirect("/print.html", "/")
	}
	d.addRedirect("/toc.html", "/")
	d.addGuides(from)
	others := slices.DeleteFunc(sortedKeys(d.settings.Get("preprocessor")), func(name string) bool { return name == "links" || name == "index" })
	if len(others) > 0 {
		d.leave("the preprocessors %s, which are not run", strings.Join(others, ", "))
	}
}
