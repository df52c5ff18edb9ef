package render

import (
	"cmp"
	"net/url"
	"path/filepath"
	"strings"

	"almanac/internal/model"
	"almanac/internal/parallel"
)

// ReleasePage is the data of release.html and unversioned.html.
type ReleasePage struct {
	Project  *model.Project
	Release  *model.Release // nil on the page of unversioned notes
	Summary  Summary
	Sections []Section
	Final    *model.Release // of a pre-release, once it is out
	Upgrade  string         // the URL of the report that ends here, or ""

	Source string // the name of the file that the notes come from

	Body, Contents, Links Fragment
}

// Summary counts a release's notes.
type Summary struct {
	Notes, Action, Security, Dependencies int
}

func summarize(releases ...*model.Release) (sum Summary) {
	for _, release := range releases {
		for _, entry := range release.Entries {
			switch {
			case entry.Kind == model.KindDependency:
				sum.Dependencies++
			case entry.Role != model.RoleContributor:
				sum.Notes++
			}
			if entry.Action == model.ActionMarked {
				sum.Action++
			}
			if entry.Is(model.KindSecurity) {
				sum.Security++
			}
		}
	}
	return sum
}

// String gives "12 notes, 1 marked for action, 2 on security".
func (s Summary) String() string {
	parts := []string{countOf(s.Notes, "note")}
	if s.Action > 0 {
		parts = append(parts, formatNumber(s.Action)+" marked for action")
	}
	if s.Security > 0 {
		parts = append(parts, formatNumber(s.Security)+" on security")
	}
	if s.Dependencies > 0 {
		parts = append(parts, countOf(s.Dependencies, "dependency change"))
	}
	return strings.Join(parts, ", ")
}

func writeReleases(r *renderer) {
	var releases []*model.Release
	for _, project := range r.site.Projects {
		releases = append(releases, project.Releases...)
		if len(project.Loose) > 0 {
			page, data := r.notesPage(project, project.Loose)
			page.URL, page.Title, page.Template = project.LooseURL, "Unversioned notes of "+project.Title, "unversioned.html"
			page.Description, page.Data = "Notes of "+project.Title+" whose sources name no release.", data
			r.write(page)
		}
	}
	parallel.Each(releases, r.writeRelease)
}

func (r *renderer) writeRelease(release *model.Release) {
	project := release.Project
	page, data := r.notesPage(project, release.Entries)
	data.Release, data.Summary, data.Upgrade, data.Links = release, summarize(release), upgradeURL(release), releaseLinks(release)
	data.Source = filepath.Base(release.Source.File)
	if final := project.Release(release.Version.Final()); release.Version.IsPrerelease() && final != nil && final.Status == model.Released {
		data.Final = final
	}
	page.URL, page.Title, page.Template, page.Data = release.URL, releaseTitle(release), "release.html", data
	page.Description = "Release notes of " + page.Title + ": " + data.Summary.String() + "."
	if release.Line != nil {
		page.Crumbs = append(page.Crumbs, model.Link{Label: release.Line.Name, URL: release.Line.URL})
	}
	r.write(page)
}

func releaseTitle(release *model.Release) string {
	return release.Project.Title + " " + versionName(release)
}

// notesPage starts a page on which the entries are at home.
func (r *renderer) notesPage(project *model.Project, entries []*model.Entry) (Page, *ReleasePage) {
	const where = atHome | knowsRelease
	top, sections := outline(entries)
	var listed []*model.Entry
	for _, section := range sections {
		listed = append(listed, section.Entries...)
	}
	filter := r.newFilter(listed, where)
	data := &ReleasePage{Project: project, Sections: sections}
	data.Body = func(b *builder) {
		b.passages(top, where, "h2")
		b.fragment(filter.form("note"))
		for _, section := range sections {
			b.section(section, where, filter)
		}
	}
	if len(sections) > 1 {
		data.Contents = func(b *builder) { b.contents(sections) }
	}
	page := r.projectPage(project)
	page.Crumbs, page.Scripts = []model.Link{{Label: project.Title, URL: project.URL}}, filter.scripts()
	return page, data
}

// upgradeURL leads to the report from the final release that this one builds on.
func upgradeURL(to *model.Release) string {
	from := cmp.Or(to.Parent, to.Older)
	for from != nil && from.Status != model.Released {
		from = cmp.Or(from.Parent, from.Older)
	}
	if from == nil || to.Status == model.Unreleased {
		return ""
	}
	return model.UpgradeURL + "?project=" + url.QueryEscape(to.Project.Name) +
		"&from=" + url.QueryEscape(from.Version.Raw) + "&to=" + url.QueryEscape(to.Version.Raw)
}

func (b *builder) section(section Section, where setting, filter *filter) {
	end := "</section>"
	if section.Folded {
		b.raw(`<details class="fold" id="`, section.ID, `"><summary>`)
		b.sectionTitle(section)
		b.raw("</summary>")
		end = "</details>"
	} else {
		b.raw(`<section id="`, section.ID, `"`)
		if section.Tone != "" {
			b.attribute("class", "urgent "+section.Tone)
		}
		b.raw(">")
		b.sectionTitle(section)
	}
	if section.Hint != "" {
		b.raw(`<p class="hint">`, section.Hint, "</p>")
	}
	for _, part := range section.subsections() {
		b.raw("<section>")
		if part.title != "" {
			b.element("h3", part.title)
		}
		b.notes(part.entries, where|section.where, filter)
		b.raw("</section>")
	}
	b.raw(end)
}

func (b *builder) sectionTitle(section Section) {
	b.raw("<h2>")
	b.text(section.Title)
	b.count(len(section.Entries))
	b.raw("</h2>")
}

func (b *builder) contents(sections []Section) {
	b.raw(`<nav class="sidebar wide-only" aria-label="On this page"><h2>On this page</h2><ul class="toc">`)
	for _, section := range sections {
		b.raw(`<li><a href="#`, section.ID, `">`)
		b.text(section.Title)
		b.count(len(section.Entries))
		b.raw("</a></li>")
	}
	b.raw("</ul></nav>")
}
