package changelog

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/source"
	"almanac/internal/textfile"
)

// Fragments reads notes that belong to no release and may be cut off anywhere.
var Fragments = source.Kind{Name: "fragments", Extensions: []string{".md", ".markdown", ".txt"}, HasNotes: true, Match: isFragments, Count: source.CountLines, Read: readFragments}

// isFragments tells loose notes from a guide: they are plain text, or mostly items that cite pull requests.
func isFragments(file *source.File) bool {
	if strings.EqualFold(path.Ext(file.Name), ".txt") {
		return true
	}
	if !file.IsAskedFor() && !source.IsChangelogFolder(filepath.Dir(file.RealPath())) {
		return false
	}
	doc := newDocument(file, file.Text)
	citing := 0
	for _, b := range doc.blocks {
		if text := doc.text(b); b.kind == item && (doc.isSignedItem(b) || strings.Contains(text, "/pull/") || strings.Contains(text, " (#")) {
			citing++
		}
	}
	untitled := doc.matter == "" && !slices.ContainsFunc(doc.blocks, block.isTopHeading)
	if untitled {
		return citing > 0 || len(doc.blocks) > 0 && doc.blocks[0].isItem()
	}
	return citing > 0 && 2*citing >= len(doc.blocks)
}

func readFragments(file *source.File) *source.Result {
	if !textfile.LinesFit(file.Text, file.Path, file.Log) {
		return nil
	}
	doc := scanDocument(file, file.Text, true)
	result := &source.Result{}
	doc.identify(nil)
	w := doc.walk(doc.blocks, fragments)
	result.Loose, result.Skips = w.entries, slices.Concat(doc.skips, w.skips)
	return result
}

// addFragment makes an entry of a block that is no note. Data and source code keep their lines.
func (w *walker) addFragment(b block) {
	text := w.text(b)
	body := w.render(text, b.start)
	if b.kind == paragraph && (body.Text == "" || looksLikeData(w.lines[b.start:b.end])) {
		body = markup.Content{Body: markup.Element(`pre tabindex="0"`, markup.Code(text)), Text: strings.TrimSpace(text)}
	}
	w.addProse(body, b.start, w.section())
}

func looksLikeData(lines []string) bool {
	return len(lines) < 2*lists.Count(lines, func(line string) bool {
		indent, rest := indentOf(line)
		return indent >= 4 || strings.HasPrefix(rest, "//") || strings.Contains(rest, "  ;") || strings.HasSuffix(rest, ";")
	})
}
