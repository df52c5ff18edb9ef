package render

import (
	"cmp"
	"slices"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

func writeTopics(r *renderer) {
	topicsURL := model.FacetNamed("topic").URL()
	if len(r.site.Topics) == 0 {
		return
	}
	r.write(Page{URL: topicsURL, Title: "Topics", Description: "What changed about one subject, across all versions.",
		Section: topicsURL, Template: "topics.html"})
	parallel.Each(r.site.Topics, func(topic *model.Topic) {
		page := Page{Section: topicsURL, Crumbs: []model.Link{{Label: "Topics", URL: topicsURL}}, Feed: r.feeds.WriteTopic(topic)}
		page.Description = cmp.Or(topic.Description, "Changes about "+topic.Title+", across all versions.")
		r.writeList(page, ListPage{Group: newGroup(&topic.Group), Heading: topic.Title, Lead: topic.Description, Intro: r.topicIntro(topic),
			Headings: topic.Headings, Empty: len(topic.Changes)+len(topic.References) == 0})
	})
}

// Intro is the data of parts/topic-intro.html.
type Intro struct {
	Text       Fragment
	Uses       []Use
	References []Shelf // by document, without those that the text embeds
	Count      int     // of the references
}

func (r *renderer) topicIntro(topic *model.Topic) Fragment {
	references := slices.Clone(topic.References)
	for _, embed := range topic.Intro.Embeds {
		references = slices.DeleteFunc(references, func(entry *model.Entry) bool { return slices.Contains(embed.Sections, entry) })
	}
	intro := Intro{Text: func(b *builder) { b.prose(topic.Intro) }, Uses: lists.Map(topic.Uses, newUse), Count: len(references)}
	for _, entries := range lists.GroupBy(references, func(entry *model.Entry) *model.Document { return entry.Document }) {
		intro.References = append(intro.References, Shelf{Title: entries[0].Document.Title, Items: lists.Map(entries, func(e *model.Entry) *Document {
			return &Document{Title: cmp.Or(e.Title, e.Document.Title), URL: e.URL}
		})})
	}
	return part("topic-intro", intro)
}
