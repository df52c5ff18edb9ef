package datafile

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/yamlfile"
)

// codeTag marks an expression that is no literal.
const codeTag = "!code"

type token struct {
	kind js.TokenType
	text string
	line int
}

// script reads the literals of JavaScript, TypeScript or JSON. It works on tokens, since a parser would refuse types.
type script struct {
	tokens    []token
	constants map[string]constant
	size      int // of the values read so far, with each use of a constant counted in full
	depth     int
}

type constant struct {
	node *yaml.Node
	size int
}

// parseScript gives the object that a file exports. Where that is code, such as a function, it gives the file's largest object.
func parseScript(text, file string, log *diag.Log) Value {
	s := script{tokens: tokenize(text), constants: map[string]constant{}}
	var exported *yaml.Node
	var largest constant
	if s.peek(0) == "[" {
		exported = s.operand()
	}
	for name := ""; len(s.tokens) > 0; {
		switch word := s.peek(0); {
		case word == "const" || word == "let" || word == "var":
			name = s.peek(1)
		case word == "function":
			for len(s.tokens) > 1 && s.peek(0) != "{" {
				s.next()
			}
		case word == "{" && (s.peek(2) == ":" || s.peek(2) == "," || s.peek(1) == "..."), word == "=", word == "default", word == "exports" && s.peek(1) == "=":
			for s.peek(0) == "exports" || s.peek(0) == "=" || s.peek(0) == "default" {
				s.next()
			}
			start := s.size
			node := s.operand()
			found := constant{node, s.size - start}
			if word == "=" && (s.peek(0) == "" || s.peek(0) == ";" || js.IsIdentifierName(s.tokens[0].kind)) {
				s.constants[name], name = found, ""
			}
			if found.node.Kind == yaml.MappingNode && found.size > largest.size {
				largest = found
			}
			if found.node.Kind == yaml.MappingNode && (word == "exports" || word == "default") {
				exported = found.node
			}
			continue
		}
		s.next()
	}
	if s.size > yamlfile.MaxAliasedNodes {
		log.Error(diag.Pos{File: file, Line: 1}, "limit", fmt.Sprintf("the file passes the limit of %d values, or of %d levels", yamlfile.MaxAliasedNodes, yamlfile.MaxDepth), "simplify it")
		return Value{}
	}
	return Value{cmp.Or(exported, largest.node)}
}

// beforeRegExp are the tokens after which a slash does not divide.
var beforeRegExp = strings.Fields("= ( , : [ ! && || ? => return")

func tokenize(text string) (tokens []token) {
	lexer, line := js.NewLexer(parse.NewInputString(text)), 1
	for {
		kind, data := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && len(tokens) > 0 && slices.Contains(beforeRegExp, tokens[len(tokens)-1].text) {
			kind, data = lexer.RegExp()
		}
		switch kind {
		case js.ErrorToken:
			return tokens
		case js.WhitespaceToken, js.LineTerminatorToken, js.CommentToken, js.CommentLineTerminatorToken:
		default:
			tokens = append(tokens, token{kind, string(data), line})
		}
		line += bytes.Count(data, []byte("\n"))
	}
}

func (s *script) peek(ahead int) string {
	if ahead >= len(s.tokens) {
		return ""
	}
	return s.tokens[ahead].text
}

func (s *script) next() (first token) {
	if len(s.tokens) > 0 {
		first, s.tokens = s.tokens[0], s.tokens[1:]
	}
	return first
}

// value reads up to the end of an item of a list or an object.
func (s *script) value() *yaml.Node {
	node := s.operand()
	if after := s.peek(0); !isEnd(after) && after != "as" && after != "satisfies" {
		node = code(node.Line)
	}
	s.skipItem()
	return node
}

func isEnd(word string) bool { return slices.Contains([]string{"", ",", ")", "]", "}"}, word) }

func (s *script) skipItem() {
	for open := 0; len(s.tokens) > 0 && (open > 0 || !isEnd(s.peek(0))); {
		switch first := s.next(); {
		case first.text == "(" || first.text == "[" || first.text == "{" || first.kind == js.TemplateStartToken:
			open++
		case first.text == ")" || first.text == "]" || first.text == "}" || first.kind == js.TemplateEndToken:
			open--
		}
	}
}

