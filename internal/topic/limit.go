package topic

import (
	"sync"

	"almanac/internal/model"
	"almanac/internal/slug"
)

// limit is a condition on what an entry is, not on what it says.
type limit struct {
	key    string
	wanted []*scalar
}

// facetIndex lists entries by the slug of a name, so that capitals and hyphens do not matter.
type facetIndex map[string][]int

// indexFacets returns an index for each key, made when a rule first uses it.
func indexFacets(entries []*model.Entry) map[string]func() facetIndex {
	indexes := map[string]func() facetIndex{}
	for _, facet := range model.Facets {
		indexes[facet.Name] = sync.OnceValue(func() facetIndex { return indexFacet(entries, facet.Append) })
	}
	indexes["heading"] = sync.OnceValue(func() facetIndex {
		return indexFacet(entries, func(names []string, e *model.Entry) []string { return append(names, e.Section) })
	})
	return indexes
}

func indexFacet(entries []*model.Entry, appendNames func([]string, *model.Entry) []string) facetIndex {
	index, slugs := facetIndex{}, map[string]string{"": ""}
	for i, entry := range entries {
		for _, name := range appendNames(nil, entry) {
			if _, known := slugs[name]; !known {
				slugs[name] = slug.File(name)
			}
			index[slugs[name]] = append(index[slugs[name]], i)
		}
	}
	return index
}

// named returns the entries that have a name under a limit's key.
func (x *index) named(key, name string) []int { return x.facets[key]()[slug.File(name)] }

func (x *index) passing(l limit) set {
	passed := newSet(len(x.site.Entries))
	for _, value := range l.wanted {
		for _, i := range x.named(l.key, value.Text) {
			passed.add(i)
		}
	}
	return passed
}

// noteUnknownNames notes in the topic the limits that name no project, component or SIG of the site.
// They are no error, since one topic may serve sites with different sources.
func (d *definition) noteUnknownNames(x *index) {
	d.walk(func(clause *Rule) {
		for _, l := range clause.limits {
			for _, value := range l.wanted {
				if clause.Names[l.key] != nil && len(x.named(l.key, value.Text)) == 0 {
					d.topic.Unmatched = append(d.topic.Unmatched, model.Unmatched{Key: l.key, Value: value.Text, Source: value.Pos})
				}
			}
		}
	})
}
