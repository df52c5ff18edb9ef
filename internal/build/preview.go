package build

import (
	"cmp"
	"slices"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/link"
	"almanac/internal/model"
	"almanac/internal/render"
	"almanac/internal/source"
	"almanac/internal/source/document"
)

// Preview writes the page of one changed guide against a site that is already loaded, and gives its URL.
// It changes that site, which is good for nothing else afterwards. All that depends on the guide waits for the next whole build.
// It gives "" where only a whole build would be right.
func Preview(site *model.Site, settings *config.Site, results []*source.Result, realPath string, sink model.Sink) string {
	at := slices.IndexFunc(results, func(r *source.Result) bool {
		return r.File.RealPath() == realPath && r.File.Tag == "" && len(r.Documents) > 0 && r.Documents[0].IsGuide
	})
	if at < 0 {
		return ""
	}
	var log diag.Log // the whole build says it all again
	page, fresh := results[at].Documents[0], results[at].File.Reread(&log)
	if fresh == nil || log.Failed() {
		return ""
	}
	draft := fresh.Documents[0]
	draft.URL, draft.Title = page.URL, cmp.Or(draft.Title, page.Title)
	if document.Settle([]*source.Result{fresh}); len(fresh.Documents) > 1 {
		return ""
	}
	for _, entry := range draft.Entries {
		for range entry.Body.Embeds() {
			return ""
		}
		entry.Document, entry.Project, entry.URL = page, page.Project, page.URL+"#"+entry.Anchor
	}
	page.Title, page.Description, page.Entries = draft.Title, draft.Description, draft.Entries
	site.Entries, site.Files = page.Entries, nil
	link.Resolve(site, settings, results, &log)
	for _, file := range site.Files {
		sink.Put(file.URL, file.Data)
	}
	render.WriteGuide(site, settings, page, sink, &log)
	return page.URL
}
