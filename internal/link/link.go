// Package link settles the links of notes, guides, reference pages and topics' introductions, by one set of rules.
//
// A relative link leads to the first of these that exists:
//
//	the page that a source, a folder of guides or a topic's file became, and its heading or release
//	a page of the site, named from the page that links
//	a copy of a file that lies in the source's folder; from a note, only of an image
//	the same path at the source's origin
//
// Any other is shown as text.
package link

import (
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
)

// Resolve settles every link, and returns the real paths of the files that it copied into the site.
func Resolve(site *model.Site, settings *config.Site, results []*source.Result, log *diag.Log) []string {
	r := resolver{targets: newTargets(site, results), attachments: attachments{urls: map[string]string{}, files: map[string][]byte{}}}
	byFile := map[string][]*model.Entry{}
	for _, entry := range site.Entries {
		if len(entry.SiteLinks()) > 0 {
			byFile[entry.Source.File] = append(byFile[entry.Source.File], entry)
		}
	}
	var files []*source.File
	for _, result := range results {
		files = append(files, result.File)
	}
	for _, topic := range site.Topics {
		file := source.Beside(settings, settings.Topics, topic.Source.File, log)
		r.addTopic(file, topic)
		files, byFile[file.Path] = append(files, file), []*model.Entry{topic.Intro}
	}
	// The entries of one file may share links, so each file has one goroutine.
	parallel.Each(files, func(file *source.File) {
		for _, entry := range byFile[file.Path] {
			for _, link := range entry.SiteLinks() {
				if !link.Settled {
					link.URL, link.Settled = r.resolve(link, entry, file), true
				}
			}
		}
	})
	for _, url := range slices.Sorted(maps.Keys(r.files)) {
		site.Files = append(site.Files, model.File{URL: url, Data: r.files[url]})
	}
	return slices.Sorted(maps.Keys(r.urls))
}

type resolver struct {
	*targets
	attachments
}

// resolve gives the URL of a link, or "".
func (r *resolver) resolve(link *markup.Link, entry *model.Entry, file *source.File) string {
	// Old notes often link to what is long gone, and nobody mends them.
	isNote := file.Identity.Name != "" && entry.Document == nil
	to := r.find(link, entry, file)
	if to != nil && !link.IsImage {
		url, found := to.at(link)
		switch {
		case !found && isNote && (link.Outside != "" || link.Path == ""):
			return ""
		case !found:
			file.Log.Warn(file.Pos(link.Line), "broken-anchor", fmt.Sprintf("%q has no section %q, so the link leads to its top", to.title, "#"+link.Anchor), "correct the link")
		}
		return url
	}
	if page := path.Join(path.Dir(entry.PageURL()), link.Path); r.isPage(page) && !link.IsImage {
		return (&url.URL{Path: page, RawQuery: link.Query, Fragment: link.Anchor}).String()
	}
	if extension := strings.ToLower(path.Ext(link.Path)); extension != ".md" && extension != ".markdown" {
		if url := r.copy(file, link.Path, link.IsImage || isNote); url != "" {
			return url
		}
	}
	switch {
	case link.Outside != "" || isNote:
	case link.IsImage:
		file.Log.Warn(file.Pos(link.Line), "broken-link", fmt.Sprintf("the image %q is not in the source's folder, so its description is shown", link.Path),
			"correct the path, or move the image into the folder")
	default:
		file.Log.Warn(file.Pos(link.Line), "broken-link", fmt.Sprintf("%q is not among the sources, so the link is shown as text", link.Path),
			"correct the link, add the file to the sources, or give this source an origin")
	}
	return ""
}
