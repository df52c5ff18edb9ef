package markup

import (
	"bytes"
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
	"almanac/internal/model"
	"almanac/internal/slug"
)

var noteParser, pageParser = lazyParser(), lazyParser(extension.Footnote)

func lazyParser(more ...goldmark.Extender) func() parser.Parser {
	return sync.OnceValue(func() parser.Parser {
		return goldmark.New(goldmark.WithExtensions(append(more, extension.Table, extension.Strikethrough, extension.TaskList)...)).Parser()
	})
}

func (w *writer) markdown(markdown string, p parser.Parser) {
	if !withinLimits(markdown, w.Source, w.Log) {
		return
	}
	w.source = append(w.source, markdown...)
	context := parser.NewContext()
	if len(w.Definitions) > 0 {
		context = definedContext{context, w.Definitions}
	}
	document := p.Parse(text.NewReader(w.source), parser.WithContext(context))
	if only := document.FirstChild(); w.sections == nil && !w.keepParagraph && document.ChildCount() == 1 && only.Kind() == ast.KindParagraph {
		w.children(only)
		return
	}
	w.children(document)
}

func (w *writer) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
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

func (w *writer) wrap(node ast.Node, tag string, attributes ...string) {
	depth := w.push(tag, attributes...)
	w.children(node)
	w.closeTo(depth)
}

func (w *writer) block(node ast.Node) {
	w.leaveTableFrame(node.Kind() == ast.KindHTMLBlock)
	switch node := node.(type) {
	case *ast.Paragraph:
		if node.HasChildren() {
			w.wrap(node, "p")
		}
	case *ast.Heading:
		w.heading(node)
	case *ast.Blockquote:
		w.quote(node)
	case *ast.List:
		w.list(node)
	case *ast.ListItem:
		w.wrap(node, "li")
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
		w.wrap(node, "ol", "class", "footnotes")
	case *gfm.Footnote:
		w.wrap(node, "li", "id", "fn:"+strconv.Itoa(node.Index))
	default:
		w.children(node)
	}
}

func (w *writer) heading(node *ast.Heading) {
	if w.sections == nil {
		w.wrap(node, "p", "class", "heading")
		return
	}
	if len(w.open) > 0 {
		w.wrap(node, "h"+strconv.Itoa(max(node.Level, 2)), "id", w.uniqueID(string(w.plain(nil, node))))
		return
	}
	w.sections[len(w.sections)-1].Body = w.take()
	section := Section{Level: node.Level, Line: w.line()}
	w.children(node)
	section.Title = w.take()
	section.ID = w.uniqueID(section.Title.Text)
	w.sections = append(w.sections, section)
}

func (w *writer) uniqueID(heading string) string {
	if w.ids == nil {
		w.ids = slug.Set{"": 1}
	}
	return w.ids.Unique(slug.Heading(heading))
}

var alerts = map[string]string{"[!note]": "Note", "[!tip]": "Tip", "[!important]": "Important", "[!warning]": "Warning", "[!caution]": "Caution"}

func (w *writer) quote(node *ast.Blockquote) {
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
		w.wrap(node, "blockquote")
		return
	}
	depth := w.push("blockquote", "class", "alert "+strings.ToLower(title))
	w.push("p", "class", "heading")
	w.literal([]byte(title))
	w.closeTo(depth + 1)
	w.children(node)
	w.closeTo(depth)
}

func (w *writer) list(node *ast.List) {
	switch {
	case !node.IsOrdered():
		w.wrap(node, "ul")
	case node.Start == 1:
		w.wrap(node, "ol")
	default:
		w.wrap(node, "ol", "start", strconv.Itoa(node.Start))
	}
}

var alignments = map[gfm.Alignment]string{gfm.AlignCenter: "center", gfm.AlignRight: "right"}

func (w *writer) table(table *gfm.Table) {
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
				w.wrap(cell, tag, "class", alignments[cell.Alignment])
			} else {
				w.closeTo(w.push("td"))
			}
		}
		w.closeTo(depth + 1)
	}
	w.closeTo(depth)
}

func (w *writer) code(code, language string) {
	code = strings.TrimRight(code, "\n")
	if language == "almanac" && w.sections != nil {
		w.embeds = append(w.embeds, &model.Embed{Spec: code, Source: diag.Pos{File: w.Source.File, Line: w.line()}})
		w.markup(model.EmbedSlot)
		return
	}
	if strings.TrimSpace(code) == "" {
		return
	}
	depth := w.push("pre", "tabindex", "0")
	w.push("code")
	w.html = append(w.html, Highlight(code, language)...)
	w.text = append(w.text, code...)
	w.closeTo(depth)
}
