package change

import (
	"fmt"
	"slices"

	"almanac/internal/config"
	"almanac/internal/diag"
)

// applySettings joins what the config joins, and remembers what it parts.
func (m *merger) applySettings(settings *config.Project, byPR map[int][]*note, log *diag.Log) {
	for _, set := range slices.Concat(settings.Join, settings.Part) {
		if len(set.PRs) < 2 {
			log.Error(set.Pos, "bad-value", "join and part need at least two pull requests", "write them like prs: [101, 102]")
		}
		for _, pr := range set.PRs {
			if byPR[pr] == nil {
				log.Warn(set.Pos, "unknown-pr", fmt.Sprintf("no note of %s has the pull request %d", settings.Name, pr), "correct or remove the number")
			}
		}
	}
	m.parted = settings.Part
	for _, set := range settings.Join {
		var notes []*note
		for _, pr := range set.PRs {
			notes = append(notes, byPR[pr]...)
		}
		for _, n := range notes {
			if part := m.partedBy(notes[0], n); part != nil {
				log.Error(set.Pos, "bad-value", fmt.Sprintf("this joins pull requests that line %d parts", part.Pos.Line), "keep one of the two")
			} else if n.cluster != notes[0].cluster {
				unite(notes[0], n)
			}
		}
	}
}

// partedBy returns the setting that keeps the changes of two notes apart, or nil.
func (m *merger) partedBy(a, b *note) *config.PRSet {
	for i, set := range m.parted {
		if ours, theirs := a.prsAmong(set.PRs), b.prsAmong(set.PRs); len(ours) > 0 && len(theirs) > 0 && !slices.Equal(ours, theirs) {
			return &m.parted[i]
		}
	}
	return nil
}

// prsAmong returns those of the pull requests that n or a note joined with it announces.
func (n *note) prsAmong(prs []int) []int {
	var found []int
	for _, pr := range prs {
		if slices.ContainsFunc(n.cluster.notes, func(other *note) bool { return slices.Contains(other.PRs, pr) }) {
			found = append(found, pr)
		}
	}
	return found
}
