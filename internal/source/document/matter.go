package document

import (
	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/source"
	"almanac/internal/source/datafile"
	"almanac/internal/textfile"
	"almanac/internal/yamlfile"
)

// Matter is a page's front matter. Pages are often written for other generators too, so a key that no reader asks for is no error.
type Matter struct{ datafile.Value }

// Text gives the value of a key, or "".
func (m Matter) Text(key string) string { return m.Get(key).Text() }

// FrontMatter splits a file into its front matter and its body, which starts on the given line. It logs what is wrong.
func FrontMatter(file *source.File) (matter Matter, body string, line int, ok bool) {
	return new(Matters).Of(file)
}

// Matters parses each distinct front matter once.
type Matters struct{ parsed Parsed[parsedYAML] }

type parsedYAML struct {
	roots []*yaml.Node
	ok    bool
}

// Of is FrontMatter for one of many files.
func (m *Matters) Of(file *source.File) (matter Matter, body string, line int, ok bool) {
	text, body, line := textfile.FrontMatter(file.Text, "---")
	found := m.parsed.Get(text, file.Log, func(log *diag.Log) parsedYAML {
		roots, ok := yamlfile.Parse(text, file.Path, log)
		return parsedYAML{roots, ok}
	})
	if ok = found.ok; len(found.roots) > 0 {
		matter.Node = found.roots[0]
	} else if text == "" {
		if text, body, line = textfile.FrontMatter(file.Text, "+++"); text != "" {
			matter.Value = datafile.TOML(text, file.Path, "front-matter", file.Log)
			ok = matter.Exists()
		}
	}
	if matter.Exists() && !matter.IsMap() {
		return Matter{}, file.Text, 1, true // text between two rules
	}
	return matter, body, line, ok
}
