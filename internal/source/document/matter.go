package document

import (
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
	text, body, line := textfile.FrontMatter(file.Text, "---")
	roots, ok := yamlfile.Parse(text, file.Path, file.Log)
	if len(roots) > 0 {
		matter.Node = roots[0]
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
