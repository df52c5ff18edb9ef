// Package document holds what the readers of reference material and guides share.
//
// A reader makes one model.Document for each thing that it would like to be a
// page, of any size, and writes each link into the site as a Target. Two steps
// then finish the work:
//
//   - Settle, in the reader's Finish, makes the addresses distinct and cuts long
//     documents into pages.
//   - Link, once the catalog has placed everything, turns each Target into the
//     address of the page that holds it, or reports it.
package document

import (
	"fmt"
	"path"
	"strings"
	"unicode"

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

// Anchor keeps a name as it is where it is safe in an address, and otherwise puts dashes.
func Anchor(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '.' || r == '_' || r == ':' || unicode.IsLetter(r) || unicode.IsNumber(r) || r > unicode.MaxASCII && unicode.IsMark(r) {
			return r
		}
		return '-'
	}, name)
}

// Aliases gives the HTML that makes further anchors of a source lead to a section.
func Aliases(names []string, taken slug.Set) string {
	var html strings.Builder
	for _, name := range names {
		if name = Anchor(name); name != "" && taken[name] == 0 {
			html.WriteString(`<span id="` + taken.Unique(name) + `"></span>`)
		}
	}
	return html.String()
}

// IDs lists the anchors within a piece of the model's HTML.
func IDs(html string) []string {
	ids := strings.Split(html, ` id="`)[1:]
	for i, rest := range ids {
		ids[i], _, _ = strings.Cut(rest, `"`)
	}
	return ids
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

// maxSummary is the length of a description, in bytes.
const maxSummary = 200

// Summary gives the first sentence of a text, for lists.
func Summary(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	for at := 0; ; at += 2 {
		next := strings.Index(text[at:], ". ")
		if next < 0 {
			return Shorten(text, maxSummary)
		}
		// A sentence that ends in a single letter more likely ends in "e.g."
		if at += next; at > 1 && text[at-2] != '.' {
			return Shorten(text[:at+1], maxSummary)
		}
	}
}

// Shorten cuts a text to about limit bytes, at a space if there is one.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if space := strings.LastIndexByte(text[:limit], ' '); space > limit/2 {
		limit = space
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// Folded gives the HTML that keeps plain text, such as a licence notice, out of the way. It is "" for no text.
func Folded(title, text string) string {
	if text = strings.Trim(text, "\n"); text == "" {
		return ""
	}
	return `<details class="fold"><summary>` + markup.Escape(title) + `</summary><pre tabindex="0">` + markup.Escape(text) + "</pre></details>"
}
