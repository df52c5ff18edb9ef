// Package render writes a site's pages.
//
// Each row of writers makes one family of pages. A writer fills in a Page and
// hands it to renderer.write, from any goroutine. The page's template makes
// what stands inside <main>, and layout.html puts the frame around it:
//
//	r.write(Page{URL: "search.html", Title: "Search", Template: "search.html", Data: data})
//
// A template's dot is a View. It gets the structs of view.go and never the model.
// A Fragment is a part of a page that is written when its template says {{$.Write .Data.Pager}}.
// Most are templates themselves, in templates/parts. But an action costs about as much as a whole
// note, so what comes once per entry, or once per guide on every guide's page, is written by the builder.
package render

import (
	"html/template"
	"strings"
	"sync"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/render/feed"
	"almanac/internal/render/theme"
	"almanac/internal/words"
)

// writers lists the families of pages, those that take longest first.
var writers = []func(*renderer){
	writeReleases, writeGroups, writeSymbols, writeDocuments, writeHistories, writeTopics, writeProjects,
	writeHome, writeUpgrade, writeSearch, writeNotFound,
}

var templateFuncs = template.FuncMap{
	"number": words.Number, "count": words.Count, "date": formatDate, "excerpt": excerpt, "join": strings.Join,
	"version": func(release *Release) string { return release.Name },
	"releases": func(releases []*Release) string {
		return words.Count(lists.Count(releases, func(r *Release) bool { return r.Status != model.Unreleased }), "release")
	},
}

// renderer holds what the pages of one site share.
type renderer struct {
	site     *model.Site
	settings *config.Site
	sink     model.Sink
	log      *diag.Log

	theme           *theme.Theme
	feeds           *feed.Writer
	views           views
	nav             []NavItem
	frames          sync.Map // by frameKey, the bytes that a template gave
	labels          labels
	histories       map[historyKey]*pageHistory
	hasNoteTemplate bool
	written         urlList // all pages
	listed          urlList // the pages of the sitemap
}

// Write puts the pages and assets.
func Write(site *model.Site, settings *config.Site, sink model.Sink, log *diag.Log) {
	r := newRenderer(site, settings, sink, log)
	if log.Failed() {
		return
	}
	parallel.Each(writers, func(write func(*renderer)) { write(r) })
	r.writeRedirects()
	r.writeHostFiles()
}

// newRenderer also puts the assets.
func newRenderer(site *model.Site, settings *config.Site, sink model.Sink, log *diag.Log) *renderer {
	r := &renderer{site: site, settings: settings, sink: sink, log: log}
	r.feeds = &feed.Writer{Site: site, Settings: settings, Sink: sink, Digest: r.feedDigest}
	parallel.Do(
		func() { r.theme = theme.Load(settings.Theme, templateFuncs, sink, log) },
		func() { r.views, r.nav, r.labels = newViews(site), navigation(site, settings), newLabels(site) },
		func() { r.histories = newHistories(site) },
	)
	r.hasNoteTemplate = !log.Failed() && r.theme.Has(theme.NoteTemplate)
	return r
}

// feedDigest gives the first notes of a release with absolute links.
func (r *renderer) feedDigest(release *model.Release, notes []*model.Entry) string {
	const limit = 40
	b := r.newBuilder("")
	defer b.release()
	// Feed readers have no style sheet to part a note's labels.
	b.place.Root, b.labelGap = markup.Escape(r.settings.BaseURL), " · "
	b.digest(notes, release.URL, limit)
	return string(b.html)
}
