package render

import (
	"cmp"
	"slices"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/words"
)

// How much the home page shows.
const (
	homeLines     = 5  // on a project's card
	homeReleases  = 5  // in full, on the site of one project
	homeNotes     = 30 // of one release; also the number after which no further release is shown
	homeContents  = 12 // releases named beside those
	homeDocuments = 12
)

// HomePage is the data of home.html.
type HomePage struct {
	Projects          []ProjectCard
	Guides, Reference []*Document // the first few
	Manuals           []Shelf     // the first few guides of each
	ReferenceURL      string

	// On the site of one project.
	Latest Fragment
	Recent []*Release
}

// ProjectCard is the data of a project on the home page.
type ProjectCard struct {
	*Project
	Current []*Release // the newest release of each recent line
	Upgrade *UpgradeForm
}

// overviewURL is that of the page that introduces the projects: the home page, unless a guide stands there or is led to from there.
func overviewURL(site *model.Site) string {
	if slices.ContainsFunc(site.Redirects, func(r model.Redirect) bool { return r.From == model.HomeURL }) {
		return "index--all.html"
	}
	return besideGuides(site, model.HomeURL)
}

func writeHome(r *renderer) {
	var data HomePage
	page := Page{URL: overviewURL(r.site), Template: "home.html", Data: &data}
	if page.URL != model.HomeURL && len(r.site.Projects) <= maxNavProjects {
		return // the header names them all
	}
	page.Description = cmp.Or(r.settings.Description, r.site.Title)
	for _, project := range r.site.Projects {
		data.Projects = append(data.Projects, r.projectCard(project, len(r.site.Projects) <= maxNavProjects))
	}
	if len(r.site.Projects) == 1 {
		project := r.site.Projects[0]
		data.Latest, data.Recent = r.latestNotes(project), data.Projects[0].Releases[:min(homeContents, len(project.Releases))]
		page.Feed = r.feeds.ProjectURL(project)
	}
	for _, manual := range latestManuals(r.site) {
		top := slices.DeleteFunc(slices.Concat(r.site.Documents, manual.Headings), func(d *model.Document) bool {
			return d.Manual != manual || d == manual.Top || d.Parent != nil || d.Hidden || d.URL == "" || markup.WebURL(d.URL) != ""
		})
		slices.SortStableFunc(top, func(a, b *model.Document) int { return cmp.Compare(a.Order, b.Order) })
		shelf := Shelf{Title: manual.Title, URL: manual.Top.URL, Items: lists.Map(top[:min(len(top), homeDocuments)], asListed)}
		data.Manuals, data.Guides = append(data.Manuals, shelf), append(data.Guides, shelf.Items...)
	}
	data.Reference, data.ReferenceURL = lists.Map(topReference(r.site), newDocument), referenceURL(r.site)
	r.write(page)
}

func (r *renderer) projectCard(project *model.Project, large bool) ProjectCard {
	card, lines := ProjectCard{Project: r.views.projects[project]}, 1
	if large {
		card.Upgrade, lines = r.upgradeForm(project), homeLines
	}
	for _, line := range project.Lines {
		if release := newestOut(line); release != nil && len(card.Current) < lines {
			card.Current = append(card.Current, r.views.release(release))
		}
	}
	return card
}

// topReference gives the first reference pages that stand under no other.
func topReference(site *model.Site) []*model.Document {
	top := slices.DeleteFunc(slices.Clone(site.Documents), func(d *model.Document) bool { return d.IsGuide || d.Continues != nil || d.Parent != nil })
	slices.SortStableFunc(top, func(a, b *model.Document) int { return cmp.Compare(a.Order, b.Order) })
	// One page speaks for its group, so that a large API leaves room for the rest.
	if groups := lists.GroupBy(top, func(d *model.Document) string { return d.Source.File }); len(top) > homeDocuments && len(groups) > 1 {
		top = lists.Map(groups, func(group []*model.Document) *model.Document { return group[0] })
	}
	return top[:min(len(top), homeDocuments)]
}

// latestNotes shows the newest releases, or the unversioned notes of a project that has none.
func (r *renderer) latestNotes(project *model.Project) Fragment {
	return func(b *builder) {
		releases, notes := 0, 0
		for _, release := range project.Releases {
			if release.Status == model.Unreleased && len(release.Entries) == 0 {
				continue
			}
			shown := 0
			digest := Fragment(func(b *builder) { shown = b.digest(release.Entries, release.URL, homeNotes) })
			b.fragment(part("digest", map[string]any{"Release": r.views.release(release), "Notes": digest}))
			if release.Status != model.Unreleased {
				releases, notes = releases+1, notes+shown
			}
			if releases == homeReleases || notes >= homeNotes {
				return
			}
		}
		if len(project.Releases) == 0 && len(project.Loose) > 0 {
			b.raw("<h2>Unversioned notes</h2>")
			b.digest(project.Loose, project.LooseURL, homeNotes)
		}
	}
}

// digest appends up to limit of a page's entries, in that page's order, and returns how many.
func (b *builder) digest(entries []*model.Entry, page string, limit int) int {
	top, sections := outline(entries)
	top = top[:min(len(top), limit)]
	b.passages(top, knowsRelease, "h3")
	shown := len(top)
	for _, section := range sections {
		if notes := section.Entries[:min(len(section.Entries), limit-shown)]; len(notes) > 0 && !section.Folded {
			b.raw(`<h3 class="`, cmp.Or(section.Tone, "plain"), `">`)
			b.text(section.Title)
			b.raw("</h3>")
			b.notes(notes, knowsRelease|section.where, nil)
			shown += len(notes)
		}
	}
	switch {
	case len(entries) == 0:
		b.raw(`<p class="muted">The source has no notes for this release.</p>`)
	case shown < len(entries):
		b.raw("<p>")
		b.link(page, "Read "+words.Count(len(entries)-shown, "more note"))
		b.raw("</p>")
	}
	return shown
}
