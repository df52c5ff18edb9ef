package dialect

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"almanac/internal/markup"
	"almanac/internal/words"
)

// container is a callout, a tab or another block that holds Markdown.
type container struct {
	ast.BaseBlock
	markup.Callout // of a tab, Title is the label and Open makes it the default

	fence     string // that opened it, such as ":::"; "" if its content is indented
	startsSet bool   // a tab that does not join those before it
	unknown   string // the opening line, if it is not understood
	hasBody   bool   // the options below its opening line have ended
	isClosed  bool
}

var kindContainer = ast.NewNodeKind("Container")

func (*container) Kind() ast.NodeKind { return kindContainer }
func (*container) Dump([]byte, int)   {}

func (c *container) name() string { return strings.ToLower(c.Callout.Kind) }

// joinsSet reports whether a node is a tab that belongs with the one before it.
func joinsSet(node ast.Node) bool {
	tab, ok := node.(*container)
	if !ok || tab.name() != "tab" || tab.startsSet {
		return false
	}
	before, ok := node.PreviousSibling().(*container)
	return ok && before.name() == "tab"
}

func (c *container) Write(w *markup.Writer) {
	content := func() { w.Children(c) }
	if c.fence != "" && !c.isClosed && c.Parent().Kind() == ast.KindDocument {
		w.Log.Warn(w.Pos(), "unknown-syntax", "nothing closes the block, so it holds all that follows", "end it with a line of "+c.fence)
	}
	switch name := c.name(); {
	case c.unknown != "":
		warnOfUnknown(w.Log, w.Pos(), c.unknown, "is shown as text")
		w.Within(func() { w.Text(c.unknown) }, "p")
		content()
	case name == "tab" && joinsSet(c):
	case name == "tab":
		w.Tabs(func() {
			for node := ast.Node(c); node == c || joinsSet(node); node = node.NextSibling() {
				tab := node.(*container)
				w.Tab(tab.Title, tab.Open, func() { w.Children(tab) })
			}
		})
	case strings.HasSuffix(name, "caption"):
		w.Within(content, "div", "class", "caption")
	case name == "html" || name == "define":
		content()
	default:
		w.Callout(c.Callout, content)
	}
}

// containerParser is what the parsers of containers share.
type containerParser struct{}

func (containerParser) CanInterruptParagraph() bool                 { return true }
func (containerParser) CanAcceptIndentedLine() bool                 { return false }
func (containerParser) Close(ast.Node, text.Reader, parser.Context) {}

// opening matches the current line, unless containers nest too deep already.
func opening(pattern *regexp.Regexp, reader text.Reader, pc parser.Context) []string {
	if line, _ := reader.PeekLine(); len(pc.OpenedBlocks()) < markup.MaxNesting && len(line) > 3 {
		return pattern.FindStringSubmatch(string(bytes.TrimSpace(line)))
	}
	return nil
}

// indentedParser reads MkDocs's `!!! note "Title"`, `??? note` and `=== "Tab"`, whose content is indented by four spaces.
type indentedParser struct{ containerParser }

var indentedOpening = words.Pattern(`^(?:(!!!|\?\?\?\+?) ?([A-Za-z][\w-]*)?:?(.*)|===([!+]{0,2}) +"(.*)")$`)

func (indentedParser) Trigger() []byte { return []byte("!?=") }

func (indentedParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	match := opening(indentedOpening(), reader, pc)
	if match == nil {
		return nil, parser.NoChildren
	}
	marks, rest := match[1], strings.TrimSpace(match[3])
	c := &container{Callout: markup.Callout{Kind: match[2], Folds: strings.HasPrefix(marks, "?"), Open: strings.HasSuffix(marks, "+")}}
	switch classes, title, isQuoted := strings.Cut(rest, `"`); {
	case marks == "":
		c.Callout, c.startsSet = markup.Callout{Kind: "tab", Title: match[5], Open: strings.Contains(match[4], "+")}, strings.Contains(match[4], "!")
	case isQuoted && strings.HasSuffix(title, `"`) && len(strings.Fields(classes)) <= 3:
		c.Title, c.Untitled = strings.TrimSuffix(title, `"`), title == `"`
	case match[2] == "" || rest != "" && !markup.IsCallout(match[2]):
		return nil, parser.NoChildren // "!!! Do not run this"
	case rest != "inline" && rest != "inline end" && rest != "annotate":
		c.Title = rest
	}
	reader.AdvanceToEOL()
	return c, parser.HasChildren
}

func (indentedParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		reader.AdvanceToEOL()
		return parser.Continue | parser.HasChildren
	}
	position, padding := util.IndentPosition(line, reader.LineOffset(), 4)
	if position < 0 {
		return parser.Close
	}
	reader.AdvanceAndSetPadding(position, padding)
	return parser.Continue | parser.HasChildren
}

// fencedParser reads Docusaurus's ":::note[Title]" and PyMdown's "/// note | Title", which end at a line of the same marks.
type fencedParser struct{ containerParser }

