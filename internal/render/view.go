package render

import (
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/version"
)

// These structs are what themes are given, and docs/theming.md lists their fields. They only ever gain.

// Site is the whole site.
type Site struct {
	Title                    string
	Projects                 []*Project
	Topics, Components, SIGs []Group
	Documents                []*Document
	Symbols                  []Symbol
}

// Project is one piece of software. Its lists start with the newest.
type Project struct {
	Name, Title, Description, URL, Repository, LooseURL string

	Branched       bool
	Releases       []*Release
	Lines          []*Line
	Latest, Behind *Release
	Loose          []Note
}

// Line is the releases that share their first two numbers.
type Line struct {
	Name, URL string
	Project   *Project
	Releases  []*Release
	Latest    *Release
	Support   model.Support
}

// Release is one version's notes.
type Release struct {
	Name, URL, Date, Heading string

	Version version.Version
	Status  model.Status
	Badge   model.Badge // of its status, if it has a number and is not simply out
	Origin  model.Origin
	Summary Summary
	Project *Project
	Line    *Line

	entries []*model.Entry
}

// Entries gives the release's notes.
func (r *Release) Entries() []Note { return lists.Map(r.entries, newNote) }

// Note is one entry.
type Note struct {
	Title, Text, URL, Anchor, Section string

	Kind    model.Kind
	Action  model.Action
	HTML    markup.Body
	PRs     []int
	Authors []string
}

// Group is a topic, a component or a SIG.
type Group struct {
	Slug, Title, Description, URL string
	Count                         int // of its changes

	changes []*model.Change
}

// Changes gives one note for each change.
func (g Group) Changes() []Note { return lists.Map(leads(g.changes), newNote) }

// Document is a guide or a page of reference.
type Document struct {
	Title, Description, URL, Group string

	IsGuide bool
	Facts   []model.Fact
	Columns []string
	Origin  model.Origin

	entries []*model.Entry
}

// Entries gives the document's sections, fields or rows.
func (d *Document) Entries() []Note { return lists.Map(d.entries, newNote) }

// Symbol is a name that notes mention.
type Symbol struct {
	Name, URL string
	Class     model.Class
}

// views finds the view of each part of the model.
type views struct {
	site     *Site
	projects map[*model.Project]*Project
	lines    map[*model.Line]*Line
	releases map[*model.Release]*Release
}

func newViews(site *model.Site) views {
	v := views{projects: map[*model.Project]*Project{}, lines: map[*model.Line]*Line{}, releases: map[*model.Release]*Release{}}
	v.site = &Site{Title: site.Title, Projects: lists.Map(site.Projects, v.addProject), Documents: lists.Map(site.Documents, newDocument), Symbols: lists.Map(site.Symbols, newSymbol),
		Components: lists.Map(site.Groups[model.FacetNamed("component")], newGroup), SIGs: lists.Map(site.Groups[model.FacetNamed("sig")], newGroup)}
	for _, topic := range site.Topics {
		group := newGroup(&topic.Group)
		group.Description = topic.Description
		v.site.Topics = append(v.site.Topics, group)
	}
	return v
}

func (v views) addProject(p *model.Project) *Project {
	project := &Project{Name: p.Name, Title: p.Title, Description: p.Description, URL: p.URL, Repository: p.Repository.URL, LooseURL: p.LooseURL,
		Branched: p.Branched, Loose: lists.Map(p.Loose, newNote)}
	for _, l := range p.Lines {
		v.lines[l] = &Line{Name: l.Name, URL: l.URL, Project: project, Support: l.Support}
		project.Lines = append(project.Lines, v.lines[l])
	}
	for _, r := range p.Releases {
		v.releases[r] = &Release{Name: r.Name(), URL: r.URL, Date: r.Date, Heading: r.Heading, Version: r.Version, Status: r.Status, Origin: r.Origin,
			Summary: summarize(r), Project: project, Line: v.lines[r.Line], entries: r.Entries}
		if r.Line != nil {
			v.releases[r].Badge = model.Badges[string(r.Status)]
		}
	}
	for _, l := range p.Lines {
		v.lines[l].Releases, v.lines[l].Latest = lists.Map(l.Releases, v.release), v.releases[l.Latest()]
	}
	if project.Releases, project.Latest = lists.Map(p.Releases, v.release), v.releases[p.Latest()]; p.Behind != nil {
		project.Behind = &Release{Name: p.Behind.Name(), Date: p.Behind.Date}
	}
	v.projects[p] = project
	return project
}

func (v views) release(r *model.Release) *Release { return v.releases[r] }

func newNote(e *model.Entry) Note {
	return Note{Title: e.Title, Text: e.Text, URL: e.URL, Anchor: e.Anchor, Section: e.Section, Kind: e.Kind, Action: e.Action, HTML: e.Body, PRs: e.PRs, Authors: e.Authors}
}

func newGroup(g *model.Group) Group {
	return Group{Slug: g.Slug, Title: g.Title, URL: g.URL, Count: len(g.Changes), changes: g.Changes}
}

func newDocument(d *model.Document) *Document {
	if d == nil {
		return nil
	}
	return &Document{Title: d.Title, Description: d.Description, URL: d.URL, Group: d.Group, IsGuide: d.IsGuide, Facts: d.Facts, Columns: d.Columns, Origin: d.Origin, entries: d.Entries}
}

func newSymbol(s *model.Symbol) Symbol { return Symbol{s.Name, s.URL, s.Class} }
