// Package feed writes Atom feeds of projects and topics.
package feed

import (
	"cmp"
	"encoding/xml"
	"maps"
	"slices"
	"strings"
	"time"

	"almanac/internal/config"
	"almanac/internal/model"
)

// maxReleases is how many releases a feed holds.
const maxReleases = 20

// Writer writes the feeds of one site. Without a base URL it writes none.
type Writer struct {
	Site     *model.Site
	Settings *config.Site
	Sink     model.Sink
	Digest   func(release *model.Release, notes []*model.Entry) string // gives HTML with absolute links
}

type atomFeed struct {
	XMLName  xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	Language string      `xml:"xml:lang,attr,omitempty"`
	ID       string      `xml:"id"`
	Title    string      `xml:"title"`
	Updated  string      `xml:"updated"`
	Author   string      `xml:"author>name"`
	Links    []atomLink  `xml:"link"`
	Entries  []atomEntry `xml:"entry"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type atomEntry struct {
	ID      string   `xml:"id"`
	Title   string   `xml:"title"`
	Updated string   `xml:"updated"`
	Link    atomLink `xml:"link"`
	Content struct {
		Type string `xml:"type,attr"`
		HTML string `xml:",chardata"`
	} `xml:"content"`
}

// inFeeds reports whether a release is out and its day known. Atom demands a date, and none is invented.
func inFeeds(release *model.Release) bool {
	return release != nil && release.Status != model.Unreleased && len(release.Date) == len(time.DateOnly)
}

// ProjectURL is "" when the project has no feed.
func (w *Writer) ProjectURL(project *model.Project) string {
	if w.Settings.BaseURL == "" || !slices.ContainsFunc(project.Releases, inFeeds) {
		return ""
	}
	return "feeds/" + project.Folder + ".xml"
}

// WriteProject writes the feed of a project, if it has one.
func (w *Writer) WriteProject(project *model.Project) {
	if url := w.ProjectURL(project); url != "" {
		notes := map[*model.Release][]*model.Entry{}
		for _, release := range project.Releases {
			if inFeeds(release) {
				notes[release] = release.Entries
			}
		}
		w.write(url, model.Link{Label: project.Title + " releases", URL: project.URL}, notes)
	}
}

// WriteTopic returns the feed's URL, or "" when the topic has none.
func (w *Writer) WriteTopic(topic *model.Topic) string {
	if w.Settings.BaseURL == "" {
		return ""
	}
	notes := map[*model.Release][]*model.Entry{}
	for _, change := range topic.Changes {
		for i, entry := range change.Entries {
			if inFeeds(entry.Release) && (i == 0 || entry.Release != change.Entries[i-1].Release) {
				notes[entry.Release] = append(notes[entry.Release], entry)
			}
		}
	}
	if len(notes) == 0 {
		return ""
	}
	url := "feeds/topics/" + topic.Slug + ".xml"
	w.write(url, model.Link{Label: topic.Title + " · " + w.Site.Title, URL: topic.URL}, notes)
	return url
}

// write writes an entry for each of the newest releases. Its id rests on the feed's page and the release alone.
func (w *Writer) write(url string, page model.Link, notes map[*model.Release][]*model.Entry) {
	base := w.Settings.BaseURL
	feed := atomFeed{Language: w.Settings.Language, ID: base + page.URL, Title: page.Label, Author: w.Site.Title,
		Links: []atomLink{{"self", base + url}, {"alternate", base + page.URL}}}
	releases := slices.SortedFunc(maps.Keys(notes), func(a, b *model.Release) int {
		return cmp.Or(strings.Compare(b.Date, a.Date), strings.Compare(a.Project.Name, b.Project.Name), b.Order-a.Order)
	})
	for _, release := range releases[:min(len(releases), maxReleases)] {
		entry := atomEntry{ID: feed.ID + "#" + strings.TrimSuffix(release.URL, ".html"), Title: release.Title(),
			Updated: release.Date + "T00:00:00Z", Link: atomLink{"alternate", base + release.URL}}
		if release.Status == model.Withdrawn {
			entry.Title += " (withdrawn)"
		}
		entry.Content.Type, entry.Content.HTML = "html", w.Digest(release, notes[release])
		feed.Entries = append(feed.Entries, entry)
	}
	feed.Updated = feed.Entries[0].Updated
	data, _ := xml.Marshal(feed) // fails only on types that it cannot encode
	w.Sink.Put(url, append([]byte(xml.Header), data...))
}
