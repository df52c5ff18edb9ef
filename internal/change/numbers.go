package change

import (
	"slices"
	"strings"

	"almanac/internal/ancestry"
	"almanac/internal/model"
)

const (
	// neighbours bounds how many other notes one note is compared with, which keeps the cost linear.
	neighbours = 24

	// How much of the shorter note the longer one must hold when their pull request does not settle it.
	reworded = 0.5
	repeated = 0.8 // within one release, where the shorter note must add next to nothing

	// summedUp is the share of a note on several pull requests that the note of one must cover to stand for it.
	summedUp = 0.7
)

func (m *merger) listingsByPR() map[int][]*note {
	byPR := make(map[int][]*note, len(m.notes)/2)
	for i := range m.notes {
		for _, pr := range m.notes[i].PRs {
			byPR[pr] = append(byPR[pr], &m.notes[i])
		}
	}
	return byPR
}

// joinByPR joins the listings of each pull request.
func (m *merger) joinByPR(byPR map[int][]*note) {
	for i := range m.notes {
		for _, pr := range m.notes[i].PRs {
			listings := byPR[pr]
			if listings[0] != &m.notes[i] {
				continue
			}
			single := isOneNote(listings)
			for j := 1; j < len(listings); j++ {
				if match := m.bestListing(listings[j], listings[max(0, j-neighbours):j], single); match != nil {
					m.join(match, listings[j])
				}
			}
		}
	}
}

// isOneNote reports whether a pull request has one note in each release, and shares none with other pull requests.
func isOneNote(listings []*note) bool {
	for i, n := range listings[1:] {
		if n.Release != nil && n.Release == listings[i].Release || !slices.Equal(n.PRs, listings[i].PRs) {
			return false
		}
	}
	return true
}

// bestListing finds, among newer listings of n's pull request, the one that n repeats.
func (m *merger) bestListing(n *note, newer []*note, single bool) *note {
	var best *note
	var bestScore float32
	for _, other := range slices.Backward(newer) {
		// Final notes are often rewritten from scratch. Only a descendant may reuse the number for a follow-up.
		if single && !follows(other, n) {
			return other
		}
		if like := m.compare(n, other); like.score() > bestScore && repeats(n, other, like) {
			best, bestScore = other, like.score()
		}
	}
	return best
}

// repeats reports whether n says what a newer note of its pull request says.
func repeats(n, newer *note, like likeness) bool {
	switch {
	case n.Release == nil:
		return like.ofShorter >= reworded
	case newer.listedIn(n.Release):
		return like.ofShorter >= repeated && like.clashes == 0
	case len(newer.PRs) > len(n.PRs) && !ancestry.SameFinal(n.Release, newer.Release) && like.ofLonger < summedUp:
		return false // who has this part does not have the whole
	case like.clashes != 0:
		// Editors of final notes correct names, too.
		return like.ofShorter >= repeated && like.clashes&reversal == 0 && ancestry.SameFinal(n.Release, newer.Release)
	}
	return like.ofShorter >= reworded
}

// follows reports whether newer is listed in a later version that already had n.
func follows(newer, n *note) bool {
	return n.Release != nil && !ancestry.SameFinal(newer.Release, n.Release) && ancestry.Contains(newer.Release, n.Release)
}

// listedIn reports whether the release has a note that is joined with n.
func (n *note) listedIn(release *model.Release) bool {
	for other := range n.joined {
		if other.Release == release {
			return true
		}
	}
	return false
}

// joinAdvisories joins the advisories whose titles name the same CVEs. Their texts list different versions.
func (m *merger) joinAdvisories() {
	byCVEs := map[string]*note{}
	for i := range m.notes {
		n := &m.notes[i]
		if n.Role != model.RoleAdvisory {
			continue
		}
		var cves []string
		for word := range strings.FieldsFuncSeq(strings.ToUpper(n.Title), func(r rune) bool { return strings.ContainsRune(" ,:;()[]", r) }) {
			if strings.HasPrefix(word, "CVE-") || strings.HasPrefix(word, "GHSA-") {
				cves = append(cves, word)
			}
		}
		slices.Sort(cves)
		key := strings.Join(cves, " ")
		if newer := byCVEs[key]; newer != nil && key != "" {
			// A later advisory in the same history that says something else is news: the first fix fell short.
			if newer.signature == n.signature || !follows(newer, n) {
				m.join(newer, n)
			}
		}
		byCVEs[key] = n
	}
}
