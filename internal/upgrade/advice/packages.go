package advice

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/version"
)

// addAdvisoryFiles gives each advisory to the project that its package belongs to. A feed often
// holds neighbouring projects too, whose version numbers must not be held against ours.
func addAdvisoryFiles(site *model.Site, settings *config.Site, results []*source.Result, log *diag.Log) {
	results = slices.DeleteFunc(slices.Clone(results), func(r *source.Result) bool { return len(r.Advisories) == 0 })
	for _, ofSource := range lists.GroupBy(results, func(r *source.Result) *config.Source { return r.File.Source }) {
		var all []*model.Advisory
		for _, result := range ofSource {
			all = append(all, result.Advisories...)
		}
		packages := lists.GroupBy(all, func(a *model.Advisory) string { return a.Package })
		for _, advisories := range packages {
			name, project := advisories[0].Package, declaredProject(site, ofSource[0].File)
			isDeclared := name == "" || len(packages) == 1 && ofSource[0].File.Source.Project != ""
			if at := slices.IndexFunc(site.Projects, func(p *model.Project) bool { return isPackageOf(name, p, settings) }); at >= 0 {
				project = site.Projects[at]
			} else if project == nil || !isDeclared && !isComponentOf(site, project, advisories) {
				log.Warn(advisories[0].Source, "no-project", fmt.Sprintf("the package %q belongs to no project of the site, so reports leave out its advisories", name),
					"if it shares a project's version numbers, add the last part of its name to that project's programs")
				continue
			}
			project.Advisories = append(project.Advisories, advisories...)
		}
	}
}

// isComponentOf reports whether a package is named like a component in a project's notes, as "apiserver" is like
// "kube-apiserver", and is fixed in one of the project's lines. The name alone could be a dependency's.
func isComponentOf(site *model.Site, project *model.Project, advisories []*model.Advisory) bool {
	name := "-" + strings.ToLower(path.Base(advisories[0].Package))
	isNamed := slices.ContainsFunc(site.Groups[model.FacetNamed("component")], func(group *model.Group) bool { return strings.HasSuffix("-"+group.Slug, name) })
	return isNamed && slices.ContainsFunc(advisories, func(a *model.Advisory) bool {
		return slices.ContainsFunc(a.Fixed, func(v version.Version) bool { return len(linesOf(project, v.Line())) > 0 })
	})
}

// isPackageOf goes by the project's repository, name and programs: "example.com/relay/server/v2" is Relay's.
func isPackageOf(name string, project *model.Project, settings *config.Site) bool {
	name = strings.ToLower(name)
	_, repository, _ := strings.Cut(strings.ToLower(project.Repository.URL), "://")
	if repository != "" && strings.HasPrefix(name+"/", repository+"/") {
		return true
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == ':' })
	if len(parts) > 2 && (parts[0] == "github.com" || parts[0] == "gitlab.com") {
		parts = parts[2:] // an owner has many projects
	}
	return slices.ContainsFunc(parts, func(part string) bool {
		return part == strings.ToLower(project.Name) || settings.Project(project.Name).HasProgram(part)
	})
}
