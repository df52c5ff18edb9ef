package render

import (
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// Summary counts a release's notes.
type Summary struct {
	Notes, Action, Security, Dependencies int
	Entries                               int // of any sort
}

func summarize(release *model.Release) (sum Summary) {
	sum.Entries = len(release.Entries)
	for _, entry := range release.Entries {
		switch {
		case entry.Kind == model.KindDependency:
			sum.Dependencies++
		case entry.Role != model.RoleContributor && entry.Role != model.RoleChore && !isLeadIn(entry) && !isBoilerplate(entry):
			sum.Notes++
		}
		if entry.Action == model.ActionMarked && callsFirst(entry) {
			sum.Action++
		}
		if entry.Is(model.KindSecurity) {
			sum.Security++
		}
	}
	return sum
}

// String gives "12 notes, 1 marked for action, 2 on security".
func (s Summary) String() string {
	parts := []string{words.Count(s.Notes, "note")}
	if s.Action > 0 {
		parts = append(parts, words.Number(s.Action)+" marked for action")
	}
	if s.Security > 0 {
		parts = append(parts, words.Number(s.Security)+" on security")
	}
	if s.Dependencies > 0 {
		parts = append(parts, words.Count(s.Dependencies, "dependency change"))
	}
	return strings.Join(parts, ", ")
}
