package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/version"
)

// projectSet gathers projects in the order that the sources name them.
type projectSet struct {
	settings        *config.Site
	list            []*model.Project
	byName          map[string]*model.Project
	isPackageFolder map[string]bool // by a project's name
	intros          map[intro]bool
	releases        map[*model.Project]map[string]*model.Release
}

// intro is a passage that all the changelogs of a project may open with.
type intro struct {
	project *model.Project
	html    string
}

func gatherProjects(settings *config.Site, results []*source.Result, log *diag.Log) []*model.Project {
	set := projectSet{
		settings: settings, byName: map[string]*model.Project{}, intros: map[intro]bool{}, isPackageFolder: map[string]bool{},
		releases: map[*model.Project]map[string]*model.Release{},
	}
	for _, result := range results {
		if len(result.Releases)+len(result.Intro) > 0 {
			name := result.File.Identity.Name
			set.project(name, result)
			set.isPackageFolder[name] = set.isPackageFolder[name] || result.File.Named && result.File.PackageFolder() != "."
		}
	}
	for _, supplements := range []bool{false, true} {
		for _, result := range results {
			if result.Supplement == supplements {
				set.addReleases(result)
			}
		}
	}
	for _, result := range results {
		set.addLoose(result)
	}
	set.list = slices.DeleteFunc(set.list, func(p *model.Project) bool { return len(p.Releases)+len(p.Intro)+len(p.Loose) == 0 })
	for _, project := range set.list {
		slices.SortStableFunc(project.Releases, func(a, b *model.Release) int { return version.Compare(b.Version, a.Version) })
		project.SetReleases(project.Releases)
		addDates(project, settings.Project(project.Name).Dates, log)
	}
	for _, result := range results {
		if project := set.byName[result.File.Identity.Name]; project != nil {
			addPublished(project, result.Published, log)
		}
	}
	for _, project := range set.list {
		for _, release := range project.Releases {
			release.Date = cmp.Or(release.Date, release.TagDate)
		}
	}
	return set.list
}

func (s *projectSet) project(name string, result *source.Result) *model.Project {
	project := s.byName[name]
	if project == nil {
		settings := s.settings.Project(name)
		title := name
		if strings.EqualFold(result.File.Identity.Title, name) {
			title = result.File.Identity.Title
		}
		project = &model.Project{Name: name, Title: cmp.Or(settings.Title, title), Description: settings.Description,
			Repository: source.RepositoryOf(settings)}
		s.list, s.byName[name], s.releases[project] = append(s.list, project), project, map[string]*model.Release{}
	}
	if project.Repository.URL == "" {
		project.Repository = result.File.Identity.Repository
	}
	return project
}

func (s *projectSet) addReleases(result *source.Result) {
	if len(result.Releases)+len(result.Intro) == 0 {
		return
	}
	main := s.project(result.File.Identity.Name, result)
	for _, entry := range result.Intro {
		if key := (intro{main, entry.Body.String()}); !s.intros[key] {
			main.Intro, s.intros[key] = append(main.Intro, entry), true
		}
	}
	several := result.OfPackages || namesSeveralPackages(result.Releases)
	for _, release := range result.Releases {
		project, v := main, &release.Version
		if v.Package != "" {
			if known := s.packageProject(v.Package); known != nil && (several || len(v.Numbers) == 0) {
				project = known
			} else if several {
				project = s.project(v.Package, result)
			}
			*v = v.WithoutPackage()
		}
		if first := s.releases[project][v.Key()]; first != nil {
			mergeRelease(first, release, result.Supplement)
			continue
		}
		s.releases[project][v.Key()], project.Releases = release, append(project.Releases, release)
	}
}

// packageProject finds the project that a package's own changelog gave: "@acme/cord" is also "cord".
func (s *projectSet) packageProject(name string) *model.Project {
	if folder := path.Base(name); s.byName[name] == nil && strings.HasPrefix(name, "@") && s.isPackageFolder[folder] {
		name = folder
	}
	return s.byName[name]
}

// namesSeveralPackages reports whether a changelog serves a monorepo. Each of its packages is then a project.
func namesSeveralPackages(releases []*model.Release) bool {
	packages := map[string]bool{}
	for _, release := range releases {
		if len(release.Version.Numbers) > 0 {
			packages[release.Version.Package] = true
		}
	}
	return len(packages) > 1
}

// addLoose gives loose notes to the project that the config names, else to the one whose repository they link to.
func (s *projectSet) addLoose(result *source.Result) {
	for _, entry := range result.Loose {
		project := s.linkedProject(entry, result)
		if project == nil {
			project = s.project(result.File.Identity.Name, result)
		}
		project.Loose = append(project.Loose, entry)
	}
}

func (s *projectSet) linkedProject(entry *model.Entry, result *source.Result) *model.Project {
	repository := linkedRepository(entry, result)
	if result.File.Source.Project != "" || repository.URL == "" {
		return nil
	}
	for _, project := range s.list {
		if project.Repository == repository {
			return project
		}
	}
	return nil
}

func linkedRepository(entry *model.Entry, result *source.Result) git.Repository {
	for _, ref := range entry.Refs {
		if repository, _, ok := strings.Cut(ref.URL, "/pull/"); ok {
			return git.RepositoryAt(repository)
		}
	}
	return result.File.Identity.Repository
}
