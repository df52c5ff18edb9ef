package catalog

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/slug"
	"almanac/internal/source"
)

// placeProjects gives projects, lines, releases and notes their addresses.
// People share these, so none depends on a position.
func placeProjects(projects []*model.Project, results []*source.Result) {
	folders := slug.Set{}
	for _, result := range results {
		for _, document := range result.Documents {
			top, _, _ := strings.Cut(document.URL, "/")
			folders[strings.ToLower(top)] = 1
		}
	}
	for _, folder := range model.Folders {
		folders.Unique(folder)
	}
	for _, facet := range model.GroupFacets {
		folders.Unique(path.Dir(facet.URL()))
	}
	for _, project := range projects {
		project.Folder = folders.Unique(slug.File(project.Name))
		project.URL, project.LooseURL = project.Folder+"/index.html", project.Folder+"/unversioned.html"
		placeReleases(project)
		parallel.Each(project.Releases, func(release *model.Release) {
			release.Entries = foldRepeats(release.Entries)
			placeEntries(release.Entries, project, release, release.URL)
		})
		project.Loose = foldRepeats(project.Loose)
		placeEntries(project.Loose, project, nil, project.LooseURL)
		placeEntries(project.Intro, project, nil, project.URL)
	}
}

func placeReleases(project *model.Project) {
	names := slug.Set{"index": 1, "unversioned": 1}
	lines := map[string]*model.Line{}
	for i, release := range project.Releases {
		release.Project, release.Order = project, len(project.Releases)-1-i
		if i > 0 {
			release.Newer, project.Releases[i-1].Older = project.Releases[i-1], release
		}
		name := release.Version.Line()
		if name == "" {
			release.URL = project.Folder + "/" + names.Unique("unreleased") + ".html"
			continue
		}
		release.URL = project.Folder + "/" + names.Unique(slug.File(release.Version.Raw)) + ".html"
		if lines[name] == nil {
			lines[name] = &model.Line{Project: project, Name: name, URL: project.Folder + "/line-" + name + ".html"}
			project.Lines = append(project.Lines, lines[name])
		}
		release.Line = lines[name]
		release.Line.Releases = append(release.Line.Releases, release)
	}
}

func placeEntries(entries []*model.Entry, project *model.Project, release *model.Release, page string) {
	anchors := make(slug.Set, len(entries))
	idPrefix := page[:len(page)-len(".html")] + "/"
	for _, entry := range entries {
		anchor := ""
		// A number that is only found within the text may be found differently one day.
		if len(entry.PRs) > 0 && len(entry.Refs) > 0 {
			anchor = "pr-" + strconv.Itoa(entry.PRs[0])
		}
		if anchor == "" || anchors[anchor] > 0 {
			anchor = cmp.Or(anchor, "n") + "-" + slug.Hash(norm.NFC.String(entry.Title+entry.Text))
		}
		entry.Project, entry.Release, entry.URL = project, release, page+"#"+anchors.Unique(anchor)
		entry.Anchor = entry.URL[len(page)+len("#"):]
		entry.ID = idPrefix + entry.Anchor
	}
}

// aliasesOf leads from the addresses of a release's other numbers to its page.
func aliasesOf(release *model.Release) (redirects []model.Redirect) {
	for _, alias := range release.Aliases {
		if release.Project.Release(alias) == release {
			redirects = append(redirects, model.Redirect{From: release.Project.Folder + "/" + slug.File(alias.Raw) + ".html", To: release.URL})
		}
	}
	return redirects
}
