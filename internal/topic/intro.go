package topic

import (
	"cmp"
	"strconv"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
)

// writeIntro renders the text below the front matter. A first-level heading on top is the title.
func (d *definition) writeIntro(log *diag.Log) {
	file := d.topic.Source.File
	intro := &model.Entry{Kind: model.KindProse, URL: d.topic.URL, Source: diag.Pos{File: file, Line: d.bodyLine}}
	sections := markup.Page(d.body, &markup.Options{Source: intro.Source, Log: log})
	opensWithTitle := len(sections) > 1 && sections[0].Body.IsEmpty() && sections[1].Level == 1
	if opensWithTitle && (d.Title == "" || strings.EqualFold(d.Title, sections[1].Title.Text)) {
		d.topic.Title = cmp.Or(d.Title, sections[1].Title.Text)
		sections[1].Level = 0 // the page has its own heading
	}
	d.topic.Title = cmp.Or(d.topic.Title, baseName(file))
	var bodies []markup.Body
	var texts []string
	for _, section := range sections {
		if section.Level > 0 {
			bodies = append(bodies, markup.Named("h"+strconv.Itoa(max(section.Level, 2)), section.ID, section.Title.Body))
			texts = append(texts, section.Title.Text)
		}
		if section.Level == 1 || section.Level == 2 {
			d.topic.Headings = append(d.topic.Headings, model.Link{Label: section.Title.Text, URL: "#" + section.ID})
		}
		bodies = append(bodies, section.Body)
		texts = append(texts, section.Text)
	}
	intro.Body = markup.Join(bodies...)
	intro.Text = strings.TrimSpace(strings.Join(texts, "\n"))
	d.topic.Intro = intro
}
