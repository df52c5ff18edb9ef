package markup

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"almanac/internal/diag"
	"almanac/internal/slug"
)

// Dialect is GitHub's Markdown with more syntax.
type Dialect struct{ parser func() parser.Parser }

// Node is a node of an extension. It writes itself, so the extension needs no renderer.
type Node interface {
	ast.Node
	Write(w *Writer)
}

// NewDialect gives the Markdown of pages with the parsers of more extensions.
func NewDialect(more ...goldmark.Extender) *Dialect {
	return newDialect(goldmark.WithExtensions(append(more, extension.Footnote)...), goldmark.WithParserOptions(parser.WithHeadingAttribute()))
}

func newDialect(options ...goldmark.Option) *Dialect {
	return &Dialect{sync.OnceValue(func() parser.Parser {
		return goldmark.New(append(options, goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList))...).Parser()
	})}
}

var noteDialect, pageDialect = newDialect(), NewDialect()

func (w *Writer) markdown(markdown string, dialect *Dialect) {
	if !withinLimits(markdown, w.Source, w.Log) {
		return
	}
	w.source = append(w.source, markdown...)
	context := parser.NewContext()
	if len(w.Definitions) > 0 {
		context = definedContext{context, w.Definitions}
	}
	document := dialect.parser().Parse(text.NewReader(w.source), parser.WithContext(context))
	if only := document.FirstChild(); w.sections == nil && !w.keepParagraph && document.ChildCount() == 1 && only.Kind() == ast.KindParagraph {
		w.children(only)
		return
	}
	w.children(document)
}

func (w *Writer) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if own, ok := node.(Node); ok {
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

// Wrap writes a node's children in an element. Attributes come as name, value.
func (w *Writer) Wrap(node ast.Node, tag string, attributes ...string) {
	depth := w.push(tag, attributes...)
	w.children(node)
	w.closeTo(depth)
}

func (w *Writer) block(node ast.Node) {
	w.endTitle() // of an HTML heading that nothing closed
	w.leaveTableFrame(node.Kind() == ast.KindHTMLBlock)
	switch node := node.(type) {
	case *ast.Paragraph:
		if node.HasChildren() {
			w.Wrap(node, "p")
		}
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
		w.code(string(node.Lines().Value(w.source)), "")
	case *ast.FencedCodeBlock:
		w.code(string(node.Lines().Value(w.source)), string(node.Language(w.source)))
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
		w.wrapNamed(node, "li", w.ids.Unique("fn:"+strconv.Itoa(node.Index)))
	default:
		w.children(node)
	}
}

func (w *Writer) heading(node *ast.Heading) {
	value, _ := node.AttributeString("id")
	own, _ := value.([]byte)
	switch w.endTitle(); {
	case w.sections == nil:
		w.Wrap(node, "p", "class", "heading")
	case len(w.open) > 0:
		w.wrapNamed(node, "h"+strconv.Itoa(max(node.Level, 2)), w.ids.Unique(cmp.Or(slug.Anchor(string(own)), slug.Heading(string(w.plain(nil, node))))))
	default:
		w.startTitle(node.Level, string(own))
		w.children(node)
		w.endTitle()
	}
}

// startTitle ends a page's section and starts the next. The id may be "".
func (w *Writer) startTitle(level int, id string) {
	w.sections[len(w.sections)-1].Content = w.take()
	w.sections, w.inTitle = append(w.sections, Section{Level: level, Line: w.line(), ID: slug.Anchor(id)}), true
}

func (w *Writer) endTitle() {
	if w.inTitle {
		section := &w.sections[len(w.sections)-1]
		section.Title, w.inTitle = w.take(), false
		section.ID = w.ids.Unique(cmp.Or(section.ID, slug.Heading(section.Title.Text)))
	}
}

var alerts = map[string]string{"[!note]": "Note", "[!tip]": "Tip", "[!important]": "Important", "[!warning]": "Warning", "[!caution]": "Caution"}

func (w *Writer) quote(node *ast.Blockquote) {
	title := ""
	first, _ := node.FirstChild().(*ast.Paragraph)
	if first != nil && first.Lines().Len() > 0 {
		line := first.Lines().At(0)
		title = alerts[strings.ToLower(strings.TrimSpace(string(line.Value(w.source))))]
		for title != "" {
			marker, ok := first.FirstChild().(*ast.Text)
			if !ok || marker.Segment.Start >= line.Stop {
				break
			}
			first.RemoveChild(first, marker)
		}
	}
	if title == "" {
		w.Wrap(node, "blockquote")
		return
	}
	depth := w.push("blockquote", "class", "alert "+strings.ToLower(title))
	w.push("p", "class", "heading")
	w.literal([]byte(title))
	w.closeTo(depth + 1)
	w.children(node)
	w.closeTo(depth)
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

func (w *Writer) code(code, language string) {
	code = strings.TrimRight(code, "\n")
	if language == "almanac" && w.sections != nil {
		w.add(&Embed{Spec: code, Source: diag.Pos{File: w.Source.File, Line: w.line()}})
		return
	}
	if strings.TrimSpace(code) == "" {
		return
	}
	depth := w.push("pre", "tabindex", "0")
	w.push("code")
	w.write(Highlight(code, language), code)
	w.closeTo(depth)
}
