package guide

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/words"
)

// fill gives the page an entry for each section.
func fill(page *model.Document, file *source.File, sections []markup.Section) {
	sections = takeTitle(sections, page.Title)
	page.Title = cmp.Or(page.Title, sections[0].Title.Text)
	lead, anchors := page.Entries[0], slug.Set{}
	for _, section := range sections {
		for _, id := range slices.Concat(section.Title.Body.IDs(), section.Body.IDs(), []string{section.ID}) {
			anchors[id]++
		}
	}
	if lead.Anchor = sections[0].ID; lead.Anchor == "" {
		lead.Anchor = anchors.Unique("top")
	}
	lead.Kind, lead.Content = model.KindProse, sections[0].Content
	var outline document.Outline
	for _, section := range sections[1:] {
		title := cmp.Or(section.Title.Text, section.ID)
		page.Entries = append(page.Entries, &model.Entry{Kind: model.KindProse, Title: title, Section: title, Content: section.Content, Anchor: section.ID,
			Source: file.Pos(section.Line), Reference: &model.Reference{Depth: outline.Depth(section.Level), Name: title, Heading: section.Title.Body}})
	}
	page.Description = cmp.Or(page.Description, words.Summary(lead.Text))
}

// takeTitle makes a first h1 the heading of the page itself, unless the front matter gives another title.
func takeTitle(sections []markup.Section, title string) []markup.Section {
	if len(sections) < 2 || sections[1].Level != 1 || title != "" && !strings.EqualFold(title, sections[1].Title.Text) {
		return sections
	}
	before, first := sections[0], &sections[1]
	// The title is shown as plain text, so its anchors move into the body.
	first.Body = markup.Join(document.Aliases(first.Title.Body.IDs(), slug.Set{}), before.Body, first.Body)
	first.Text, first.Links = strings.TrimSpace(before.Text+"\n"+first.Text), append(before.Links, first.Links...)
	return sections[1:]
}

var markdownMarks = words.Pattern("\\*\\*|`|\\][(\\[]")

// withDescription moves a description that is Markdown or long to the top of the page, because a subtitle is short and plain.
func withDescription(page *model.Document, file *source.File, sections []markup.Section) []markup.Section {
	if !markdownMarks().MatchString(page.Description) && len(page.Description) <= 2*words.SummaryLength {
		return sections
	}
	if parts := markup.Page(page.Description, file.Markup(1)); len(parts) == 1 {
		lead := &sections[0].Content
		lead.Body, lead.Text = markup.Join(parts[0].Body, lead.Body), strings.TrimSpace(parts[0].Text+"\n"+lead.Text)
		page.Description = ""
	}
	return sections
}
