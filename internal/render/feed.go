package render

import (
	"cmp"
	"encoding/xml"
	"maps"
	"slices"
	"strings"
	"time"

	"almanac/internal/markup"
	"almanac/internal/model"
)

// How much a feed holds.
const (
	feedReleases = 20
	feedNotes    = 40 // of one release
)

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

// projectFeedURL is "" when the project has no feed.
func (r *renderer) projectFeedURL(project *model.Project) string {
	if r.settings.BaseURL == "" || !slices.ContainsFunc(project.Releases, inFeeds) {
		return ""
	}
	return "feeds/" + project.Folder + ".xml"
}

func (r *renderer) writeProjectFeed(project *model.Project) {
	if url := r.projectFeedURL(project); url != "" {
		notes := map[*model.Release][]*model.Entry{}
		for _, release := range project.Releases {
			if inFeeds(release) {
				notes[release] = release.Entries
			}
		}
		r.writeFeed(url, model.Link{Label: project.Title + " releases", URL: project.URL}, notes)
	}
}

// writeTopicFeed returns the feed's URL, or "" when the topic has none.
func (r *renderer) writeTopicFeed(topic *model.Topic) string {
	if r.settings.BaseURL == "" {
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
	r.writeFeed(url, model.Link{Label: topic.Title + " · " + r.site.Title, URL: topic.URL}, notes)
	return url
}

// writeFeed writes an entry for each of the newest releases. Its id rests on the feed's page and the release alone.
func (r *renderer) writeFeed(url string, page model.Link, notes map[*model.Release][]*model.Entry) {
	base := r.settings.BaseURL
	feed := atomFeed{Language: r.settings.Language, ID: base + page.URL, Title: page.Label, Author: r.site.Title,
		Links: []atomLink{{"self", base + url}, {"alternate", base + page.URL}}}
	releases := slices.SortedFunc(maps.Keys(notes), func(a, b *model.Release) int {
		return cmp.Or(strings.Compare(b.Date, a.Date), strings.Compare(a.Project.Name, b.Project.Name), b.Order-a.Order)
	})
	b := r.newBuilder(url)
	defer b.release()
	b.root, b.folder = markup.Escape(base), ""
	for _, release := range releases[:min(len(releases), feedReleases)] {
		entry := atomEntry{ID: feed.ID + "#" + strings.TrimSuffix(release.URL, ".html"), Title: releaseTitle(release),
			Updated: release.Date + "T00:00:00Z", Link: atomLink{"alternate", base + release.URL}}
		if release.Status == model.Withdrawn {
			entry.Title += " (withdrawn)"
		}
		b.html = b.html[:0]
		b.digest(notes[release], release.URL, feedNotes)
		entry.Content.Type, entry.Content.HTML = "html", partLabels(string(b.html))
		feed.Entries = append(feed.Entries, entry)
	}
	feed.Updated = feed.Entries[0].Updated
	r.putXML(url, feed)
}

// labelGaps changes each place where an element follows another, and keeps those where one holds another.
var labelGaps = strings.NewReplacer(`"><`, `"><`, "></", "></", "><", "> · <")

// partLabels puts a dot between the labels under each note. On pages the style sheet parts them, and feed readers have none.
func partLabels(html string) string {
	notes := strings.Split(html, `<p class="meta`)
	for i, note := range notes[1:] {
		end := strings.Index(note, "</p>")
		notes[i+1] = labelGaps.Replace(note[:end]) + note[end:]
	}
	return strings.Join(notes, `<p class="meta`)
}

func (r *renderer) putXML(url string, document any) {
	data, _ := xml.Marshal(document) // fails only on types that it cannot encode
	r.sink.Put(url, append([]byte(xml.Header), data...))
}
