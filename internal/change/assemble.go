package change

import (
	"cmp"
	"slices"

	"almanac/internal/model"
)

// changes makes a change of each cluster, newest first, numbered from firstIndex.
func (m *merger) changes(firstIndex int) (list []*model.Change) {
	entries, releases := make([]*model.Entry, len(m.notes)), make([]*model.Release, len(m.notes))
	for _, n := range m.notes {
		if n.cluster.change == nil {
			size := len(n.cluster.notes)
			n.cluster.change = &model.Change{Index: firstIndex + len(list), Project: n.Project, Entries: entries[:0:size], Releases: releases[:0:size]}
			entries, releases = entries[size:], releases[size:]
			list = append(list, n.cluster.change)
		}
		n.Change = n.cluster.change
		addListing(n.Change, n.Entry)
	}
	giveIDs(list)
	return list
}

// addListing adds an entry to a change. Entries come newest first.
func addListing(change *model.Change, entry *model.Entry) {
	change.Entries = append(change.Entries, entry)
	if entry.Release != nil && (len(change.Releases) == 0 || change.Releases[len(change.Releases)-1] != entry.Release) {
		change.Releases = append(change.Releases, entry.Release)
	}
	if change.Lead == nil || Outranks(entry, change.Lead) {
		change.Lead = entry
	}
	change.PRs = union(change.PRs, entry.PRs)
}

var statusRanks = map[model.Status]int{model.Released: 4, model.Withdrawn: 3, model.Prerelease: 2, model.Unreleased: 1}

// Outranks reports whether a's wording stands for a change better than b's:
// that of a final release does, and within one release the fuller one.
func Outranks(a, b *model.Entry) bool {
	switch {
	case a.Release == b.Release:
		return len(a.Text) > len(b.Text)
	case a.Release == nil || b.Release == nil:
		return b.Release == nil
	}
	return a.Release.Status != b.Release.Status && statusRanks[a.Release.Status] > statusRanks[b.Release.Status]
}

// union returns the numbers of a sorted list and some more, sorted and each once. It changes neither.
func union(sorted, more []int) []int {
	if len(more) == 0 || slices.Equal(sorted, more) {
		return sorted
	}
	if len(sorted) == 0 && len(more) == 1 {
		return slices.Clip(more)
	}
	all := slices.Concat(sorted, more)
	slices.Sort(all)
	return slices.Compact(all)
}

// giveIDs names each change after its first listing, which no later release can alter.
func giveIDs(changes []*model.Change) {
	type claim struct {
		change *model.Change
		first  *model.Entry
	}
	owners := make(map[string]claim, len(changes))
	for _, change := range changes {
		ours := claim{change, slices.MinFunc(change.Entries, byAge)}
		change.ID = change.Project.Folder + "/" + ours.first.Anchor
		// Where two changes have one anchor, the later one is named after its release too.
		if rival, taken := owners[ours.first.Anchor]; taken {
			if byAge(rival.first, ours.first) <= 0 {
				ours, rival = rival, ours
			}
			rival.change.ID = rival.first.ID
		}
		owners[ours.first.Anchor] = ours
	}
}

// byAge orders listings by date, then those without one by version, then loose ones.
func byAge(a, b *model.Entry) int {
	if a.Release == nil || b.Release == nil {
		return cmp.Compare(a.Index, b.Index)
	}
	return model.ByAge(a.Release, b.Release)
}
