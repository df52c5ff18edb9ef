// Package guide reads ordinary Markdown pages. Folders give the navigation, and
// a folder's index.md or README.md is its landing page. Each heading starts an
// entry under the anchor that GitHub would give it. Links to other sources
// lead to their pages, and the images and files that a guide links to are copied.
package guide

import (
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/textfile"
	"almanac/internal/yamlfile"
)

// Kind is the reader. It takes any Markdown that is not release notes.
var Kind = source.Kind{Name: "guide", Extensions: markdownExtensions, Match: func(*source.File) bool { return true }, Count: func(text string) int { return strings.Count(text, "\n#") }, Read: read, Finish: finish}

var markdownExtensions = []string{".md", ".markdown"}

// draft is a guide whose text is yet to be rendered.
type draft struct {
	result *source.Result
	page   *model.Document
	body   string
	line   int // of the body

	isLanding bool
}

// orderKeys are what other generators call a page's place among its siblings.
var orderKeys = []string{"weight", "order", "nav_order", "sidebar_position"}

// unordered puts pages that state no place after those that do.
const unordered = 1 << 30

func read(file *source.File) *source.Result {
	if !textfile.LinesFit(file.Text, file.Path, file.Log) {
		return nil
	}
	matter, body, line, ok := document.FrontMatter(file)
	if !ok {
		return nil
	}
	page := document.New(file, line, matter.Text("title"), "")
	page.IsGuide, page.Description, page.Order = true, matter.Text("description"), unordered
	for _, key := range orderKeys {
		if order, err := strconv.ParseFloat(matter.Text(key), 64); err == nil && math.Abs(order) < unordered/100 {
			page.Order = int(order * 100)
		} else if matter.Text(key) != "" && matter[key].ShortTag() != "!!null" {
			file.Log.Warn(yamlfile.Pos(file.Path, matter[key]), "front-matter", fmt.Sprintf("%s is not a usable number, so the page has no place of its own", key), "write one such as 10")
		}
	}
	result := &source.Result{Documents: []*model.Document{page}}
	result.State = &draft{result: result, page: page, body: withMarkdownHeadings(body), line: line}
	return result
}

// finish renders the guides together, so that a file that several link to is copied once.
func finish(results []*source.Result) {
	drafts := make([]*draft, len(results))
	for i, result := range results {
		drafts[i] = result.State.(*draft)
	}
	landings := chooseLandings(drafts)
	var files attachments
	parallel.Each(drafts, func(d *draft) { d.render(&files) })
	results[0].Files, results[0].Copied = files.list(), slices.Sorted(maps.Keys(files.urls))
	arrange(drafts, landings)
	document.Settle(results)
}

// titleOf makes a title of a file's or folder's name: "getting-started" becomes "Getting started".
func titleOf(name string) string {
	words := strings.NewReplacer("-", " ", "_", " ").Replace(path.Base(name))
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToTitle(first)) + words[size:]
}
