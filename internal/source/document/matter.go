package document

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/source"
	"almanac/internal/source/datafile"
	"almanac/internal/textfile"
	"almanac/internal/yamlfile"
)

// Matter is a page's front matter, by key in lower case. Pages are often written
// for other generators too, so a key that no reader asks for is no error.
type Matter map[string]*yaml.Node

// Text gives the value of a key, or "".
func (m Matter) Text(key string) string {
	if m[key] == nil {
		return ""
	}
	return strings.TrimSpace(m[key].Value)
}

// Node gives the front matter as a map in YAML.
func (m Matter) Node() *yaml.Node {
	root := &yaml.Node{Kind: yaml.MappingNode}
	for _, key := range slices.Sorted(maps.Keys(m)) {
		root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, m[key])
	}
	return root
}

// FrontMatter splits a file into its front matter and its body, which starts on the given line. It logs what is wrong.
func FrontMatter(file *source.File) (matter Matter, body string, line int, ok bool) {
	text, body, line := textfile.FrontMatter(file.Text, "---")
	roots, ok := yamlfile.Parse(text, file.Path, file.Log)
	if text == "" {
		if text, body, line = textfile.FrontMatter(file.Text, "+++"); text != "" {
			root := datafile.TOML(text, file.Path, "front-matter", file.Log)
			if roots = []*yaml.Node{root.Node}; !root.Exists() {
				return nil, body, line, false
			}
		}
	}
	switch {
	case len(roots) == 0:
		return nil, body, line, ok
	case roots[0].Kind != yaml.MappingNode:
		return nil, file.Text, 1, true // text between two rules
	}
	return MatterOf(roots[0]), body, line, true
}

// MatterOf gives the keys of a map in YAML, and nil for anything else.
func MatterOf(node *yaml.Node) Matter {
	if node == nil || node.Kind != yaml.MappingNode {
		return nil
	}
	matter := Matter{}
	for pair := range slices.Chunk(node.Content, 2) {
		matter[strings.ToLower(pair[0].Value)] = pair[1]
	}
	return matter
}
