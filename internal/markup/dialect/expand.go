package dialect

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/words"
)

// Page is a guide's Markdown, with all that it may draw on.
type Page struct {
	Text   string
	Source diag.Pos // of its first line
	Log    *diag.Log
	Tool   Tool

	Variable   func(name string) (value string, ok bool) // of the page or the config
	Variables  map[string]string                         // of the config
	Matter     func() map[string]any                     // the page's front matter, with what its folders hand down
	Include    func(request Request) (Included, error)
	Shortcodes *Shortcodes
}

// Expand replaces what the page's tool would before it reads Markdown. It returns the text for markup.Page, and completes the options for it.
func Expand(page Page, options *markup.Options) string {
	isMDX := page.Tool == Docusaurus || page.Tool != GitHub && strings.EqualFold(path.Ext(page.Source.File), ".mdx") ||
		page.Tool == AnyTool && (strings.Contains(page.Text, "@theme/") && themeImport().MatchString(page.Text) || strings.Contains(page.Text, "\n<TabItem "))
	if options.Dialect = dialects[page.Tool]; isMDX {
		options.Dialect = dialects[Docusaurus]
	}
	if page.Tool == GitHub || !isMDX && !page.mayHoldTokens() {
		return page.Text
	}
	e := expander{expansion: &expansion{Page: page, isMDX: isMDX, scratch: scratch{}}, firstLine: page.Source.Line}
	out := output{text: make([]byte, 0, len(page.Text))}
	e.expandText(&out, page.Text)
	options.Inserts, options.Lines = e.inserts, out.lines
	text := string(out.text)
	options.Definitions = e.undefinedReferences(text)
	return text
}

// undefinedReferences makes text of the links that a plug-in would resolve, such as [Lamp][lights.Lamp], and warns of the first.
func (e *expansion) undefinedReferences(text string) markup.Definitions {
	if len(e.references) == 0 {
		return nil
	}
	defined, undefined := markup.Definitions{}, markup.Definitions{}
	for _, match := range linkDefinition().FindAllStringSubmatch(text, -1) {
		defined.Add(match[1], "#")
	}
	for _, c := range e.references {
		if defined.Target(c.name) != "" {
			continue
		}
		if len(undefined) == 0 {
			e.Log.Warn(c.pos(), "unknown-syntax", fmt.Sprintf("the link to [%s] has no address, so it and the page's others like it are text", c.name), "define each as [name]: address")
		}
		undefined.Add(c.name, "")
	}
	return undefined
}

var linkDefinition = words.Pattern(`(?m)^[ \t>]*\[([^\]\n]+)\]:`)

func (p Page) mayHoldTokens() bool {
	return p.Tool.isMkDocs() && strings.Contains(p.Text, "][") ||
		slices.ContainsFunc([]string{"{{", "{%", "{!", "{# ", "{* ", "# ::: ", "\n*[", "$$\n", "8<-", "[TOC]", "[[toc]]"}, func(mark string) bool { return strings.Contains(p.Text, mark) })
}

// expansion is the state of one page.
type expansion struct {
	Page
	isMDX      bool
	inserts    markup.Inserts
	includes   int // so far
	included   int // bytes so far
	references []*call
	scratch    scratch // of Hugo's templates
	nesting    int
	inRaw      bool // between Jinja's raw and endraw
}

// expander expands one text: the page's own, or an included one.
type expander struct {
	*expansion
	text   string
	tokens []token

	firstLine int      // in the page; for an included text, the line of the include
	chain     []string // the included files that lead here, this text's last
	shown     string   // the name of this text, if it is included
	inListing bool     // the text is included into code
	names     map[string]binding
	props     arguments // of an MDX partial
	parent    *call
}

// output is expanded text, with the line of the page that each of its lines comes from.
type output struct {
	text  []byte
	lines []int
}

// write appends a text that starts on a line of the page. Step is 1 if its lines are the page's own, and 0 if all stand for that one.
func (o *output) write(text string, line, step int) {
	for piece := range strings.Lines(text) {
		if len(o.text) == 0 || o.text[len(o.text)-1] == '\n' {
			o.lines = append(o.lines, line)
		}
		o.text = append(o.text, piece...)
		line += step
	}
}

// splice appends another output, and puts a prefix before each of its lines but the first.
func (o *output) splice(other output, prefix string) {
	i := 0
	for line := range strings.Lines(string(other.text)) {
		if i > 0 {
			line = prefix + line
		}
		o.write(line, other.lines[i], 0)
		i++
	}
}

