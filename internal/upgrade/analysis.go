package upgrade

import (
	"slices"
	"sync"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/upgrade/infer"
	"almanac/internal/words"
)

// Analysis holds the judgements about one project that do not depend on the range. It is safe for concurrent use.
type Analysis struct {
	Project *model.Project
	site    *model.Site
	reader  *infer.Reader

	listings map[*model.Line]func() lineListings
	repeats  map[*model.Release]bool
	Notices  func() map[*model.Line][]Notice
	shared   func() map[*model.Line][]Fact
}

// lineListings is one listing of each change of a line, and where each is among them.
type lineListings struct {
	entries []*model.Entry
	places  map[*model.Change]int
}

// Analyse prepares the judgements. Each line's are made when first asked for.
func Analyse(site *model.Site, project *model.Project) *Analysis {
	a := &Analysis{
		Project: project, site: site, reader: infer.NewReader(site.Vocabulary),
		listings: map[*model.Line]func() lineListings{}, repeats: map[*model.Release]bool{},
	}
	a.Notices, a.shared = sync.OnceValue(a.findNotices), sync.OnceValue(a.sharedFacts)
	for _, releases := range Lines(project) {
		a.listings[releases[0].Line] = sync.OnceValue(func() (l lineListings) {
			l.entries, l.places = listings(releases)
			return l
		})
		for _, step := range steps(releases) {
			a.repeats[step[len(step)-1]] = lastRepeatsTheRest(step)
		}
	}
	return a
}

// Lines gives a project's releases line by line, oldest first. An Unreleased section is a line of its own.
func Lines(project *model.Project) [][]*model.Release {
	releases := slices.Clone(project.Releases)
	slices.Reverse(releases)
	return lists.Runs(releases, lineOf)
}

func lineOf(release *model.Release) *model.Line { return release.Line }

// Listings gives one listing of each change of a line, whose wording stands for the others there.
func (a *Analysis) Listings(line *model.Line) []*model.Entry { return a.listings[line]().entries }

// Wording returns the listing that stands for an entry's change in its line.
func (a *Analysis) Wording(entry *model.Entry) *model.Entry {
	l := a.listings[entry.Release.Line]()
	return l.entries[l.places[entry.Change]]
}

// changesIn picks one listing of each change in a chain of releases. Those of one release keep the order of their line.
func (a *Analysis) changesIn(releases []*model.Release) []*model.Entry {
	picked, _ := listings(releases)
	for _, run := range lists.Runs(picked, func(entry *model.Entry) *model.Release { return entry.Release }) {
		places := a.listings[run[0].Release.Line]().places
		slices.SortFunc(run, func(x, y *model.Entry) int { return places[x.Change] - places[y.Change] })
	}
	return picked
}

// lastRepeatsTheRest reports whether a final release lists a good part of its pre-releases' changes again.
func lastRepeatsTheRest(step []*model.Release) bool {
	final, repeated, all := step[len(step)-1], 0, 0
	for _, release := range step[:len(step)-1] {
		for _, entry := range release.Entries {
			if entry.IsAboutSoftware() {
				all++
				if slices.Contains(entry.Change.Releases, final) {
					repeated++
				}
			}
		}
	}
	return !final.Version.IsPrerelease() && 3*repeated >= all && all > 0
}

// RepeatsPrereleases reports whether a release's notes sum up its pre-releases'. Only then does it mean anything that they leave one out.
func (a *Analysis) RepeatsPrereleases(release *model.Release) bool { return a.repeats[release] }

// LossOf gives the key in Absences for a note that an upgrade leaves behind.
func (a *Analysis) LossOf(entry *model.Entry) string {
	if a.reader.IsUpkeep(entry) {
		return Upkeep
	}
	return LeftBehind
}

// Remark is a few words about a note in a report.
type Remark struct {
	Text string `json:"text"`
	Tone string `json:"tone"`
	// It is left out in the sections whose keys start with NotIn, or in all but OnlyIn.
	NotIn  string `json:"notIn,omitempty"`
	OnlyIn string `json:"onlyIn,omitempty"`
}

// RemarksOn gives what is to be said of a note in any range.
func (a *Analysis) RemarksOn(entry *model.Entry) []Remark {
	var remarks []Remark
	c := entry.Change
	if IsSecurity(entry) {
		remarks = append(remarks, Remark{Text: "security", Tone: "danger", NotIn: SectionSecurity})
	}
	if entry.Change.Impact.Effect > model.Deprecates {
		if key, cue := SectionOf(entry), CueOf(entry); cue != "" {
			remarks = append(remarks, Remark{Text: "says “" + cue + "”", Tone: "plain", OnlyIn: key})
		} else if key == SectionRemovals {
			remarks = append(remarks, Remark{Text: "filed as a removal", Tone: "plain", OnlyIn: key})
		}
	}
	if c.OnlyInPrereleases() && entry.IsAboutSoftware() && a.repeats[Final(entry.Release)] {
		remarks = append(remarks, Remark{Text: "only pre-release notes list it", Tone: "warning"})
	}
	return remarks
}

// CueOf gives the words that put a note on the to-do list, if they did.
func CueOf(entry *model.Entry) string {
	if key := SectionOf(entry); key != SectionRemovals && key != SectionDefaults && key != SectionBehaviour {
		return ""
	}
	return words.OneLine(entry.Change.Impact.Cue)
}
