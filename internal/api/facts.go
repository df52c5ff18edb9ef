package api

import (
	"maps"
	"slices"

	"almanac/internal/config"
	"almanac/internal/model"
	"almanac/internal/version"
)

// factOf finds what the config states of a kind, or nil.
func factOf(facts []config.APIFact, kind model.KindName) *config.APIFact {
	for i, fact := range facts {
		if fact.APIVersion == kind.APIVersion && (len(fact.Kinds) == 0 || slices.Contains(fact.Kinds, kind.Kind)) {
			return &facts[i]
		}
	}
	return nil
}

// applyFacts takes kinds out of the copies that describe them after their removal. A removal between two copies gets a copy of its own.
func applyFacts(copies []*model.APICopy, facts []config.APIFact) []*model.APICopy {
	all := &model.API{Copies: copies}
	for _, fact := range facts {
		removed, _ := version.Parse(fact.Removed)
		if at := CopyAt(all, removed); IsSet(removed) && at >= 0 && all.Copies[at].Version.Key() != removed.Key() {
			holding := all.Copies[at]
			if slices.ContainsFunc(slices.Collect(maps.Keys(holding.Kinds)), func(kind model.KindName) bool { return factOf([]config.APIFact{fact}, kind) != nil }) {
				all.Copies = slices.Insert(all.Copies, at+1, &model.APICopy{Version: removed, Types: holding.Types, Kinds: maps.Clone(holding.Kinds)})
			}
		}
	}
	for _, in := range all.Copies {
		maps.DeleteFunc(in.Kinds, func(kind model.KindName, _ *model.Type) bool {
			fact := factOf(facts, kind)
			if fact == nil {
				return false
			}
			removed, _ := version.Parse(fact.Removed)
			return fact.Ignore || Reached(removed, in.Version)
		})
	}
	return all.Copies
}

// stated gives the removals of kinds that only the config names, or nil.
func stated(project *model.Project, facts []config.APIFact) *model.API {
	known := map[model.KindName]bool{}
	for _, described := range project.APIs {
		for _, span := range described.Kinds {
			known[span.KindName], known[model.KindName{APIVersion: span.APIVersion}] = true, true
		}
	}
	only := &model.API{Title: project.Title}
	for _, fact := range facts {
		removed, _ := version.Parse(fact.Removed)
		kinds := fact.Kinds
		if len(kinds) == 0 {
			kinds = []string{""}
		}
		for _, kind := range kinds {
			span := &model.KindSpan{KindName: model.KindName{APIVersion: fact.APIVersion, Kind: kind}, Removed: removed}
			if known[span.KindName] || !IsSet(removed) {
				continue
			}
			if fact.Replacement != "" {
				span.Replacements = []model.Replacement{{From: removed, APIVersion: fact.Replacement}}
			}
			only.Kinds = append(only.Kinds, span)
			only.Changes = append(only.Changes, &model.APIChange{KindName: span.KindName, Change: model.APIRemoved, Version: removed, Breaking: true, Replacements: span.Replacements})
		}
	}
	if len(only.Kinds) == 0 {
		return nil
	}
	slices.SortStableFunc(only.Changes, func(a, b *model.APIChange) int { return version.Compare(a.Version, b.Version) })
	return only
}