// prefix gives what a line needs to stay in the list or quote of the current one.
func (o *output) prefix() string {
	tail := string(o.text[max(0, len(o.text)-maxScan):])
	return strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, lineOpening().FindString(tail[strings.LastIndexByte(tail, '\n')+1:]))
}

func (e *expander) expandText(out *output, text string) {
	e.text, e.names = markup.WithoutMarkers(text), map[string]binding{}
	e.tokens = lex(e.text, e.Tool, e.isMDX && !e.inListing)
	e.expand(out, 0, len(e.tokens), 0, len(e.text), 0)
}

// lineOf gives the page's line for a line of the text.
func (e *expander) lineOf(line int) int {
	if len(e.chain) > 0 {
		return e.firstLine
	}
	return e.firstLine + line
}

func (e *expander) copy(out *output, start, end, line int) {
	step := 1
	if len(e.chain) > 0 {
		step = 0
	}
	out.write(e.text[start:end], e.lineOf(line), step)
}

func (e *expander) lineAfter(t token) int { return t.line + strings.Count(e.source(t), "\n") }
func (e *expander) source(t token) string { return e.text[t.start:t.end] }

// expand writes the text from start, which is on the given line, to end. Its tokens are those from first to before last.
func (e *expander) expand(out *output, first, last, start, end, line int) {
	for i := first; i < last; i++ {
		t := e.tokens[i]
		t.inCode, t.inFence = t.inCode || e.inListing, t.inFence || e.inListing
		e.copy(out, start, t.start, line)
		c := call{expander: e, token: t, index: i, out: out, outer: e.parent}
		if e.inRaw && t.name != "endraw" || !c.replace() {
			e.copy(out, t.start, t.end, t.line)
		} else if c.tookPair {
			i = t.pair
		}
		start, line = e.tokens[i].end, e.lineAfter(e.tokens[i])
	}
	e.copy(out, start, end, line)
}

// call is a token that is being replaced.
type call struct {
	*expander
	token
	index       int
	out         *output
	outer       *call // the shortcode that it stands in
	args        arguments
	tookPair    bool    // all up to its closing token is dealt with
	tabs        int     // within it so far
	content     *output // once it is expanded
	viewed      *Call   // by a template
	isExplained bool    // a warning says why it stays as written
}

// replace writes what stands for the token, or reports false to leave it as written.
func (c *call) replace() bool {
	switch c.syntax {
	case escape:
		// Without a declared tool, an escape in code may be an example of one. Hugo's has no other use.
		return (c.name != "snippet" || c.Tool.isMkDocs() || !c.inCode) && c.write(c.arguments)
	case shortcode:
		return (!c.inCode || c.Tool == Hugo) && c.shortcode()
	case helper:
		return c.helper()
	case statement:
		return c.statement()
	case variable:
		return c.variable()
	case snippet:
		return c.fillsCode(c.Tool.isMkDocs()) && c.snippets()
	case math:
		warnOfUnknown(c.Log, c.pos(), "the formula", "is shown as code")
		return c.listing(markup.Listing{Code: strings.TrimLeft(c.arguments, "\n"), Language: "tex"})
	case reference:
		c.references = append(c.references, c)
		return false
	case codeFile:
		return c.codeFile()
	case component:
		return c.component()
	case element:
		return c.element()
	case expression:
		return c.expression()
	default:
		return c.module()
	}
}

// fillsCode reports whether an include counts where it stands. In code, that takes the tool whose syntax it is,
// or, with no tool declared, a line of its own in a block that is no example of Markdown.
func (c *call) fillsCode(isToolsOwn bool) bool {
	if !c.inCode || isToolsOwn {
		return true
	}
	after, _, _ := strings.Cut(c.text[c.end:], "\n")
	before := c.text[strings.LastIndexByte(c.text[:c.start], '\n')+1 : c.start]
	return c.Tool == AnyTool && c.inFence && !c.inExample && strings.Trim(before+after, " \t>") == ""
}

func (c *call) write(text string) bool {
	var piece output
	piece.write(text, c.lineOf(c.line), 0)
	prefix := ""
	if len(piece.lines) > 1 {
		prefix = c.out.prefix()
	}
	c.out.splice(piece, prefix)
	return true
}

// writeText writes a value. In code, no line of it can end the block.
func (c *call) writeText(text string) bool {
	if text = markup.WithoutMarkers(text); c.inCode && !c.inListing && strings.ContainsAny(text, "\n`") {
		text = c.inserts.Add(markup.Insert{Text: text})
	}
	return c.write(text)
}

