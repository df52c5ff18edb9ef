package document

import (
	"slices"
	"strconv"
	"strings"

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
	if matter, body, line := tomlMatter(file.Text); matter != nil {
		return matter, body, line, true
	}
	text, body, line := textfile.FrontMatter(file.Text)
	roots, ok := yamlfile.Parse(text, file.Path, file.Log)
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

// tomlMatter reads the front matter that Hugo and Zola write between "+++" lines, as far as
// readers ask for it: the values of one line that stand before the first table. It gives nil if there is none.
func tomlMatter(text string) (matter Matter, body string, line int) {
	const fence = "+++"
	inTable := false
	for body = text; body != ""; {
		var content string
		content, body, _ = strings.Cut(body, "\n")
		content, line = strings.TrimSpace(content), line+1
		key, value, isPair := strings.Cut(content, "=")
		switch {
		case content == fence && matter != nil:
			return matter, body, line + 1
		case content == fence:
			matter = Matter{}
		case content != "" && matter == nil:
			return nil, "", 0
		case strings.HasPrefix(content, "["):
			inTable = true
		case isPair && !inTable:
			matter[strings.ToLower(strings.TrimSpace(key))] = &yaml.Node{Value: tomlValue(strings.TrimSpace(value)), Line: line, Column: 1}
		}
	}
	return nil, "", 0
}

func tomlValue(value string) string {
	if quoted, err := strconv.QuotedPrefix(value); err == nil {
		value, _ = strconv.Unquote(quoted)
	} else if literal, ok := strings.CutPrefix(value, "'"); ok {
		value, _, _ = strings.Cut(literal, "'")
	} else {
		value, _, _ = strings.Cut(value, "#")
	}
	return value
}
