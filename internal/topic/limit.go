package topic

import (
	"sync"

	"almanac/internal/catalog"
	"almanac/internal/model"
	"almanac/internal/slug"
)

// limit is a condition on what an entry is, not on what it says.
type limit struct {
	key    string
	wanted []*scalar
}

// facetIndex finds the entries that have a name.
type facetIndex struct {
	keyOf   func(name string) string // so that capitals and hyphens do not matter
	entries map[string][]int32
}

// indexFacets returns an index for each key of a limit, made when a rule first uses it.
func indexFacets(entries []*model.Entry) map[string]func() facetIndex {
	indexes := map[string]func() facetIndex{}
	add := func(limit string, keyOf func(string) string, appendNames func([]string, *model.Entry) []string) {
		indexes[limit] = sync.OnceValue(func() facetIndex { return indexFacet(entries, keyOf, appendNames) })
	}
	for _, facet := range model.Facets {
		keyOf := slug.File
		if facet.Names != nil {
			keyOf = func(name string) string { return catalog.GroupKey(facet, name) }
		}
		add(facet.Name, keyOf, func(names []string, e *model.Entry) []string {
			if facet.Name == "component" {
				names = append(names, e.Subjects...) // a rule may name a subject that gets no page
			}
			return facet.Append(names, e)
		})
	}
	add("heading", slug.File, func(names []string, e *model.Entry) []string { return append(names, e.Section) })
	return indexes
}

func indexFacet(entries []*model.Entry, keyOf func(string) string, appendNames func([]string, *model.Entry) []string) facetIndex {
	index := facetIndex{keyOf, map[string][]int32{}}
	byName := map[string]*[]int32{}
	var names []string
	for i, entry := range entries {
		names = appendNames(names[:0], entry)
		for _, name := range names {
			having := byName[name]
			if having == nil {
				having = new([]int32)
				byName[name] = having
			}
			*having = append(*having, int32(i))
		}
	}
	delete(byName, "")
	for name, having := range byName {
		index.entries[keyOf(name)] = append(*having, index.entries[keyOf(name)]...)
	}
	return index
}

// named returns the entries that have a name under a limit's key, in no order.
func (x *index) named(key, name string) []int32 {
	index := x.facets[key]()
	return index.entries[index.keyOf(name)]
}

func (x *index) passing(l limit) set {
	passed := newSet(len(x.site.Entries))
	for _, value := range l.wanted {
		for _, i := range x.named(l.key, value.Text) {
			passed.add(int(i))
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
