package render

import (
	"strconv"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
)

// builder collects the bytes of one page.
type builder struct {
	*renderer
	url  string // of the page
	root string
	html []byte
}

// Write lets templates print into the page.
func (b *builder) Write(html []byte) (int, error) {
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

// body appends HTML of the model.
func (b *builder) body(html string) { b.raw(model.Rebase(html, b.root)) }

// href appends the shortest way from the page to a URL of the model.
func (b *builder) href(url string) {
	if rest, ok := strings.CutPrefix(url, b.url); ok && strings.HasPrefix(rest, "#") {
		url = rest
	} else if rest, ok := strings.CutPrefix(url, b.url[:strings.LastIndexByte(b.url, '/')+1]); ok && b.root != "" {
		url = rest
	} else {
		b.raw(b.root)
	}
	b.text(url)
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
		b.raw("<span>")
		b.text(label)
		b.raw("</span>")
		return
	}
	b.raw(`<a href="`)
	b.text(address)
	b.raw(`">`)
	b.text(label)
	b.raw("</a>")
}
