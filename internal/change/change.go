// Package change finds the listings that announce one piece of work.
package change

import (
	"slices"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
)

// Merge gives every note its change and lists the changes in the site.
func Merge(site *model.Site, _ *config.Site, _ *diag.Log) {
	type key struct {
		project *model.Project
		pr      int
	}
	byPR := map[key]*model.Change{}
	for _, entry := range site.Entries {
		if entry.Document != nil {
			continue
		}
		var change *model.Change
		if len(entry.PRs) > 0 {
			change = byPR[key{entry.Project, entry.PRs[0]}]
		}
		if change == nil {
			change = &model.Change{ID: entry.ID, Index: len(site.Changes), Project: entry.Project, Lead: entry}
			site.Changes = append(site.Changes, change)
			if len(entry.PRs) > 0 {
				byPR[key{entry.Project, entry.PRs[0]}] = change
			}
		}
		entry.Change, change.Entries = change, append(change.Entries, entry)
		if entry.Release != nil && !slices.Contains(change.Releases, entry.Release) {
			change.Releases = append(change.Releases, entry.Release)
		}
		change.PRs = slices.Compact(slices.Sorted(slices.Values(append(change.PRs, entry.PRs...))))
		change.SIGs = slices.Compact(slices.Sorted(slices.Values(append(change.SIGs, entry.SIGs...))))
		change.Components = slices.Compact(slices.Sorted(slices.Values(append(change.Components, entry.Components...))))
	}
}
