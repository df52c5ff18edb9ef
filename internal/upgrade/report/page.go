package report

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/ancestry"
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

// Write puts the data of the upgrade page under upgrade/.
func Write(site *model.Site, sink model.Sink) {
	table := upgrade.NewNameTable(site.Vocabulary)
	put := func(url string, data any) {
		sink.Put(url, append(export.AppendJSON(fmt.Appendf(nil, "almanac.upgradeData(%q,", url), data), ')'))
	}
	for _, project := range site.Projects {
		if len(project.Releases) < 2 {
			continue
		}
		put(IndexURL(project), newIndex(site, project))

		lines := lists.Map(project.Lines, func(line *model.Line) []*model.Release { return line.Releases })
		if newest := project.Releases[:1]; newest[0].Line == nil {
			lines = append(lines, newest)
		}
		notices := upgrade.FindNotices(project)
		parallel.For(len(lines), func(_, i int) {
			releases := slices.Clone(lines[i])
			slices.Reverse(releases)
			put(lineURL(project, releases[0].Line), newLineFile(releases, notices[releases[0].Line], table))
		})
	}
}

type projectIndex struct {
	Name             string            `json:"name"`
	Title            string            `json:"title"`
	Branched         bool              `json:"branched"`
	PRPrefix         string            `json:"prPrefix"`
	Caveat           string            `json:"caveat"`
	PrereleaseRemark string            `json:"upgrade.PrereleaseRemark"`
	Headings         []upgrade.Heading `json:"headings"`
	Topics           [][2]string       `json:"topics"`
	LineEnds         map[string]string `json:"lineEnds"`
	Releases         []releaseIndex    `json:"releases"`
}

type releaseIndex struct {
	Version       string       `json:"version"`
	Line          string       `json:"line"`
	URL           string       `json:"url"`
	Data          string       `json:"data"`
	Status        model.Status `json:"status"`
	Date          string       `json:"date"`
	Parent        string       `json:"parent,omitempty"`
	JoinsParent   bool         `json:"joinsParent,omitempty"`
	Final         string       `json:"final,omitempty"`
	Caution       string       `json:"caution,omitempty"`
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

func newIndex(site *model.Site, project *model.Project) projectIndex {
	index := projectIndex{
		Name: project.Name, Title: project.Title, Branched: project.Branched, PRPrefix: strings.TrimSuffix(project.Repository.PR(0), "0"),
		Caveat: upgrade.Caveat(project), PrereleaseRemark: upgrade.PrereleaseRemark, Headings: upgrade.Headings(), LineEnds: map[string]string{},
		Topics:   lists.Map(site.Topics, func(topic *model.Topic) [2]string { return [2]string{topic.Slug, topic.Title} }),
		Releases: lists.Map(project.Releases, newReleaseIndex),
	}
	slices.Reverse(index.Releases)
	for _, line := range project.Lines {
		index.LineEnds[line.Name] = upgrade.LineEnd(line)
	}
	return index
}

func newReleaseIndex(release *model.Release) releaseIndex {
	index := releaseIndex{
		Version: release.Version.Raw, Line: release.Version.Line(), URL: release.URL, Data: lineURL(release.Project, release.Line),
		Status: release.Status, Date: release.Date,
		Caution: upgrade.Caution(release), MissingBefore: upgrade.MissingBefore(release), MissingWithin: upgrade.MissingWithin(release),
		Adopted: lists.Map(release.Adopted, func(n *model.Naming) adoption {
			return adoption{n.Project.Name, n.Project.Title, n.Release.Version.Raw, n.Release.Order, n.Entry.URL}
		}),
	}
	if parent := release.Parent; parent != nil {
		index.Parent, index.JoinsParent = parent.Version.Raw, ancestry.SameFinal(parent, release)
	}
	if led := upgrade.Final(release); led != release {
		index.Final = led.Version.Raw
	}
	return index
}
