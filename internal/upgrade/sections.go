package upgrade

import (
	"slices"

	"almanac/internal/model"
)

// Heading describes a section of the report, on the page and in the command alike.
type Heading struct {
	Key    string `json:"key"`
	Title  string `json:"title"`
	About  string `json:"about,omitempty"`
	Empty  string `json:"empty,omitempty"`  // said when it has no notes; without this it is left out
	IsTodo bool   `json:"isTodo,omitempty"` // it is part of the to-do list
	Tasks  bool   `json:"tasks,omitempty"`  // a checklist has its items
	Folded bool   `json:"folded,omitempty"` // its notes are shown on request

	// Relation is said of each note that has a related release, which stands for "{0}". Unrelated is said of the others.
	Relation  string `json:"relation,omitempty"`
	Unrelated string `json:"unrelated,omitempty"`
}

// The sections. New changes that are in none of these are in that of their kind.
const (
	SectionWarnings     = "warnings"
	SectionAPIRemoved   = "api-removed"
	SectionAPIBreaking  = "api-breaking"
	SectionAction       = "action"
	SectionRemovals     = "inferred-removals"
	SectionDefaults     = "defaults"
	SectionBehaviour    = "behaviour"
	SectionDevelopers   = "developers"
	SectionReverted     = "reverted"
	SectionDeprecations = "inferred-deprecations"
	SectionVulnerable   = "vulnerable"
	SectionMended       = "no-longer-vulnerable"
	SectionSecurity     = string(model.KindSecurity) // the keys of the next two start with it
	SectionSkipped      = "security-skipped"
	SectionUnfixed      = "security-later"
	SectionLost         = "lost"
	SectionMayLose      = "may-lose"
	SectionUnconfirmed  = "unconfirmed"
	SectionUpkeep       = "upkeep"
	SectionKnownIssues  = "known-issues"
	SectionRegressions  = "regressions"
	SectionAPIOther     = "api-other"
	SectionAlready      = "already"
	SectionModules      = "modules"
)

// Headings lists the sections in reading order.
func Headings() []Heading {
	const inferred, comesWith = "Not marked by the source, but inferred from the words quoted.", "comes with {0}"
	all := []Heading{
		{Key: SectionWarnings, Title: "Warnings about the target", Tasks: true, About: "Its own notes warn of it, or later notes of its line fix lost or corrupt data."},
		{Key: SectionAPIRemoved, Title: "Removed APIs", IsTodo: true, Tasks: true, About: "By the API descriptions and the project's settings."},
		{Key: SectionAPIBreaking, Title: "Other breaking API changes", IsTodo: true, Tasks: true, About: "By the API descriptions."},
		{Key: SectionAction, Title: "Action needed", IsTodo: true, Tasks: true, About: "The source marks these notes.",
			Empty: "The source marks none of this report's notes as needing action. Some may still need it."},
		{Key: SectionRemovals, Title: "Removals (inferred)", IsTodo: true, Tasks: true, About: "Not marked by the source, but filed or worded as removals."},
		{Key: SectionDefaults, Title: "Defaults changed", IsTodo: true, Tasks: true, About: inferred},
		{Key: SectionBehaviour, Title: "Behaviour changed", IsTodo: true, Tasks: true, About: inferred},
		{Key: SectionDevelopers, Title: "For developers", Folded: true, About: "These seem to concern only authors of plugins and libraries, tests or builds."},
		{Key: SectionReverted, Title: "Reverted on the path", Folded: true, About: "A later note seems to undo each of these, so they are no tasks.", Relation: "reverted in {0}"},
		{Key: SectionDeprecations, Title: "Deprecations (inferred)", Tasks: true, About: "Not marked by the source, but filed or worded as deprecations."},
		{Key: SectionVulnerable, Title: "Advisories on the target", Tasks: true, About: "The versions that they state include the target."},
		{Key: SectionMended, Title: "Advisories resolved", About: "The versions that they state include yours, and not the target."},
		{Key: SectionSecurity, Title: "Security", Tasks: true, About: "Filed under security, naming an advisory, or worded as a security fix."},
		{Key: SectionSkipped, Title: "Security in patches that you skip", Tasks: true,
			About: "Only patches off the path list these. They are older than the target, which probably has the fixes."},
		{Key: SectionUnfixed, Title: "Security after the target", Tasks: true, Relation: comesWith, Unrelated: "no version above the target lists it",
			About: "Only releases that the target does not contain list these. Both your version and the target may lack the fixes."},
		{Key: SectionLost, Title: "Fixes you would lose", Tasks: true, Relation: comesWith, About: "You have these, and they come back only in a version above the target."},
		{Key: SectionMayLose, Title: "Fixes you may lose", Tasks: true, Relation: comesWith,
			About: "Only releases that the target does not build on list these. It may lack them, have them without a note, or not need them."},
		{Key: SectionKnownIssues, Title: "Known issues", Tasks: true, About: "Listed for the target or earlier in its line. A later patch may have fixed some."},
		{Key: SectionRegressions, Title: "Regressions fixed later", Tasks: true,
			About: "These later notes say that they fix a regression or a possible loss of data, which the target may have."},
		{Key: SectionAPIOther, Title: "Compatible API changes", Folded: true, About: "By the API descriptions."},
	}
	for _, kind := range model.Kinds {
		if kind != model.KindSecurity {
			all = append(all, Heading{Key: string(kind), Title: "New: " + kind.Title(), Folded: kind == model.KindProse})
		}
	}
	return append(all,
		Heading{Key: SectionAlready, Title: "You already have", Folded: true, About: "On the path, but your version got them too.", Relation: "yours since {0}"},
		Heading{Key: SectionUnconfirmed, Title: "Not listed again", Folded: true,
			About: "You have these from a release that is older than the target. No later line lists them: the target probably has them or does not need them."},
		Heading{Key: SectionUpkeep, Title: "Upkeep of your line", Folded: true, Relation: comesWith,
			About: "Your patches' dependencies, images, documentation, tests and CI. The target's line has its own."},
		Heading{Key: SectionModules, Title: "Net dependency changes", Folded: true, About: "The sum of the dependency lists on the path."},
	)
}

