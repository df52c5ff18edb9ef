// Package build alone knows the order of the stages. Load makes the site from
// its sources; Write turns it into files.
package build

import (
	"almanac/internal/ancestry"
	"almanac/internal/api"
	"almanac/internal/catalog"
	"almanac/internal/change"
	"almanac/internal/config"
	"almanac/internal/crosslink"
	"almanac/internal/diag"
	"almanac/internal/export"
	"almanac/internal/heap"
	"almanac/internal/link"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/render"
	"almanac/internal/search"
	"almanac/internal/source"
	"almanac/internal/source/changelog"
	"almanac/internal/source/crd"
	"almanac/internal/source/endoflife"
	"almanac/internal/source/guide"
	"almanac/internal/source/history"
	"almanac/internal/source/hosted"
	"almanac/internal/source/htmldoc"
	"almanac/internal/source/krel"
	"almanac/internal/source/notefile"
	"almanac/internal/source/openapi"
	"almanac/internal/source/osv"
	"almanac/internal/source/proto"
	"almanac/internal/source/ucd"
	"almanac/internal/symbol"
	"almanac/internal/topic"
	"almanac/internal/upgrade/advice"
	"almanac/internal/upgrade/infer"
	"almanac/internal/upgrade/report"
)

// kinds lists the readers. Where two could take a file, the earlier one does.
var kinds = []source.Kind{
	ucd.Kind,
	history.Kind,
	notefile.Kind,
	changelog.Kind,
	changelog.Fragments,
	guide.Kind,
	openapi.Kind,
	osv.Kind,
	endoflife.Kind,
	krel.Kind,
	hosted.GitLab,
	hosted.GitHub,
	hosted.Dates,
	htmldoc.Kind,
	crd.Kind,
	proto.Kind,
}

// KindNames lists the kinds as the config names them.
func KindNames() []string {
	return lists.Map(kinds, func(kind source.Kind) string { return kind.Name })
}

// Read finds and reads the sources, which is the first step of Load.
func Read(settings *config.Site, log *diag.Log) ([]*source.Result, []*source.File) {
	return source.ReadAll(settings, kinds, log)
}

// Load reads the sources and works out all that the site knows. It returns nil after logging errors.
func Load(settings *config.Site, log *diag.Log) *model.Site {
	results, files := Read(settings, log)
	return Assemble(settings, results, files, log)
}

// Assemble is the rest of Load.
func Assemble(settings *config.Site, results []*source.Result, files []*source.File, log *diag.Log) *model.Site {
	if log.Failed() {
		source.ReportLeftOut(files, nil)
		topic.Validate(settings.Topics, log)
		return nil
	}
	site := catalog.Assemble(settings, results, log)
	parallel.Do(
		func() {
			ancestry.Trace(site, settings)
			change.Merge(site, settings, log)
		},
		func() {
			infer.Mark(site)
			symbol.Find(site)
		},
	)
	parallel.Do(
		func() {
			catalog.Group(site)
			api.Link(site, settings, results, log)
			site.Synonyms = search.ReadSynonyms(settings, log)
		},
		func() {
			infer.Relate(site)
			advice.Gather(site, settings, results, log)
		},
	)
	topic.Assign(site, settings, log)
	copied := link.Resolve(site, settings, results, log)
	for _, result := range results {
		copied = append(copied, result.Included...)
	}
	site.Inputs = append(site.Inputs, copied...)
	source.ReportLeftOut(files, copied)
	crosslink.Link(site, settings)
	if log.Failed() {
		return nil
	}
	return site
}

// Write hands every file of the site to the sink.
func Write(site *model.Site, settings *config.Site, sink model.Sink, log *diag.Log) {
	heap.Tidy()
	parallel.Do(
		func() { search.Write(site, sink) },
		func() { render.Write(site, settings, sink, log) },
		func() { report.Write(site, settings, sink) },
		func() { export.Write(site, sink) },
		func() { parallel.Each(site.Files, func(file model.File) { sink.Put(file.URL, file.Data) }) },
	)
}
