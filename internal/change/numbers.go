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
	for _, n := range m.notes {
		for _, pr := range n.PRs {
			byPR[pr] = append(byPR[pr], n)
		}
	}
	return byPR
}

// joinByPR joins the listings of each pull request.
func (m *merger) joinByPR(byPR map[int][]*note) {
	for _, n := range m.notes {
		for _, pr := range n.PRs {
			if listings := byPR[pr]; listings[0] == n {
				m.joinListings(listings)
			}
		}
	}
}

// joinListings joins each listing of one pull request with the newer one that it repeats.
func (m *merger) joinListings(listings []*note) {
	single := isOneNote(listings)
	for i, n := range listings {
		newer := listings[max(0, i-neighbours):i]
		if match := m.bestListing(n, newer, single); match != nil && !m.isOtherPart(n, match) {
			m.join(match, n)
		}
	}
}

// isOtherPart reports whether a note on several pull requests is already joined with a note that has
// nothing to do with n. "Cache the index (#1) Compress replies (#2)" must not make one change of its halves.
func (m *merger) isOtherPart(n, whole *note) bool {
	return len(whole.PRs) > len(n.PRs) && slices.ContainsFunc(whole.cluster.notes, func(part *note) bool {
		return len(part.PRs) < len(whole.PRs) && !sharePR(part, n) && m.compare(part, n).ofShorter < reworded
	})
}

func sharePR(a, b *note) bool {
	return slices.ContainsFunc(a.PRs, func(pr int) bool { return slices.Contains(b.PRs, pr) })
}

// markSummedUp marks the changes of pre-releases that the final release lists within a note on several pull requests.
func markSummedUp(byPR map[int][]*note) {
	for _, listings := range byPR {
		at := slices.IndexFunc(listings, func(n *note) bool { return len(n.PRs) > 1 && n.Release != nil && !n.Release.Version.IsPrerelease() })
		if at < 0 {
			continue
		}
		for _, n := range listings {
			if n.Release != nil && ancestry.SameFinal(n.Release, listings[at].Release) {
				n.Change.IsSummedUp = true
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
		if like := m.compare(n, other); like.score() > bestScore && m.repeats(n, other, like) {
			best, bestScore = other, like.score()
		}
	}
	return best
}

// repeats reports whether n says what a newer note of its pull request says.
func (m *merger) repeats(n, newer *note, like likeness) bool {
	switch {
	case n.Release == nil:
		return like.ofShorter >= reworded
	case newer.listedIn(n.Release):
		return like.ofShorter >= repeated && like.clashes == 0
	case follows(newer, n) && like.ofLonger < repeated && m.announces(n, newer.Release):
		return false // the later note carries out what this one planned, in some of the same words
	case len(newer.PRs) > len(n.PRs) && !ancestry.SameFinal(n.Release, newer.Release) && like.ofLonger < summedUp:
		return false // who has this part does not have the whole
	case like.clashes != 0:
		// Editors of final notes correct names, too.
		return like.ofShorter >= repeated && like.clashes&reversal == 0 && ancestry.SameFinal(n.Release, newer.Release)
	}
	return like.ofShorter >= reworded
}

// announces reports whether a note looks ahead to a later release: it deprecates something, or names that release's line.
func (m *merger) announces(n *note, later *model.Release) bool {
	return slices.Contains(n.terms, m.byText["deprec"]) || later.Line != nil && slices.Contains(n.terms, m.byText[later.Line.Name])
}

// follows reports whether newer is listed in a later version that already had n.
func follows(newer, n *note) bool {
	return n.Release != nil && !ancestry.SameFinal(newer.Release, n.Release) && ancestry.Contains(newer.Release, n.Release)
}

// listedIn reports whether the release has a note that is joined with n.
func (n *note) listedIn(release *model.Release) bool {
	return slices.ContainsFunc(n.cluster.notes, func(other *note) bool { return other.Release == release })
}

// joinAdvisories joins the advisories whose titles name the same CVEs. Their texts list different versions.
func (m *merger) joinAdvisories() {
	byCVEs := map[string]*note{}
	for _, n := range m.notes {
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
