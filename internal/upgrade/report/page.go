package report

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/ancestry"
	"almanac/internal/config"
	"almanac/internal/export"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/upgrade"
)

// The page's data is one index per project and one file per line. Each is JSON
// inside a call, since a page opened from disk can load nothing but scripts.
// assets/js/upgrade.d.ts describes both. They name releases and changes, and
// never number them, so that a new release leaves most files as they are.

// IndexURL is where the page finds a project's index.
func IndexURL(project *model.Project) string { return "upgrade/" + project.Folder + "/index.js" }

func lineURL(project *model.Project, line *model.Line) string {
	if line == nil {
		return "upgrade/" + project.Folder + "/unreleased.js"
	}
	return "upgrade/" + project.Folder + "/" + line.Name + ".js"
}

func kindsURL(project *model.Project) string { return "upgrade/" + project.Folder + "/kinds.js" }

// usualLine is room for the data of a large line. What is never written costs nothing.
const usualLine = 768 << 10

// Write puts the data of the upgrade page under upgrade/.
func Write(site *model.Site, settings *config.Site, sink model.Sink) {
	open := func(out []byte, url string) []byte { return fmt.Appendf(out, "almanac.upgradeData(%q,", url) }
	put := func(url string, data any) { sink.Put(url, append(export.AppendJSON(open(nil, url), data), ')')) }
	buffers := make([][]byte, parallel.Workers())
	for _, project := range site.Projects {
		if len(project.Releases) < 2 {
			continue
		}
		analysis, lines := upgrade.Analyse(site, project), upgrade.Lines(project)
		put(IndexURL(project), newIndex(site, settings, analysis))
		if len(project.APIs) > 0 {
			put(kindsURL(project), newKindsFile(project))
		}
		parallel.For(len(lines), func(worker, i int) {
			w, url := lineWriter{Analysis: analysis}, lineURL(project, lines[i][0].Line)
			buffers[worker] = append(w.appendLine(open(slices.Grow(buffers[worker][:0], usualLine), url), lines[i]), ')')
			sink.Put(url, buffers[worker])
		})
	}
}

type projectIndex struct {
	Name       string                     `json:"name"`
	Title      string                     `json:"title"`
	Branched   bool                       `json:"branched"`
	PRPrefix   string                     `json:"prPrefix"`
	BaseURL    string                     `json:"baseURL"`
	Disclaimer string                     `json:"disclaimer"`
	Kinds      string                     `json:"kinds,omitempty"`
	Caveats    []string                   `json:"caveats"`
	Phrases    map[string]string          `json:"phrases"`
	Headings   []upgrade.Heading          `json:"headings"`
	Absences   map[string]upgrade.Absence `json:"absences"`
	Groups     map[string][][3]string     `json:"groups"`
	LineEnds   map[string]string          `json:"lineEnds"`
	Releases   []releaseIndex             `json:"releases"`
}

type releaseIndex struct {
	Version       string       `json:"version"`
	Mention       string       `json:"mention,omitempty"`
	Line          string       `json:"line"`
	URL           string       `json:"url"`
	Data          string       `json:"data"`
	Status        model.Status `json:"status"`
	Date          string       `json:"date"`
	Parent        string       `json:"parent,omitempty"`
	JoinsParent   bool         `json:"joinsParent,omitempty"`
	Repeats       bool         `json:"repeats,omitempty"`
	Final         string       `json:"final,omitempty"`
	MissingBefore string       `json:"missingBefore,omitempty"`
	MissingWithin string       `json:"missingWithin,omitempty"`
	Adopted       []adoption   `json:"adopted,omitempty"`
}

type adoption struct {
	Project  string `json:"project"`
	Title    string `json:"title"`
	Version  string `json:"version"`
	Order    int    `json:"order"`
	Evidence string `json:"evidence"`
}

func newIndex(site *model.Site, settings *config.Site, analysis *upgrade.Analysis) projectIndex {
	project := analysis.Project
	index := projectIndex{
		Name: project.Name, Title: project.Title, Branched: project.Branched, PRPrefix: strings.TrimSuffix(project.Repository.PR(0), "0"),
		BaseURL: settings.BaseURL, Disclaimer: settings.Notice, Caveats: standingCaveats(project), Phrases: phrases,
		Headings: upgrade.Headings(), Absences: upgrade.Absences, Groups: map[string][][3]string{}, LineEnds: map[string]string{},
		Releases: lists.Map(project.Releases, func(release *model.Release) releaseIndex { return newReleaseIndex(release, analysis) }),
	}
	if len(project.APIs) > 0 {
		index.Kinds = kindsURL(project)
	}
	for _, facet := range model.GroupFacets {
		index.Groups[facet.Name] = lists.Map(site.Groups[facet], func(group *model.Group) [3]string { return [3]string{group.Value(), group.Slug, group.Title} })
	}
	slices.Reverse(index.Releases)
	for _, line := range project.Lines {
		index.LineEnds[line.Name] = upgrade.LineEnd(line)
	}
	return index
}

func newReleaseIndex(release *model.Release, analysis *upgrade.Analysis) releaseIndex {
	index := releaseIndex{
		Version: release.Version.Raw, Line: release.Version.Line(), URL: release.URL, Data: lineURL(release.Project, release.Line),
		Status: release.Status, Date: release.Date,
		Repeats: analysis.RepeatsPrereleases(release), MissingBefore: upgrade.MissingBefore(release), MissingWithin: upgrade.MissingWithin(release),
		Adopted: lists.Map(release.Adopted, func(n *model.Naming) adoption {
			return adoption{n.Project.Name, n.Project.Title, n.Release.Version.Raw, n.Release.Order, n.Entry.URL}
		}),
	}
	if name := mention(release); name != index.Version {
		index.Mention = name
	}
	if parent := release.Parent; parent != nil {
		index.Parent, index.JoinsParent = parent.Version.Raw, ancestry.SameFinal(parent, release)
	}
	if led := upgrade.Final(release); led != release {
		index.Final = led.Version.Raw
	}
	return index
}
