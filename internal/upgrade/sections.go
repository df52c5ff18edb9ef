package upgrade

import (
	"maps"
	"slices"

	"almanac/internal/ancestry"
	"almanac/internal/change"
	"almanac/internal/model"
)

// Caveat stands in every report of a project.
func Caveat(project *model.Project) string {
	text := "This report knows only what the release notes say. Notes that need action are not always marked, " +
		"so read the action list as a start and test the upgrade."
	if project.Branched {
		text += " Each line is taken to grow out of the previous line's first release, so that line's patches are not on the path."
	}
	return text
}

// PrereleaseRemark stands in a report whose path passes pre-releases.
const PrereleaseRemark = "Notes of pre-releases are included. One that no final release repeats may have been reverted."

// Heading describes a section of the report, on the page and in the command alike.
type Heading struct {
	Key    string `json:"key"`
	Title  string `json:"title"`
	About  string `json:"about,omitempty"`
	Empty  string `json:"empty,omitempty"`  // said when it has no notes; without this it is left out
	Tasks  bool   `json:"tasks,omitempty"`  // its notes are things to do
	Folded bool   `json:"folded,omitempty"` // its notes are shown on request
}

// The sections that are not kinds.
const (
	SectionWarnings     = "warnings"
	SectionAction       = "action"
	SectionRemovals     = "inferred-removals"
	SectionDefaults     = "defaults"
	SectionBehaviour    = "behaviour"
	SectionDevelopers   = "developers"
	SectionReverted     = "reverted"
	SectionDeprecations = "inferred-deprecations"
	SectionSkipped      = "security-skipped"
	SectionUnfixed      = "security-later"
	SectionLost         = "lost"
	SectionMayLose      = "may-lose"
	SectionUnconfirmed  = "unconfirmed"
	SectionKnownIssues  = "known-issues"
	SectionRegressions  = "regressions"
	SectionAlready      = "already"
	SectionModules      = "modules"
)

// Headings lists the sections in reading order.
func Headings() []Heading {
	all := []Heading{
		{Key: SectionWarnings, Title: "Warnings about the target", Tasks: true},
		{Key: SectionAction, Title: "Action needed", Tasks: true, About: "The source marks these notes.",
			Empty: "The source marks none of this report's notes as needing action. Some may still need it."},
		{Key: SectionRemovals, Title: "Removals (inferred)", Tasks: true, About: "Not marked by the source, but filed or worded as removals."},
		{Key: SectionDefaults, Title: "Defaults changed", Tasks: true, About: "Inferred from the words quoted."},
		{Key: SectionBehaviour, Title: "Behaviour changed", Tasks: true, About: "Inferred from the words quoted."},
		{Key: SectionDevelopers, Title: "For authors of plugins, libraries, tests and builds", Folded: true},
		{Key: SectionDeprecations, Title: "Deprecations (inferred)", Tasks: true, About: "Not marked by the source, but filed or worded as deprecations."},
		{Key: string(model.KindSecurity), Title: "Security", Tasks: true, About: "Filed under security, or naming a CVE."},
		{Key: SectionSkipped, Title: "Security in patches that you skip", Tasks: true,
			About: "Only patches off the path list these. They are older than the target, which probably has the fixes."},
		{Key: SectionUnfixed, Title: "Security after the target", Tasks: true,
			About: "Only releases that the target does not contain list these. Both your version and the target may lack the fixes."},
		{Key: SectionLost, Title: "Fixes you would lose", Tasks: true, About: "You have these, and they come back only in a version above the target."},
		{Key: SectionMayLose, Title: "Fixes you may lose", Tasks: true,
			About: "Only releases that the target does not build on list these. It may lack them, have them without a note, or not need them."},
		{Key: SectionKnownIssues, Title: "Known issues", Tasks: true, About: "Listed for the target or earlier in its line. A later patch may have fixed some."},
		{Key: SectionRegressions, Title: "Regressions fixed later", Tasks: true,
			About: "These later notes say that they fix a regression, which the target may have."},
	}
	for _, kind := range model.Kinds {
		if kind != model.KindSecurity {
			all = append(all, Heading{Key: string(kind), Title: "New: " + kind.Title(), Folded: kind == model.KindProse})
		}
	}
	return append(all,
		Heading{Key: SectionAlready, Title: "You already have", Folded: true, About: "On the path, but your version got them too."},
		Heading{Key: SectionUnconfirmed, Title: "Not listed again", Folded: true,
			About: "You have these from a release that is older than the target. No later line lists them: the target probably has them or does not need them."},
		Heading{Key: SectionModules, Title: "Net dependency changes", Folded: true, About: "The sum of the dependency lists on the path."},
	)
}

