package render

import (
	"almanac/internal/model"
)

// labels finds the pages of the names that entries carry.
type labels struct {
	sigs, components map[string]*model.Group
}

func newLabels(site *model.Site) labels {
	return labels{sigs: byTitle(site.SIGs), components: byTitle(site.Components)}
}

func byTitle(groups []*model.Group) map[string]*model.Group {
	found := make(map[string]*model.Group, len(groups))
	for _, group := range groups {
		found[group.Title] = group
	}
	return found
}

// changes appends a list that shows each change once, with all its releases.
func (b *builder) changes(changes []*model.Change) {
	b.raw(`<ul class="notes">`)
	for _, change := range changes {
		b.quote(change.Lead)
	}
	b.raw("</ul>")
}

// quotes appends a list of notes that stand on other pages, each in its own wording.
func (b *builder) quotes(entries []*model.Entry) {
	b.raw(`<ul class="notes">`)
	for _, entry := range entries {
		b.quote(entry)
	}
	b.raw("</ul>")
}

// quote appends a note away from its own page, as an item of <ul class="notes">.
func (b *builder) quote(entry *model.Entry) {
	b.raw("<li>")
	b.body(entry.HTML)
	b.raw(`<p class="meta">`)
	if entry.Release != nil {
		b.link(entry.URL, entry.Release.Version.Raw)
	}
	for _, ref := range entry.Refs {
		b.outLink(ref.URL, ref.Label)
	}
	b.raw("</p></li>")
}
