// Package render writes a site's pages, style sheet and scripts.
//
// Each row of writers makes one family of pages. A writer fills in a Page and
// hands it to renderer.write, from any goroutine. The page's template makes
// what stands inside <main>, and layout.html puts the frame around it:
//
//	r.write(Page{URL: "search.html", Title: "Search", Template: "search.html", Data: data})
//
// A template's dot is a View: .Data is the writer's own, and {{.Root}} goes
// before any URL of the model. An action costs about as much as a whole note,
// so templates only arrange a page. Whatever repeats is a Fragment, a function
// that appends ready HTML to the page's builder when the template says
// {{$.Write .Data.Notes}}. The builder knows how notes, lists and links look.
//
// Assets are found by name. All of css/ becomes one sheet. js/NAME.js is the
// bundle NAME, and any js/PART.NAME.js is appended to it. The bundle "site" is
// on every page. Any other loads when Page.Scripts names it or a script calls
// almanac.use(NAME). A theme's file replaces the built-in one of the same name.
package render

import (
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// writers lists the families of pages, those that take longest first.
var writers = []func(*renderer){
	writeReleases, writeGroups, writeSymbols, writeDocuments, writeTopics, writeProjects,
	writeHome, writeUpgrade, writeSearch, writeNotFound,
}

// renderer holds what the pages of one site share.
type renderer struct {
	site     *model.Site
	settings *config.Site
	sink     model.Sink
	log      *diag.Log

	templates templateSet
	assets    Assets
	nav       []NavItem
	frames    frameCache
	labels    labels
	listed    urlList // the pages of the sitemap
}

// Write puts the pages and assets.
func Write(site *model.Site, settings *config.Site, sink model.Sink, log *diag.Log) {
	r := &renderer{site: site, settings: settings, sink: sink, log: log}
	theme := loadTheme(settings.Theme, log)
	if log.Failed() {
		return
	}
	parallel.Do(
		func() { r.assets = writeAssets(theme, settings.Theme, sink, log) },
		func() {
			r.templates, r.nav, r.labels = newTemplateSet(theme, log), navigation(site, settings), newLabels(site)
		},
	)
	if log.Failed() {
		return
	}
	parallel.Each(writers, func(write func(*renderer)) { write(r) })
	r.writeRedirects()
	r.writeHostFiles()
}
