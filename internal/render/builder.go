package render

import (
	"path"
	"strconv"
	"strings"
	"sync"

	"almanac/internal/english"
	"almanac/internal/markup"
	"almanac/internal/model"
)

// builder collects the bytes of one page.
type builder struct {
	*renderer
	url    string // of the page
	root   string // leads from the page to the site's root
	folder string // that links may leave out, with its slash
	group  string // the URL of the group whose list this is
	html   []byte
}

// Room that is never written costs nothing, and growing step by step would copy megabytes.
var builders = sync.Pool{New: func() any { return &builder{html: make([]byte, 0, 640<<10)} }}

func (r *renderer) newBuilder(url string) *builder {
	b := builders.Get().(*builder)
	*b = builder{renderer: r, url: url, root: model.Root(url), html: b.html[:0]}
	// Some hosts serve dir/index.html as dir, without a slash. Its links must then name the folder.
	if folder, name := path.Split(url); name != "index.html" {
		b.folder = folder
	}
	return b
}

func (b *builder) release() { builders.Put(b) }

// Write lets templates print into the page.
func (b *builder) Write(html []byte) (int, error) {
	b.html = append(b.html, html...)
	return len(html), nil
}

// raw appends HTML as it is.
func (b *builder) raw(html ...string) {
	out := b.html
	for _, piece := range html {
		out = append(out, piece...)
	}
	b.html = out
}

// text appends plain text, or the value of a quoted attribute.
func (b *builder) text(text string) { b.html = markup.AppendEscaped(b.html, text) }

func (b *builder) number(n int) { b.html = strconv.AppendInt(b.html, int64(n), 10) }

// body appends HTML of the model.
func (b *builder) body(html string) { b.html = append(b.html, model.Rebase(html, b.root)...) }

// fragment appends a fragment, unless it is nil.
func (b *builder) fragment(fragment Fragment) {
	if fragment != nil {
		fragment(b)
	}
}

// href appends the shortest way from the page to a URL of the model.
func (b *builder) href(url string) {
	if rest, ok := strings.CutPrefix(url, b.url); ok && strings.HasPrefix(rest, "#") {
		url = rest
	} else if rest, ok := strings.CutPrefix(url, b.folder); ok && b.folder != "" {
		url = rest
	} else {
		b.raw(b.root)
	}
	b.text(url)
}

// attribute appends ` name="value"`.
func (b *builder) attribute(name, value string) {
	b.raw(" ", name, `="`)
	b.text(value)
	b.raw(`"`)
}

// element appends plain text within a tag.
func (b *builder) element(tag, text string) {
	b.raw("<", tag, ">")
	b.text(text)
	b.raw("</", tag, ">")
}

// count appends a number that follows a heading or label.
func (b *builder) count(n int) { b.raw(` <span class="count">`, english.Number(n), "</span>") }

// badge is a short label of ours in one of the style sheet's tones.
type badge struct{ tone, label string }

// badge appends nothing for the zero value.
func (b *builder) badge(badge badge) {
	if badge.label != "" {
		b.raw(`<b class="badge `, badge.tone, `">`, badge.label, "</b>")
	}
}

// link appends a link to a URL of the model.
func (b *builder) link(url, label string) {
	b.raw(`<a href="`)
	b.href(url)
	b.raw(`">`)
	b.text(label)
	b.raw("</a>")
}

// outLink appends a link that leaves the site, or only the label when there is no address.
func (b *builder) outLink(address, label string) {
	if address == "" {
		b.element("span", label)
		return
	}
	b.raw(`<a href="`)
	b.text(address)
	b.raw(`">`)
	b.text(label)
	b.raw("</a>")
}
