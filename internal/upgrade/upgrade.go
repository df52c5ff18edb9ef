// Package upgrade answers: I run A and want B; what is new to me, what must I
// act on, and what would I lose?
//
// The answer is a difference of sets. The path is the releases that B contains
// and A does not. A change on the path is new, unless a release that A contains
// lists it too. A change that only A's side lists is lost, if a version above B
// brings it again.
//
// All that needs judgement (a change's section, the names it mentions, a
// release's gaps) is a function of one change, release or line. New applies
// those to one range for the command; package report stores them for all, so that the
// page (assets/js/report.upgrade.js) is left with the set operations.
package upgrade

import (
	"slices"

	"almanac/internal/ancestry"
	"almanac/internal/change"
	"almanac/internal/model"
)

// Report is the upgrade from one release to another. Each of its lists holds a change at most once.
type Report struct {
	From, To    *model.Release
	Filter      Filter
	Path        []*model.Release // oldest first; a pre-release only where no later one of its version follows
	Prereleases []*model.Release // the rest of those passed

	New, Already []*model.Entry            // between them, every change on the path
	Aside        map[string][]*model.Entry // by section: what the target lacks, and what is said about it
	Dependencies []model.Dependency
	Companions   []Companion
	Gaps         []string

	Hidden int      // notes that the filter left out
	Named  []string // the filter's names that a note in range has; the rest may be secrets, and are never shown
}

// New makes the report. The releases are of one project, and from is not the higher one.
func New(site *model.Site, from, to *model.Release, filter Filter) *Report {
	r := &Report{From: from, To: to, Filter: filter, Aside: map[string][]*model.Entry{}}
	gained, left := ancestry.Between(from, to), ancestry.Between(to, from)
	for _, step := range steps(gained) {
		r.Path, r.Prereleases = append(r.Path, step[len(step)-1]), append(r.Prereleases, step[:len(step)-1]...)
	}
	for _, entry := range Listings(gained) {
		if has(from, entry.Change) {
			r.Already = append(r.Already, entry)
		} else {
			r.New = append(r.New, entry)
		}
	}
	file := func(key string, entry *model.Entry) { r.Aside[key] = append(r.Aside[key], entry) }
	for _, entry := range securityFirst(Listings(left)) {
		if entry.IsAboutSoftware() && !has(to, entry.Change) {
			file(leftBehind.choose(entry, to), entry)
		}
	}
	for _, entry := range Listings(offPath(from, gained)) {
		if IsSecurity(entry) && !has(from, entry.Change) && !has(to, entry.Change) {
			file(passedBy.choose(entry, to), entry)
		}
	}
	for _, n := range FindNotices(to.Project)[to.Line] {
		if n.First.Order <= to.Order && to.Order <= n.Last.Order {
			file(n.Heading, n.Entry)
		}
	}
	r.Dependencies, r.Companions, r.Gaps = netDependencies(left, gained), companions(from, to), gaps(from, to, left, gained)
	r.applyFilter(site)
	return r
}

// absence names the sections for a change that no release up to the target lists, by how well it is known to be missing there.
type absence struct{ proven, possible, unlikely string }

// For what the start's own patches brought, and for security fixes that neither end lists.
var (
	leftBehind = absence{SectionLost, SectionMayLose, SectionUnconfirmed}
	passedBy   = absence{SectionUnfixed, SectionUnfixed, SectionSkipped}
)

// choose takes only a listing above the target as proof. Dates give none: fixes land in the
// newest line first, often with no note there, and may be backported much later. Nor does a
// higher line, for a fix that is older than the target: backports seldom skip a line, but notes do.
func (l absence) choose(entry *model.Entry, to *model.Release) string {
	next, isOlder := NextListed(entry.Change, to), ancestry.Later(to, entry.Release)
	switch {
	case next != nil && (next.Line == to.Line || !isOlder):
		return l.proven
	case next == nil && isOlder:
		return l.unlikely
	}
	return l.possible
}

// offPath returns the releases that follow the path in each line that it leaves or ends in, oldest first.
func offPath(from *model.Release, gained []*model.Release) []*model.Release {
	var releases []*model.Release
	path := append([]*model.Release{from}, gained...)
	for i, last := range path {
		if i+1 < len(path) && path[i+1].Line == last.Line {
			continue
		}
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
			all, start = append(all, releases[start:i+1]), i+1
		}
	}
	return all
}

// Listings picks one listing of each change in a chain of releases: from the
// first version that has it, and there from the last release.
func Listings(releases []*model.Release) []*model.Entry {
	var picked []*model.Entry
	places := map[*model.Change]int{}
	for _, step := range steps(releases) {
		for _, release := range slices.Backward(step) {
			for _, entry := range release.Entries {
				if at, ok := places[entry.Change]; !ok {
					places[entry.Change], picked = len(picked), append(picked, entry)
				} else if picked[at].Release == release && change.Outranks(entry, picked[at]) {
					picked[at] = entry
				}
			}
		}
	}
	return picked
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
