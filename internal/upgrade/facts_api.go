package upgrade

import (
	"almanac/internal/api"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/version"
)

// FirstTargets gives a search for the lowest release for which an API's description of a version holds, or nil.
func FirstTargets(project *model.Project, described *model.API) func(version.Version) *model.Release {
	return firstReaching(project, func(v version.Version) version.Version { return api.Target(described, v) })
}

// firstReaching gives a search for the lowest release that counts as a version or higher. It remembers, since many changes share a version.
func firstReaching(project *model.Project, countsAs func(version.Version) version.Version) func(version.Version) *model.Release {
	found := map[string]*model.Release{}
	return func(v version.Version) *model.Release {
		key := v.Key()
		if _, ok := found[key]; !ok {
			found[key] = firstWhere(project, func(release *model.Release) bool { return api.Reached(v, countsAs(release.Version)) })
		}
		return found[key]
	}
}

// apiFacts states each API change for the upgrades that api.Between gives it to.
func (a *Analysis) apiFacts(keep func(*model.Release, Fact)) {
	start := firstReaching(a.Project, func(v version.Version) version.Version { return v })
	for _, described := range a.Project.APIs {
		target := FirstTargets(a.Project, described)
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
			cuts = append(cuts, all.Until)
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

func apiGaps(project *model.Project, from, to version.Version) []Statement {
	return lists.Map(api.Gaps(project, from, to), func(gap string) Statement { return Statement{Section: PlaceGaps, Text: gap} })
}
