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

// facets gives, for the key of each limit, a function that appends an entry's names under that key.
var facets = map[string]func([]string, *model.Entry) []string{
	"project": func(names []string, e *model.Entry) []string {
		if e.Project == nil {
			return names
		}
		return append(names, e.Project.Name)
	},
	"kind": func(names []string, e *model.Entry) []string {
		for _, kind := range e.MoreKinds {
			names = append(names, string(kind))
		}
		return append(names, string(e.Kind))
	},
	"action":    func(names []string, e *model.Entry) []string { return append(names, string(e.Action)) },
	"component": func(names []string, e *model.Entry) []string { return append(names, e.Components...) },
	"sig":       func(names []string, e *model.Entry) []string { return append(names, e.SIGs...) },
	"heading":   func(names []string, e *model.Entry) []string { return append(names, e.Section) },
	"topic": func(names []string, e *model.Entry) []string {
		for _, topic := range e.Topics {
			names = append(names, topic.Slug)
		}
		return names
	},
}

// facetIndex lists entries by the slug of a name, so that capitals and hyphens do not matter.
type facetIndex map[string]*[]int32

// indexFacets returns an index for each key, made when a rule first uses it.
func indexFacets(entries []*model.Entry) map[string]func() facetIndex {
	indexes := map[string]func() facetIndex{}
	for key, appendNames := range facets {
		indexes[key] = sync.OnceValue(func() facetIndex { return indexFacet(entries, appendNames) })
	}
	return indexes
}

func indexFacet(entries []*model.Entry, appendNames func([]string, *model.Entry) []string) facetIndex {
	bySlug, byName := facetIndex{}, facetIndex{}
	var names []string
	for i, entry := range entries {
		names = appendNames(names[:0], entry)
		for _, name := range names {
			if name == "" {
				continue
			}
			list := byName[name]
			if list == nil {
				key := slug.File(name)
				if bySlug[key] == nil {
					bySlug[key] = new([]int32)
				}
				list, byName[name] = bySlug[key], bySlug[key]
			}
			*list = append(*list, int32(i))
		}
	}
	return bySlug
}

// named returns the entries that have a name under a limit's key.
func (x *index) named(key, name string) []int32 {
	if list := x.facets[key]()[slug.File(name)]; list != nil {
		return *list
	}
	return nil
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
				if (l.key == "project" || l.key == "component" || l.key == "sig") && len(x.named(l.key, value.Text)) == 0 {
					d.topic.Unmatched = append(d.topic.Unmatched, model.Unmatched{Key: l.key, Value: value.Text, Source: value.Pos})
				}
			}
		}
	})
}
