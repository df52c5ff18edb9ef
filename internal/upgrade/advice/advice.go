// Package advice gathers what the sources and the config state about a project's
// versions, as opposed to its changes: which ones advisories affect, and how long each line is supported.
package advice

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/date"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/version"
)

// Gather fills in each project's advisories and each line's support.
func Gather(site *model.Site, settings *config.Site, results []*source.Result, log *diag.Log) {
	for _, project := range site.Projects {
		project.Advisories = advisoriesInNotes(project)
	}
	addAdvisoryFiles(site, settings, results, log)
	for _, result := range results {
		if len(result.Support) == 0 {
			continue
		}
		name := strings.TrimSuffix(path.Base(result.File.Name), path.Ext(result.File.Name))
		project := cmp.Or(declaredProject(site, result.File), projectNamed(site, name))
		if project == nil {
			log.Warn(result.File.Pos(1), "no-project", "these support dates belong to no project of the site", "set their source's project")
			continue
		}
		for _, support := range result.Support {
			for _, line := range linesOf(project, support.Cycle) {
				line.Support = support
			}
		}
	}
	for _, project := range site.Projects {
		applySettings(project, settings.Project(project.Name), log)
	}
}

func applySettings(project *model.Project, settings *config.Project, log *diag.Log) {
	project.OneLineAtATime = settings.OneLineAtATime
	for _, cycle := range slices.Sorted(maps.Keys(settings.EndOfLife)) {
		day := date.Find(settings.EndOfLife[cycle], "").ISO
		if _, ok := version.Parse(strings.TrimSuffix(cycle, ".x")); !ok || day == "" {
			log.Error(settings.Pos, "bad-value", fmt.Sprintf("end_of_life has %q: %q", cycle, settings.EndOfLife[cycle]), `write it like "1.4": 2024-03-28`)
		}
		for _, line := range linesOf(project, cycle) {
			line.Support.EndOfLife, line.Support.HasEnded = day, false
		}
	}
}

// linesOf finds the line "1.4", or all lines of "1".
func linesOf(project *model.Project, cycle string) []*model.Line {
	v, ok := version.Parse(strings.TrimSuffix(cycle, ".x"))
	return slices.DeleteFunc(slices.Clone(project.Lines), func(line *model.Line) bool {
		return !ok || line.Name != v.Line() && (len(v.Numbers) > 1 || line.Oldest().Version.Number(0) != v.Number(0))
	})
}

// declaredProject returns the project that a file's source names or, if it names none, the site's only one.
func declaredProject(site *model.Site, file *source.File) *model.Project {
	if file.Source.Project == "" && len(site.Projects) == 1 {
		return site.Projects[0]
	}
	return projectNamed(site, file.Source.Project)
}

func projectNamed(site *model.Site, name string) *model.Project {
	if at := slices.IndexFunc(site.Projects, func(p *model.Project) bool { return strings.EqualFold(p.Name, name) }); at >= 0 {
		return site.Projects[at]
	}
	return nil
}
