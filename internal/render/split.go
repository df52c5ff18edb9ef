package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
)

// Rough sizes in bytes: of a note's markup beside its text, and of one page of a list that is split.
const (
	noteOverhead = 450
	partSize     = 300_000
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
	tally   string // for the filter
}

func runProject(r *run) *model.Project { return r.project }

// title names the run, and its project if the list has several.
func (r *run) title(where setting) string {
	if where&knowsProject != 0 {
		return r.name
	}
	return r.project.Title + " " + r.name
}

// lineRuns sorts notes by project, then newest line first, and cuts them where the line changes.
func lineRuns(entries []*model.Entry) []*run {
	var found []*run
	for _, ofProject := range lists.GroupBy(entries, func(e *model.Entry) *model.Project { return e.Project }) {
		slices.SortStableFunc(ofProject, func(a, b *model.Entry) int { return cmp.Compare(recency(b), recency(a)) })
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

func lineName(entry *model.Entry) string {
	switch {
	case entry.Release == nil:
		return "unversioned"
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
		if last.size > partSize {
			next := first
			next.id += "_" + strconv.Itoa(len(found)+1)
			last, found = &next, append(found, &next)
		}
		last.entries, last.size = append(last.entries, entry), last.size+entry.Body.Size()+noteOverhead
	}
	return found
}

// paginate deals runs onto pages, the first of which is at url. It fills pages from
// the end and names each after its last line, so that new releases move nothing old.
func paginate(all []*run, url string) [][]*run {
	left := 0
	for _, run := range all {
		left += run.size
	}
	var project *model.Project
	page, size := "", 0
	for _, run := range slices.Backward(all) {
		if page != url && (page == "" || size+run.size > partSize || run.project != project && size > partSize/4) {
			page, size = strings.TrimSuffix(url, ".html")+"~"+run.id+".html", 0
			if left <= partSize*3/2 || run == all[0] {
				page = url
			}
		}
		run.page, project, size, left = page, run.project, size+run.size, left-run.size
	}
	return lists.Runs(all, func(r *run) string { return r.page })
}
