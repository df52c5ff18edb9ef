package markup

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"almanac/internal/diag"
	"almanac/internal/slug"
)

// Dialect is GitHub's Markdown with more syntax. Package dialect has those of other tools.
type Dialect struct {
	Parsing []parser.Option

	// Fence, if set, writes a fenced block, given the words after its opening fence.
	Fence func(w *Writer, info, code string)

	// HeadingID, if set, names headings in place of GitHub's rule. OtherID gives a second id that links may use.
	HeadingID func(title string, taken slug.Set) string
	OtherID   func(title string) string

	// IDsFromSource makes ids of a heading as it is written, as GitHub does: ":rocket: Start" gives "rocket-start".
	IDsFromSource bool

	// PassesHTML says that the tool gives all HTML to the browser, so that a <script> or a <section> was not meant to be seen.
	PassesHTML bool

	// NoIndentedCode makes indented blocks Markdown, as in MDX.
	NoIndentedCode bool

	isNote bool
	once   sync.Once
	built  parser.Parser
}

var noteDialect, pageDialect = &Dialect{isNote: true}, new(Dialect)

func (d *Dialect) parser() parser.Parser {
	d.once.Do(func() {
		markdown := goldmark.New(goldmark.WithExtensions(extension.Strikethrough, extension.TaskList), goldmark.WithParserOptions(
			parser.WithParagraphTransformers(util.Prioritized(pipeTables{extension.NewTableParagraphTransformer()}, 200)),
			parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0))))
		if d.built = markdown.Parser(); !d.isNote {
			extension.Footnote.Extend(markdown)
			d.built.AddOptions(parser.WithHeadingAttribute(), parser.WithBlockParsers(util.Prioritized(markerParser{}, 0)))
		}
		d.built.AddOptions(d.Parsing...)
	})
	return d.built
}

// pipeTables looks for tables only where there is a "|". goldmark would take a line above "--" for one.
type pipeTables struct{ parser.ParagraphTransformer }

func (p pipeTables) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	if lines := node.Lines(); lines.Len() > 1 && bytes.IndexByte(reader.Source()[lines.At(0).Start:lines.At(lines.Len()-1).Stop], '|') >= 0 {
		p.ParagraphTransformer.Transform(node, reader, pc)
	}
}

// Node is a node of an extension. It writes itself, so the extension needs no renderer.
type Node interface {
	ast.Node
	Write(w *Writer)
}

// Wrap writes a node's children in an element. Attributes come as name, value.
func (w *Writer) Wrap(node ast.Node, tag string, attributes ...string) {
	depth := w.push(tag, attributes...)
	w.Children(node)
	w.closeTo(depth)
}

// Within writes content in an element.
func (w *Writer) Within(content func(), tag string, attributes ...string) {
	depth := w.push(tag, attributes...)
	content()
	w.closeTo(depth)
}

// Text writes plain text.
func (w *Writer) Text(text string) { w.pending = append(w.pending, w.restore(text)...) }

// Anchor gives the place an id that links may use.
func (w *Writer) Anchor(id string) {
	if id != "" && w.sections != nil {
		w.keepAnchor(slug.Anchor(id))
	}
}

func (w *Writer) keepAnchor(id string) {
	w.anchors = append(w.anchors, &anchor{id})
	w.add(w.anchors[len(w.anchors)-1])
}

// Pos is the line being written.
func (w *Writer) Pos() diag.Pos { return diag.Pos{File: w.Source.File, Line: w.line()} }

// Markdown writes blocks that stand within the page but are parsed by themselves. They see the page's link definitions.
// Lines is as in Options; without it, the text starts on the line being written.
func (w *Writer) Markdown(markdown string, lines []int) {
	w.nested(markdown, lines, func(document ast.Node) { w.Children(document) })
}

// Phrase writes Markdown that has no blocks, such as a title.
func (w *Writer) Phrase(markdown string) {
	w.nested(markdown, nil, func(document ast.Node) {
		if only := document.FirstChild(); document.ChildCount() == 1 && only.Kind() == ast.KindParagraph {
			w.Children(only)
		} else {
			w.Text(markdown)
		}
	})
}

// nestedContext knows the link definitions of the text around it too.
type nestedContext struct {
	parser.Context
	outer parser.Context
}

func (c nestedContext) Reference(label string) (parser.Reference, bool) {
	if reference, ok := c.Context.Reference(label); ok || c.outer == nil {
		return reference, ok
	}
	return c.outer.Reference(label)
}

func (w *Writer) nested(markdown string, lines []int, write func(document ast.Node)) {
	start := w.Pos()
	if w.depth >= MaxNesting {
		w.Log.Error(start, "limit", nestingProblem, "split it up")
		return
	}
	if !withinLimits(markdown, start, lines, w.Log) {
		return
	}
	outer, outerStart, outerLines := w.reading, w.Source, w.Lines
	w.nestedTexts++
	w.reading = reading{source: []byte(markdown), context: nestedContext{parser.NewContext(), outer.context}, depth: outer.depth + 1, floor: len(w.open), ordinal: w.nestedTexts}
	w.Source, w.Lines = start, lines
	write(w.Dialect.parser().Parse(text.NewReader(w.source), parser.WithContext(w.context)))
	w.reading, w.Source, w.Lines = outer, outerStart, outerLines
}
