// Package guide reads ordinary Markdown pages. Folders give the navigation, and
// a folder's index.md or README.md is its landing page. Each heading starts an
// entry under the anchor that GitHub would give it.
package guide

import (
	"strings"

	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/textfile"
)

// Kind is the reader. It takes any Markdown that is not release notes.
var Kind = source.Kind{
	Name: "guide", Extensions: document.MarkdownExtensions,
	Match: func(*source.File) bool { return true },
	Count: func(text string) int { return strings.Count(text, "\n#") },
	Start: func() (func(*source.File) *source.Result, func([]*source.Result)) {
		return new(contentReader).read, finish
	},
}

func (r *contentReader) read(file *source.File) *source.Result {
	if file.LeftOut = r.withheld(file); file.LeftOut != "" || !textfile.LinesFit(file.Text, file.Path, file.Log) {
		return nil
	}
	matter, body, line, ok := r.matters.Of(file)
	if !ok {
		return nil
	}
	page := document.New(file, line, matter.Text("title"), "")
	page.IsGuide, page.Description = true, matter.Text("description")
	page.IsUnlisted = strings.EqualFold(matter.Text("unlisted"), "true")
	sections, included := r.sections(file, matter.Value, body, line)
	fill(page, file, withDescription(page, file, sections))
	return &source.Result{Documents: []*model.Document{page}, Matter: matter.Node, Included: included}
}
