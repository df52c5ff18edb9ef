package document

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"go.yaml.in/yaml/v4"

	"almanac/internal/source"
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

// FrontMatter splits a file into its front matter and its body, which starts on the given line. It logs what is wrong.
func FrontMatter(file *source.File) (matter Matter, body string, line int, ok bool) {
	text, body, line := textfile.FrontMatter(file.Text, "---")
	roots, ok := yamlfile.Parse(text, file.Path, file.Log)
	if text == "" {
		if text, body, line = textfile.FrontMatter(file.Text, "+++"); text != "" {
			roots = make([]*yaml.Node, 1)
			if roots[0], ok = tomlMatter(file, text); !ok {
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
	matter = Matter{}
	for pair := range slices.Chunk(roots[0].Content, 2) {
		matter[strings.ToLower(pair[0].Value)] = pair[1]
	}
	return matter, body, line, true
}

// tomlMatter reads the front matter that Hugo and Zola write between "+++" lines.
func tomlMatter(file *source.File, text string) (*yaml.Node, bool) {
	var values map[string]any
	var root yaml.Node
	err := toml.Unmarshal([]byte(text), &values)
	if err == nil {
		err = root.Encode(values)
	}
	if err != nil {
		pos := file.Pos(1)
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			pos.Line, pos.Col = syntax.Position()
		}
		file.Log.Error(pos, "front-matter", "not valid TOML: "+err.Error(), "correct it")
	}
	return &root, err == nil
}
