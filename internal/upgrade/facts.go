package upgrade

import (
	"slices"
	"sort"

	"almanac/internal/model"
)

// Fact is something that a report states and no note does: an API change, an advisory, advice on the target.
// It is worked out once, with the upgrades that it holds for, so that the command and the page only select.
type Fact struct {
	Statement
	Starts, Targets Span
}

// Statement is what a fact says.
type Statement struct {
	Section string // a heading's key, or one of the places below
	Label   string // a version or an ID
	Text    string
	URL     string // from the site's root or on another site; may be ""
	Tone    string // of advice

	FixedIn      string // of an advisory
	Since, Until string // the days on which it holds; "" leaves an end open
}

// The places for facts that are no sections.
const (
	PlaceAdvice = "advice"
	PlaceGuides = "guides"
	PlaceGaps   = "gaps"
)

// Span is a project's releases from First to just below Until. Nil leaves an end open.
type Span struct{ First, Until *model.Release }

func (s Span) holds(release *model.Release) bool {
	return (s.First == nil || s.First.Order <= release.Order) && (s.Until == nil || release.Order < s.Until.Order)
}

// Facts gives those that are kept with a line, whose releases come oldest first.
// A fact can hold only for upgrades that start in its line, end in it or pass it.
func (a *Analysis) Facts(line []*model.Release) []Fact {
	facts := skipAdvice(line)
	for _, run := range runsOf(line, a.aboutTarget) {
		facts = append(facts, Fact{Statement: run.Statement, Targets: run.Span})
	}
	for _, run := range runsOf(line, aboutStart) {
		facts = append(facts, Fact{Statement: run.Statement, Starts: run.Span})
	}
	return slices.Concat(facts, guidesInNotes(line), a.shared()[line[0].Line])
}

// sharedFacts gives the facts that are found for all lines at once.
func (a *Analysis) sharedFacts() map[*model.Line][]Fact {
	byLine := map[*model.Line][]Fact{}
	keep := func(with *model.Release, fact Fact) { byLine[with.Line] = append(byLine[with.Line], fact) }
	a.apiFacts(keep)
	a.guidePages(keep)
	a.warningsOfOthers(keep)
	return byLine
}

type run struct {
	Statement
	Span
}

// runsOf joins what is said of each release into one statement for neighbouring releases.
func runsOf(releases []*model.Release, about func([]Statement, *model.Release) []Statement) []run {
	var runs []run
	var said []Statement
	last := map[Statement]int{}
	for _, release := range releases {
		said = about(said[:0], release)
		for _, statement := range said {
			if at, ok := last[statement]; ok && runs[at].Span.Until == release {
				runs[at].Span.Until = release.Newer
			} else {
				last[statement] = len(runs)
				runs = append(runs, run{statement, Span{release, release.Newer}})
			}
		}
	}
	return runs
}

// selectFacts gives the facts of an upgrade on a day, by section.
func (a *Analysis) selectFacts(from, to *model.Release, today string) map[string][]Fact {
	bySection := map[string][]Fact{}
	seen := map[[3]string]bool{}
	for _, line := range Lines(a.Project) {
		if line[len(line)-1].Order < from.Order || line[0].Order > to.Order {
			continue
		}
		for _, fact := range a.Facts(line) {
			key := [3]string{fact.Section, fact.Label, fact.Text}
			isCurrent := fact.Since <= today && (fact.Until == "" || today < fact.Until)
			if fact.Starts.holds(from) && fact.Targets.holds(to) && isCurrent && !seen[key] {
				seen[key] = true
				bySection[fact.Section] = append(bySection[fact.Section], fact)
			}
		}
	}
	bySection[SectionMended] = slices.DeleteFunc(bySection[SectionMended], func(mended Fact) bool {
		return slices.ContainsFunc(bySection[SectionVulnerable], func(open Fact) bool { return open.Label == mended.Label })
	})
	return bySection
}

// firstWhere returns the lowest release that passes a test, which all above it pass too, or nil.
func firstWhere(project *model.Project, passes func(*model.Release) bool) *model.Release {
	count := sort.Search(len(project.Releases), func(i int) bool { return !passes(project.Releases[i]) })
	if count == 0 {
		return nil
	}
	return project.Releases[count-1]
}
