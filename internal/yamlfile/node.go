package yamlfile

import (
	"iter"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/lists"
)

// Pairs gives the keys and values of a mapping, then those that it merges in with "<<". Any other node has none.
func Pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) { eachPair(node, yield) }
}

func eachPair(node *yaml.Node, yield func(key, value *yaml.Node) bool) bool {
	if node == nil || node.Kind != yaml.MappingNode {
		return true
	}
	var merged []*yaml.Node
	for i := 0; i+1 < len(node.Content); i += 2 {
		switch key, value := node.Content[i], node.Content[i+1]; {
		case key.Value == "<<" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Value == "<<":
			merged = append(merged, value)
		case !yield(key, value):
			return false
		}
	}
	for _, other := range merged {
		if !eachPair(other, yield) {
			return false
		}
	}
	return true
}

// Child gives the value of a key, or nil.
func Child(node *yaml.Node, name string) *yaml.Node {
	for key, value := range Pairs(node) {
		if key.Value == name {
			return value
		}
	}
	return nil
}

// Text gives the scalar value of a key, or "".
func Text(node *yaml.Node, key string) string {
	if value := Child(node, key); value != nil && !IsNull(value) {
		return value.Value
	}
	return ""
}

// IsTrue reports whether the value of a key is true.
func IsTrue(node *yaml.Node, key string) bool { return strings.EqualFold(Text(node, key), "true") }

// List gives the items of a key's value, if that is a sequence.
func List(node *yaml.Node, key string) []*yaml.Node {
	if value := Child(node, key); value != nil && value.Kind == yaml.SequenceNode {
		return value.Content
	}
	return nil
}

// Texts is List for scalars.
func Texts(node *yaml.Node, key string) []string {
	return lists.Map(List(node, key), func(item *yaml.Node) string { return item.Value })
}

// Show writes a value on one line, with quotes only where they are needed to see it.
func Show(node *yaml.Node) string {
	if node != nil && node.Kind == yaml.ScalarNode && strings.TrimSpace(node.Value) == node.Value && node.Value != "" {
		return node.Value
	}
	return string(appendFlow(nil, node))
}

// appendFlow writes a value in YAML's flow style.
func appendFlow(out []byte, node *yaml.Node) []byte {
	switch {
	case node == nil:
		return out
	case node.Kind == yaml.ScalarNode && (node.Value == "" || strings.ContainsAny(node.Value, " ,")):
		return strconv.AppendQuote(out, node.Value)
	case node.Kind == yaml.ScalarNode:
		return append(out, node.Value...)
	}
	brackets := "[]"
	if node.Kind == yaml.MappingNode {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 1 {
			out = append(out, ": "...)
		} else if i > 0 {
			out = append(out, ", "...)
		}
		out = appendFlow(out, item)
	}
	return append(out, brackets[1])
}
