// Package document holds what the readers of reference material and guides share.
//
// A reader makes one model.Document for each thing that it would like to be a
// page, of any size. Settle, in the reader's Finish, then makes the addresses
// distinct and cuts long documents into pages.
package document

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
)

// MaxName limits a qualified name, in bytes. Each field repeats its parents' names, so longer ones would multiply the input.
const MaxName = 1000

// NameFits reports whether a qualified name is within MaxName, and logs if not.
func NameFits(name string, pos diag.Pos, log *diag.Log) bool {
	if len(name) > MaxName {
		log.Error(pos, "limit", fmt.Sprintf("the name and those of its parents pass the limit of %d bytes", MaxName), "shorten them or nest less")
	}
	return len(name) <= MaxName
}

// New starts a document of the file. Its first entry stands for the page itself.
func New(file *source.File, line int, title, url string) *model.Document {
	lead := &model.Entry{Kind: model.KindReference, Title: title, Anchor: "top", Source: file.Pos(line), Reference: &model.Reference{Form: model.FormLead, Name: title}}
	return &model.Document{Title: title, URL: url, Group: file.Source.Title, Entries: []*model.Entry{lead}, Source: lead.Source, Origin: file.Origin()}
}

// Stem is a file's name without its extension.
func Stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// MarkdownExtensions are those of guides.
var MarkdownExtensions = []string{".md", ".markdown", ".mdx"}

// IsMarkdown reports whether a file's name has one of them.
func IsMarkdown(name string) bool {
	return slices.Contains(MarkdownExtensions, strings.ToLower(path.Ext(name)))
}

// Aliases makes further anchors of a source lead to a section.
func Aliases(names []string, taken slug.Set) markup.Body {
	var anchors []markup.Body
	for _, name := range names {
		if name = slug.Anchor(name); name != "" && taken[name] == 0 {
			anchors = append(anchors, markup.Anchor(taken.Unique(name)))
		}
	}
	return markup.Join(anchors...)
}

// Outline turns heading levels into depths. A skipped level leaves no gap.
type Outline []int

// Depth gives the depth of the next heading.
func (o *Outline) Depth(level int) int {
	for len(*o) > 0 && (*o)[len(*o)-1] >= level {
		*o = (*o)[:len(*o)-1]
	}
	*o = append(*o, level)
	return len(*o) - 1
}
