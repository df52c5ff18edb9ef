package change

import (
	"cmp"
	"slices"

	"almanac/internal/model"
)

// changes makes a change of each set of joined notes, newest first, numbered from firstIndex.
func (m *merger) changes(firstIndex int) []*model.Change {
	count := 0
	for i := range m.notes {
		if m.notes[i].set == &m.notes[i] {
			count++
		}
	}
	all, list := make([]model.Change, count), make([]*model.Change, 0, count)
	entries, releases := make([]*model.Entry, len(m.notes)), make([]*model.Release, len(m.notes))
	for i := range m.notes {
		n := &m.notes[i]
		if n.set.Change == nil {
			change, size := &all[len(list)], n.set.size
			*change = model.Change{Index: firstIndex + len(list), Project: n.Project, Entries: entries[:0:size], Releases: releases[:0:size]}
			n.set.Change, list, entries, releases = change, append(list, change), entries[size:], releases[size:]
		}
		n.Change = n.set.Change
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
	change.SIGs = union(change.SIGs, entry.SIGs)
	change.Components = union(change.Components, entry.Components)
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

// union returns the items of a sorted list and some more, sorted and each once. It changes neither.
func union[T cmp.Ordered](sorted, more []T) []T {
	if len(more) == 0 || slices.Equal(sorted, more) {
		return sorted
	}
	if len(sorted) == 0 && isRising(more) {
		return slices.Clip(more)
	}
	all := slices.Concat(sorted, more)
	slices.Sort(all)
	return slices.Compact(all)
}

func isRising[T cmp.Ordered](items []T) bool {
	for i := 1; i < len(items); i++ {
		if items[i-1] >= items[i] {
			return false
		}
	}
	return true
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
	const unknown = "~" // sorts after every date
	if a.Release == nil || b.Release == nil {
		return cmp.Compare(a.Index, b.Index)
	}
	return cmp.Or(cmp.Compare(cmp.Or(a.Release.Date, unknown), cmp.Or(b.Release.Date, unknown)), cmp.Compare(a.Release.Order, b.Release.Order))
}
