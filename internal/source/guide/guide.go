// Package guide reads ordinary Markdown pages. Folders give the navigation, and
// a folder's index.md or README.md is its landing page. Each heading starts an
// entry under the anchor that GitHub would give it.
package guide

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/textfile"
	"almanac/internal/yamlfile"
)

// Kind is the reader. It takes any Markdown that is not release notes.
var Kind = source.Kind{Name: "guide", Extensions: []string{".md", ".markdown"}, Match: func(*source.File) bool { return true }, Count: func(text string) int { return strings.Count(text, "\n#") }, Read: read, Finish: finish}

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
	fill(page, file, markup.Page(body, file.Markup(line)))
	return &source.Result{Documents: []*model.Document{page}, Folders: map[string]*model.Document{}}
}

func finish(results []*source.Result) {
	landings := chooseLandings(results)
	for _, result := range results {
		name, page := document.Stem(result.File.Name), result.Documents[0]
		if dir := filepath.Dir(result.File.Path); landings[dir] == result {
			name = folderName(dir)
		}
		page.Title = cmp.Or(page.Title, titleOf(name))
		page.Entries[0].Title, page.Entries[0].Reference.Name = page.Title, page.Title
	}
	arrange(results, landings)
	document.Settle(results)
}

// titleOf makes a title of a file's or folder's name: "getting-started" becomes "Getting started".
func titleOf(name string) string {
	words := strings.NewReplacer("-", " ", "_", " ").Replace(path.Base(name))
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToTitle(first)) + words[size:]
}
