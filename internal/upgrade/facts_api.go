package upgrade

import (
	"slices"

	"almanac/internal/api"
	"almanac/internal/model"
	"almanac/internal/version"
)

// FirstTarget returns the lowest release for which an API's description of a version holds, or nil.
func FirstTarget(project *model.Project, described *model.API, v version.Version) *model.Release {
	return firstWhere(project, func(release *model.Release) bool { return api.Reached(v, api.Target(described, release.Version)) })
}

func firstReaching(project *model.Project, v version.Version) *model.Release {
	return firstWhere(project, func(release *model.Release) bool { return api.Reached(v, release.Version) })
}

// apiFacts states each API change for the upgrades that api.Between gives it to.
func (a *Analysis) apiFacts(keep func(*model.Release, Fact)) {
	for _, described := range a.Project.APIs {
		start := remember(func(v version.Version) *model.Release { return firstReaching(a.Project, v) })
		target := remember(func(v version.Version) *model.Release { return FirstTarget(a.Project, described, v) })
		for _, change := range described.Changes {
			first := target(change.Version)
			if first == nil || api.IsSet(change.After) && start(change.After) == nil {
				continue
			}
			// The sentence changes with the replacement.
			all, cuts := Span{first, target(change.Until)}, []*model.Release{first}
			for _, replacement := range change.Replacements {
				if cut := start(replacement.From); cut != nil && all.holds(cut) && cut.Order > cuts[len(cuts)-1].Order {
					cuts = append(cuts, cut)
				}
			}
			cuts = append(slices.Clip(cuts), all.Until)
			for i, cut := range cuts[:len(cuts)-1] {
				keep(first, Fact{
					Statement{Section: apiSection(change), Label: change.Version.Raw, Text: api.Sentence(change, cut.Version), URL: change.URL()},
					Span{start(change.After), start(change.Version)}, Span{cut, cuts[i+1]},
				})
			}
		}
	}
}

func apiSection(change *model.APIChange) string {
	switch {
	case !change.Breaking:
		return SectionAPIOther
	case change.Change == model.APIRemoved && change.Field == "":
		return SectionAPIRemoved
	}
	return SectionAPIBreaking
}

// remember spares a search for each of the many changes that share a version.
func remember(find func(version.Version) *model.Release) func(version.Version) *model.Release {
	found := map[string]*model.Release{}
	return func(v version.Version) *model.Release {
		if !api.IsSet(v) {
			return nil
		}
		key := v.Key()
		if _, ok := found[key]; !ok {
			found[key] = find(v)
		}
		return found[key]
	}
}

func apiGaps(project *model.Project, from, to version.Version) []Statement {
	var statements []Statement
	for _, gap := range api.Gaps(project, from, to) {
		statements = append(statements, Statement{Section: PlaceGaps, Text: gap})
	}
	return statements
}
