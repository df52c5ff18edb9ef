package markup

import (
	"bytes"
	"sync"

	"almanac/internal/model"
	"almanac/internal/slug"
)

// writer builds a Body. It tracks the open elements, so its HTML is always balanced.
type writer struct {
	Options
	source []byte

	html, text []byte
	pending    []byte // prose not yet searched for addresses, #123 and @name
	open       []element
	links      []string
	embeds     []*model.Embed

	closed        map[string]bool // the tags that the source closes somewhere
	offset        int             // in source, of what is being written
	counted       struct{ offset, lines int }
	sections      []Section // nil in notes
	keepParagraph bool
	ids           slug.Set
}

type element struct {
	tag string
	raw bool // opened by an HTML tag in the source
}

var writers = sync.Pool{New: func() any { return new(writer) }}

func newWriter(options *Options) *writer {
	w := writers.Get().(*writer)
	w.Options = *options
	w.clear()
	return w
}

// clear forgets all that was written, and keeps the buffers.
func (w *writer) clear() {
	*w = writer{Options: w.Options, source: w.source[:0], html: w.html[:0], text: w.text[:0], pending: w.pending[:0], open: w.open[:0]}
}

func (w *writer) release() { writers.Put(w) }

// take returns what was written since the last take.
func (w *writer) take() Body {
	w.closeTo(0)
	body := Body{HTML: string(bytes.TrimSpace(w.html)), Links: w.links, Embeds: w.embeds}
	if text := bytes.TrimSpace(w.text); string(text) == body.HTML {
		body.Text = body.HTML
	} else {
		body.Text = string(text)
	}
	w.html, w.text, w.links, w.embeds = w.html[:0], w.text[:0], nil, nil
	return body
}

// line is the number, in the file, of the line being written.
func (w *writer) line() int {
	if w.offset < w.counted.offset {
		w.counted.offset, w.counted.lines = 0, 0
	}
	w.counted.lines += bytes.Count(w.source[w.counted.offset:w.offset], []byte{'\n'})
	w.counted.offset = w.offset
	return max(w.Source.Line, 1) + w.counted.lines
}

// literal writes text as it is.
func (w *writer) literal(text []byte) {
	w.html = AppendEscaped(w.html, text)
	w.text = append(w.text, text...)
}

// space adds one space to the prose, unless it already ends in one.
func (w *writer) space() {
	if n := len(w.pending); n == 0 || w.pending[n-1] != ' ' {
		w.pending = append(w.pending, ' ')
	}
}

func (w *writer) markup(html string) {
	w.flush()
	w.html = append(w.html, html...)
}

// push opens an element and returns the depth to close to. Attributes come as name, value; empty ones are left out.
func (w *writer) push(tag string, attributes ...string) int {
	w.void(tag, attributes...)
	w.open = append(w.open, element{tag: tag})
	return len(w.open) - 1
}

func (w *writer) void(tag string, attributes ...string) {
	w.flush()
	w.separate(tag)
	w.html = append(append(w.html, '<'), tag...)
	for i := 0; i < len(attributes); i += 2 {
		if attributes[i+1] != "" {
			w.html = append(append(append(w.html, ' '), attributes[i]...), '=', '"')
			w.html = append(AppendEscaped(w.html, attributes[i+1]), '"')
		}
	}
	w.html = append(w.html, '>')
}

func (w *writer) closeTo(depth int) {
	w.flush()
	for len(w.open) > depth {
		tag := w.open[len(w.open)-1].tag
		w.open = w.open[:len(w.open)-1]
		w.separate(tag)
		w.html = append(append(append(w.html, '<', '/'), tag...), '>')
	}
}

// separate keeps the words of neighbouring blocks apart in the plain text.
func (w *writer) separate(tag string) {
	isCell := tag == "td" || tag == "th"
	if tag == "a" || tag == "code" || !isCell && !tags[tag].block {
		return
	}
	if !w.inside("pre") {
		w.html = bytes.TrimRight(w.html, " ")
	}
	w.text = bytes.TrimRight(w.text, " \n")
	if isCell {
		w.text = append(w.text, ' ')
	} else {
		w.text = append(w.text, '\n')
	}
}

func (w *writer) inside(tag string) bool {
	for _, open := range w.open {
		if open.tag == tag {
			return true
		}
	}
	return false
}

func (w *writer) parent() string {
	if len(w.open) == 0 {
		return ""
	}
	return w.open[len(w.open)-1].tag
}
