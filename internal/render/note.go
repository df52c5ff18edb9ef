package render

import (
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/render/theme"
	"almanac/internal/words"
)

const (
	maxListings     = 24 // that a note links to before it leaves the rest to its change's lead
	maxQuotedGroups = 3  // after a prefix, that a note names away from its own page
	maxGroups       = 32 // of any note. A change has those of all its listings.
)

// setting says what the page around a note has already told the reader.
type setting uint8

const (
	atHome       setting = 1 << iota // this is the note's own page, so it has its anchor
	knowsRelease                     // it stands under its release's heading
	knowsProject
	knowsKind
	knowsAction
)

// changes appends a list that shows each change once, with all its releases.
func (b *builder) changes(changes []*model.Change) { b.quotes(leads(changes)) }

func leads(changes []*model.Change) []*model.Entry {
	return lists.Map(changes, func(c *model.Change) *model.Entry { return c.Lead })
}

// quotes appends a list of notes that stand on other pages, each in its own wording.
func (b *builder) quotes(entries []*model.Entry) { b.notes(entries, 0, nil) }

// notes appends a list. With a filter, its items are marked for it.
func (b *builder) notes(entries []*model.Entry, where setting, filter *filter) {
	b.raw(`<ul class="notes">`)
	for _, entry := range entries {
		b.note(entry, where, filter)
	}
	b.raw("</ul>")
}

// NoteItem is the data of a theme's note.html, which makes what stands within a note's <li>.
type NoteItem struct {
	Note
	AtHome bool     // this is the note's own page
	Meta   Fragment // the line of labels
}

func (b *builder) note(entry *model.Entry, where setting, filter *filter) {
	b.raw("<li")
	if where&atHome != 0 {
		b.attribute("id", entry.Anchor)
	}
	if set, ok := filter.numberOf(entry); ok {
		b.raw(` data-set="`)
		b.number(set)
		b.raw(`"`)
	}
	b.raw(">")
	defer b.raw("</li>")
	if b.view != nil && b.hasNoteTemplate {
		meta := func(b *builder) { b.meta(entry, where) }
		b.include(theme.NoteTemplate, NoteItem{newNote(entry), where&atHome != 0, meta})
		return
	}
	if entry.Title != "" && (where&atHome == 0 || !isProse(entry) || entry.Title != entry.Section) {
		b.raw(`<p class="heading">`)
		b.text(entry.Title)
		b.raw("</p>")
	}
	b.body(entry.Body)
	// Lists of modules and of people are long, and each line says all there is to say.
	if where&atHome == 0 || entry.Dependency == nil && entry.Role != model.RoleContributor || len(entry.Refs) > 0 {
		b.meta(entry, where)
	}
}

// meta appends the line under a note's text.
func (b *builder) meta(entry *model.Entry, where setting) {
	if len(entry.Authors) == 0 && where&knowsRelease != 0 {
		b.raw(` <p class="meta brief">`)
	} else {
		b.raw(`<p class="meta">`)
	}
	b.labelsStart = len(b.html)
	b.badges(entry, where)
	if where&knowsRelease == 0 {
		b.gap()
		b.origin(entry, where)
	}
	for _, ref := range entry.Refs {
		b.gap()
		b.outLink(ref.URL, ref.Label)
	}
	for _, author := range entry.Authors {
		b.gap()
		b.author(entry.Project, author)
	}
	b.symbolTags(entry)
	if entry.Change != nil {
		b.otherListings(entry)
		b.groupLinks(b.labels.ofChange[entry.Change.Index], where)
	}
	if where&knowsRelease != 0 {
		b.gap()
		b.raw(`<a class="permalink" href="`)
		b.href(entry.URL)
		b.raw(`">Link</a>`)
	}
	b.raw("</p>")
}

// gap parts a label from the one before it, where no style sheet does.
func (b *builder) gap() {
	if b.labelGap != "" && len(b.html) > b.labelsStart {
		b.raw(b.labelGap)
	}
}

