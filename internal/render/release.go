package render

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"

	"almanac/internal/ancestry"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// ReleasePage is the data of release.html and unversioned.html.
type ReleasePage struct {
	Project *Project
	Release *Release // nil on the page of unversioned notes
	Summary Summary
	Caution model.Status // the release's status, unless it is simply out
	Final   *Release     // of a pre-release, once it is out
	Earlier []*Release   // pre-releases with changes that no final release repeats, oldest first

	Facts, Body, Contents, Foot Fragment
}

func writeReleases(r *renderer) {
	var releases []*model.Release
	for _, project := range r.site.Projects {
		releases = append(releases, project.Releases...)
		if len(project.Loose) > 0 {
			page, data := r.notesPage(project, nil, project.Loose)
			page.URL, page.Title, page.Template = project.LooseURL, "Unversioned notes of "+project.Title, "unversioned.html"
			page.Description, page.Data = "Notes of "+project.Title+" whose sources name no release.", data
			r.write(page)
		}
	}
	parallel.Each(releases, r.writeRelease)
}

func (r *renderer) writeRelease(release *model.Release) {
	project := release.Project
	page, data := r.notesPage(project, release, release.Entries)
	data.Release, data.Summary, data.Earlier = r.views.release(release), r.views.release(release).Summary, lists.Map(unrepeatedPrereleases(release), r.views.release)
	data.Facts, data.Foot = part("release-facts", map[string]any{"Release": data.Release, "Upgrade": upgradeURL(release)}), releaseFoot(release)
	if release.Status != model.Released {
		data.Caution = release.Status
	}
	if final := project.Release(release.Version.Final()); release.Version.IsPrerelease() && final != nil && final.Status == model.Released {
		data.Final = r.views.release(final)
	}
	page.URL, page.Title, page.Template, page.Data = release.URL, release.Title(), "release.html", data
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

// ReleaseFoot is the data of parts/release-foot.html: what follows the notes.
type ReleaseFoot struct {
	Folded  []Folded
	NamedBy []NamingProject
	Count   int // of the notes that name it
	Pager   Fragment
	File    string
	Origin  model.Origin
}

// Folded is bulk, such as tables of downloads.
type Folded struct {
	Title string
	Body  Fragment
}

// NamingProject is another project's notes that name a release.
type NamingProject struct {
	Title  string
	Newest int // how many are shown, if not all
	Notes  Fragment
}

func releaseFoot(release *model.Release) Fragment {
	const maxNamedBy = 200
	foot := ReleaseFoot{Count: len(release.NamedBy), File: filepath.Base(release.Source.File), Origin: release.Origin,
		Pager: pager("release", releaseLink(release.Older), releaseLink(release.Newer))}
	for _, folded := range release.Folded {
		foot.Folded = append(foot.Folded, Folded{folded.Title, func(b *builder) {
			for _, block := range folded.Blocks {
				b.body(block)
			}
		}})
	}
	for _, notes := range lists.Runs(release.NamedBy, func(e *model.Entry) *model.Project { return e.Project }) {
		naming := NamingProject{Title: notes[0].Project.Title, Notes: func(b *builder) { b.quotes(notes[:min(len(notes), maxNamedBy)]) }}
		if len(notes) > maxNamedBy {
			naming.Newest = maxNamedBy
		}
		foot.NamedBy = append(foot.NamedBy, naming)
	}
	return part("release-foot", foot)
}

func releaseLink(release *model.Release) model.Link {
	if release == nil {
		return model.Link{}
	}
	return model.Link{Label: release.Name(), URL: release.URL}
}

// notesPage starts a page on which the entries are at home. The release is nil for loose notes.
func (r *renderer) notesPage(project *model.Project, release *model.Release, entries []*model.Entry) (Page, *ReleasePage) {
	const where = atHome | knowsRelease
	top, sections := outline(entries)
	var listed []*model.Entry
	for _, section := range sections {
		listed = append(listed, section.counted()...)
	}
	filter := r.newFilter(listed, where)
	data := &ReleasePage{Project: r.views.projects[project]}
	differences, contents := apiChanges(release)
	data.Body = func(b *builder) {
		b.fragment(differences)
		b.passages(top, where, "h2")
		b.fragment(filter.form("note"))
		for _, section := range sections {
			b.section(section, where, filter)
		}
	}
	for _, s := range sections {
		contents = append(contents, CountedLink{Title: s.Title, URL: "#" + s.ID, Count: len(s.counted())})
	}
	if len(contents) > 1 {
		data.Contents = part("release-contents", contents)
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
