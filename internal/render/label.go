package render

import (
	"almanac/internal/markup"
	"almanac/internal/model"
)

// facet is a sort of label. A list's filter has a menu for each.
type facet struct {
	name  string // in URLs
	title string
	class string // of its links under a note
}

var (
	byProject   = &facet{name: "project", title: "Project"}
	byKind      = &facet{name: "kind", title: "Kind"}
	byAction    = &facet{name: "action", title: "Action"}
	byTopic     = &facet{name: "topic", title: "Topic", class: "topic"}
	byComponent = &facet{name: "component", title: "Component", class: "tag"}
	bySIG       = &facet{name: "sig", title: "SIG"}
)

var actionBadges = map[model.Action]badge{
	model.ActionMarked: {"danger", "Action required"}, model.ActionInferred: {"warning", "Action inferred"},
}

// label is something that notes can be filtered by.
type label struct {
	facet        *facet
	value, title string
	rank         int    // in the order of menus
	url, link    string // of a group's page; link is HTML of the model
}

// labels is worked out once, since most notes are shown on several pages.
type labels struct {
	projects map[*model.Project]*label
	kinds    map[model.Kind]*label
	actions  map[model.Action]*label
	groups   [][]*label // the topics, components and SIGs of each change, by Change.Index
}

func newLabels(site *model.Site) labels {
	l := labels{projects: map[*model.Project]*label{}, kinds: map[model.Kind]*label{}, actions: map[model.Action]*label{}}
	l.groups = make([][]*label, len(site.Changes))
	rank := 0
	next := func(facet *facet, value, title string) *label {
		rank++
		return &label{facet: facet, value: value, title: title, rank: rank}
	}
	addGroup := func(facet *facet, group *model.Group) {
		label, class := next(facet, group.Slug, group.Title), ""
		if facet.class != "" {
			class = ` class="` + facet.class + `"`
		}
		label.url, label.link = group.URL, "<a"+class+` href="`+model.Up+group.URL+`">`+markup.Escape(group.Title)+"</a>"
		for _, change := range group.Changes {
			l.groups[change.Index] = append(l.groups[change.Index], label)
		}
	}
	for _, project := range site.Projects {
		l.projects[project] = next(byProject, project.Name, project.Title)
	}
	for _, kind := range model.Kinds {
		l.kinds[kind] = next(byKind, string(kind), kind.Title())
	}
	for _, action := range []model.Action{model.ActionMarked, model.ActionInferred} {
		l.actions[action] = next(byAction, string(action), actionBadges[action].label)
	}
	for _, topic := range site.Topics {
		addGroup(byTopic, &topic.Group)
	}
	for _, component := range site.Components {
		addGroup(byComponent, component)
	}
	for _, sig := range site.SIGs {
		addGroup(bySIG, sig)
	}
	return l
}

// appendAll appends every label of a note.
func (l labels) appendAll(all []*label, entry *model.Entry, where setting) []*label {
	all = append(all, l.projects[entry.Project], l.kinds[entry.Kind])
	for _, kind := range entry.MoreKinds {
		if kind != entry.Kind {
			all = append(all, l.kinds[kind])
		}
	}
	if action := actionOf(entry, where); action != "" {
		all = append(all, l.actions[action])
	}
	return append(all, l.groupsOf(entry)...)
}

func (l labels) groupsOf(entry *model.Entry) []*label {
	if entry.Change == nil {
		return nil
	}
	return l.groups[entry.Change.Index]
}
