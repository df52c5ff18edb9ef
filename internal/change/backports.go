package change

import (
	"cmp"
	"slices"
	"strconv"

	"almanac/internal/ancestry"
	"almanac/internal/lists"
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

	// A note of sentenceTerms or more may come again in maxRepeats later changes: a second fix and its backport.
	sentenceTerms = 8
	maxRepeats    = 2
)

// joinEqual joins notes that have the same terms in the same order.
func (m *merger) joinEqual() {
	notes := slices.DeleteFunc(slices.Clone(m.notes), func(n *note) bool { return n.Release == nil || len(n.terms) < minTerms })
	slices.Reverse(notes)
	for _, group := range lists.GroupBy(notes, func(n *note) uint64 { return n.signature }) {
		if len(group) > 1 {
			m.joinGroup(group)
		}
	}
}

// pair is two notes that may be one change.
type pair struct{ older, newer *note }

// prGap is how far apart the numbers of the two pull requests are, or 0 if a note has none.
func (p pair) prGap() int {
	if len(p.older.PRs) == 0 || len(p.newer.PRs) == 0 {
		return 0
	}
	return max(p.older.PRs[0]-p.newer.PRs[0], p.newer.PRs[0]-p.older.PRs[0])
}

// joinGroup joins notes with equal terms, given oldest first.
func (m *merger) joinGroup(group []*note) {
	var pairs []pair
	for i, older := range group {
		for _, newer := range group[i+1 : min(len(group), i+1+neighbours)] {
			if older.cluster != newer.cluster && isNear(older.Release, newer.Release) {
				pairs = append(pairs, pair{older, newer})
			}
		}
	}
	// Where work was reverted and done again, a backport belongs to the attempt whose number is nearest to its own.
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.prGap(), b.prGap()) })
	wordsSuffice := m.isTelling(group[0]) && !isStockPhrase(pairs)
	for _, p := range pairs {
		repeatsPrerelease := ancestry.SameFinal(p.older.Release, p.newer.Release) && (len(p.older.PRs) == 0 || len(p.newer.PRs) == 0)
		if (wordsSuffice || repeatsPrerelease || shareAuthor(p.older, p.newer)) && m.canBeOne(p.older, p.newer) {
			m.join(p.older, p.newer)
		}
	}
}

// isStockPhrase reports whether one history uses the same words for different things, as it does with a template's text.
// A whole sentence may come twice without being one: a second fix for a fault often copies the note of the first.
func isStockPhrase(pairs []pair) bool {
	var repeats []*cluster
	for _, p := range pairs {
		if !isSecondTime(p.older, p.newer) {
			continue
		}
		repeats = lists.Union(repeats, []*cluster{p.newer.cluster})
		if len(p.newer.terms) < sentenceTerms || len(p.newer.PRs) == 0 || len(repeats) > maxRepeats {
			return true
		}
	}
	return false
}

// isTelling reports whether a note says enough to be told from others by its words alone.
func (m *merger) isTelling(n *note) bool {
	return len(n.terms) >= tellingTerms || slices.ContainsFunc(n.terms, func(t term) bool { return m.facts[t].class&(number|identifier) != 0 })
}

// canBeOne reports whether ancestry, time and numbers allow two notes, and all that is joined with them, to be one change.
func (m *merger) canBeOne(a, b *note) bool {
	if a.cluster == b.cluster || !fitTogether(a, b) || !isNear(a.Release, b.Release) {
		return false
	}
	for _, ours := range a.cluster.notes {
		for _, theirs := range b.cluster.notes {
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

// isNear reports whether one release is recent enough to hold a backport from the other.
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
		a = cmp.Or(a.Line.Releases[0].Newer, a) // the first release of the next line
	}
	return a.Line == b.Line
}

// month counts the months up to a release's date.
func month(release *model.Release) int {
	year, _ := strconv.Atoi(release.Date[:4])
	month, _ := strconv.Atoi(release.Date[5:7])
	return year*12 + month
}
