package render

import (
	"cmp"
	"slices"

	"almanac/internal/ancestry"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// maxFlatReleases is the length of the longest timeline that gives each release a row of its own whatever its lines.
const maxFlatReleases = 40

// ProjectPage is the data of project.html.
type ProjectPage struct {
	Project  *model.Project
	Coverage Coverage

	Intro, Timeline Fragment
	Upgrade         *UpgradeForm
}

// Coverage says what the sources hold and lack of a project or a line.
type Coverage struct {
	Oldest, Newest *model.Release // of those with a number
	Missing        []string       // releases and lines that the numbers skip
	Undated, Empty int            // releases
	Licences       []string
}

// LinePage is the data of line.html.
type LinePage struct {
	Line     *model.Line
	Coverage Coverage

	Timeline, Pager Fragment
}

// UpgradeForm is the data of upgrade-form.html.
type UpgradeForm struct {
	Project  *model.Project
	From, To Fragment // <option>s
}

func writeProjects(r *renderer) {
	for _, project := range r.site.Projects {
		r.writeProject(project)
		parallel.For(len(project.Lines), func(_, i int) { r.writeLine(project.Lines, i) })
	}
}

// projectPage starts a page that belongs to the project.
func (r *renderer) projectPage(project *model.Project) Page {
	page := Page{Section: project.URL, Feed: r.projectFeedURL(project)}
	if len(r.site.Projects) > maxNavProjects {
		page.Section = projectsURL
	}
	return page
}

func (r *renderer) writeProject(project *model.Project) {
	data := ProjectPage{Project: project, Coverage: coverage(project.Releases), Upgrade: upgradeForm(project)}
	if len(project.Intro) > 0 {
		data.Intro = func(b *builder) { b.passages(project.Intro, atHome, "h2") }
	}
	data.Timeline = func(b *builder) { b.releaseTimeline(project.Releases) }
	if len(project.Releases) > max(maxFlatReleases, 4*len(project.Lines)) {
		data.Timeline = func(b *builder) { b.lineTimeline(project) }
	}
	page := r.projectPage(project)
	page.URL, page.Title, page.Template, page.Data = project.URL, project.Title+" releases", "project.html", data
	page.Description = cmp.Or(project.Description, "The notes of "+countReleases(project.Releases)+" of "+project.Title+".")
	r.write(page)
	r.writeProjectFeed(project)
}

func (r *renderer) writeLine(lines []*model.Line, i int) {
	line := lines[i]
	data := LinePage{Line: line, Coverage: coverage(line.Releases), Timeline: func(b *builder) { b.releaseTimeline(line.Releases) }}
	link := func(i int) model.Link {
		if i < 0 || i >= len(lines) {
			return model.Link{}
		}
		return model.Link{Label: lines[i].Name, URL: lines[i].URL}
	}
	data.Pager = pager("line", link(i+1), link(i-1))
	page := r.projectPage(line.Project)
	page.URL, page.Title, page.Template, page.Data = line.URL, line.Project.Title+" "+line.Name+" releases", "line.html", data
	page.Description = "The notes of " + countReleases(line.Releases) + " of " + line.Project.Title + " " + line.Name + "."
	page.Crumbs = []model.Link{{Label: line.Project.Title, URL: line.Project.URL}}
	r.write(page)
}

func coverage(releases []*model.Release) Coverage {
	var found Coverage
	for _, release := range releases {
		if licence := release.Origin.Licence; licence != "" && !slices.Contains(found.Licences, licence) {
			found.Licences = append(found.Licences, licence)
		}
		if release.Status == model.Unreleased {
			continue
		}
		found.Oldest, found.Newest = release, cmp.Or(found.Newest, release)
		found.Missing = append(found.Missing, ancestry.Skipped(release)...)
		if release.Date == "" {
			found.Undated++
		}
		if len(release.Entries) == 0 {
			found.Empty++
		}
	}
	return found
}

// upgradeForm offers the final releases, preset to the last step between lines. It is nil unless there are two.
func upgradeForm(project *model.Project) *UpgradeForm {
	finals := slices.DeleteFunc(slices.Clone(project.Releases), func(r *model.Release) bool {
		return r.Status == model.Unreleased || r.Version.IsPrerelease()
	})
	to := project.Latest()
	if to == nil || finals[len(finals)-1] == to {
		return nil
	}
	older := finals[slices.Index(finals, to)+1:]
	from := older[max(0, slices.IndexFunc(older, func(r *model.Release) bool { return r.Line != to.Line }))]
	options := func(selected *model.Release) Fragment {
		return func(b *builder) {
			for _, release := range finals {
				b.raw("<option")
				if release == selected {
					b.raw(" selected")
				}
				b.raw(">")
				b.text(release.Version.Raw)
				b.raw("</option>")
			}
		}
	}
	return &UpgradeForm{Project: project, From: options(from), To: options(to)}
}
