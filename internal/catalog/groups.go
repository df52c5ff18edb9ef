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

// minSubjectNotes is how many different notes must have a subject before it counts as a component.
const minSubjectNotes = 3

// nameGroups settles the names that readers gave each entry, with one spelling for each name.
func nameGroups(entries []*model.Entry) {
	promoteSubjects(entries)
	for _, facet := range model.NamedFacets {
		respell(entries, facet.Names)
	}
}

func promoteSubjects(entries []*model.Entry) {
	notes := map[string][]string{}
	for _, entry := range entries {
		for _, subject := range entry.Subjects {
			if texts := notes[subject]; len(texts) < minSubjectNotes {
				notes[subject] = lists.Union(texts, []string{strings.ToLower(entry.Text)})
			}
		}
	}
	for _, entry := range entries {
		for _, subject := range entry.Subjects {
			if len(notes[subject]) >= minSubjectNotes {
				entry.Components = lists.Union(entry.Components, []string{subject})
			}
		}
	}
}

// respell replaces the names in one field of the entries by the commonest of those that differ only in case and marks.
func respell(entries []*model.Entry, field func(*model.Entry) *[]string) {
	uses := map[string]int{}
	for _, entry := range entries {
		for _, name := range *field(entry) {
			uses[name]++
		}
	}
	slugs, best := make(map[string]string, len(uses)), map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		slugs[name] = strings.ReplaceAll(groupSlug(name), "-", "")
		if other, ok := best[slugs[name]]; !ok || uses[name] > uses[other] {
			best[slugs[name]] = name
		}
	}
	for _, entry := range entries {
		names := field(entry)
		if slices.ContainsFunc(*names, func(name string) bool { return best[slugs[name]] != name }) {
			var spelled []string
			for _, name := range *names {
				spelled = lists.Union(spelled, []string{best[slugs[name]]})
			}
			*names = spelled
		}
	}
}

func groupSlug(name string) string {
	if s := slug.File(name); s != "index" {
		return s
	}
	return "_index"
}

// Group lists the changes of each name that entries have. A change has the names of all its listings.
func Group(site *model.Site) {
	site.Groups = map[*model.Facet][]*model.Group{}
	for _, facet := range model.NamedFacets {
		byName := map[string]*model.Group{}
		for _, change := range site.Changes {
			for _, entry := range change.Entries {
				for _, name := range *facet.Names(entry) {
					if byName[name] == nil {
						byName[name] = &model.Group{Facet: facet, Title: name, Slug: groupSlug(name), URL: path.Dir(facet.URL()) + "/" + groupSlug(name) + ".html"}
					}
					if group := byName[name]; len(group.Changes) == 0 || group.Changes[len(group.Changes)-1] != change {
						group.Changes = append(group.Changes, change)
					}
				}
			}
		}
		site.Groups[facet] = slices.SortedFunc(maps.Values(byName), func(a, b *model.Group) int { return cmp.Compare(a.Slug, b.Slug) })
		for _, group := range site.Groups[facet] {
			for _, change := range group.Changes {
				change.Groups = append(change.Groups, group)
			}
		}
	}
}
