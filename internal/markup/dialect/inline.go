package dialect

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark-emoji/definition"
	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"almanac/internal/markup"
	"almanac/internal/words"
)

// span is a piece of a paragraph that a function writes.
type span struct {
	ast.BaseInline
	write func(w *markup.Writer)
}

var kindSpan = ast.NewNodeKind("Span")

func (*span) Kind() ast.NodeKind       { return kindSpan }
func (*span) Dump([]byte, int)         {}
func (s *span) Write(w *markup.Writer) { s.write(w) }

// attributeParser reads `{: #id .class width="50%"}`. Ids and an image's size count; the rest was for another theme's style sheet.
type attributeParser struct{}

const oneAttribute = `(?:#[\w:.-]+|(?:\.[A-Za-z][\w-]*)+|[\w-]+=(?:"[^"]*"|'[^']*'|[^\s"'{}]+))`

var (
	attributeList = words.Pattern(`^\{(:?) *(` + oneAttribute + `(?:,? +(?:` + oneAttribute + `|[a-z-]+))*) *:?\}`)
	plainStart    = words.Pattern(`^(#|\.|(class|style|width|height|align|id|target|data-[\w-]+)=)`)
	styleWidth    = words.Pattern(`(?:^|[; ])width: *(\d+%?)(?:px)? *(?:;|$)`)
)

// maxScan is how many bytes are searched for the other end of something short. It keeps a line of many braces linear.
const maxScan = 500

func (attributeParser) Trigger() []byte { return []byte("{") }

func (attributeParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	match := attributeList().FindSubmatch(line[:min(len(line), maxScan)])
	if match == nil {
		return nil
	}
	before, previous := block.PrecendingCharacter(), parent.LastChild()
	prose, followsText := previous.(*ast.Text)
	startsLine := previous == nil || followsText && (prose.SoftLineBreak() || prose.HardLineBreak())
	isAttached := previous != nil && !followsText
	endsBlock := len(bytes.TrimSpace(line[len(match[0]):])) == 0 &&
		(startsLine || before == ' ' && (len(match[1]) > 0 || parent.Kind() == ast.KindHeading || parent.Kind() == gfm.KindTableCell))
	// "{.status}" and "{a=b}" also occur in sentences.
	if !isAttached && !endsBlock || len(match[1]) == 0 && !plainStart().Match(match[2]) && (previous == nil || previous.Kind() != ast.KindImage && previous.Kind() != ast.KindLink) {
		return nil
	}
	block.Advance(len(match[0]))
	args := parseArguments(string(match[2]))
	id := args["id"]
	for _, word := range args.positional() {
		if name, ok := strings.CutPrefix(word, "#"); ok {
			id = name
		}
	}
	if isAttached && previous.Kind() == ast.KindImage {
		if width := styleWidth().FindStringSubmatch(args["style"]); width != nil {
			args["width"] = width[1]
		}
		previous.SetAttributeString("width", []byte(args["width"]))
		previous.SetAttributeString("height", []byte(args["height"]))
	}
	if id != "" && endsBlock && parent.Kind() == ast.KindHeading {
		parent.SetAttributeString("id", []byte(id))
		id = ""
	}
	return &span{write: func(w *markup.Writer) { w.Anchor(id) }}
}

// emojiParser reads ":rocket:", and Material's icons such as ":material-check:".
type emojiParser struct{}

var (
	emojis   = sync.OnceValue(func() definition.Emojis { return definition.Github() })
	iconName = words.Pattern(`^(?:material|octicons|fontawesome-(?:solid|regular|brands)|simple|lucide)-(.+?)(?:-\d\d)?$`)
	// iconSigns holds the icons that say something, by the start of their name.
	iconSigns = [][2]string{{"checkbox-blank", "☐"}, {"check", "✓"}, {"close", "✗"}, {"xmark", "✗"}, {"x-", "✗"}, {"arrow-right", "→"}, {"arrow-left", "←"}, {"alert", "⚠"}}
)

func (emojiParser) Trigger() []byte { return []byte(":") }

func (emojiParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	end := 1 + words.Span(line[1:], func(c byte) bool { return words.IsAlphanumeric(c) || c == '_' || c == '-' || c == '+' })
	before := block.PrecendingCharacter()
	_, followsEmoji := parent.LastChild().(*span)
	// "a:b:c" and "std::link::x" are names.
	if end == 1 || end == len(line) || line[end] != ':' || end+1 < len(line) && words.IsAlphanumeric(line[end+1]) ||
		before < 0x80 && words.IsAlphanumeric(byte(before)) || before == '/' || before == ':' && !followsEmoji {
		return nil
	}
	name, node := string(line[1:end]), new(span)
	if icon := iconName().FindStringSubmatch(name); icon != nil {
		node.write = func(w *markup.Writer) { w.Text(iconText(icon[1], node)) }
	} else if emoji, ok := emojis().Get(name); ok && emoji.IsUnicode() {
		node.write = func(w *markup.Writer) { w.Text(string(emoji.Unicode)) }
	} else {
		return nil
	}
	node.AppendChild(node, ast.NewTextSegment(segment.WithStop(segment.Start+end+1))) // for headings' ids
	block.Advance(end + 1)
	return node
}

// iconText gives an icon's sign. Any other icon is an ornament beside words, and shows its name where it stands alone.
func iconText(name string, node ast.Node) string {
	for _, sign := range iconSigns {
		if strings.HasPrefix(name+"-", sign[0]) {
			return sign[1]
		}
	}
	for sibling := node.Parent().FirstChild(); sibling != nil; sibling = sibling.NextSibling() {
		if sibling.Kind() != kindSpan {
			return ""
		}
	}
	return strings.ReplaceAll(name, "-", " ")
}

// pymdownParser reads "++ctrl+c++", "==marked==", "^^inserted^^" and "`#!python code`".
type pymdownParser struct{}

var pymdownSpan = words.Pattern("^(?:\\+\\+([\\w-]+(?:\\+[\\w-]+)*)\\+\\+|==([^\\s=](?:[^=]*[^\\s=])?)==|\\^\\^([^\\s^][^^]*)\\^\\^|`#![\\w+-]+ ([^`]+)`)")

func (pymdownParser) Trigger() []byte { return []byte("+=^`") }

func (pymdownParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	if before := block.PrecendingCharacter(); len(line) < 5 || line[1] != line[0] && line[1] != '#' || before < 0x80 && words.IsAlphanumeric(byte(before)) {
		return nil
	}
	match := pymdownSpan().FindStringSubmatch(string(line[:min(len(line), maxScan)]))
	if match == nil {
		return nil
	}
	block.Advance(len(match[0]))
	return &span{write: func(w *markup.Writer) {
		switch line[0] {
		case '+':
			for i, key := range strings.Split(match[1], "+") {
				if i > 0 {
					w.Text("+")
				}
				w.Within(func() { w.Text(capitalised(key)) }, "kbd")
			}
		case '`':
			w.Within(func() { w.Text(match[4]) }, "code")
		case '=':
			w.Within(func() { w.Phrase(match[2]) }, "mark")
		case '^':
			w.Within(func() { w.Phrase(match[3]) }, "ins")
		}
	}}
}
