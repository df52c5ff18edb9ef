package render

import (
	"encoding/json"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
)

// label is a value of a facet, as a list's filter and the search page offer it.
type label struct {
	facet  *model.Facet
	inMenu string      // its value and title, as JSON for an attribute in single quotes
	rank   int         // in the order of menus
	url    string      // of a group's page
	link   markup.Body // to it
}

// labels is worked out once, since most notes are shown on several pages.
type labels struct {
	projects map[*model.Project]*label
	kinds    map[model.Kind]*label
	actions  map[model.Action]*label
	groups   map[*model.Group]*label
	ofChange [][]*label // by Change.Index, those of its Groups
	count    int
}

func newLabels(site *model.Site) labels {
	l := labels{projects: map[*model.Project]*label{}, kinds: map[model.Kind]*label{}, actions: map[model.Action]*label{}, groups: map[*model.Group]*label{}}
	next := func(facet, value, title string) *label {
		// JSON escapes & < and >. Single quotes around it spare escaping its many double ones.
		pair, _ := json.Marshal([]string{value, title}) // strings cannot fail
		l.count++
		return &label{facet: model.FacetNamed(facet), inMenu: strings.ReplaceAll(string(pair[1:len(pair)-1]), "'", "&#39;"), rank: l.count - 1}
	}
	for _, project := range site.Projects {
		l.projects[project] = next("project", project.Name, project.Title)
	}
	for _, kind := range model.Kinds {
		l.kinds[kind] = next("kind", string(kind), kind.Title())
	}
	for _, action := range []model.Action{model.ActionMarked, model.ActionInferred} {
		l.actions[action] = next("action", string(action), model.Badges[string(action)].Label)
	}
	for _, facet := range model.GroupFacets {
		for _, group := range site.Groups[facet] {
			l.groups[group] = next(facet.Name, group.Slug, group.Title)
			l.groups[group].url = group.URL
			l.groups[group].link = markup.Linked(markup.Link{URL: group.URL, Class: facet.Class}, group.Title)
		}
	}
	l.ofChange = lists.Map(site.Changes, func(change *model.Change) []*label {
		return lists.Map(change.Groups, func(group *model.Group) *label { return l.groups[group] })
	})
	return l
}

// appendAll appends every label of a note.
func (l *labels) appendAll(all []*label, entry *model.Entry, where setting) []*label {
	all = append(all, l.projects[entry.Project], l.kinds[entry.Kind])
	for _, kind := range entry.MoreKinds {
		if kind != entry.Kind {
			all = append(all, l.kinds[kind])
		}
	}
	if action := actionOf(entry, where); action != "" {
		all = append(all, l.actions[action])
	}
	if entry.Change != nil {
		all = append(all, l.ofChange[entry.Change.Index]...)
	}
	return all
}
