package upgrade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/ancestry"
	"almanac/internal/model"
	"almanac/internal/version"
	"almanac/internal/words"
)

// Latest stands for a project's newest release that is out and final.
const Latest = "latest"

// Choose finds the two ends of an upgrade. Without a project's name, it takes the project that knows the versions best.
func Choose(site *model.Site, projectName, fromName, toName string) (from, to *model.Release, err error) {
	project, err := chooseProject(site, projectName, fromName, toName)
	if err != nil {
		return nil, nil, err
	}
	from, fromErr := findRelease(project, fromName, ancestry.Opening)
	to, toErr := findRelease(project, toName, newestOut)
	if err := errors.Join(fromErr, toErr); err != nil {
		return nil, nil, err
	}
	if to.Order < from.Order {
		return nil, nil, fmt.Errorf("%[1]s to %[2]s is a downgrade, and release notes do not say whether one is safe; "+
			"--from %[2]s --to %[1]s lists what you would give up", from.Version, to.Version)
	}
	return from, to, nil
}

// Find is Choose for one release.
func Find(site *model.Site, projectName, name string) (*model.Release, error) {
	project, err := chooseProject(site, projectName, name)
	if err != nil {
		return nil, err
	}
	return findRelease(project, name, newestOut)
}

func chooseProject(site *model.Site, name string, versions ...string) (*model.Project, error) {
	var names []string
	var best []*model.Project
	bestFit := 0
	for _, project := range site.Projects {
		if len(project.Releases) == 0 {
			continue
		}
		if strings.EqualFold(project.Name, name) {
			return project, nil
		}
		names = append(names, project.Name)
		if fit := fit(project, versions); fit > bestFit {
			best, bestFit = []*model.Project{project}, fit
		} else if fit == bestFit {
			best = append(best, project)
		}
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("the sources have no releases")
	case name != "":
		return nil, fmt.Errorf("there is no project %q; choose from %s", name, strings.Join(names, ", "))
	case len(best) > 1:
		return nil, fmt.Errorf("the versions do not tell which project is meant; add --project with one of %s", strings.Join(names, ", "))
	}
	return best[0], nil
}

// fit counts how many of the versions a project has, and how many of their lines.
func fit(project *model.Project, versions []string) int {
	count := 0
	for _, name := range versions {
		v, ok := version.Parse(upstreamName(name))
		if ok && project.Release(v) != nil {
			count++
		}
		if ok && slices.ContainsFunc(project.Lines, func(line *model.Line) bool { return line.Name == v.Line() }) {
			count++
		}
	}
	return count
}

// vendorBuild matches a version with what a vendor adds to it: "v1.31.13-eks-113cf36", "1.31.2-gke.100", "v1.31.2+k3s1". The page has the same.
var vendorBuild = words.Pattern(`(?i)^(v?\d+(?:\.\d+)+(?:[-.]?(?:alpha|beta|rc|pre|dev)[\w.]*)?)(?:[-+_~].*|\.x)?$`)

// upstreamName takes a vendor's part, or ".x", off a version.
func upstreamName(name string) string {
	name = strings.TrimSpace(name)
	if match := vendorBuild().FindStringSubmatch(name); match != nil {
		return match[1]
	}
	return name
}

// Reading says how a name that is not a release's own was understood, or gives "".
func Reading(name string, release *model.Release) string {
	if v, _ := version.Parse(strings.TrimSpace(name)); name == upstreamName(name) || v.Key() == release.Version.Key() && len(v.Numbers) > 0 {
		return ""
	}
	return fmt.Sprintf("%s is read as %s.", strings.TrimSpace(name), release.Version)
}

func newestOut(line *model.Line) *model.Release { return cmp.Or(line.Latest(), line.Releases[0]) }

// findRelease takes ofLine's pick for a name such as "1.31.x".
func findRelease(project *model.Project, name string, ofLine func(*model.Line) *model.Release) (*model.Release, error) {
	exact, isVersion := version.Parse(strings.TrimSpace(name))
	v, ok := version.Parse(upstreamName(name))
	line := slices.IndexFunc(project.Lines, func(line *model.Line) bool { return line.Name == v.Line() })
	switch {
	case strings.EqualFold(name, Latest) && project.Latest() != nil:
		return project.Latest(), nil
	case strings.EqualFold(name, Latest):
		return nil, fmt.Errorf("%s has no final release yet; name a version, such as %s", project.Title, project.Releases[0].Version)
	case (isVersion || strings.EqualFold(name, string(model.Unreleased))) && project.Release(exact) != nil:
		return project.Release(exact), nil
	case line >= 0 && len(v.Numbers) == 2 && strings.HasSuffix(strings.ToLower(strings.TrimSpace(name)), ".x"):
		return ofLine(project.Lines[line]), nil
	case ok && project.Release(v) != nil:
		return project.Release(v), nil
	}
	return nil, fmt.Errorf("the sources have no %s %q; nearest known: %s", project.Title, name, strings.Join(nearest(project, v), " and "))
}

// nearest names the final releases on either side of a version.
func nearest(project *model.Project, v version.Version) []string {
	var below, above []string
	for _, release := range project.Releases {
		if release.Status != model.Released {
			continue
		}
		if version.Compare(release.Version, v.Final()) <= 0 {
			below = []string{release.Version.Raw}
			break
		}
		above = []string{release.Version.Raw}
	}
	if below == nil && above == nil {
		return []string{project.Releases[0].Version.Raw}
	}
	return append(below, above...)
}
