package render

import (
	"cmp"
	"slices"

	"almanac/internal/lists"
	"almanac/internal/model"
)

// searchControl is a list from which the reader picks the value of one filter.
type searchControl struct {
	Facet, Title string
	Choices      []searchChoice
}

type searchChoice struct{ Value, Title string }

// writeSearch writes the page of search results. Its script draws them.
func writeSearch(r *renderer) {
	r.write(Page{
		URL: model.SearchURL, Title: "Search", Unlisted: true,
		Scripts: []string{"search", "search-loose", "search-ui", "search-page"}, Template: "search.html", Data: searchControls(r.site),
	})
}

// searchControls offers only the values that the site has.
func searchControls(site *model.Site) []searchControl {
	var projects, kinds, actions []searchChoice
	if len(site.Projects) > 1 {
		for _, project := range site.Projects {
			projects = append(projects, searchChoice{project.Name, cmp.Or(project.Title, project.Name)})
		}
	}
	for _, kind := range model.Kinds {
		if slices.ContainsFunc(site.Entries, func(e *model.Entry) bool { return e.Is(kind) }) {
			kinds = append(kinds, searchChoice{string(kind), kind.Title()})
		}
	}
	if slices.ContainsFunc(site.Entries, func(e *model.Entry) bool { return e.Action != "" }) {
		actions = []searchChoice{{string(model.ActionMarked), "Required"}, {string(model.ActionInferred), "Inferred"}, {"any", "Required or inferred"}}
	}
	controls := []searchControl{{"project", "Project", projects}, {"kind", "Kind", kinds}}
	for _, facet := range model.GroupFacets {
		controls = append(controls, searchControl{facet.Name, facet.Title, lists.Map(site.Groups[facet], func(g *model.Group) searchChoice { return searchChoice{g.Value(), g.Title} })})
	}
	return slices.DeleteFunc(append(controls, searchControl{"action", "Action", actions}), func(control searchControl) bool { return len(control.Choices) == 0 })
}
