package render

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"

	"almanac/internal/ancestry"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// ReleasePage is the data of release.html and unversioned.html.
type ReleasePage struct {
	Project *model.Project
	Release *model.Release // nil on the page of unversioned notes
	Summary Summary
	Caution model.Status     // the release's status, unless it is simply out
	Final   *model.Release   // of a pre-release, once it is out
	Earlier []*model.Release // pre-releases with changes that no final release repeats, oldest first

	Facts, Body, Contents, Foot Fragment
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
	data.Release, data.Summary, data.Earlier = release, summarize(release), unrepeatedPrereleases(release)
	data.Facts = func(b *builder) { b.releaseFacts(release, data.Summary) }
	data.Foot = func(b *builder) { b.releaseFoot(release) }
	if release.Status != model.Released {
		data.Caution = release.Status
	}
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

func unrepeatedPrereleases(final *model.Release) []*model.Release {
	if final.Version.IsPrerelease() {
		return nil
	}
	isUnrepeated := func(e *model.Entry) bool {
		return !isProse(e) && e.Dependency == nil && e.Role == "" && e.Change.OnlyInPrereleases()
	}
	var found []*model.Release
	for release := final.Older; release != nil && ancestry.SameFinal(release, final); release = release.Older {
		if slices.ContainsFunc(release.Entries, isUnrepeated) {
			found = append(found, release)
		}
	}
	slices.Reverse(found)
	return found
}

func (b *builder) releaseFacts(release *model.Release, summary Summary) {
	b.date(release.Date)
	if len(release.Entries) > 0 {
		b.element("span", summary.String())
	}
	if url := upgradeURL(release); url != "" {
		b.link(url, "Upgrade to this release")
	}
}

// releaseFoot appends what follows the notes: bulk, links from elsewhere, the neighbours and the source.
func (b *builder) releaseFoot(release *model.Release) {
	for _, folded := range release.Folded {
		b.raw(`<details class="fold bulk"><summary>`)
		b.element("h2", cmp.Or(folded.Title, "More"))
		b.raw("</summary>")
		b.body(folded.HTML)
		b.raw("</details>")
	}
	b.fragment(releaseLinks(release))
	b.fragment(pager("release", releaseLink(release.Older), releaseLink(release.Newer)))
	b.raw(`<p class="credit">Source: `)
	b.outLink(release.Origin.URL, filepath.Base(release.Source.File))
	if release.Origin.Licence != "" {
		b.raw(" · Licence: ")
		b.text(release.Origin.Licence)
	}
	b.raw("</p>")
}

func releaseLink(release *model.Release) model.Link {
	if release == nil {
		return model.Link{}
	}
	return model.Link{Label: versionName(release), URL: release.URL}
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
		listed = append(listed, section.counted()...)
	}
	filter := r.newFilter(listed, where)
	data := &ReleasePage{Project: project}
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
