// Package guide reads ordinary Markdown pages. Folders give the navigation, and
// a folder's index.md or README.md is its landing page. Each heading starts an
// entry under the anchor that GitHub would give it.
package guide

import (
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/textfile"
)

// Kind is the reader. It takes any Markdown that is not release notes.
var Kind = source.Kind{Name: "guide", Extensions: []string{".md", ".markdown"}, Match: func(*source.File) bool { return true }, Count: func(text string) int { return strings.Count(text, "\n#") }, Read: read, Finish: finish}

func read(file *source.File) *source.Result {
	if file.LeftOut = withheld(file); file.LeftOut != "" || !textfile.LinesFit(file.Text, file.Path, file.Log) {
		return nil
	}
	matter, body, line, ok := document.FrontMatter(file)
	if !ok {
		return nil
	}
	page := document.New(file, line, matter.Text("title"), "")
	page.IsGuide, page.Description = true, matter.Text("description")
	fill(page, file, markup.Page(body, file.Markup(line)))
	return &source.Result{Documents: []*model.Document{page}, Matter: matter.Node()}
}
