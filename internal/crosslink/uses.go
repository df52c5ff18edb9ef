package crosslink

import (
	"cmp"
	"slices"

	"almanac/internal/model"
	"almanac/internal/version"
)

// recordUses gathers the versions that notes name of other projects, for both projects and for the rule's topic.
func recordUses(site *model.Site, rules []*rule, found []*findings) {
	type key struct {
		rule *rule
		from *model.Project
	}
	namings, listed := map[key][]*model.Naming{}, map[listing]int{}
	for _, f := range found {
		for _, naming := range f.namings {
			if naming.Release != nil {
				listOnce(&naming.Release.NamedBy, f.entry, listed)
			}
			if f.entry.Release != nil {
				at := key{naming.rule, f.entry.Project}
				namings[at] = append(namings[at], naming.Naming)
			}
		}
	}
	for _, rule := range rules {
		for _, from := range site.Projects {
			use := &model.Use{From: from, To: rule.to, Namings: namings[key{rule, from}]}
			if len(use.Namings) == 0 {
				continue
			}
			for _, part := range rule.Apart {
				use.Parts = append(use.Parts, part.Title)
			}
			slices.SortStableFunc(use.Namings, func(a, b *model.Naming) int {
				return cmp.Or(a.Entry.Release.Order-b.Entry.Release.Order, firstPR(a.Entry)-firstPR(b.Entry))
			})
			adopt(use)
			site.Uses = append(site.Uses, use)
			if at := slices.IndexFunc(site.Topics, func(t *model.Topic) bool { return t.Slug == rule.Topic }); at >= 0 {
				site.Topics[at].Uses = append(site.Topics[at].Uses, use)
			}
		}
	}
}

func firstPR(note *model.Entry) int {
	if len(note.PRs) == 0 {
		return 0
	}
	return note.PRs[0]
}

// adopt hands down, from release to release, the version that the notes have moved to.
// A lower one replaces it only by a downgrade, since notes also update what older lines use.
func adopt(use *model.Use) {
	moves := map[*model.Release][]*model.Naming{}
	for _, naming := range use.Namings {
		if naming.Part == "" && naming.Move != model.Mentions {
			moves[naming.Entry.Release] = append(moves[naming.Entry.Release], naming)
		}
	}
	adopted := map[*model.Release]*model.Naming{}
	for _, release := range slices.Backward(use.From.Releases) {
		before := release.Parent
		if older := release.Older; older != nil && older.Version.IsPrerelease() && older.Line == release.Line {
			before = older
		}
		current := adopted[before]
		for _, naming := range moves[release] {
			if current == nil || naming.Move == model.Downgrades || version.Compare(naming.Version, current.Version) >= 0 {
				current = naming
			}
		}
		if adopted[release] = current; current != nil && current.Release != nil {
			release.Adopted = append(release.Adopted, current)
		}
	}
}
