package render

import (
	"path"
	"strconv"
	"strings"
	"sync"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/words"
)

// builder collects the bytes of one page.
type builder struct {
	*renderer
	url         string       // of the page
	place       markup.Place // of the bodies on it
	labelsStart int          // in html, of the labels being written
	view        *View        // nil in feeds
	labelGap    string       // between the labels under a note
	folder      string       // that links may leave out, with its slash
	group       string       // the URL of the group whose list this is
	html        []byte
}

// Room that is never written costs nothing, and growing step by step would copy megabytes.
var builders = sync.Pool{New: func() any { return &builder{html: make([]byte, 0, 640<<10)} }}

func (r *renderer) newBuilder(url string) *builder {
	b := builders.Get().(*builder)
	*b = builder{renderer: r, url: url, place: markup.Place{Root: model.Root(url)}, html: b.html[:0]}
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

// WriteString is Write for a string.
func (b *builder) WriteString(html string) (int, error) {
	b.html = append(b.html, html...)
	return len(html), nil
}

// raw appends HTML as it is.
func (b *builder) raw(html ...string) {
	for _, piece := range html {
		b.html = append(b.html, piece...)
	}
}

// text appends plain text, or the value of a quoted attribute.
func (b *builder) text(text string) { b.html = markup.AppendEscaped(b.html, text) }

func (b *builder) number(n int) { b.html = strconv.AppendInt(b.html, int64(n), 10) }

func (b *builder) body(body markup.Body) { b.html = body.Append(b.html, &b.place) }

// fragment appends a fragment, unless it is nil.
func (b *builder) fragment(fragment Fragment) {
	if fragment != nil {
		fragment(b)
	}
}

// shortest gives the shortest way from the page to a URL of the model, in two pieces.
func (b *builder) shortest(url string) (root, rest string) {
	if rest, ok := strings.CutPrefix(url, b.url); ok && strings.HasPrefix(rest, "#") {
		return "", rest
	} else if rest, ok := strings.CutPrefix(url, b.folder); ok && b.folder != "" {
		return "", rest
	}
	return b.place.Root, url
}

func (b *builder) href(url string) {
	root, rest := b.shortest(url)
	b.raw(root)
	b.text(rest)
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
func (b *builder) count(n int) { b.raw(` <span class="count">`, words.Number(n), "</span>") }

// badge appends that of a kind, an action or a status, if it has one.
func (b *builder) badge(key string) {
	if badge, ok := model.Badges[key]; ok {
		b.raw(`<b class="badge `, badge.Tone, `">`, badge.Label, "</b>")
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