var (
	fencedOpening = words.Pattern(`^(:{3,}|/{3,})( *)([A-Za-z_][\w.-]*)(.*)$`)
	blockOption   = words.Pattern(`^ {4}(type|open|new|select|attrs|markdown): *(.*)`)
	pymdownBlocks = map[string]bool{"tab": true, "admonition": true, "html": true, "define": true, "caption": true, "figure-caption": true, "table-caption": true}
)

func (fencedParser) Trigger() []byte { return []byte(":/") }

func (fencedParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	match := opening(fencedOpening(), reader, pc)
	if match == nil {
		return nil, parser.NoChildren
	}
	c := &container{fence: match[1], Callout: markup.Callout{Kind: match[3]}}
	title := strings.TrimSpace(match[4])
	switch isKnown := markup.IsCallout(c.name()); {
	case c.fence[0] == '/':
		if !isKnown && !pymdownBlocks[c.name()] || title != "" && title[0] != '|' {
			return nil, parser.NoChildren // a comment in Rust or C#
		}
		title = strings.TrimPrefix(title, "|")
	case !isKnown && (match[2] != "" || strings.Contains(c.name(), ".")):
		c.unknown, c.isClosed = match[0], true // such as mkdocstrings' "::: package.module"
	case strings.HasPrefix(title, "[") && strings.Contains(title, "]") && !strings.HasSuffix(title, ")"):
		title = title[1:strings.LastIndexByte(title, ']')]
	case strings.HasPrefix(title, "{") && strings.HasSuffix(title, "}"):
		title = parseArguments(title[1 : len(title)-1])["title"]
	case strings.HasSuffix(title, c.fence):
		c.unknown, c.isClosed = match[0], true
	}
	c.Title, c.Folds = strings.TrimSpace(title), c.name() == "details"
	reader.AdvanceToEOL()
	return c, parser.HasChildren
}

func (fencedParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	c := node.(*container)
	line, _ := reader.PeekLine()
	if c.isClosed {
		return parser.Close
	}
	if c.fence[0] == '/' && !c.hasBody && c.takeOption(line) {
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	c.hasBody = true
	if marks := bytes.TrimSpace(line); len(marks) >= 3 && len(bytes.Trim(marks, c.fence[:1])) == 0 && c.endsAt(len(marks), pc) {
		reader.AdvanceToEOL()
		c.isClosed = true
		return parser.Close
	}
	return parser.Continue | parser.HasChildren
}

// endsAt reports whether a line of so many marks is this container's to take, and not that of code or a container within it.
func (c *container) endsAt(marks int, pc parser.Context) bool {
	blocks := pc.OpenedBlocks()
	for i := len(blocks) - 1; i >= 0 && blocks[i].Node != c; i-- {
		inner, ok := blocks[i].Node.(*container)
		if blocks[i].Node.Kind() == ast.KindFencedCodeBlock || ok && !inner.isClosed && inner.fence == strings.Repeat(c.fence[:1], marks) {
			return false
		}
	}
	return true
}

func (c *container) takeOption(line []byte) bool {
	match := blockOption().FindSubmatch(line)
	if match == nil {
		return false
	}
	switch value := strings.TrimSpace(string(match[2])); string(match[1]) {
	case "type":
		c.Title, c.Callout.Kind = cmp.Or(c.Title, value), value
	case "open", "select":
		c.Open = strings.EqualFold(value, "true")
	case "new":
		c.startsSet = strings.EqualFold(value, "true")
	}
	return true
}

// tagLineParser ends a block of HTML after its first line, so that Markdown can follow with no blank line between.
// That holds for an element with the attribute "markdown", and in MDX for all that hold prose.
type tagLineParser struct {
	containerParser
	isMDX bool
}

var (
	markdownTag = words.Pattern(`^<\w+ [^>]*\bmarkdown(="?(1|block|span)"?)?( [^>]*)?>$`)
	proseTag    = words.Pattern(`^</?(div|details|summary|p|center|section|figure|blockquote|td|li)\b(.*>)$`)
)

func (tagLineParser) Trigger() []byte { return []byte("<") }

func (p tagLineParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	line = bytes.TrimSpace(line)
	isBlockTag := p.isMDX && proseTag().Match(line)
	if !isBlockTag && (!bytes.Contains(line, []byte(" markdown")) || !markdownTag().Match(line)) {
		return nil, parser.NoChildren
	}
	node := ast.NewHTMLBlock(ast.HTMLBlockType6)
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (tagLineParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

// inlineTagParser starts a paragraph at a line such as "<br/>", as Python-Markdown and MDX do. CommonMark would take the lines below for HTML too.
type inlineTagParser struct{ parser.BlockParser }

var inlineTag = words.Pattern(`^\s*<(a|b|br|em|i|img|kbd|small|span|strong|sub|sup)\b`)

func (inlineTagParser) Trigger() []byte { return []byte("<") }

func (p inlineTagParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !inlineTag().Match(line) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}
