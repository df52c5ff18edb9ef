package markup

import (
	"bytes"
	"strconv"
	"strings"

	"almanac/internal/words"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Insert is something that was read before the Markdown around it, such as a shortcode.
// A marker holds its place, so that Markdown's rules cannot break it up.
type Insert struct {
	Text    string // stands for it in code and in attributes
	IsBlock bool
	Write   func(w *Writer)
}

// Inserts are those of one page.
type Inserts []Insert

// A marker is an insert's index between control characters, which mean nothing to Markdown or HTML.
const (
	inlineMark = '\x0e'
	blockMark  = '\x0f'
	endMark    = '\x1a'
)

var markerStarts = words.BytesOf(string(inlineMark) + string(blockMark))

var markRemover = strings.NewReplacer(string(inlineMark), "", string(blockMark), "", string(endMark), "")

// WithoutMarkers readies a source for markers, so that it cannot forge one.
func WithoutMarkers(source string) string { return markRemover.Replace(source) }

// HasBlock reports whether a text holds the marker of a block.
func HasBlock(text string) bool { return strings.IndexByte(text, blockMark) >= 0 }

// Add returns the insert's marker.
func (list *Inserts) Add(insert Insert) string {
	start := inlineMark
	if insert.IsBlock {
		start = blockMark
	}
	*list = append(*list, insert)
	return string(start) + strconv.Itoa(len(*list)-1) + string(endMark)
}

// cut splits a text at its first marker. The insert is nil if there is none.
func (list Inserts) cut(text []byte) (before []byte, insert *Insert, after []byte) {
	if len(list) == 0 {
		return text, nil, nil
	}
	if at := words.Before(text, markerStarts); at < len(text) {
		number, after, _ := bytes.Cut(text[at+1:], []byte{endMark})
		if i, err := strconv.Atoi(string(number)); err == nil && i >= 0 && i < len(list) {
			return text[:at], &list[i], after
		}
	}
	return text, nil, nil
}

// Restore gives a text with each marker's Text in its place.
func (list Inserts) Restore(text string) string {
	if len(list) == 0 || !markerStarts.In(text) {
		return text
	}
	var out []byte
	for rest := []byte(text); len(rest) > 0; {
		before, insert, after := list.cut(rest)
		if out, rest = append(out, before...), after; insert != nil {
			out = append(out, insert.Text...)
		}
	}
	return string(out)
}

func (w *Writer) restore(text string) string { return w.Inserts.Restore(text) }

// withInserts hands the text between markers to write, and writes the inserts.
func (w *Writer) withInserts(text []byte, write func([]byte)) {
	for len(text) > 0 {
		before, insert, after := w.Inserts.cut(text)
		write(before)
		switch text = after; {
		case insert == nil:
		case insert.Write == nil || insert.IsBlock && w.inTitle || len(w.open) >= 2*MaxNesting:
			w.Text(insert.Text)
		case insert.IsBlock && w.parent() == "p":
			paragraph := w.open[len(w.open)-1]
			w.closeTo(len(w.open) - 1)
			insert.Write(w)
			w.open[w.push("p")] = paragraph
		default:
			insert.Write(w)
		}
	}
}

// markerLine is a block's marker on a line of its own, however far it is indented.
type markerLine struct {
	ast.BaseBlock
	marker text.Segment
}

var kindMarkerLine = ast.NewNodeKind("MarkerLine")

func (*markerLine) Kind() ast.NodeKind { return kindMarkerLine }
func (*markerLine) Dump([]byte, int)   {}

func (m *markerLine) Write(w *Writer) { w.withInserts(m.marker.Value(w.source), w.htmlText) }

type markerParser struct{}

func (markerParser) Trigger() []byte                             { return []byte{blockMark} }
func (markerParser) CanInterruptParagraph() bool                 { return true }
func (markerParser) CanAcceptIndentedLine() bool                 { return true }
func (markerParser) Close(ast.Node, text.Reader, parser.Context) {}

func (markerParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }

func (markerParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if line = bytes.TrimSpace(line); bytes.IndexByte(line, endMark) != len(line)-1 {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	segment = segment.TrimLeftSpace(reader.Source())
	return &markerLine{marker: segment.TrimRightSpace(reader.Source())}, parser.NoChildren
}
