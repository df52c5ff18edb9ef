package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
)

// Unparsed is the kind of a node that ParseJSON has only skimmed. Its Value is the JSON.
const Unparsed yaml.Kind = 0

// IsJSON reports whether a text starts as JSON does, and YAML's flow style seldom.
func IsJSON(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, "[ \t\n"), "{")
	return ok && strings.HasPrefix(strings.TrimLeft(rest, " \t\n"), `"`)
}

// ParseJSON is Parse for JSON, and many times faster. The text starts at a place in its file.
// If skim is set, it chooses by their keys the objects that stay Unparsed.
func ParseJSON(text string, start diag.Pos, skim func(keys []string) bool, log *diag.Log) ([]*yaml.Node, bool) {
	p := jsonParser{text: text, line: start.Line, skim: skim,
		decoder: jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))}
	var roots []*yaml.Node
	for {
		root, err := p.value(0)
		if errors.Is(err, io.EOF) {
			return roots, true
		} else if err == nil {
			roots = append(roots, root)
			continue
		}
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			p.line, err = start.Line+strings.Count(text[:min(int(syntax.ByteOffset), len(text))], "\n"), syntax.Err
		}
		log.Error(diag.Pos{File: start.File, Line: p.line}, "bad-json", "not valid JSON: "+err.Error(), "correct it, or download the file again")
		return nil, false
	}
}

type jsonParser struct {
	text    string
	decoder *jsontext.Decoder
	skim    func(keys []string) bool
	keys    []string
	line    int // at the offset counted
	counted int
}

// lineAt takes offsets in rising order.
func (p *jsonParser) lineAt(offset int) int {
	p.line, p.counted = p.line+strings.Count(p.text[p.counted:offset], "\n"), offset
	return p.line
}

func (p *jsonParser) value(depth int) (*yaml.Node, error) {
	if depth > MaxDepth {
		return nil, fmt.Errorf("nesting is deeper than the limit of %d", MaxDepth)
	}
	kind := p.decoder.PeekKind()
	if kind == '[' || kind == '{' && (p.skim == nil || !p.skim(p.keys)) {
		return p.collection(kind == '{', depth)
	}
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return nil, err
	}
	end := int(p.decoder.InputOffset())
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: p.text[end-len(raw) : end], Line: p.lineAt(end - len(raw))}
	switch {
	case kind == '{':
		node.Kind = Unparsed
	case kind == '"' && strings.Contains(node.Value, `\`):
		unquoted, _ := jsontext.AppendUnquote(nil, raw) // it mends what is no Unicode
		node.Value, node.Tag = string(unquoted), "!!str"
	case kind == '"':
		node.Value, node.Tag = node.Value[1:len(raw)-1], "!!str"
	case kind == 'n':
		node.Tag = "!!null"
	case kind != '0':
		node.Tag = "!!bool"
	case strings.ContainsAny(node.Value, ".eE"):
		node.Tag = "!!float"
	default:
		node.Tag = "!!int"
	}
	return node, nil
}

func (p *jsonParser) collection(isObject bool, depth int) (*yaml.Node, error) {
	_, err := p.decoder.ReadToken()
	node := &yaml.Node{Kind: yaml.SequenceNode, Tag: "!!seq", Line: p.lineAt(int(p.decoder.InputOffset()))}
	if isObject {
		node.Kind, node.Tag = yaml.MappingNode, "!!map"
	}
	outer := len(p.keys)
	for err == nil && p.decoder.PeekKind() != '}' && p.decoder.PeekKind() != ']' {
		if p.keys = p.keys[:outer]; isObject && len(node.Content)%2 == 1 {
			p.keys = append(p.keys, node.Content[len(node.Content)-1].Value)
		} else if !isObject {
			p.keys = append(p.keys, "")
		}
		var item *yaml.Node
		item, err = p.value(depth + 1)
		node.Content = append(node.Content, item)
	}
	if p.keys = p.keys[:outer]; err == nil {
		_, err = p.decoder.ReadToken()
	}
	return node, err
}

// ParseAny parses JSON as JSON, and anything else as YAML.
func ParseAny(text, file string, log *diag.Log) ([]*yaml.Node, bool) {
	if IsJSON(text) {
		// What only starts like JSON may still be YAML.
		if roots, ok := ParseJSON(text, diag.Pos{File: file, Line: 1}, nil, new(diag.Log)); ok {
			return roots, true
		}
	}
	return Parse(text, file, log)
}
