package change

import (
	"cmp"
	"slices"
	"strconv"

	"almanac/internal/ancestry"
	"almanac/internal/model"
)

const (
	// A backport is listed within so many lines of the original, or else so many months.
	maxLines  = 4
	maxMonths = 12

	// Notes with fewer terms than minTerms ("NONE", "TBD") say nothing; those with fewer than
	// tellingTerms ("Fix a flaky test") could be anyone's.
	minTerms     = 2
	tellingTerms = 4
)

// joinEqual joins notes that have the same terms in the same order.
func (m *merger) joinEqual() {
	groups := make(map[uint64]int32, len(m.notes))
	newer := make([]int32, len(m.notes)) // for each note, 1 + the place of the nearest newer one with its signature
	for i := range m.notes {
		if n := &m.notes[i]; n.Release != nil && len(n.terms) >= minTerms {
			newer[i], groups[n.signature] = groups[n.signature], int32(i+1)
		}
	}
	var group []*note
	for i := range slices.Backward(newer) {
		if newer[i] == 0 {
			continue
		}
		group = group[:0]
		for at := int32(i + 1); at > 0; at, newer[at-1] = newer[at-1], 0 {
			group = append(group, &m.notes[at-1])
		}
		m.joinGroup(group)
	}
}

// joinGroup joins notes with equal terms, given oldest first.
func (m *merger) joinGroup(group []*note) {
	stock := isStockPhrase(group)
	for i, n := range group {
		for _, other := range group[i+1 : min(len(group), i+1+neighbours)] {
			if n.set == other.set {
				continue
			}
			repeatsPrerelease := ancestry.SameFinal(n.Release, other.Release) && len(n.PRs)*len(other.PRs) == 0
			if (repeatsPrerelease || shareAuthor(n, other) || !stock && m.isTelling(n)) && m.canBeOne(n, other) {
				m.join(n, other)
			}
		}
	}
}

// isStockPhrase reports whether one history uses the same words for different things, as it does with a template's text.
func isStockPhrase(group []*note) bool {
	for i, n := range group {
		for _, other := range group[i+1 : min(len(group), i+1+neighbours)] {
			if n.set != other.set && isNear(n.Release, other.Release) && isSecondTime(n, other) {
				return true
			}
		}
	}
	return false
}

func (m *merger) isTelling(n *note) bool {
	return len(n.terms) >= tellingTerms || slices.ContainsFunc(n.terms, func(t term) bool { return m.facts[t].class&(number|identifier) != 0 })
}

// canBeOne reports whether ancestry, time and numbers allow two notes, and all that is joined with them, to be one change.
func (m *merger) canBeOne(a, b *note) bool {
	if a.set.size+b.set.size > maxListings || !isNear(a.Release, b.Release) {
		return false
	}
	for ours := range a.joined {
		for theirs := range b.joined {
			if ours.Release != nil && theirs.Release != nil && isSecondTime(ours, theirs) {
				return false
			}
		}
	}
	return !m.numbersDiffer(a, b)
}

// isSecondTime reports whether one note's release already had the other note, so that it must announce something else.
func isSecondTime(a, b *note) bool {
	if a.Release.Order > b.Release.Order {
		a, b = b, a
	}
	if a.Release == b.Release {
		// A fix and its cherry-pick can both be listed, word for word.
		return a.signature != b.signature || len(a.terms) <= tellingTerms || len(a.PRs) == 0
	}
	if len(a.PRs) > 0 && slices.Equal(a.PRs, b.PRs) {
		return false
	}
	// Between the cut of a branch and its release, fixes land in the next line first, under lower numbers.
	pickedLate := a.Release.Line != b.Release.Line && a.Release.Project.Branched && len(a.PRs) > 0 && len(b.PRs) > 0 && a.PRs[0] > b.PRs[0]
	return !pickedLate && follows(b, a)
}

func isNear(a, b *model.Release) bool {
	if a.Order > b.Order {
		a, b = b, a
	}
	if a.Date != "" && b.Date != "" && max(month(a)-month(b), month(b)-month(a)) <= maxMonths {
		return true
	}
	for range maxLines {
		if a.Line == b.Line || a.Line == nil {
			break
		}
		a = cmp.Or(a.Line.Releases[0].Newer, a)
	}
	return a.Line == b.Line
}

// month counts the months up to a release's date.
func month(release *model.Release) int {
	year, _ := strconv.Atoi(release.Date[:4])
	month, _ := strconv.Atoi(release.Date[5:7])
	return year*12 + month
}
