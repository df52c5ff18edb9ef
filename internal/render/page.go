package render

import (
	"cmp"
	"errors"
	"html/template"
	"sync"

	"almanac/internal/config"
	"almanac/internal/model"
)

// Page is what a writer says about one page.
type Page struct {
	URL         string
	Title       string       // for the browser's tab; the template writes its own <h1>
	Description string       // plain text, for search engines and link previews
	Section     string       // the URL of the header's item that the page belongs to
	Crumbs      []model.Link // the pages above this one, the home page left out
	Feed        string       // the URL of its Atom feed
	Unlisted    bool         // keeps it out of the sitemap and of search engines
	Base        string       // the path that links start from, on a page that is shown at any address
	Scripts     []string     // bundles to load after "site", in order
	Template    string
	Data        any
}

// Fragment appends HTML to a page.
type Fragment func(*builder)

// maxIncludes is how deep templates may include each other.
const maxIncludes = 8

// View is the dot of a template.
type View struct {
	Page
	Language string
	Root     string // leads from the page to the site's root
	Site     *model.Site
	Settings *config.Site
	Assets   *Assets
	Nav      []NavItem

	out   *builder
	depth int // of includes
}

// write renders a page and puts it.
func (r *renderer) write(page Page) { r.writeBare(page, "layout.html") }

// writeBare is write with another template in place of the layout.
func (r *renderer) writeBare(page Page, layout string) {
	b := r.newBuilder(page.URL)
	defer b.release()
	view := &View{Page: page, Language: cmp.Or(r.settings.Language, "en"),
		Root: b.root, Site: r.site, Settings: r.settings, Assets: &r.assets, Nav: r.nav, out: b}
	_ = view.run(layout) // it is built in, so it exists
	r.sink.Put(page.URL, b.html)
	if !page.Unlisted {
		r.listed.add(page.URL)
	}
}

// The methods below write straight into the page, which spares copying its
// bulk. They return nothing to print, but a template's function must return something.

// Write appends a fragment, unless it is nil.
func (v *View) Write(fragment Fragment) template.HTML {
	v.out.fragment(fragment)
	return ""
}

// HTML appends HTML of the model, such as an entry's, with its links adapted to the page.
func (v *View) HTML(html string) template.HTML {
	v.out.body(html)
	return ""
}

// Include runs another template with other data.
func (v *View) Include(name string, data any) (template.HTML, error) {
	inner := *v
	inner.Data = data
	return "", inner.run(name)
}

// Content runs the page's own template.
func (v *View) Content() (template.HTML, error) { return v.Include(v.Template, v.Data) }

// run returns the errors that belong to the calling template. Those within the named one are logged.
func (v *View) run(name string) error {
	if v.depth++; v.depth > maxIncludes {
		return errors.New("templates include each other without end")
	}
	return v.out.templates.execute(name, v)
}

// Meta appends the page's base, title, description, canonical link, Open Graph tags and feed.
func (v *View) Meta() template.HTML { return v.Write(v.headTags) }

// ScriptTags appends the bundles that the page asks for.
func (v *View) ScriptTags() template.HTML {
	for _, bundle := range v.Scripts {
		v.out.raw(`<script defer src="`, v.Root, v.Assets.Scripts[bundle], `"></script>`)
	}
	return ""
}

// Breadcrumbs appends links to the pages above this one.
func (v *View) Breadcrumbs() template.HTML {
	if len(v.Crumbs) > 0 {
		v.out.raw(`<nav class="crumbs" aria-label="Breadcrumb">`)
		for _, crumb := range v.Crumbs {
			v.out.link(crumb.URL, crumb.Label)
		}
		v.out.raw("</nav>")
	}
	return ""
}

type frameKey struct{ name, root, section, base string }

// frameCache maps a frameKey to the bytes that the template gave.
type frameCache struct{ sync.Map }

// Frame is Include for a template that depends only on Root, Section and Base. It runs once for each combination.
func (v *View) Frame(name string) (template.HTML, error) {
	b, key := v.out, frameKey{name, v.Root, v.Section, v.Base}
	if html, ok := b.frames.Load(key); ok {
		b.raw(html.(string))
		return "", nil
	}
	start, shared := len(b.html), *v
	shared.Page = Page{Section: v.Section, Base: v.Base}
	err := shared.run(name)
	b.frames.Store(key, string(b.html[start:]))
	return "", err
}
