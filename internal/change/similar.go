package change

import (
	"cmp"
	"slices"

	"almanac/internal/model"
)

// probes is how many of a note's rarest terms are looked up to find notes like it. Two of them must hit.
const probes = 4

// bar is one way for two notes to be alike enough. See likeness for the shares.
type bar struct {
	sameAuthor          bool
	olderIsLonger       bool // then a wrong match hides nothing new
	terms               int  // at least so many in the shorter note
	ofShorter, ofLonger float32
}

var bars = []bar{
	{sameAuthor: true, terms: 3, ofShorter: 0.99, ofLonger: 0.6},    // words were added
	{sameAuthor: true, terms: 6, ofShorter: 0.9, ofLonger: 0.4},     // a sentence was added
	{sameAuthor: true, terms: 5, ofShorter: 0.7, ofLonger: 0.6},     // it was copy-edited
	{olderIsLonger: true, terms: 6, ofShorter: 0.99, ofLonger: 0.5}, // several fixes were picked at once
	{terms: 5, ofShorter: 0.95, ofLonger: 0.75},
	{terms: 8, ofShorter: 0.85, ofLonger: 0.8},
}

type match struct {
	older, newer *note
	score        float32
}

// joinSimilar joins notes of patches with reworded ones in newer lines, best match first.
func (m *merger) joinSimilar(newest *model.Release) {
	var matches []match
	index, inNewest := newTermIndex(m), map[*model.Release]bool{}
	for release := newest; release != nil; release = release.Parent {
		inNewest[release] = true
	}
	for i := range m.notes {
		n := &m.notes[i]
		if !isReworded(n) || index.isCopy(n) {
			continue
		}
		// A patch that the newest release builds on needs no counterpart.
		if !n.Release.Version.OpensLine() && !inNewest[n.Release] {
			for _, other := range index.candidates(n) {
				if like := m.compare(n, other); clearsBar(like, n, other) {
					matches = append(matches, match{n, other, like.score()})
				}
			}
		}
		index.add(n)
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	for _, match := range matches {
		if match.older.set != match.newer.set && m.canBeOne(match.older, match.newer) {
			m.join(match.older, match.newer)
		}
	}
}

// isReworded reports whether a note is of a sort that people edit on its way to another line.
func isReworded(n *note) bool {
	return n.Release != nil && n.Dependency == nil && n.Kind != model.KindProse && n.Role == ""
}

func clearsBar(like likeness, older, newer *note) bool {
	// Equal notes have been judged already.
	return like.clashes == 0 && older.signature != newer.signature && slices.ContainsFunc(bars, func(bar bar) bool {
		return like.ofShorter >= bar.ofShorter && like.ofLonger >= bar.ofLonger &&
			min(len(older.terms), len(newer.terms)) >= bar.terms &&
			(!bar.sameAuthor || shareAuthor(older, newer)) && (!bar.olderIsLonger || len(older.terms) > len(newer.terms))
	})
}

// termIndex finds the notes added last that have a term. Notes are added newest first, so those are of the nearest lines.
type termIndex struct {
	*merger
	latest    []int32 // by term, into postings
	postings  []posting
	lastAdded []uint64 // by the note that stands for a change: a signature
	hitBy     []int32  // by note: 1 + the place of the last note whose probe hit it

	rarest []term
	found  []*note
}

type posting struct{ note, previous int32 }

func newTermIndex(m *merger) *termIndex {
	size := 1
	for i := range m.notes {
		size += len(m.notes[i].terms)
	}
	return &termIndex{
		merger: m, latest: make([]int32, len(m.facts)), postings: make([]posting, 1, size),
		lastAdded: make([]uint64, len(m.notes)), hitBy: make([]int32, len(m.notes)),
	}
}

// isCopy reports whether n, which is in no patch, only repeats the words that its change was last added with.
func (x *termIndex) isCopy(n *note) bool {
	return x.lastAdded[n.set.at] == n.signature && n.Release.Version.OpensLine()
}

func (x *termIndex) add(n *note) {
	x.lastAdded[n.set.at] = n.signature
	for _, t := range n.terms {
		x.postings = append(x.postings, posting{int32(n.at), x.latest[t]})
		x.latest[t] = int32(len(x.postings) - 1)
	}
}

// candidates returns notes of other lines that share rare terms with n. The result is valid until the next call.
func (x *termIndex) candidates(n *note) []*note {
	x.rarest, x.found = x.rarest[:0], x.found[:0]
	for _, t := range n.terms {
		if x.latest[t] != 0 {
			x.rarest = append(x.rarest, t)
		}
	}
	slices.SortFunc(x.rarest, func(a, b term) int { return int(x.facts[a].notes - x.facts[b].notes) })
	hit := int32(n.at + 1)
	for _, t := range x.rarest[:min(len(x.rarest), probes)] {
		for at, steps := x.latest[t], 0; at != 0 && steps < neighbours; at, steps = x.postings[at].previous, steps+1 {
			switch i := x.postings[at].note; x.hitBy[i] {
			case -hit:
			case hit:
				if other := &x.notes[i]; other.set != n.set && other.Release.Line != n.Release.Line {
					x.found = append(x.found, other)
				}
				x.hitBy[i] = -hit
			default:
				x.hitBy[i] = hit
			}
		}
	}
	return x.found
}
