package model

import "slices"

// Facet is a way to sort entries. Filters, search, topics' rules and upgrade reports all go by this table.
type Facet struct {
	Name  string // in URLs, rules and flags
	Title string

	// An entry's values come from one of these. With Names, readers store them, and each gets a Group with a page.
	Names  func(*Entry) *[]string
	values func(all []string, e *Entry) []string

	// Of facets with groups.
	Plural    string
	About     string
	Class     string // of its links under a note
	Prefix    string // if set, a note lists its groups after this, as in "SIG Node, Storage"
	IsContext bool   // a search for a group's name also finds its changes
}

// Facets lists the facets in the order of menus.
var Facets = []*Facet{
	{Name: "project", Title: "Project", values: func(all []string, e *Entry) []string {
		if e.Project == nil {
			return all
		}
		return append(all, e.Project.Name)
	}},
	{Name: "kind", Title: "Kind", values: func(all []string, e *Entry) []string {
		all = append(all, string(e.Kind))
		for _, kind := range e.MoreKinds {
			all = append(all, string(kind))
		}
		return all
	}},
	{Name: "action", Title: "Action", values: func(all []string, e *Entry) []string { return append(all, string(e.Action)) }},
	{Name: "topic", Title: "Topic", Plural: "Topics", Class: "topic", values: func(all []string, e *Entry) []string {
		for _, topic := range e.Topics {
			all = append(all, topic.Slug)
		}
		return all
	}},
	{Name: "component", Title: "Component", Plural: "Components", Class: "tag", IsContext: true,
		About: "The parts that notes name in a prefix, a scope or a heading.", Names: func(e *Entry) *[]string { return &e.Components }},
	{Name: "sig", Title: "SIG", Plural: "SIGs", Prefix: "SIG ",
		About: "The special interest groups that notes name.", Names: func(e *Entry) *[]string { return &e.SIGs }},
}

// GroupFacets are the facets whose values have pages; NamedFacets are those of them that readers fill.
var (
	GroupFacets = slices.DeleteFunc(slices.Clone(Facets), func(f *Facet) bool { return f.Plural == "" })
	NamedFacets = slices.DeleteFunc(slices.Clone(Facets), func(f *Facet) bool { return f.Names == nil })
)

// FacetNamed returns a facet of the table.
func FacetNamed(name string) *Facet {
	return Facets[slices.IndexFunc(Facets, func(f *Facet) bool { return f.Name == name })]
}

// Append adds an entry's own values.
func (f *Facet) Append(all []string, e *Entry) []string {
	if f.Names != nil {
		return append(all, *f.Names(e)...)
	}
	return f.values(all, e)
}

// URL is the page that lists the facet's groups.
func (f *Facet) URL() string { return f.Name + "s/index.html" }

// Badge is a short label in one of the style sheet's tones.
type Badge struct {
	Label string `json:"label"`
	Tone  string `json:"tone"`
}

// Badges holds those of kinds, actions and statuses, for pages and scripts alike.
var Badges = map[string]Badge{
	string(KindSecurity): {"Security", "danger"}, string(KindRemoval): {"Removal", "warning"}, string(KindDeprecation): {"Deprecation", "warning"},
	string(KindAPI): {"API", "info"}, string(KindFeature): {"Feature", "success"}, string(KindFix): {"Fix", "plain"},
	string(KindDocs): {"Docs", "plain"}, string(KindDependency): {"Dependency", "plain"}, string(KindReference): {"Reference", "info"},
	string(ActionMarked): {"Action required", "danger"}, string(ActionInferred): {"Action inferred", "warning"},
	string(Prerelease): {"Pre-release", "plain"}, string(Unreleased): {"Not released", "warning"}, string(Withdrawn): {"Withdrawn", "danger"},
	// Pages, as search finds them.
	"line": {"Release line", "info"}, "release": {"Release", "info"}, "symbol": {"Symbol", "info"},
}
