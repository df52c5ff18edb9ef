package render

import (
	"cmp"
	"slices"

	"almanac/internal/ancestry"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// maxFlatReleases is the length of the longest timeline that gives each release a row of its own whatever its lines.
const maxFlatReleases = 40

// ProjectPage is the data of project.html.
type ProjectPage struct {
	Project  *Project
	Coverage Coverage

	Intro, Timeline Fragment
	Upgrade         *UpgradeForm
}

// Coverage says what the sources hold and lack of a project or a line.
type Coverage struct {
	Oldest, Newest *Release // of those with a number
	Missing        []string // releases and lines that the numbers skip
	Undated, Empty int      // releases
	Licences       []string
}

// LinePage is the data of line.html.
type LinePage struct {
	Line     *Line
	Coverage Coverage

	Timeline, Pager Fragment
}

// UpgradeForm is the data of upgrade-form.html.
type UpgradeForm struct {
	Project  *Project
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
	page := Page{Section: project.URL, Feed: r.feeds.ProjectURL(project)}
	if len(r.site.Projects) > maxNavProjects {
		page.Section = projectsURL(r.site)
	}
	return page
}

func (r *renderer) writeProject(project *model.Project) {
	data := ProjectPage{Project: r.views.projects[project], Coverage: r.coverage(project.Releases), Upgrade: r.upgradeForm(project)}
	if len(project.Intro) > 0 {
		data.Intro = func(b *builder) { b.projectIntro(project.Intro) }
	}
	data.Timeline = part("timeline", data.Project.Releases)
	if len(project.Releases) > max(maxFlatReleases, 4*len(project.Lines)) {
		data.Timeline = part("lines", lists.Map(lists.Runs(project.Releases, func(r *model.Release) *model.Line { return r.Line }), r.lineRow))
	}
	page := r.projectPage(project)
	page.URL, page.Title, page.Template, page.Data = project.URL, project.Title+" releases", "project.html", data
	page.Description = cmp.Or(project.Description, "The notes of "+countReleases(project.Releases)+" of "+project.Title+".")
	r.write(page)
	r.feeds.WriteProject(project)
}

func (r *renderer) writeLine(lines []*model.Line, i int) {
	line := lines[i]
	data := LinePage{Line: r.views.lines[line], Coverage: r.coverage(line.Releases), Timeline: part("timeline", r.views.lines[line].Releases)}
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

func (r *renderer) coverage(releases []*model.Release) Coverage {
	var found Coverage
	for _, release := range releases {
		if licence := release.Origin.Licence; licence != "" && !slices.Contains(found.Licences, licence) {
			found.Licences = append(found.Licences, licence)
		}
		if release.Status == model.Unreleased {
			continue
		}
		found.Oldest, found.Newest = r.views.release(release), cmp.Or(found.Newest, r.views.release(release))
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
func (r *renderer) upgradeForm(project *model.Project) *UpgradeForm {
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
		return part("options", map[string]any{"Releases": lists.Map(finals, r.views.release), "Selected": selected.URL})
	}
	return &UpgradeForm{Project: r.views.projects[project], From: options(from), To: options(to)}
}