// insert writes the marker of something that writes itself.
func (c *call) insert(isBlock bool, write func(w *markup.Writer)) bool {
	end := c.end
	if c.tookPair {
		end = c.tokens[c.pair].end
	}
	return c.write(c.inserts.Add(markup.Insert{Text: c.text[c.start:end], IsBlock: isBlock, Write: write}))
}

func (c *call) pos() diag.Pos { return diag.Pos{File: c.Source.File, Line: c.lineOf(c.line)} }

// named gives the token as messages show it, with its place if that is in an included file.
func (c *call) named() string {
	name := words.Shorten(words.OneLine(c.source(c.token)), 80)
	if c.shown != "" {
		name += fmt.Sprintf(" (in %s)", c.shown)
	}
	return name
}

// unknown warns of the token, and reports false so that it stays as written.
func (c *call) unknown() bool {
	warnOfUnknown(c.Log, c.pos(), c.named(), "is shown as text")
	return false
}

func warnOfUnknown(log *diag.Log, pos diag.Pos, what, outcome string) {
	log.Warn(pos, "unknown-syntax", what+" is not understood, and "+outcome, "write it as Markdown, or define a shortcode in the theme")
}

func (c *call) variable() bool {
	value, ok := c.Variables[c.name]
	if !ok && c.Tool == MkDocsMacros {
		value, ok = c.Variable(strings.TrimPrefix(c.name, "page.meta."))
	}
	switch source := c.source(c.token); {
	case ok && source[0] == '\\':
		return c.write(source[1:])
	case ok && c.arguments == "":
		return c.writeText(value)
	case !c.inCode && (c.Tool == MkDocsMacros || c.arguments == "" && (c.Tool == MkDocs || c.Tool == MdBook)):
		return c.unknown()
	}
	return false
}

// statement reads the few of Jinja's statements that need no engine.
func (c *call) statement() bool {
	switch isOwn := c.Tool == MkDocsMacros; c.name {
	case "include", "include-markdown", "include_relative":
		return c.fillsCode(isOwn || c.Tool == MkDocs && c.name == "include-markdown") && c.includeStatement()
	case "raw", "endraw":
		if c.inCode && !isOwn && !c.inRaw {
			return false
		}
		c.inRaw = c.name == "raw"
		return c.dropLine()
	case "filter", "endfilter":
		// Included lines are indented like their include anyway.
		return isOwn && (c.arguments == "" || strings.HasPrefix(c.arguments, "indent")) && c.dropLine() || (isOwn || !c.inCode) && c.unknown()
	default:
		return (isOwn || !c.inCode) && c.unknown()
	}
}

// dropLine leaves a token out. In code, a line that holds nothing else goes with it.
func (c *call) dropLine() bool {
	if !c.inCode || c.end < len(c.text) && c.text[c.end] != '\n' {
		return true
	}
	out := c.out
	if kept, startsLine := bytes.CutSuffix(bytes.TrimRight(out.text, " \t"), []byte("\n")); startsLine {
		if len(kept)+1 < len(out.text) { // the indentation had begun a line
			out.lines = out.lines[:len(out.lines)-1]
		}
		if len(kept) == 0 || kept[len(kept)-1] == '\n' { // the line above was empty
			out.lines = out.lines[:len(out.lines)-1]
		}
		out.text = kept
	}
	return true
}

// helper reads mdBook's {{#include}} and its like.
func (c *call) helper() bool {
	if source := c.source(c.token); source[0] == '\\' {
		return (c.Tool == MdBook || !c.inCode) && c.write(source[1:])
	}
	switch c.name {
	case "include", "rustdoc_include":
		return c.arguments != "" && c.fillsCode(c.Tool == MdBook) && c.includeHelper(c.arguments, "")
	case "playground":
		name, _, _ := strings.Cut(c.arguments, " ")
		return !c.inCode && c.includeHelper(name, "rust")
	case "title":
		return !c.inCode
	case "tabs", "tab":
		if !strings.Contains(c.arguments, "=") {
			c.args = arguments{"name": c.arguments}
		}
		return !c.inCode && c.shortcode()
	}
	// Handlebars has helpers of the same shape, which code may show.
	return (!c.inCode || c.Tool == MdBook && !c.isEnd && c.pair == 0 && c.arguments != "" && !c.inExample && c.name != "if" && c.name != "each") && c.unknown()
}
