package guide

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source/document"
)

// render fills the page with an entry for each section.
func (d *draft) render(files *attachments) {
	file, page := d.result.File, d.page
	options := file.Markup(d.line)
	options.Resolve = func(link string, image bool, line int) string { return d.resolve(link, image, line, files) }
	sections := markup.Page(d.body, options)
	anchors := slug.Set{}
	for _, section := range sections {
		for _, id := range document.IDs(section.Title.HTML + section.HTML) {
			anchors.Unique(id)
		}
	}
	for i := range sections[1:] {
		takeOwnID(&sections[i+1])
		sections[i+1].ID = anchors.Unique(cmp.Or(sections[i+1].ID, "section"))
	}
	sections = takeTitle(sections, page.Title)
	page.Title = cmp.Or(page.Title, sections[0].Title.Text, d.fallbackTitle())
	lead := page.Entries[0]
	lead.Title, lead.Reference.Name, lead.Anchor = page.Title, page.Title, sections[0].ID
	if lead.Anchor == "" {
		lead.Anchor = anchors.Unique("top")
	}
	var outline document.Outline
	for _, section := range sections[1:] {
		title := cmp.Or(section.Title.Text, section.ID)
		page.Entries = append(page.Entries, &model.Entry{Title: title, Section: title, Anchor: section.ID, Source: file.Pos(section.Line),
			Reference: &model.Reference{Depth: outline.Depth(section.Level), Name: title, Heading: section.Title.HTML}})
	}
	aliases := d.namedAnchors(sections)
	for i, entry := range page.Entries {
		sections[i].Into(entry)
		entry.Kind, entry.HTML = model.KindProse, document.Aliases(aliases[i], anchors)+entry.HTML
	}
	page.Description = cmp.Or(page.Description, document.Summary(lead.Text))
}

func (d *draft) fallbackTitle() string {
	if file := d.result.File; d.isLanding {
		return titleOf(folderName(filepath.Dir(file.Path)))
	}
	return titleOf(document.Stem(path.Base(d.result.File.Name)))
}

// takeOwnID reads the id of "## Heading {#id}".
func takeOwnID(section *markup.Section) {
	text, id, ok := strings.Cut(section.Title.Text, " {#")
	id, closed := strings.CutSuffix(id, "}")
	html, found := strings.CutSuffix(section.Title.HTML, " {#"+id+"}")
	if ok && closed && found && id != "" && id == document.Anchor(id) {
		section.ID, section.Title.Text, section.Title.HTML = id, text, html
	}
}

// takeTitle makes a first h1 the heading of the page itself, unless the front matter gives another title.
func takeTitle(sections []markup.Section, title string) []markup.Section {
	if len(sections) < 2 || sections[1].Level != 1 || title != "" && !strings.EqualFold(title, sections[1].Title.Text) {
		return sections
	}
	before, first := sections[0].Body, &sections[1].Body
	first.HTML, first.Text = before.HTML+first.HTML, strings.TrimSpace(before.Text+"\n"+first.Text)
	first.Links, first.Embeds = append(before.Links, first.Links...), append(before.Embeds, first.Embeds...)
	return sections[1:]
}

// resolve says where a relative link or image leads; "" leaves it to the source's origin.
func (d *draft) resolve(link string, image bool, line int, files *attachments) string {
	file := d.result.File
	target := document.ParseTarget(link, file, line)
	if rest, ok := strings.CutPrefix(target.File, "/"); ok {
		// From the top of the source, as on a site of its own.
		target.File = path.Join(".", model.Root(file.Name), rest)
	}
	name := path.Join(path.Dir(file.Name), target.File)
	copied := ""
	if target.File != "" && !slices.Contains(markdownExtensions, strings.ToLower(path.Ext(name))) {
		copied = files.copy(file, name, image)
	}
	switch {
	case image && copied == "" && target.Fallback == "":
		file.Log.Warn(file.Pos(line), "broken-link", fmt.Sprintf("the image %q is not in the source's folder, so its description is shown", target.File),
			"correct the path, or move the image into the folder")
		return ""
	case image:
		return copied
	}
	target.Fallback = cmp.Or(copied, target.Fallback)
	return target.Href()
}
