// Package upgrade answers: I run A and want B; what is new to me, what must I
// act on, and what would I lose?
//
// The answer is a difference of sets. The path is the releases that B contains
// and A does not. A change on the path is new, unless a release that A contains
// lists it too. A change that only A's side lists is lost, if a version above B
// brings it again.
//
// All that needs judgement is worked out apart from the range, by an Analysis: a change's
// section and remarks, a release's gaps, and facts such as API changes and advisories. New
// applies those to one range for the command. Package report stores them for all, so that
// the page (assets/js/report.upgrade.js) is left with the set operations.
package upgrade

import (
	"slices"
	"time"

	"almanac/internal/ancestry"
	"almanac/internal/change"
	"almanac/internal/lists"
	"almanac/internal/model"
)

// Report is the upgrade from one release to another. Each of its lists holds a change at most once.
type Report struct {
	*Analysis
	From, To    *model.Release
	Filter      Filter
	Path        []*model.Release // oldest first; a pre-release only where no later one of its version follows
	Prereleases []*model.Release // the rest of those passed

	New, Already []*model.Entry            // between them, every change on the path
	Aside        map[string][]*model.Entry // by section: what the target lacks, and what is said about it
	Facts        map[string][]Fact         // by section or place
	Dependencies []model.Dependency
	Companions   []Companion
	Gaps         []string

	Hidden      int      // notes that the filter left out
	HiddenTasks int      // those of them that a checklist would have
	Named       []string // the filter's names that a note in range has; the rest may be secrets, and are never shown
}

// New makes the report. The releases are of one project, and from is not the higher one.
func New(site *model.Site, from, to *model.Release, filter Filter) *Report {
	r := &Report{Analysis: Analyse(site, to.Project), From: from, To: to, Filter: filter, Aside: map[string][]*model.Entry{}}
	gained, left := ancestry.Between(from, to), ancestry.Between(to, from)
	for _, step := range steps(gained) {
		r.Path = append(r.Path, step[len(step)-1])
		r.Prereleases = append(r.Prereleases, step[:len(step)-1]...)
	}
	for _, entry := range r.changesIn(gained) {
		if has(from, entry.Change) {
			r.Already = append(r.Already, entry)
		} else {
			r.New = append(r.New, entry)
		}
	}
	file := func(key string, entry *model.Entry) { r.Aside[key] = append(r.Aside[key], entry) }
	for _, entry := range r.securityFirst(r.changesIn(left)) {
		if wording := r.Wording(entry); wording.IsAboutSoftware() && !has(to, entry.Change) {
			file(Absences[r.LossOf(wording)].choose(entry, to), entry)
		}
	}
	for _, entry := range r.changesIn(offPath(from, gained)) {
		if IsSecurity(r.Wording(entry)) && !has(from, entry.Change) && !has(to, entry.Change) {
			file(Absences[PassedBy].choose(entry, to), entry)
		}
	}
	for _, n := range r.Notices()[to.Line] {
		if n.First.Order <= to.Order && to.Order <= n.Last.Order {
			file(n.Heading, n.Entry)
		}
	}
	r.Facts = r.selectFacts(from, to, time.Now().UTC().Format(time.DateOnly))
	r.Dependencies, r.Companions, r.Gaps = netDependencies(left, gained), companions(from, to), gaps(from, to, left, gained)
	for _, fact := range r.Facts[PlaceGaps] {
		r.Gaps = append(r.Gaps, fact.Text)
	}
	r.applyFilter()
	return r
}

// Absence names the sections for a change that no release up to the target lists, by how well it is known to be missing there.
type Absence struct {
	Proven   string `json:"proven"`
	Possible string `json:"possible"`
	Unlikely string `json:"unlikely"`
}

// A change is a fix that the start's own patches brought, their upkeep, or a security fix that neither end lists.
const (
	LeftBehind = "fix"
	Upkeep     = "upkeep"
	PassedBy   = "passed"
)

// Absences holds the sections for each of those.
var Absences = map[string]Absence{
	LeftBehind: {SectionLost, SectionMayLose, SectionUnconfirmed},
	Upkeep:     {SectionUpkeep, SectionUpkeep, SectionUpkeep},
	PassedBy:   {SectionUnfixed, SectionUnfixed, SectionSkipped},
}

// choose takes only a listing above the target as proof. Dates give none: fixes land in the
// newest line first, often with no note there, and may be backported much later. Nor does a
// higher line, for a fix that is older than the target: backports seldom skip a line, but notes do.
func (a Absence) choose(entry *model.Entry, to *model.Release) string {
	next, isOlder := NextListed(entry.Change, to), ancestry.Later(to, entry.Release)
	switch {
	case next != nil && (next.Line == to.Line || !isOlder):
		return a.Proven
	case next == nil && isOlder:
		return a.Unlikely
	}
	return a.Possible
}

// offPath returns the releases that follow the path in each line that it leaves or ends in, oldest first.
func offPath(from *model.Release, gained []*model.Release) []*model.Release {
	var releases []*model.Release
	for _, run := range lists.Runs(append([]*model.Release{from}, gained...), lineOf) {
		last := run[len(run)-1]
		for next := last.Newer; next != nil && next.Line == last.Line; next = next.Newer {
			releases = append(releases, next)
		}
	}
	return releases
}

// steps cuts a chain of releases into versions, each led up to by its pre-releases.
func steps(releases []*model.Release) [][]*model.Release {
	var all [][]*model.Release
	start := 0
	for i, release := range releases {
		if i+1 == len(releases) || !ancestry.SameFinal(release, releases[i+1]) {
			all = append(all, releases[start:i+1])
			start = i + 1
		}
	}
	return all
}

// listings picks one listing of each change in a chain of releases: from the
// first version that has it, and there from the last release.
func listings(releases []*model.Release) ([]*model.Entry, map[*model.Change]int) {
	var picked []*model.Entry
	places := map[*model.Change]int{}
	for _, step := range steps(releases) {
		for _, release := range slices.Backward(step) {
			for _, entry := range release.Entries {
				if at, ok := places[entry.Change]; !ok {
					places[entry.Change] = len(picked)
					picked = append(picked, entry)
				} else if picked[at].Release == release && change.Outranks(entry, picked[at]) {
					picked[at] = entry
				}
			}
		}
	}
	return picked, places
}

func has(release *model.Release, c *model.Change) bool { return FirstIn(release, c) != nil }

// FirstIn returns the oldest release that lists the change among those that release contains, or nil.
func FirstIn(release *model.Release, c *model.Change) *model.Release {
	for _, listed := range slices.Backward(c.Releases) {
		if ancestry.Contains(release, listed) {
			return listed
		}
	}
	return nil
}

// NextListed returns the first version above a release that lists the change, or nil.
func NextListed(c *model.Change, above *model.Release) *model.Release {
	for _, listed := range slices.Backward(c.Releases) {
		if listed.Order > above.Order {
			return Final(listed)
		}
	}
	return nil
}

// Final returns the release that a pre-release led to, if that is out, and else the release itself.
func Final(release *model.Release) *model.Release {
	if release.Version.IsPrerelease() {
		if led := release.Project.Release(release.Version.Final()); led != nil && led.Status != model.Unreleased {
			return led
		}
	}
	return release
}
