package render

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/slug"
)

// Section is a heading of a release's page with the entries under it.
type Section struct {
	ID      string
	Title   string
	Hint    string
	Tone    string // "danger", "warning" or ""
	Folded  bool
	Entries []*model.Entry

	where setting
}

// counted leaves out the lines that only introduce the section's notes.
func (s Section) counted() []*model.Entry {
	if s.ID == shelfOverview || s.ID == shelfAfterword || !slices.ContainsFunc(s.Entries, isLeadIn) {
		return s.Entries
	}
	if notes := slices.DeleteFunc(slices.Clone(s.Entries), isLeadIn); len(notes) > 0 {
		return notes
	}
	return s.Entries
}

// isLeadIn reports whether an entry is a short line such as "This release fixes the following:".
func isLeadIn(entry *model.Entry) bool {
	const maxLength = 200
	return isProse(entry) && entry.Role == "" && len(entry.Text) < maxLength && strings.HasSuffix(entry.Text, ":")
}

// The shelves that are not kinds.
const (
	shelfTop          = "top" // above all headings
	shelfAction       = "action"
	shelfKnownIssues  = "known-issues"
	shelfInferred     = "inferred"
	shelfOverview     = "overview"
	shelfAfterword    = "afterword"
	shelfChores       = "chores"
	shelfContributors = "contributors"
)

// shelves lists the sections that a release may have, in order. Those named after a kind take its title.
var shelves = []Section{
	{ID: shelfAction, Title: "Action required", Tone: "danger", where: knowsAction,
		Hint: "The source marks these. Other notes may call for action too."},
	{ID: string(model.KindSecurity), Tone: "danger", where: knowsKind},
	{ID: shelfKnownIssues, Title: "Known issues", Tone: "warning"},
	{ID: shelfInferred, Title: "May need action (inferred)", Tone: "warning", where: knowsAction,
		Hint: "These read like removals or deprecations, though the source does not mark them."},
	{ID: string(model.KindRemoval), where: knowsKind},
	{ID: string(model.KindDeprecation), where: knowsKind},
	{ID: shelfOverview, Title: "Overview"},
	{ID: string(model.KindAPI), where: knowsKind},
	{ID: string(model.KindFeature), where: knowsKind},
	{ID: string(model.KindFix), where: knowsKind},
	{ID: string(model.KindDocs), where: knowsKind},
	{ID: string(model.KindOther), where: knowsKind},
	{ID: string(model.KindReference), where: knowsKind},
	{ID: shelfAfterword, Title: "Further notes"},
	{ID: string(model.KindDependency), Folded: true, where: knowsKind},
	{ID: shelfChores, Title: "Chores", Folded: true, where: knowsKind},
	{ID: shelfContributors, Title: "Contributors", Folded: true, where: knowsKind},
}

// outline sorts a release's entries into what stands on top and the sections below it.
func outline(entries []*model.Entry) (top []*model.Entry, sections []Section) {
	shelved := shelve(entries)
	top = shelved[shelfTop]
	for _, section := range shelves {
		section.Entries, section.Title = shelved[section.ID], cmp.Or(section.Title, model.Kind(section.ID).Title())
		switch {
		case section.ID == string(model.KindOther):
			sections = append(sections, section.bySourceHeading()...)
		case len(section.Entries) > 0:
			sections = append(sections, section)
		}
	}
	// Notes under no heading are not "other" if they are all there is, or if the text on top announces them.
	unnamed := slices.IndexFunc(sections, func(s Section) bool { return s.ID == string(model.KindOther) })
	announced := unnamed >= 0 && len(top) > 0 && strings.HasSuffix(top[len(top)-1].Text, ":") && sections[unnamed].Entries[0] == entries[len(top)]
	if announced || unnamed == 0 && len(sections) == 1 {
		section := sections[unnamed]
		section.Title = "Changes"
		afterUrgent := slices.IndexFunc(sections, func(s Section) bool { return s.Tone == "" })
		sections = slices.Insert(slices.Delete(sections, unnamed, unnamed+1), afterUrgent, section)
	}
	if len(sections) == 1 {
		sections[0].Folded = false
	}
	return top, sections
}

// bySourceHeading makes a section of each of the source's headings, which is all that notes of no kind have to go by.
func (s Section) bySourceHeading() []Section {
	var sections []Section
	ids := slug.Set{}
	for _, group := range lists.GroupBy(s.Entries, sectionName) {
		own := s
		if own.Entries = group; group[0].Section != "" {
			own.Title, own.ID = group[0].Section, ids.Unique(s.ID+"-"+slug.File(group[0].Section))
		}
		sections = append(sections, own)
	}
	return sections
}

func sectionName(entry *model.Entry) string { return entry.Section }

func isProse(entry *model.Entry) bool { return entry.Kind == model.KindProse }

// shelve gives the entries of each shelf, in source order.
func shelve(entries []*model.Entry) map[string][]*model.Entry {
	firstNote := slices.IndexFunc(entries, func(e *model.Entry) bool { return !isProse(e) && e.Role == "" && e.Action != model.ActionMarked })
	kindOfSection := map[string]model.Kind{}
	for _, entry := range slices.Backward(entries) {
		if !isProse(entry) && entry.Role == "" && entry.Section != "" {
			kindOfSection[entry.Section] = entry.Kind
		}
	}
	onlyProse := !slices.ContainsFunc(entries, func(e *model.Entry) bool { return !isProse(e) })
	shelved := map[string][]*model.Entry{}
	for i, entry := range entries {
		shelf := urgentShelf(entry)
		switch {
		case shelf != "":
		case !isProse(entry):
			shelf = string(entry.Kind)
		case isLeadIn(entry) && i+1 < len(entries) && entries[i+1].Role == model.RoleAdvisory:
			shelf = urgentShelf(entries[i+1])
		case onlyProse || entry.Section == "" && entry.Title == "" && i == len(shelved[shelfTop]):
			shelf = shelfTop
		case kindOfSection[entry.Section] != "":
			shelf = string(kindOfSection[entry.Section])
		case firstNote < 0 || i < firstNote:
			shelf = shelfOverview
		default:
			shelf = shelfAfterword
		}
		shelved[shelf] = append(shelved[shelf], entry)
	}
	return shelved
}

// urgentShelf names the shelf that an entry has for its role or action, whatever its kind.
func urgentShelf(entry *model.Entry) string {
	switch {
	case entry.Role == model.RoleWarning:
		return shelfTop
	case entry.Role == model.RoleKnownIssue:
		return shelfKnownIssues
	case entry.Role == model.RoleContributor:
		return shelfContributors
	case entry.Role == model.RoleChore:
		return shelfChores
	case entry.Action == model.ActionMarked && callsFirst(entry):
		return shelfAction
	case entry.Is(model.KindSecurity) || entry.Role == model.RoleAdvisory:
		return string(model.KindSecurity)
	case entry.Action == model.ActionInferred && entry.Kind != model.KindRemoval && entry.Kind != model.KindDeprecation && callsFirst(entry):
		return shelfInferred
	}
	return ""
}

// callsFirst reports whether a note is the one that calls for action on its change in its release.
// Sources repeat urgent notes under their kind, and there the repeats stay.
func callsFirst(entry *model.Entry) bool {
	return entry.Release == nil || !slices.ContainsFunc(entry.Change.Entries, func(other *model.Entry) bool {
		if other.Action == entry.Action {
			return other.Release == entry.Release && other.Index < entry.Index
		}
		return other.Release == entry.Release && other.Action == model.ActionMarked
	})
}
