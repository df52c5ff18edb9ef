package markup

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"almanac/internal/diag"
	"almanac/internal/slug"
)

// Writer builds a Body. It tracks the open elements, so its HTML is always balanced.
type Writer struct {
	Options
	reading

	html, text    []byte
	pending       []byte // prose not yet searched for addresses, #123 and @name
	open          []element
	links         []string
	slots         []slot
	anchors       []*anchor // of <a name> and the like
	sections      []Section // nil in notes
	inTitle       bool      // of the last section
	keepParagraph bool
	blocks        int               // <pre> elements so far
	colour        func(string) Body // of the last of them
	ids           slug.Set
	nestedTexts   int    // so far
	darkImage     string // of the open <picture>
}

// reading is the state of one text. A page's nested texts each have their own.
type reading struct {
	source  []byte
	context parser.Context
	closed  map[string]bool // the tags that the source closes somewhere
	offset  int             // in source, of what is being written
	counted struct{ offset, lines int }
	depth   int // of nesting
	ordinal int // among the nested texts, from 1

	origin      htmlOrigin
	dropsTables bool
	floor       int    // its tags close no element that was open before
	skipped     string // the open element whose content is left out
}

type element struct {
	tag  string
	link *Link // of an <a> within the site
	raw  bool  // opened by an HTML tag in the source
}

var writers = sync.Pool{New: func() any { return new(Writer) }}

func newWriter(options *Options) *Writer {
	w := writers.Get().(*Writer)
	w.Options = *options
	w.clear()
	return w
}

// clear forgets all that was written, and keeps the buffers.
func (w *Writer) clear() {
	*w = Writer{Options: w.Options, reading: reading{source: w.source[:0]}, html: w.html[:0], text: w.text[:0], pending: w.pending[:0], open: w.open[:0]}
}

func (w *Writer) release() { writers.Put(w) }

// take returns what was written since the last take.
func (w *Writer) take() Content {
	w.closeTo(0)
	w.trimEnd(" \t\n")
	lead := len(w.html) - len(bytes.TrimLeft(w.html, " \t\n"))
	for i := range w.slots {
		lead = min(lead, w.slots[i].at)
		w.slots[i].at -= lead
	}
	content := Content{Body: Body{string(w.html[lead:]), w.slots}, Links: w.links}
	if text := bytes.TrimSpace(w.text); string(text) == content.Body.html {
		content.Text = content.Body.html // one string serves for both
	} else {
		content.Text = string(text)
	}
	w.html, w.text, w.links, w.slots = w.html[:0], w.text[:0], nil, nil
	return content
}

// trimEnd trims the HTML that follows the last part.
func (w *Writer) trimEnd(cutset string) {
	kept := 0
	if len(w.slots) > 0 {
		kept = w.slots[len(w.slots)-1].at
	}
	w.html = w.html[:kept+len(bytes.TrimRight(w.html[kept:], cutset))]
}

func (w *Writer) add(part part) {
	w.flush()
	w.slots = append(w.slots, slot{len(w.html), part})
}

// write appends a body, and the plain text that stands for it.
func (w *Writer) write(body Body, text string) {
	w.flush()
	for _, s := range body.slots {
		w.slots = append(w.slots, slot{len(w.html) + s.at, s.part})
	}
	w.html, w.text = append(w.html, body.html...), append(w.text, text...)
}

// wrapNamed writes a node's children in an element with an id.
func (w *Writer) wrapNamed(node ast.Node, tag, id string) {
	w.flush()
	w.separate(tag)
	w.add(&namedTag{tag, id})
	w.open = append(w.open, element{tag: tag})
	depth := len(w.open) - 1
	w.Children(node)
	w.closeTo(depth)
}

// line is the number, in the file, of the line being written.
func (w *Writer) line() int {
	if w.offset < w.counted.offset {
		w.counted.offset, w.counted.lines = 0, 0
	}
	w.counted.lines += bytes.Count(w.source[w.counted.offset:w.offset], []byte{'\n'})
	w.counted.offset = w.offset
	return fileLine(w.counted.lines, w.Source, w.Lines)
}

// fileLine gives the number in the file of a text's line, which counts from 0.
func fileLine(line int, start diag.Pos, lines []int) int {
	if len(lines) > 0 {
		return lines[min(line, len(lines)-1)]
	}
	return max(start.Line, 1) + line
}

// literal writes text as it is.
func (w *Writer) literal(text []byte) {
	w.html = AppendEscaped(w.html, text)
	w.text = append(w.text, text...)
}

// space adds one space to the prose, unless it already ends in one.
func (w *Writer) space() {
	if n := len(w.pending); n == 0 || w.pending[n-1] != ' ' {
		w.pending = append(w.pending, ' ')
	}
}

func (w *Writer) markup(html string) {
	w.flush()
	w.html = append(w.html, html...)
}

// push opens an element and returns the depth to close to. Attributes come as name, value; empty ones are left out.
func (w *Writer) push(tag string, attributes ...string) int {
	w.void(tag, attributes...)
	w.open = append(w.open, element{tag: tag})
	return len(w.open) - 1
}

func (w *Writer) void(tag string, attributes ...string) {
	w.flush()
	w.separate(tag)
	w.html = append(appendAttributes(append(append(w.html, '<'), tag...), attributes), '>')
}

func appendAttributes(out []byte, attributes []string) []byte {
	for i := 0; i < len(attributes); i += 2 {
		if attributes[i+1] != "" {
			out = append(append(append(out, ' '), attributes[i]...), '=', '"')
			out = append(AppendEscaped(out, attributes[i+1]), '"')
		}
	}
	return out
}

func (w *Writer) closeTo(depth int) {
	w.flush()
	for len(w.open) > depth {
		tag := w.open[len(w.open)-1].tag
		link := w.open[len(w.open)-1].link
		if w.open = w.open[:len(w.open)-1]; link != nil {
			w.add(linkEnd{link})
			continue
		}
		w.separate(tag)
		// An insert or an attribute list may have been all that a paragraph held.
		if tag == "p" && w.sections != nil && bytes.HasSuffix(w.html, []byte("<p>")) && (len(w.slots) == 0 || w.slots[len(w.slots)-1].at < len(w.html)) {
			w.html = w.html[:len(w.html)-len("<p>")]
			continue
		}
		w.html = append(append(append(w.html, '<', '/'), tag...), '>')
	}
}

// separate keeps the words of neighbouring blocks apart in the plain text.
func (w *Writer) separate(tag string) {
	isCell := tag == "td" || tag == "th"
	if tag == "a" || tag == "code" || !isCell && !tags[tag].block {
		return
	}
	if !w.inside("pre") {
		w.trimEnd(" ")
	}
	w.text = bytes.TrimRight(w.text, " \n")
	if isCell {
		w.text = append(w.text, ' ')
	} else {
		w.text = append(w.text, '\n')
	}
}

func (w *Writer) inside(tag string) bool {
	for _, open := range w.open {
		if open.tag == tag {
			return true
		}
	}
	return false
}

func (w *Writer) parent() string {
	if len(w.open) == 0 {
		return ""
	}
	return w.open[len(w.open)-1].tag
}