func (b *builder) badges(entry *model.Entry, where setting) {
	if where&knowsAction == 0 {
		b.badge(string(actionOf(entry, where)))
	}
	if where&knowsKind == 0 && entry.Kind != model.KindReference {
		b.badge(string(entry.Kind))
	}
}

// actionOf is the note's own action within its release, and elsewhere that of its whole change.
func actionOf(entry *model.Entry, where setting) model.Action {
	if where&knowsRelease != 0 || entry.Change == nil {
		return entry.Action
	}
	return entry.Change.Action
}

// origin appends the link from a quoted note to the note itself.
func (b *builder) origin(entry *model.Entry, where setting) {
	b.raw(`<a class="place" href="`)
	b.href(entry.URL)
	b.raw(`">`)
	if entry.Document == nil && where&knowsProject == 0 && len(b.site.Projects) > 1 {
		b.text(entry.Project.Title)
		b.raw(" ")
	}
	switch {
	case entry.Document != nil:
		b.text(entry.Document.Title)
	case entry.Release != nil:
		b.text(entry.Release.Name())
	default:
		b.raw("unversioned")
	}
	b.raw("</a>")
	b.unavailable(entry.Release)
}

// listing links to a note by the name of its release.
func (b *builder) listing(entry *model.Entry) {
	if entry.Release == nil {
		b.link(entry.URL, "Unversioned")
		return
	}
	b.link(entry.URL, entry.Release.Name())
	b.unavailable(entry.Release)
}

// unavailable says so if a numbered release cannot be installed.
func (b *builder) unavailable(release *model.Release) {
	if release != nil && release.Line != nil && (release.Status == model.Unreleased || release.Status == model.Withdrawn) {
		b.raw(" ")
		b.badge(string(release.Status))
	}
}

func (b *builder) author(project *model.Project, name string) {
	b.outLink(project.Repository.User(name), "@"+name)
}

// otherListings appends links to the same change in other releases.
func (b *builder) otherListings(entry *model.Entry) {
	change, listings := entry.Change, entry.Change.Entries
	if entry != change.Lead {
		listings = listings[:min(len(listings), maxListings)]
	}
	opening := "<span>also in "
	if entry.Release == nil {
		opening = "<span>full note in "
	}
	var last *model.Release
	for _, other := range listings {
		if other.Release != nil && other.Release != entry.Release && other.Release != last {
			if last == nil {
				b.gap()
			}
			b.raw(opening)
			b.listing(other)
			opening, last = ", ", other.Release
		}
	}
	if last != nil {
		b.raw("</span>")
	}
	if len(listings) < len(change.Entries) {
		b.gap()
		b.link(change.Lead.URL, "all its releases")
	}
	// Git lists a note once, so no later release is expected to repeat it.
	if change.OnlyInPrereleases() && change.Releases[0].Follows == nil {
		b.gap()
		b.raw("<i>only in pre-releases</i>")
	}
}

// groupLinks appends the lists such as "SIG A, B", then a note's other groups, except the one whose page this is.
func (b *builder) groupLinks(groups []*label, where setting) {
	limit := maxQuotedGroups
	if where&atHome != 0 {
		limit = maxGroups
	}
	for list := range lists.EachRun(groups, func(g *label) *model.Facet { return g.facet }) {
		if list[0].facet.Prefix == "" {
			continue
		}
		b.gap()
		b.raw("<span>", list[0].facet.Prefix)
		for i, group := range list {
			if i == limit && len(list) > i+1 {
				b.raw(" and ", words.Number(len(list)-i), " more")
				break
			}
			if i > 0 {
				b.raw(", ")
			}
			b.body(group.link)
		}
		b.raw("</span>")
	}
	for _, group := range groups[:min(len(groups), maxGroups)] {
		if group.facet.Prefix == "" && group.url != b.group {
			b.gap()
			b.body(group.link)
		}
	}
}