// SectionOf says where a change stands when it is new.
func SectionOf(entry *model.Entry) string {
	impact, isMarked := entry.Change.Impact(), entry.Change.Action() == model.ActionMarked
	switch {
	case impact.ForDevelopers && !IsSecurity(entry):
		return SectionDevelopers
	case isMarked:
		return SectionAction
	case impact.Effect != 0:
		return effectSections[impact.Effect]
	}
	switch entry = lastWording(entry); {
	case entry.Role != "" && entry.Role != model.RoleAdvisory:
		return string(model.KindProse)
	case IsSecurity(entry):
		return string(model.KindSecurity)
	}
	return string(entry.Kind)
}

// lastWording returns the listing that replaced a pre-release's within its version. The page has only that one.
func lastWording(entry *model.Entry) *model.Entry {
	for _, other := range entry.Change.Entries {
		if other.Release != nil && ancestry.SameFinal(other.Release, entry.Release) &&
			(other.Release.Order > entry.Release.Order || other.Release == entry.Release && change.Outranks(other, entry)) {
			entry = other
		}
	}
	return entry
}

// IsSecurity reports whether an entry tells of a security fix.
func IsSecurity(entry *model.Entry) bool {
	return entry.IsAboutSoftware() && entry.Is(model.KindSecurity)
}

var effectSections = map[model.Effect]string{
	model.Removes: SectionRemovals, model.ChangesDefault: SectionDefaults, model.ChangesBehaviour: SectionBehaviour, model.Deprecates: SectionDeprecations,
}

// Todo gives the new changes to act on or review, weightiest first: marked, removed, default changed, behaviour changed.
func (r *Report) Todo() []*model.Entry {
	var todo []*model.Entry
	for _, key := range []string{SectionAction, SectionRemovals, SectionDefaults, SectionBehaviour} {
		for _, entry := range r.New {
			if by := entry.Change.RevertedBy; entry.Dependency == nil && SectionOf(entry) == key && (by == nil || !has(r.To, by)) {
				todo = append(todo, entry)
			}
		}
	}
	return todo
}

// Section is a heading with its notes.
type Section struct {
	Heading
	Entries []*model.Entry
}

// Sections lays the report out in reading order. Lines of dependency lists are in none: Dependencies sums them.
func (r *Report) Sections() []Section {
	byKey := maps.Clone(r.Aside)
	file := func(key string, entries ...*model.Entry) {
		for _, entry := range entries {
			if entry.Dependency == nil {
				byKey[key] = append(byKey[key], entry)
			}
		}
	}
	for _, entry := range r.New {
		file(SectionOf(entry), entry)
	}
	file(SectionAlready, r.Already...)
	var sections []Section
	for _, h := range Headings() {
		if len(byKey[h.Key]) > 0 || h.Empty != "" || h.Key == SectionModules && len(r.Dependencies) > 0 {
			sections = append(sections, Section{h, byKey[h.Key]})
		}
	}
	return sections
}

func securityFirst(entries []*model.Entry) []*model.Entry {
	security := slices.DeleteFunc(slices.Clone(entries), func(e *model.Entry) bool { return !IsSecurity(e) })
	return append(security, slices.DeleteFunc(entries, IsSecurity)...)
}
