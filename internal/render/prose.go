package render

import (
	"cmp"
	"slices"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/words"
)

// prose appends an entry's body with its embeds filled in.
func (b *builder) prose(entry *model.Entry) {
	b.html = entry.Body.Append(b.html, &markup.Place{Root: b.place.Root, Page: b.url, Embed: func(out []byte, block *markup.Embed) []byte {
		b.html = out
		b.embed(entry.Embeds[slices.IndexFunc(entry.Embeds, func(e *model.Embed) bool { return e.Embed == block })])
		return b.html
	}})
}

func (b *builder) embed(embed *model.Embed) {
	for _, sections := range lists.Runs(embed.Sections, func(entry *model.Entry) *model.Document { return entry.Document }) {
		b.raw(`<figure class="embed">`)
		for _, section := range sections {
			b.embedded(section)
		}
		document := sections[0].Document
		b.raw("<figcaption>From ")
		b.link(sections[0].URL, document.Title)
		if document.Origin.Licence != "" {
			b.raw(" · ")
			b.text(document.Origin.Licence)
		}
		b.raw("</figcaption></figure>")
	}
	for _, name := range embed.Missing {
		b.raw(`<p class="muted">The section “`)
		b.text(name)
		b.raw("” is not in this site’s sources.</p>")
	}
	switch {
	case !embed.IsList:
	case embed.Total == 0:
		b.raw(`<p class="muted">No note in this site’s sources matches.</p>`)
	default:
		b.changes(embed.Changes)
		if more := embed.Total - len(embed.Changes); more > 0 {
			b.raw(`<p class="muted">And `, words.Count(more, "more change"), ".</p>")
		}
	}
}

// embedded appends an entry of a document a second time.
func (b *builder) embedded(entry *model.Entry) {
	b.raw(`<p class="heading">`)
	b.link(entry.URL, cmp.Or(entry.Title, entry.Document.Title))
	b.referenceLabels(entry.Reference.Labels)
	b.raw("</p>")
	if !entry.Reference.Type.IsEmpty() {
		b.body(markup.Element("p", markup.Element("code", entry.Reference.Type)))
	}
	b.html = entry.Body.Append(b.html, &markup.Place{Root: b.place.Root, WithoutIDs: true})
}

// passages appends a project's or release's prose, each heading once.
func (b *builder) passages(entries []*model.Entry, where setting, heading string) {
	title := ""
	for _, entry := range entries {
		b.raw(`<div class="passage`)
		if entry.Role == model.RoleWarning {
			b.raw(" callout danger")
		}
		b.raw(`"`)
		if where&atHome != 0 {
			b.attribute("id", entry.Anchor)
		}
		b.raw(">")
		if entry.Title != "" && entry.Title != title {
			b.element(heading, entry.Title)
		}
		title = entry.Title
		b.prose(entry)
		if len(entry.Refs)+len(entry.Authors) > 0 || entry.Action != "" {
			b.meta(entry, where|knowsRelease)
		}
		b.raw("</div>")
	}
}
