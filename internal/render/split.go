package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/change"
	"almanac/internal/lists"
	"almanac/internal/model"
)

// Rough sizes in bytes.
const (
	noteOverhead = 450     // a note's markup beside its text
	maxWholeList = 450_000 // a longer list is split
	partSize     = 150_000 // of its pages. A release rewrites one or two, so small ones keep deploys small.
	maxRun       = 300_000 // a line with more is cut too. This gives published addresses.
)

// run is a list's notes from one line.
type run struct {
	project *model.Project
	line    *model.Line // nil for unreleased and unversioned notes
	name    string      // "1.27"
	id      string
	page    string // its URL
	entries []*model.Entry
	size    int
}

func runProject(r *run) *model.Project { return r.project }

// title names the run, and its project if the list has several.
func (r *run) title(where setting) string {
	if where&knowsProject != 0 {
		return r.name
	}
	return r.project.Title + " " + r.name
}

// listingPerLine gives, for each line that carries a change, its best listing there: the earliest final one.
func listingPerLine(changes []*model.Change) []*model.Entry {
	entries := make([]*model.Entry, 0, len(changes))
	for _, c := range changes {
		if len(c.Entries) == 1 {
			entries = append(entries, c.Lead)
			continue
		}
		for ofLine := range lists.EachRun(c.Entries, lineName) {
			if ofLine[0].Release == nil && len(c.Releases) > 0 {
				continue // a loose copy of a note whose release is known
			}
			best := ofLine[len(ofLine)-1]
			for _, entry := range slices.Backward(ofLine) {
				if change.Outranks(entry, best) {
					best = entry
				}
			}
			entries = append(entries, best)
		}
	}
	return entries
}

// lineRuns sorts notes by project, then newest first, and cuts them where the line changes.
func lineRuns(entries []*model.Entry) []*run {
	var found []*run
	for _, ofProject := range lists.GroupBy(entries, func(e *model.Entry) *model.Project { return e.Project }) {
		slices.SortFunc(ofProject, func(a, b *model.Entry) int { return cmp.Or(recency(b)-recency(a), a.Index-b.Index) })
		for _, ofLine := range lists.Runs(ofProject, lineName) {
			found = append(found, cutRun(ofLine)...)
		}
	}
	return found
}

func recency(entry *model.Entry) int {
	if entry.Release == nil {
		return -1
	}
	return entry.Release.Order
}

const unversioned = "unversioned"

func lineName(entry *model.Entry) string {
	switch {
	case entry.Release == nil:
		return unversioned
	case entry.Release.Line == nil:
		return "unreleased"
	}
	return entry.Release.Line.Name
}

// cutRun makes one run of a line's notes, or several if they would overfill a page.
func cutRun(entries []*model.Entry) []*run {
	first := run{project: entries[0].Project, name: lineName(entries[0])}
	first.id = first.project.Folder + "-" + first.name
	if release := entries[0].Release; release != nil {
		first.line = release.Line
	}
	start := first
	found := []*run{&start}
	for _, entry := range entries {
		last := found[len(found)-1]
		if last.size > maxRun {
			next := first
			next.id += "_" + strconv.Itoa(len(found)+1)
			last = &next
			found = append(found, last)
		}
		last.entries = append(last.entries, entry)
		last.size += entry.Body.Size() + noteOverhead
	}
	return found
}

// partURL is the address of the page that ends with a run, in the list that starts at url.
func partURL(url, runID string) string {
	return strings.TrimSuffix(url, ".html") + "~" + runID + ".html"
}

// paginate deals runs onto pages, the first of which is at url. It fills pages from
// the end and names each after its last line, so that new releases move nothing old.
func paginate(all []*run, url string) [][]*run {
	left := 0
	for _, run := range all {
		left += run.size
	}
	isWhole := left <= maxWholeList
	var project *model.Project
	page, size := "", 0
	for _, run := range slices.Backward(all) {
		if page != url && (page == "" || size+run.size > partSize || run.project != project && size > partSize/2) {
			page, size = partURL(url, run.id), 0
			if isWhole || left <= partSize || run == all[0] {
				page = url
			}
		}
		run.page, project = page, run.project
		size += run.size
		left -= run.size
	}
	return lists.Runs(all, func(r *run) string { return r.page })
}
