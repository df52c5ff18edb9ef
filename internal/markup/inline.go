package markup

import (
	"bytes"
	"strconv"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
)

func (w *Writer) inline(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
		w.offset = node.Segment.Start
		if w.skipped == "" {
			w.withInserts(node.Segment.Value(w.source), func(text []byte) { w.pending = appendUnescaped(w.pending, text) })
		}
		if node.HardLineBreak() {
			w.void("br")
		} else if node.SoftLineBreak() {
			w.space()
		}
	case *ast.String:
		w.pending = append(w.pending, node.Value...)
	case *ast.CodeSpan:
		w.codeSpan(node)
	case *ast.Emphasis:
		w.emphasis(node)
	case *gfm.Strikethrough:
		w.Wrap(node, "del")
	case *ast.Link:
		w.offset = max(w.offset, node.Pos())
		depth := w.openLink(string(appendUnescaped(nil, node.Destination)), "title", w.restore(string(appendUnescaped(nil, node.Title))))
		w.Children(node)
		w.closeTo(depth)
	case *ast.AutoLink:
		address := string(node.URL(w.source))
		if node.AutoLinkType == ast.AutoLinkEmail {
			address = "mailto:" + address
		}
		w.autoLink(address, node.Label(w.source))
	case *ast.Image:
		w.offset = max(w.offset, node.Pos())
		w.Image(Image{Address: string(appendUnescaped(nil, node.Destination)), Description: string(w.plain(nil, node)), Title: string(appendUnescaped(nil, node.Title)),
			Width: textAttribute(node, "width"), Height: textAttribute(node, "height")})
	case *ast.RawHTML:
		w.rawHTML(node.Segments.Value(w.source), false)
	case *gfm.TaskCheckBox:
		if node.IsChecked {
			w.markup(`<input type="checkbox" aria-label="done" disabled checked> `)
		} else {
			w.markup(`<input type="checkbox" aria-label="to do" disabled> `)
		}
	case *gfm.FootnoteLink:
		name := w.footnoteName(node.Index)
		w.write(Named("sup", w.ids.Unique(footnoteID(name, node.RefIndex)), Linked(Link{Anchor: "fn:" + name}, strconv.Itoa(node.Index))), "")
	case *gfm.FootnoteBacklink:
		w.write(Join(Text(" "), Linked(Link{Anchor: footnoteID(w.footnoteName(node.Index), node.RefIndex), attributes: ` aria-label="Back to the text"`}, "↩")), "")
	default:
		w.Children(node)
	}
}

func textAttribute(node ast.Node, name string) string {
	value, _ := node.AttributeString(name)
	text, _ := value.([]byte)
	return string(text)
}

// footnoteName keeps the footnotes of a nested text apart from the page's.
func (w *Writer) footnoteName(index int) string {
	if w.ordinal > 0 {
		return strconv.Itoa(w.ordinal) + "." + strconv.Itoa(index)
	}
	return strconv.Itoa(index)
}

func footnoteID(number string, use int) string { return "fnref:" + number + ":" + strconv.Itoa(use) }

// plain appends the text below a node.
func (w *Writer) plain(out []byte, parent ast.Node) []byte {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if text, ok := node.(*ast.Text); ok {
			if out = appendUnescaped(out, text.Segment.Value(w.source)); text.SoftLineBreak() {
				out = append(out, ' ')
			}
		}
		out = w.plain(out, node)
	}
	return out
}

func (w *Writer) codeSpan(span *ast.CodeSpan) {
	depth := w.push("code")
	for node := span.FirstChild(); node != nil; node = node.NextSibling() {
		if text, ok := node.(*ast.Text); ok {
			code, broken := bytes.CutSuffix(text.Segment.Value(w.source), []byte{'\n'})
			if len(w.Inserts) > 0 {
				code = []byte(w.restore(string(code)))
			}
			w.literal(code)
			if broken {
				w.literal([]byte{' '})
			}
		}
	}
	w.closeTo(depth)
}

func (w *Writer) emphasis(node *ast.Emphasis) {
	// The stars of "*/*" and "apps/*, batch/*" are wildcards, whatever CommonMark says.
	if first, ok := node.FirstChild().(*ast.Text); ok && first.Segment.Start >= node.Level {
		text := w.plain(nil, node)
		before := w.source[:first.Segment.Start-node.Level]
		wordless := node.ChildCount() == 1 && len(bytes.Trim(text, `/.,:;|'" `)) == 0 && (w.sections == nil || node.Level == 1 || bytes.Contains(text, []byte{'/'}))
		endsPath := bytes.HasSuffix(before, []byte{'/'}) && len(text) > 0 && isPunctuation(text[0])
		if wordless || endsPath {
			marks := w.source[len(before):first.Segment.Start]
			w.pending = append(w.pending, marks...)
			w.Children(node)
			w.pending = append(w.pending, marks...)
			return
		}
	}
	if node.Level == 2 {
		w.Wrap(node, "strong")
	} else {
		w.Wrap(node, "em")
	}
}
