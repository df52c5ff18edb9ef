package markup

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"almanac/internal/slug"
)

func (w *Writer) markdown(markdown string, dialect *Dialect) {
	if !withinLimits(markdown, w.Source, w.Lines, w.Log) {
		return
	}
	w.source = append(w.source, markdown...)
	if w.Dialect, w.context = dialect, parser.NewContext(); len(w.Definitions) > 0 {
		w.context = definedContext{w.context, w.Definitions}
	}
	document := dialect.parser().Parse(text.NewReader(w.source), parser.WithContext(w.context))
	if only := document.FirstChild(); w.sections == nil && !w.keepParagraph && document.ChildCount() == 1 && only.Kind() == ast.KindParagraph {
		w.Children(only)
		return
	}
	w.Children(document)
}

// Children writes what a node holds.
func (w *Writer) Children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if own, ok := node.(Node); ok {
			if w.offset = max(w.offset, min(node.Pos(), len(w.source))); node.Type() == ast.TypeBlock {
				w.leaveTableFrame(false)
			}
			own.Write(w)
			continue
		}
		if node.Type() == ast.TypeInline {
			w.inline(node)
			continue
		}
		if lines := node.Lines(); lines.Len() > 0 {
			w.offset = lines.At(0).Start
		}
		w.block(node)
	}
}

func (w *Writer) block(node ast.Node) {
	w.endTitle() // of an HTML heading that nothing closed
	w.leaveTableFrame(node.Kind() == ast.KindHTMLBlock)
	switch node := node.(type) {
	case *ast.Paragraph:
		if node.HasChildren() {
			w.Wrap(node, "p")
		}
		w.skipped = "" // "<script>" in a sentence must not hide the rest of the page
	case *ast.Heading:
		w.heading(node)
	case *ast.Blockquote:
		w.quote(node)
	case *ast.List:
		w.list(node)
	case *ast.ListItem:
		w.Wrap(node, "li")
	case *ast.ThematicBreak:
		w.void("hr")
	case *ast.CodeBlock:
		if code := w.linesOf(node); w.Dialect.NoIndentedCode {
			w.Markdown(code, nil)
		} else {
			w.Listing(Listing{Code: code})
		}
	case *ast.FencedCodeBlock:
		if code := w.linesOf(node); w.Dialect.Fence != nil && node.Info != nil {
			w.Dialect.Fence(w, string(node.Info.Segment.Value(w.source)), w.restore(code))
		} else {
			w.Listing(Listing{Code: code, Language: string(node.Language(w.source))})
		}
	case *gfm.DefinitionList:
		w.Wrap(node, "dl")
	case *gfm.DefinitionTerm:
		w.Wrap(node, "dt")
	case *gfm.DefinitionDescription:
		w.Wrap(node, "dd")
	case *ast.HTMLBlock:
		source := node.Lines().Value(w.source)
		if node.HasClosure() {
			source = append(bytes.Clone(source), node.ClosureLine.Value(w.source)...)
		}
		w.rawHTML(source, true)
	case *gfm.Table:
		w.table(node)
	case *gfm.FootnoteList:
		w.Wrap(node, "ol", "class", "footnotes")
	case *gfm.Footnote:
		w.wrapNamed(node, "li", w.ids.Unique("fn:"+w.footnoteName(node.Index)))
	default:
		w.Children(node)
	}
}

// linesOf gives the text of a block.
func (w *Writer) linesOf(node ast.Node) string {
	var text strings.Builder
	if lines := node.Lines(); lines.Len() > 0 {
		text.Grow(max(0, lines.At(lines.Len()-1).Stop-lines.At(0).Start))
		for _, line := range lines.Sliced(0, lines.Len()) {
			text.Write(line.Value(w.source))
		}
	}
	return text.String()
}

func (w *Writer) heading(node *ast.Heading) {
	own := textAttribute(node, "id")
	for child := node.FirstChild(); child != nil && own == "" && w.Dialect.IDsFromSource; child = child.NextSibling() {
		if _, isExtension := child.(Node); isExtension && child.HasChildren() {
			own = slug.Heading(w.restore(string(w.plain(nil, node))))
		}
	}
	switch w.endTitle(); {
	case w.sections == nil:
		w.Wrap(node, "p", "class", "heading")
	case len(w.open) > 0:
		w.wrapNamed(node, "h"+strconv.Itoa(max(node.Level, 2)), w.headingID(slug.Anchor(own), w.restore(string(w.plain(nil, node)))))
	default:
		w.startTitle(node.Level, own)
		w.Children(node)
		w.endTitle()
	}
}

// startTitle ends a page's section and starts the next. The id may be "".
func (w *Writer) startTitle(level int, id string) {
	w.sections[len(w.sections)-1].Content = w.take()
	w.sections, w.inTitle = append(w.sections, Section{Level: level, Line: w.line(), ID: slug.Anchor(id)}), true
	// Links from outside use the id that the other tool published.
	if w.Dialect.PassesHTML && id != slug.Anchor(id) && !strings.ContainsAny(id, " \t\n") {
		w.keepAnchor(id)
	}
}

func (w *Writer) endTitle() {
	if w.inTitle {
		section := &w.sections[len(w.sections)-1]
		w.flush()
		title := strings.TrimSpace(string(w.text))
		isNamed := section.ID != ""
		if section.ID = w.headingID(section.ID, title); !isNamed && w.Dialect.OtherID != nil && w.Dialect.OtherID(title) != section.ID {
			w.trimEnd(" ")
			w.Anchor(w.Dialect.OtherID(title))
		}
		section.Title, w.inTitle = w.take(), false
	}
}

func (w *Writer) headingID(own, title string) string {
	if own == "" && w.Dialect.HeadingID != nil {
		return w.Dialect.HeadingID(title, w.ids)
	}
	return w.ids.Unique(cmp.Or(own, slug.Heading(title)))
}

func (w *Writer) list(node *ast.List) {
	switch {
	case !node.IsOrdered():
		w.Wrap(node, "ul")
	case node.Start == 1:
		w.Wrap(node, "ol")
	default:
		w.Wrap(node, "ol", "start", strconv.Itoa(node.Start))
	}
}

var alignments = map[gfm.Alignment]string{gfm.AlignCenter: "center", gfm.AlignRight: "right"}

func (w *Writer) table(table *gfm.Table) {
	// A table that scrolls sideways must be reachable by keyboard.
	depth := w.push("table", "tabindex", "0")
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		tag := "td"
		if row.Kind() == gfm.KindTableHeader {
			tag = "th"
		}
		w.push("tr")
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			if cell, ok := cell.(*gfm.TableCell); ok && cell.HasChildren() {
				w.Wrap(cell, tag, "class", alignments[cell.Alignment])
			} else {
				w.closeTo(w.push("td"))
			}
		}
		w.closeTo(depth + 1)
	}
	w.closeTo(depth)
}
