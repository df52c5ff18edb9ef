package catalog

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/slug"
)

// nameGroups settles the names that readers gave each entry, and makes a group for each, still without changes.
// Boilerplate, which belongs to no group, must be marked.
func nameGroups(site *model.Site) {
	site.Groups = map[*model.Facet][]*model.Group{}
	refused := promoteSubjects(site)
	for _, facet := range model.NamedFacets {
		titles := map[string]string{} // by spelling
		for _, spellings := range spellingsOf(site.Entries, facet) {
			group := newGroup(facet, spellings)
			site.Groups[facet] = append(site.Groups[facet], group)
			for _, other := range spellings {
				titles[other.name] = group.Title
				redirect(site, groupURL(facet, other.name), group.URL)
			}
		}
		slices.SortFunc(site.Groups[facet], func(a, b *model.Group) int { return cmp.Compare(a.Slug, b.Slug) })
		for _, entry := range site.Entries {
			if names := facet.Names(entry); slices.ContainsFunc(*names, func(name string) bool { return titles[name] != name }) {
				*names = lists.Union(nil, lists.Map(*names, func(name string) string { return titles[name] }))
			}
		}
	}
	// Sites have been published with pages for these.
	index := model.HomeURL
	if len(site.Groups[components]) > 0 {
		index = components.URL()
	}
	for _, name := range refused {
		redirect(site, groupURL(components, name), index)
	}
}

func redirect(site *model.Site, from, to string) {
	if from != to {
		site.Redirects = append(site.Redirects, model.Redirect{From: from, To: to})
	}
}

// spelling is one way in which notes write a group's name.
type spelling struct {
	name  string
	uses  int
	first *model.Entry
}

// spellingsOf lists the spellings of each of a facet's names, in alphabetical order.
func spellingsOf(entries []*model.Entry, facet *model.Facet) [][]*spelling {
	byName := map[string]*spelling{}
	for _, entry := range entries {
		for _, name := range *facet.Names(entry) {
			s := byName[name]
			if s == nil {
				s = &spelling{name: name, first: entry}
				byName[name] = s
			}
			s.uses++
			if byAge(entry, s.first) < 0 {
				s.first = entry
			}
		}
	}
	all := slices.SortedFunc(maps.Values(byName), func(a, b *spelling) int { return cmp.Compare(a.name, b.name) })
	return lists.GroupBy(all, func(s *spelling) string { return GroupKey(facet, s.name) })
}

// byAge orders notes by date, then by version. Those of no release come last.
func byAge(a, b *model.Entry) int {
	switch {
	case a.Release == b.Release:
		return 0
	case a.Release == nil:
		return 1
	case b.Release == nil:
		return -1
	}
	return model.ByAge(a.Release, b.Release)
}

// newGroup takes its title from the commonest spelling, and its address from the oldest, which no new note can change.
func newGroup(facet *model.Facet, spellings []*spelling) *model.Group {
	commonest := slices.MaxFunc(spellings, func(a, b *spelling) int { return cmp.Compare(a.uses, b.uses) })
	oldest := slices.MinFunc(spellings, func(a, b *spelling) int { return byAge(a.first, b.first) })
	return &model.Group{Facet: facet, Title: commonest.name, Slug: groupSlug(oldest.name), URL: groupURL(facet, oldest.name)}
}

// GroupKey is equal for the names of one group. They may differ in case and marks, and those of a component in their ending.
func GroupKey(facet *model.Facet, name string) string {
	key := groupSlug(name)
	if facet == components {
		key = withoutEnding(key)
	}
	return strings.ReplaceAll(key, "-", "")
}

func groupSlug(name string) string {
	if s := slug.File(name); s != "index" {
		return s
	}
	return "_index"
}

func groupURL(facet *model.Facet, name string) string {
	return path.Dir(facet.URL()) + "/" + groupSlug(name) + ".html"
}

// Group lists the changes of each name that entries have. A change has the names of all its listings.
func Group(site *model.Site) {
	for _, facet := range model.NamedFacets {
		byTitle := map[string]*model.Group{}
		for _, group := range site.Groups[facet] {
			byTitle[group.Title] = group
		}
		for _, change := range site.Changes {
			for _, entry := range change.Entries {
				for _, name := range *facet.Names(entry) {
					if group := byTitle[name]; len(group.Changes) == 0 || group.Changes[len(group.Changes)-1] != change {
						group.Changes = append(group.Changes, change)
					}
				}
			}
		}
		for _, group := range site.Groups[facet] {
			for _, change := range group.Changes {
				change.Groups = append(change.Groups, group)
			}
		}
	}
}
