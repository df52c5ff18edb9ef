package upgrade

import (
	"encoding/json"
	"slices"
	"strings"

	"almanac/internal/ancestry"
	"almanac/internal/export"
	"almanac/internal/model"
	"almanac/internal/parallel"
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
	table := newNameTable(site.Vocabulary)
	writers := make([]lineWriter, parallel.Workers())
	for _, project := range site.Projects {
		if len(project.Releases) < 2 {
			continue
		}
		index, _ := json.Marshal(newIndex(site, project)) // plain data cannot fail
		sink.Put(IndexURL(project), append(append(openCall(nil, IndexURL(project)), index...), ')'))

		lines := each(project.Lines, func(line *model.Line) []*model.Release { return line.Releases })
		if newest := project.Releases[:1]; newest[0].Line == nil {
			lines = append(lines, newest)
		}
		notices := findNotices(project)
		parallel.For(len(lines), func(worker, i int) {
			w, releases := &writers[worker], slices.Clone(lines[i])
			slices.Reverse(releases)
			url := lineURL(project, releases[0].Line)
			w.table, w.out = table, openCall(w.out[:0], url)
			w.line(releases, notices[releases[0].Line])
			sink.Put(url, w.out)
		})
	}
}

func openCall(out []byte, url string) []byte {
	return append(export.AppendString(append(out, "almanac.upgradeData("...), url), ',')
}

type projectIndex struct {
	Name             string            `json:"name"`
	Title            string            `json:"title"`
	Branched         bool              `json:"branched"`
	PRPrefix         string            `json:"prPrefix"`
	Caveat           string            `json:"caveat"`
	PrereleaseRemark string            `json:"prereleaseRemark"`
	Headings         []heading         `json:"headings"`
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
		Caveat: caveat(project), PrereleaseRemark: prereleaseRemark, Headings: headings(), LineEnds: map[string]string{},
		Topics:   each(site.Topics, func(topic *model.Topic) [2]string { return [2]string{topic.Slug, topic.Title} }),
		Releases: each(project.Releases, newReleaseIndex),
	}
	slices.Reverse(index.Releases)
	for _, line := range project.Lines {
		index.LineEnds[line.Name] = lineEnd(line)
	}
	return index
}

func newReleaseIndex(release *model.Release) releaseIndex {
	index := releaseIndex{
		Version: release.Version.Raw, Line: release.Version.Line(), URL: release.URL, Data: lineURL(release.Project, release.Line),
		Status: release.Status, Date: release.Date,
		Caution: caution(release), MissingBefore: missingBefore(release), MissingWithin: missingWithin(release),
		Adopted: each(release.Adopted, func(n *model.Naming) adoption {
			return adoption{n.Project.Name, n.Project.Title, n.Release.Version.Raw, n.Release.Order, n.Entry.URL}
		}),
	}
	if parent := release.Parent; parent != nil {
		index.Parent, index.JoinsParent = parent.Version.Raw, ancestry.SameFinal(parent, release)
	}
	if led := final(release); led != release {
		index.Final = led.Version.Raw
	}
	return index
}