// TaskSections gives the keys of the sections whose items a checklist has.
func TaskSections() map[string]bool {
	keys := map[string]bool{}
	for _, h := range Headings() {
		keys[h.Key] = h.Tasks
	}
	return keys
}

var effectSections = map[model.Effect]string{
	model.Removes: SectionRemovals, model.ChangesDefault: SectionDefaults, model.ChangesBehaviour: SectionBehaviour, model.Deprecates: SectionDeprecations,
}

// SectionOf says where a change stands when it is new and not reverted.
func SectionOf(entry *model.Entry) string {
	switch impact := entry.Change.Impact; {
	case impact.ForDevelopers && !IsSecurity(entry):
		return SectionDevelopers
	case entry.Change.Action == model.ActionMarked:
		return SectionAction
	case impact.Effect != 0:
		return effectSections[impact.Effect]
	case entry.Role != "" && entry.Role != model.RoleAdvisory:
		return string(model.KindProse)
	case IsSecurity(entry):
		return SectionSecurity
	}
	return string(entry.Kind)
}

// IsSecurity reports whether an entry tells of a security fix.
func IsSecurity(entry *model.Entry) bool {
	return entry.Dependency == nil && (entry.Role == "" || entry.Role == model.RoleAdvisory) && entry.Is(model.KindSecurity)
}

// Section is a heading with what stands under it.
type Section struct {
	Heading
	Facts   []Fact
	Entries []*model.Entry
	Count   int
}

// Sections lays the report out in reading order. Lines of dependency lists are in none: Dependencies sums them.
func (r *Report) Sections() []Section {
	byKey := map[string][]*model.Entry{}
	r.eachNote(func(key string, entry *model.Entry) { byKey[key] = append(byKey[key], entry) })
	var sections []Section
	for _, h := range Headings() {
		s := Section{Heading: h, Facts: r.Facts[h.Key], Entries: byKey[h.Key]}
		s.Count = len(s.Facts) + len(s.Entries)
		if h.Key == SectionModules {
			s.Count = len(r.Dependencies)
		}
		if s.Count > 0 || h.Empty != "" {
			sections = append(sections, s)
		}
	}
	return sections
}

func (r *Report) eachNote(visit func(key string, entry *model.Entry)) {
	file := func(key string, entries ...*model.Entry) {
		for _, entry := range entries {
			if r.Wording(entry).Dependency == nil {
				visit(key, entry)
			}
		}
	}
	for _, entry := range r.New {
		file(r.SectionOf(entry), entry)
	}
	file(SectionAlready, r.Already...)
	for key, entries := range r.Aside {
		file(key, entries...)
	}
}

// SectionOf says where a new change stands in this report.
func (r *Report) SectionOf(entry *model.Entry) string {
	if by := entry.Change.RevertedBy; by != nil && has(r.To, by) {
		return SectionReverted
	}
	return SectionOf(r.Wording(entry))
}

// Todo gives the new changes to act on or review, weightiest first: marked, removed, default changed, behaviour changed.
func (r *Report) Todo() []*model.Entry {
	var todo []*model.Entry
	for _, s := range r.Sections() {
		if s.IsTodo {
			todo = append(todo, s.Entries...)
		}
	}
	return todo
}

// Related returns the release that a section's Relation names for a note, or nil.
func (r *Report) Related(key string, entry *model.Entry) *model.Release {
	switch key {
	case SectionAlready:
		return FirstIn(r.From, entry.Change)
	case SectionReverted:
		return FirstIn(r.To, entry.Change.RevertedBy)
	}
	return NextListed(entry.Change, r.To)
}

func (r *Report) securityFirst(entries []*model.Entry) []*model.Entry {
	isSecurity := func(entry *model.Entry) bool { return IsSecurity(r.Wording(entry)) }
	security := slices.DeleteFunc(slices.Clone(entries), func(e *model.Entry) bool { return !isSecurity(e) })
	return append(security, slices.DeleteFunc(entries, isSecurity)...)
}
