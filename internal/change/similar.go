package change

import (
	"cmp"
	"slices"

	"almanac/internal/model"
)

// A note is compared with those that have at least minHits of its rarest terms, of which probes are looked up.
const (
	probes  = 4
	minHits = 2
)

// threshold is one way for two notes to be alike enough. See likeness for the shares.
type threshold struct {
	sameAuthor          bool
	olderIsLonger       bool // then a wrong match hides nothing new
	terms               int  // at least so many in the shorter note
	ofShorter, ofLonger float32
}

var thresholds = []threshold{
	{sameAuthor: true, terms: 3, ofShorter: 0.99, ofLonger: 0.6},    // words were added
	{sameAuthor: true, terms: 6, ofShorter: 0.9, ofLonger: 0.4},     // a sentence was added
	{sameAuthor: true, terms: 5, ofShorter: 0.7, ofLonger: 0.6},     // it was copy-edited
	{olderIsLonger: true, terms: 6, ofShorter: 0.99, ofLonger: 0.5}, // several fixes were picked at once
	{terms: 5, ofShorter: 0.95, ofLonger: 0.75},
	{terms: 8, ofShorter: 0.85, ofLonger: 0.8},
}

type match struct {
	pair
	score float32
}

// joinSimilar joins notes of patches with reworded ones in newer lines, best match first.
func (m *merger) joinSimilar(newest *model.Release) {
	inNewest := map[*model.Release]bool{}
	for release := newest; release != nil; release = release.Parent {
		inNewest[release] = true
	}
	var matches []match
	notesByTerm := make([][]*note, len(m.facts)) // of the notes so far, so those of the nearest newer lines come last
	for t, facts := range m.facts {
		notesByTerm[t] = make([]*note, 0, facts.notes)
	}
	for _, n := range m.notes {
		if !mayBeReworded(n) {
			continue
		}
		isPatch := !n.Release.Version.OpensLine()
		if !isPatch && n.cluster.indexed == n.signature {
			continue // a pre-release's copy would only crowd out other candidates
		}
		// A patch that the newest release builds on needs no counterpart.
		if isPatch && !inNewest[n.Release] {
			for _, other := range m.candidates(n, notesByTerm) {
				if like := m.compare(n, other); isAlike(like, n, other) {
					matches = append(matches, match{pair{n, other}, like.score()})
				}
			}
		}
		n.cluster.indexed = n.signature
		for _, t := range n.terms {
			notesByTerm[t] = append(notesByTerm[t], n)
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	for _, match := range matches {
		if m.canBeOne(match.older, match.newer) {
			m.join(match.older, match.newer)
		}
	}
}

// mayBeReworded reports whether a note is of a sort that people edit on its way to another line.
func mayBeReworded(n *note) bool {
	return n.Release != nil && n.Dependency == nil && n.Kind != model.KindProse && n.Role == ""
}

func isAlike(like likeness, older, newer *note) bool {
	// Equal notes have been judged already.
	return like.clashes == 0 && older.signature != newer.signature && slices.ContainsFunc(thresholds, func(t threshold) bool {
		return like.ofShorter >= t.ofShorter && like.ofLonger >= t.ofLonger &&
			min(len(older.terms), len(newer.terms)) >= t.terms &&
			(!t.sameAuthor || shareAuthor(older, newer)) && (!t.olderIsLonger || len(older.terms) > len(newer.terms))
	})
}

// candidates returns notes of other lines that share rare terms with n.
func (m *merger) candidates(n *note, notesByTerm [][]*note) (found []*note) {
	rarest := slices.DeleteFunc(slices.Clone(n.terms), func(t term) bool { return len(notesByTerm[t]) == 0 })
	slices.SortFunc(rarest, func(a, b term) int { return cmp.Compare(m.facts[a].notes, m.facts[b].notes) })
	for _, t := range rarest[:min(len(rarest), probes)] {
		having := notesByTerm[t]
		for _, other := range slices.Backward(having[max(0, len(having)-neighbours):]) {
			if other.hitsFor != n {
				other.hitsFor, other.hits = n, 0
			}
			other.hits++
			if other.hits == minHits && other.cluster != n.cluster && other.Release.Line != n.Release.Line {
				found = append(found, other)
			}
		}
	}
	return found
}
