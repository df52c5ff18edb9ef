package catalog

import (
	"cmp"
	"slices"

	"almanac/internal/lists"
	"almanac/internal/model"
)

// mergeRelease adds a second account of one release to the first. A supplement
// enriches the notes of the same pull request instead of repeating them.
func mergeRelease(first, second *model.Release, supplement bool) {
	if first.Source.File == second.Source.File {
		first.Repeats = append(first.Repeats, second.Source)
	}
	first.Date, first.TagDate = cmp.Or(first.Date, second.Date), cmp.Or(first.TagDate, second.TagDate)
	first.Follows = cmp.Or(first.Follows, second.Follows)
	first.Folded = append(first.Folded, second.Folded...)
	if first.Status == model.Unreleased || second.Status == model.Withdrawn {
		first.Status = second.Status
	}
	byPR, byText := map[int]*model.Entry{}, map[string]*model.Entry{}
	if first.Source.File != second.Source.File {
		for _, entry := range slices.Backward(first.Entries) {
			byText[entry.Text] = entry
			if len(entry.PRs) > 0 && supplement {
				byPR[entry.PRs[0]] = entry
			}
		}
	}
	for _, entry := range second.Entries {
		same := byText[entry.Text]
		if same != nil && !slices.Equal(same.PRs, entry.PRs) {
			same = nil
		}
		if len(entry.PRs) > 0 {
			same = cmp.Or(same, byPR[entry.PRs[0]])
		}
		if same != nil {
			enrich(same, entry)
		} else {
			first.Entries = append(first.Entries, entry)
		}
	}
}

// isRepeat reports whether two notes say the same.
func isRepeat(a, b *model.Entry) bool {
	return a.Text == b.Text && a.Section == b.Section && slices.Equal(a.PRs, b.PRs)
}

// maxRepeats is how many repeats one note takes in. Each may add names to it, at a cost that grows with their number.
const maxRepeats = 20

// foldRepeats keeps one of the notes that a section lists twice with the same pull request and words.
func foldRepeats(entries []*model.Entry) []*model.Entry {
	type key struct{ pr, length int } // cheaper than hashing the text
	seen := make(map[key]*model.Entry, len(entries))
	return slices.DeleteFunc(entries, func(entry *model.Entry) bool {
		if len(entry.PRs) == 0 {
			return false
		}
		k := key{entry.PRs[0], len(entry.Text)}
		first := seen[k]
		if first == nil || !isRepeat(first, entry) || len(first.Repeats) == maxRepeats {
			seen[k] = entry
			return false
		}
		enrich(first, entry)
		first.Repeats = append(first.Repeats, entry.Source)
		return true
	})
}

// enrich adds to a note what another listing of it knows.
func enrich(entry, other *model.Entry) {
	if entry.Kind == model.KindOther {
		entry.Kind = other.Kind
	}
	for _, kind := range append([]model.Kind{other.Kind}, other.MoreKinds...) {
		if kind != model.KindOther && !entry.Is(kind) {
			entry.MoreKinds = append(entry.MoreKinds, kind)
		}
	}
	entry.Action = max(entry.Action, other.Action)
	if other.Role != model.RoleChore {
		entry.Role = cmp.Or(entry.Role, other.Role)
	}
	entry.ChangeKeys = lists.Union(entry.ChangeKeys, other.ChangeKeys)
	entry.Authors = lists.Union(entry.Authors, other.Authors)
	for _, facet := range model.NamedFacets {
		*facet.Names(entry) = lists.Union(*facet.Names(entry), *facet.Names(other))
	}
	entry.Refs = lists.Union(entry.Refs, other.Refs)
}
