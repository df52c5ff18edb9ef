package render

import (
	"cmp"
	"strings"

	"almanac/internal/english"
	"almanac/internal/markup"
	"almanac/internal/model"
)

// prose appends an entry's HTML with its embeds filled in.
func (b *builder) prose(entry *model.Entry) {
	rest := entry.HTML
	for _, embed := range entry.Embeds {
		var before string
		before, rest, _ = strings.Cut(rest, model.EmbedSlot)
		b.body(before)
		b.embed(embed)
	}
	b.body(rest)
}

func (b *builder) embed(embed *model.Embed) {
	for _, sections := range runs(embed.Sections, func(entry *model.Entry) *model.Document { return entry.Document }) {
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
			b.raw(`<p class="muted">And `, english.Count(more, "more change"), ".</p>")
		}
	}
}

// embedded appends an entry of a document, whose links to anchors must now name that document.
func (b *builder) embedded(entry *model.Entry) {
	b.raw(`<p class="heading">`)
	b.link(entry.URL, cmp.Or(entry.Title, entry.Document.Title))
	b.referenceLabels(entry.Reference.Labels)
	b.raw("</p>")
	html := entry.HTML
	if entry.Reference.Type != "" {
		html = "<p><code>" + entry.Reference.Type + "</code></p>" + html
	}
	b.body(strings.ReplaceAll(withoutIDs(html), ` href="#`, ` href="`+model.Up+markup.Escape(entry.Document.URL)+"#"))
}

// withoutIDs drops the anchors of HTML that is shown a second time.
func withoutIDs(html string) string {
	var kept strings.Builder
	for {
		before, after, found := strings.Cut(html, ` id="`)
		if kept.WriteString(before); !found {
			return kept.String()
		}
		_, html, _ = strings.Cut(after, `"`)
	}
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
