package render

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/render/theme"
)

// Page is what a writer says about one page.
type Page struct {
	URL         string
	Title       string       // for the browser's tab; the template writes its own <h1>
	Description string       // plain text, for search engines and link previews
	Section     string       // the URL of the header's item that the page belongs to
	Crumbs      []model.Link // the pages above this one, the home page left out
	Feed        string       // the URL of its Atom feed
	Canonical   string       // the URL of the page that search engines should show in its place
	Unlisted    bool         // keeps it out of the sitemap and of search engines
	Base        string       // the path that links start from, on a page that is shown at any address
	Scripts     []string     // bundles to load after "site", in order
	Template    string
	Data        any
}

// Fragment appends HTML to a page.
type Fragment func(*builder)

// part is a fragment that a template in parts/ writes.
func part(name string, data any) Fragment {
	return func(b *builder) { b.include("parts/"+name+".html", data) }
}

// include runs a template that is known to exist. It fails only where a theme's templates include each other without end.
func (b *builder) include(name string, data any) {
	if _, err := b.view.Include(name, data); err != nil {
		b.log.Error(diag.Pos{File: b.settings.Theme.Folder}, "bad-template", fmt.Sprintf("at %s, %v", name, err), "take out the call that leads back")
	}
}

// pager leads to the pages before and after this one, where they have a URL. The noun completes "Previous" and "Next".
func pager(noun string, previous, next model.Link) Fragment {
	if previous.URL == "" && next.URL == "" {
		return nil
	}
	return part("pager", map[string]any{"Noun": noun, "Previous": previous, "Next": next})
}

// maxIncludes is how deep templates may include each other.
const maxIncludes = 32

// View is the dot of a template.
type View struct {
	Page
	Data     any // the page's, or what Include was given
	Language string
	Root     string // leads from the page to the site's root
	Site     *Site
	Settings *config.Site
	Assets   *theme.Assets
	Nav      []NavItem

	out   *builder
	depth int // of includes
}

// write renders a page and puts it.
func (r *renderer) write(page Page) {
	if strings.HasSuffix(page.URL, "/index.html") && page.Template != "document.html" {
		page.URL = besideGuides(r.site, page.URL)
	}
	r.writeBare(page, "layout.html")
}

// writeBare is write with another template in place of the layout.
func (r *renderer) writeBare(page Page, layout string) {
	b := r.newBuilder(page.URL)
	defer b.release()
	view := &View{Page: page, Data: page.Data, Language: cmp.Or(r.settings.Language, "en"),
		Root: b.place.Root, Site: r.views.site, Settings: r.settings, Assets: &r.theme.Assets, Nav: r.nav, out: b}
	b.view = view
	_ = view.run(layout) // it is built in, so it exists
	r.sink.Put(page.URL, b.html)
	if r.written.add(page.URL); !page.Unlisted && page.Canonical == "" {
		r.listed.add(page.URL)
	}
}

// Href gives the shortest way from the page to a URL of the site.
func (v *View) Href(url string) string {
	root, rest := v.out.shortest(url)
	return root + rest
}

// Address gives where the host serves a URL of the site, or "" without a base URL.
func (v *View) Address(url string) string { return v.out.address(url) }

// The methods below write straight into the page, which spares copying its
// bulk. They return nothing to print, but a template's function must return something.

// Write appends a fragment, unless it is nil.
func (v *View) Write(fragment Fragment) template.HTML {
	v.out.fragment(fragment)
	return ""
}

// HTML appends a note's HTML, with its links adapted to the page.
func (v *View) HTML(html markup.Body) template.HTML {
	v.out.body(html)
	return ""
}

// Include runs another template with other data.
func (v *View) Include(name string, data any) (template.HTML, error) {
	outer := v.Data
	defer func() { v.Data = outer }()
	v.Data = data
	return "", v.run(name)
}

// Content runs the page's own template.
func (v *View) Content() (template.HTML, error) { return v.Include(v.Template, v.Data) }

// run returns the errors that belong to the calling template. Those within the named one are logged.
func (v *View) run(name string) error {
	if v.depth == maxIncludes {
		return errors.New("templates include each other without end")
	}
	v.depth++
	defer func() { v.depth-- }()
	return v.out.theme.Execute(name, v.out, v)
}

// Meta appends the page's base, title, description, canonical link, Open Graph tags and feed.
func (v *View) Meta() template.HTML {
	return v.Write(part("meta", !strings.HasSuffix(v.Assets.Logo, ".svg")))
}

// ScriptTags appends the bundles that the page asks for.
func (v *View) ScriptTags() template.HTML {
	for _, bundle := range v.Scripts {
		v.out.raw(`<script defer src="`, v.Root, v.Assets.Scripts[bundle], `"></script>`)
	}
	return ""
}

// Breadcrumbs appends links to the pages above this one.
func (v *View) Breadcrumbs() template.HTML { return v.Write(part("crumbs", nil)) }

type frameKey struct{ name, root, section, base string }

// Frame is Include for a template that depends only on Root, Section and Base. It runs once for each combination.
func (v *View) Frame(name string) (template.HTML, error) {
	b, key := v.out, frameKey{name, v.Root, v.Section, v.Base}
	if html, ok := b.frames.Load(key); ok {
		b.raw(html.(string))
		return "", nil
	}
	start, shared := len(b.html), *v
	shared.Page, shared.Data = Page{Section: v.Section, Base: v.Base}, nil
	err := shared.run(name)
	b.frames.Store(key, string(b.html[start:]))
	return "", err
}
