package render

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

func writeTopics(r *renderer) {
	if len(r.site.Topics) == 0 {
		return
	}
	r.write(Page{URL: topicsURL, Title: "Topics", Description: "What changed about one subject, across all versions.",
		Section: topicsURL, Template: "topics.html"})
	parallel.Each(r.site.Topics, func(topic *model.Topic) {
		page := Page{Section: topicsURL, Crumbs: []model.Link{{Label: "Topics", URL: topicsURL}}, Feed: r.writeTopicFeed(topic)}
		page.Description = cmp.Or(topic.Description, "Changes about "+topic.Title+", across all versions.")
		r.writeList(page, ListPage{Group: &topic.Group, Heading: topic.Title, Lead: topic.Description, Intro: topicIntro(topic),
			Headings: introHeadings(topic), Empty: len(topic.Changes)+len(topic.References) == 0})
	})
}

func topicIntro(topic *model.Topic) Fragment {
	return func(b *builder) {
		references := slices.Clone(topic.References)
		if topic.Intro != nil {
			b.raw(`<div class="prose">`)
			b.prose(topic.Intro)
			b.raw("</div>")
			for _, embed := range topic.Intro.Embeds {
				references = slices.DeleteFunc(references, func(entry *model.Entry) bool { return slices.Contains(embed.Sections, entry) })
			}
		}
		b.fragment(topicEvidence(topic))
		b.references(references)
	}
}

// introHeadings finds the introduction's <h2>s. Markup writes them all one way, and escapes whatever looks alike.
func introHeadings(topic *model.Topic) []model.Link {
	if topic.Intro == nil {
		return nil
	}
	var headings []model.Link
	for _, piece := range strings.Split(topic.Intro.HTML, `<h2 id="`)[1:] {
		id, rest, _ := strings.Cut(piece, `">`)
		title, _, _ := strings.Cut(rest, "</h2>")
		headings = append(headings, model.Link{Label: markup.HTML(title, &markup.Options{}).Text, URL: "#" + html.UnescapeString(id)})
	}
	return headings
}

// maxOpenReferences is the length of the longest list of references that starts unfolded.
const maxOpenReferences = 12

// references appends links to entries of documents, by document.
func (b *builder) references(entries []*model.Entry) {
	if len(entries) == 0 {
		return
	}
	b.raw(`<details class="fold"`)
	if len(entries) <= maxOpenReferences {
		b.raw(" open")
	}
	b.raw("><summary><h2>In reference pages and guides")
	b.count(len(entries))
	b.raw("</h2></summary>")
	for _, ofDocument := range groupBy(entries, func(entry *model.Entry) *model.Document { return entry.Document }) {
		document := ofDocument[0].Document
		b.element("h3", document.Title)
		b.raw(`<ul class="index">`)
		for _, entry := range ofDocument {
			b.raw("<li>")
			b.link(entry.URL, cmp.Or(entry.Title, document.Title))
			b.raw("</li>")
		}
		b.raw("</ul>")
	}
	b.raw("</details>")
}