func code(line int) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Tag: codeTag, Line: line} }

// operand reads a literal or the name of a constant.
func (s *script) operand() *yaml.Node {
	s.depth++
	defer func() { s.depth-- }()
	if s.depth > yamlfile.MaxDepth || s.size > yamlfile.MaxAliasedNodes {
		s.tokens, s.size = nil, yamlfile.MaxAliasedNodes+1
	}
	s.size++
	if isEnd(s.peek(0)) {
		return code(0)
	}
	if s.peek(0) == "require" && s.peek(2) == "resolve" && s.peek(3) == "(" {
		s.tokens = s.tokens[3:] // it gives the path that it is given
	}
	if s.peek(0) == "path" && s.peek(3) == "(" && s.peek(4) == "__dirname" && s.peek(7) == ")" {
		// So does path.join(__dirname, "name"). The comma becomes its bracket.
		s.tokens[5].text = "("
		s.tokens = s.tokens[5:]
	}
	switch first := s.next(); {
	case first.text == "{":
		return withLastValues(s.items(&yaml.Node{Kind: yaml.MappingNode, Line: first.line}))
	case first.text == "[":
		return s.items(&yaml.Node{Kind: yaml.SequenceNode, Line: first.line})
	case first.text == "(":
		if inner := s.items(&yaml.Node{Kind: yaml.SequenceNode}).Content; len(inner) == 1 {
			return inner[0]
		}
		return code(first.line)
	case first.text == "-" && len(s.tokens) > 0 && js.IsNumeric(s.tokens[0].kind):
		return scalar("-"+s.next().text, first.line)
	case first.kind == js.StringToken || first.kind == js.TemplateToken || js.IsNumeric(first.kind) || first.text == "true" || first.text == "false":
		return scalar(unquote(first), first.line)
	default:
		return s.named(first)
	}
}

func (s *script) named(name token) *yaml.Node {
	known := s.constants[name.text]
	s.size += known.size
	return cmp.Or(known.node, code(name.line))
}

// items fills a list or an object up to its closing bracket.
func (s *script) items(parent *yaml.Node) *yaml.Node {
	for {
		switch {
		case isEnd(s.peek(0)):
		case s.peek(0) == "...":
			s.next()
			if spread := s.value(); spread.Kind == parent.Kind {
				parent.Content = append(parent.Content, spread.Content...)
			} else if parent.Kind == yaml.SequenceNode {
				parent.Content = append(parent.Content, code(spread.Line))
			}
		case parent.Kind == yaml.SequenceNode:
			parent.Content = append(parent.Content, s.value())
		case s.peek(1) == ":":
			key := s.next()
			s.next()
			parent.Content = append(parent.Content, scalar(unquote(key), key.line), s.value())
		default: // a name that is also its value, or a method
			parent.Content = append(parent.Content, scalar(s.peek(0), s.tokens[0].line), s.named(s.tokens[0]))
			s.skipItem()
		}
		if s.next().text != "," {
			return parent
		}
	}
}

// withLastValues keeps each key of an object once, as JavaScript does: {...base, a: 1} has base's order, and its own a.
func withLastValues(object *yaml.Node) *yaml.Node {
	byKey := lists.GroupBy(slices.Collect(slices.Chunk(object.Content, 2)), func(pair []*yaml.Node) string { return pair[0].Value })
	object.Content = slices.Concat(lists.Map(byKey, func(pairs [][]*yaml.Node) []*yaml.Node { return pairs[len(pairs)-1] })...)
	return object
}

func unquote(t token) string {
	if t.kind != js.StringToken && t.kind != js.TemplateToken || len(t.text) < 2 {
		return t.text
	}
	var out strings.Builder
	for rest := t.text[1 : len(t.text)-1]; rest != ""; {
		char, _, tail, err := strconv.UnquoteChar(rest, 0)
		if err != nil { // an escaped quote or slash
			rest = rest[1:]
			continue
		}
		out.WriteRune(char)
		rest = tail
	}
	return out.String()
}
