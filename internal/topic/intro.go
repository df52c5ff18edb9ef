package topic

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
)

// writeIntro renders the text below the front matter. A first-level heading on top is the title.
func (d *definition) writeIntro(pages *pages, log *diag.Log) {
	file := d.topic.Source.File
	intro := &model.Entry{Kind: model.KindProse, URL: d.topic.URL, Source: diag.Pos{File: file, Line: d.bodyLine}}
	sections := markup.Page(d.body, &markup.Options{Source: intro.Source, Log: log, Resolve: func(target string, image bool, line int) string {
		link := pages.resolve(file, target)
		if pos := (diag.Pos{File: file, Line: line}); image {
			log.Warn(pos, "broken-link", fmt.Sprintf("an introduction cannot show the local image %q", target), "put it in a guide and link to that")
			return ""
		} else if link == "" {
			log.Warn(pos, "broken-link", fmt.Sprintf("%q is no page of the site", target), "name a topic or guide by its file, or another page as in ../upgrade.html")
		}
		return link
	}})
	if len(sections) > 1 && sections[0].HTML == "" && sections[1].Level == 1 && (d.Title == "" || strings.EqualFold(d.Title, sections[1].Title.Text)) {
		d.topic.Title, sections[1].Level = cmp.Or(d.Title, sections[1].Title.Text), 0
	}
	d.topic.Title = cmp.Or(d.topic.Title, baseName(file))

	var html, text strings.Builder
	for _, section := range sections {
		if section.Level > 0 {
			level := max(section.Level, 2)
			fmt.Fprintf(&html, `<h%d id="%s">%s</h%d>`, level, markup.Escape(section.ID), section.Title.HTML, level)
			text.WriteString(section.Title.Text + "\n")
		}
		html.WriteString(section.HTML)
		text.WriteString(section.Text + "\n")
		intro.Links, intro.Embeds = append(intro.Links, section.Links...), append(intro.Embeds, section.Embeds...)
	}
	intro.HTML, intro.Text = html.String(), strings.TrimSpace(text.String())
	d.topic.Intro = intro
}

// pages knows where the relative links of introductions may lead.
type pages struct {
	byFile map[string]string // the URLs of topics and documents
	exists func() map[string]bool
}

func newPages(site *model.Site, definitions []*definition) *pages {
	p := &pages{byFile: map[string]string{}}
	for _, d := range definitions {
		p.byFile[d.topic.Source.File] = d.topic.URL
	}
	for _, document := range site.Documents {
		p.byFile[document.Source.File] = cmp.Or(p.byFile[document.Source.File], document.URL)
	}
	p.exists = sync.OnceValue(func() map[string]bool {
		urls := map[string]bool{model.HomeURL: true, model.SearchURL: true, model.UpgradeURL: true, model.SymbolsURL: len(site.Symbols) > 0}
		for _, d := range definitions {
			urls[d.topic.URL] = true
		}
		for _, document := range site.Documents {
			urls[document.URL] = true
		}
		for _, group := range slices.Concat(site.Components, site.SIGs) {
			urls[group.URL] = true
		}
		for _, project := range site.Projects {
			urls[project.URL] = true
			for _, line := range project.Lines {
				urls[line.URL] = true
			}
			for _, release := range project.Releases {
				urls[release.URL] = true
			}
		}
		return urls
	})
	return p
}

// resolve reads a link as the path of a source file, else as a path from the topic's page. It returns "" if neither exists.
func (p *pages) resolve(file, target string) string {
	link, err := url.Parse(target)
	if err != nil {
		return ""
	}
	if link.Path == "" {
		return target
	}
	page := path.Join("topics", link.Path)
	if source, ok := p.byFile[filepath.Join(filepath.Dir(file), filepath.FromSlash(link.Path))]; ok {
		page = source
	} else if !p.exists()[page] {
		return ""
	}
	link.Path = model.Up + page
	return link.String()
}
