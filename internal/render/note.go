package render

import (
	"sort"

	"almanac/internal/english"
	"almanac/internal/model"
)

const (
	maxListings   = 24 // that a note links to before it leaves the rest to its change's lead
	maxQuotedSIGs = 3  // that a note names away from its own page
	maxGroups     = 32 // SIGs, or other labels, of any note. A change has those of all its listings.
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

// kindBadges gives a note's kind a name and a tone where no heading tells it.
var kindBadges = map[model.Kind]badge{
	model.KindSecurity: {"danger", "Security"}, model.KindRemoval: {"warning", "Removal"}, model.KindDeprecation: {"warning", "Deprecation"},
	model.KindAPI: {"info", "API"}, model.KindFeature: {"success", "Feature"}, model.KindFix: {"plain", "Fix"},
	model.KindDocs: {"plain", "Docs"}, model.KindDependency: {"plain", "Dependency"},
}

// changes appends a list that shows each change once, with all its releases.
func (b *builder) changes(changes []*model.Change) { b.quotes(leads(changes)) }

func leads(changes []*model.Change) []*model.Entry {
	entries := make([]*model.Entry, len(changes))
	for i, change := range changes {
		entries[i] = change.Lead
	}
	return entries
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
	if entry.Title != "" && (where&atHome == 0 || !isProse(entry) || entry.Title != entry.Section) {
		b.raw(`<p class="heading">`)
		b.text(entry.Title)
		b.raw("</p>")
	}
	b.body(entry.HTML)
	// Lists of modules and of people are long, and each line says all there is to say.
	if where&atHome == 0 || entry.Dependency == nil && entry.Role != model.RoleContributor || len(entry.Refs) > 0 {
		b.meta(entry, where)
	}
	b.raw("</li>")
}

// meta appends the line under a note's text.
func (b *builder) meta(entry *model.Entry, where setting) {
	if len(entry.Authors) == 0 && where&knowsRelease != 0 {
		b.raw(` <p class="meta brief">`)
	} else {
		b.raw(`<p class="meta">`)
	}
	b.badges(entry, where)
	if where&knowsRelease == 0 {
		b.place(entry, where)
	}
	for _, ref := range entry.Refs {
		b.outLink(ref.URL, ref.Label)
	}
	for _, author := range entry.Authors {
		b.author(entry.Project, author)
	}
	b.symbolTags(entry)
	if entry.Change != nil {
		b.otherListings(entry)
		b.groupLinks(b.labels.groupsOf(entry), where)
	}
	if where&knowsRelease != 0 {
		b.raw(`<a class="permalink" href="`)
		b.href(entry.URL)
		b.raw(`">Link</a>`)
	}
	b.raw("</p>")
}

func (b *builder) badges(entry *model.Entry, where setting) {
	if where&knowsAction == 0 {
		b.badge(actionBadges[actionOf(entry, where)])
	}
	if where&knowsKind == 0 {
		b.badge(kindBadges[entry.Kind])
	}
}

// actionOf is the note's own action within its release, and elsewhere that of its whole change.
func actionOf(entry *model.Entry, where setting) model.Action {
	if where&knowsRelease != 0 || entry.Change == nil {
		return entry.Action
	}
	return entry.Change.Action()
}

// place appends the link from a quoted note to the note itself.
func (b *builder) place(entry *model.Entry, where setting) {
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
		b.text(versionName(entry.Release))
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
	b.link(entry.URL, versionName(entry.Release))
	b.unavailable(entry.Release)
}

// unavailable says so if a numbered release cannot be installed.
func (b *builder) unavailable(release *model.Release) {
	if release != nil && release.Line != nil && (release.Status == model.Unreleased || release.Status == model.Withdrawn) {
		b.raw(" ")
		b.badge(statusBadges[release.Status])
	}
}

func versionName(release *model.Release) string {
	if release.Version.Raw == "" {
		return "Unreleased"
	}
	return release.Version.Raw
}

func (b *builder) author(project *model.Project, name string) {
	if project == nil || project.Repository.URL == "" {
		b.outLink("", "@"+name)
		return
	}
	b.raw(`<a href="`)
	b.text(project.Repository.Host())
	b.text(name)
	b.raw(`">@`)
	b.text(name)
	b.raw("</a>")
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
			b.raw(opening)
			b.listing(other)
			opening, last = ", ", other.Release
		}
	}
	if last != nil {
		b.raw("</span>")
	}
	if len(listings) < len(change.Entries) {
		b.link(change.Lead.URL, "all its releases")
	}
	if change.OnlyInPrereleases() {
		b.raw("<i>only in pre-releases</i>")
	}
}

// groupLinks appends "SIG A, B", then a note's topics and components, except the one whose page this is.
func (b *builder) groupLinks(groups []*label, where setting) {
	firstSIG := sort.Search(len(groups), func(i int) bool { return groups[i].facet == bySIG })
	if sigs := groups[firstSIG:]; len(sigs) > 0 {
		limit := maxQuotedSIGs
		if where&atHome != 0 {
			limit = maxGroups
		}
		b.raw("<span>SIG ")
		for i, sig := range sigs {
			if i == limit && len(sigs) > i+1 {
				b.raw(" and ", english.Number(len(sigs)-i), " more")
				break
			}
			if i > 0 {
				b.raw(", ")
			}
			b.body(sig.link)
		}
		b.raw("</span>")
	}
	for _, group := range groups[:min(firstSIG, maxGroups)] {
		if group.url != b.group {
			b.body(group.link)
		}
	}
}
