// Package link settles the links of notes, guides, reference pages and topics' introductions, by one set of rules.
//
// A relative link leads to the first of these that exists:
//
//	the page that a source, a folder of guides or a topic's file became, and its heading or release
//	a page of the site, named from the page that links, or by a former address
//	a copy of a file that lies in the source's folder or a static one; from a note, only of an image
//	the same path at the source's origin, or in the repository that its edit address names
//
// Any other is shown as text.
package link

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/source/document"
)

// Resolve settles every link, and returns the real paths of the files that it copied into the site.
func Resolve(site *model.Site, settings *config.Site, results []*source.Result, log *diag.Log) []string {
	r := resolver{targets: newTargets(site, results), elsewhere: map[string]string{}, included: map[*source.File][]string{},
		attachments: attachments{guard: source.NewGuard(settings), folder: model.FilesFolder, urls: map[string]string{}, files: map[string][]byte{},
			static: map[string]*staticFile{}, staticPaths: map[string]string{}}}
	if slices.ContainsFunc(settings.Sources, func(s *config.Source) bool { return s.At != "" }) {
		r.folder = placedFilesFolder
	}
	r.addresses = newAddresses(site, settings, results, r.targets)
	r.addRedirects(site, settings, log)
	r.addStatic(settings, log)
	r.copyStatic()
	byFile := map[string][]*model.Entry{}
	for _, entry := range site.Entries {
		if len(entry.SiteLinks()) > 0 {
			byFile[entry.Source.File] = append(byFile[entry.Source.File], entry)
		}
	}
	var files []*source.File
	for _, result := range results {
		r.checkAliases(settings, result)
		r.included[result.File] = result.Included
		files = append(files, result.File)
	}
	for _, topic := range site.Topics {
		file := source.Beside(settings, settings.Topics, topic.Source.File, log)
		r.addTopic(file, topic)
		byFile[file.Path] = []*model.Entry{topic.Intro}
		files = append(files, file)
	}
	// The entries of one file may share links, so each file has one goroutine.
	parallel.Each(files, func(file *source.File) {
		var missing []missingAnchor
		for _, entry := range byFile[file.Path] {
			for _, link := range entry.SiteLinks() {
				if !link.Settled {
					link.URL, link.Settled = r.resolve(link, entry, file, &missing), true
				}
			}
		}
		warnOfAnchors(file, missing)
	})
	for _, url := range slices.Sorted(maps.Keys(r.files)) {
		site.Files = append(site.Files, model.File{URL: url, Data: r.files[url]})
	}
	return slices.Sorted(maps.Keys(r.urls))
}

type resolver struct {
	*targets
	addresses
	attachments
	included  map[*source.File][]string
	elsewhere map[string]string // the web addresses that redirects lead to, by their routes
}

// missingAnchor is a link to a section that its target lacks.
type missingAnchor struct {
	link *markup.Link
	to   *target
}

// manyAnchors is how many links to one page get one warning between them. That page was most likely filled by another tool.
const manyAnchors = 4

func warnOfAnchors(file *source.File, missing []missingAnchor) {
	for _, group := range lists.GroupBy(missing, func(m missingAnchor) *target { return m.to }) {
		more := ""
		if len(group) >= manyAnchors {
			group, more = group[:1], fmt.Sprintf(", as do %d more in this file", len(group)-1)
		}
		for _, m := range group {
			file.Log.Warn(file.Pos(m.link.Line), "broken-anchor", fmt.Sprintf("%q has no section %q, so the link leads to its top%s", m.to.title, "#"+m.link.Anchor, more), "correct the link")
		}
	}
}

// resolve gives the URL of a link, or "".
func (r *resolver) resolve(link *markup.Link, entry *model.Entry, file *source.File, missing *[]missingAnchor) string {
	// Old notes often link to what is long gone, and nobody mends them.
	isNote := file.Identity.Name != "" && entry.Document == nil
	if to := r.target(link, entry, file); to != nil {
		url, found := to.at(link)
		switch {
		case !found && isNote && (link.Outside != "" || link.Path == ""):
			return ""
		case !found:
			*missing = append(*missing, missingAnchor{link, to})
		}
		return url
	}
	if page := path.Join(path.Dir(entry.PageURL()), link.Path); r.isPage(page) && !link.IsImage {
		return (&url.URL{Path: page, RawQuery: link.Query, Fragment: link.Anchor}).String()
	}
	if url := r.attachment(link, entry, file, link.IsImage || isNote); url != "" {
		return url
	}
	if entry.Document != nil && !link.IsImage {
		link.Outside = cmp.Or(r.elsewhere[route(r.spots(link.Path, entry.Document)[0])], link.Outside)
		if link.Outside == "" {
			if address := cmp.Or(inRepository(link.Path, file, r.included[file]), r.onSameHost(link.Path, entry.Document, file)); address != "" {
				link.Outside = address + (&url.URL{RawQuery: link.Query, Fragment: link.Anchor}).String()
			}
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

// target gives the page that a link names by its file or by its address, or nil.
func (r *resolver) target(link *markup.Link, entry *model.Entry, file *source.File) *target {
	page := entry.Document
	switch {
	case link.IsImage:
		return nil
	case link.Path == "" && page != nil:
		return r.byDocument[cmp.Or(page.Continues, page)]
	case link.Path == "" && r.ownNotes[file] != nil:
		return r.ownNotes[file]
	case page == nil || page.Manual == nil:
		return r.find(cmp.Or(link.Path, filepath.Base(file.RealPath())), file)
	}
	spots := r.spots(link.Path, page)
	if to := r.page(spots[0]); to != nil && file.Source.At != "" && !document.IsMarkdown(link.Path) && (file.Source.Dialect == "hugo" || link.Path[0] == '/') {
		return to // where a browser would go
	}
	for _, name := range r.readings(link.Path, file) {
		if to := r.find(name, file); to != nil {
			return to
		}
	}
	if to := r.page(spots...); to != nil || file.Source.At == "" {
		return to
	}
	// Hugo and Docusaurus also look for a file from the top of the source, and Hugo by its name alone.
	if file.Source.Dialect == "hugo" {
		return cmp.Or(r.page(link.Path), r.find("/"+link.Path, file), r.named(link.Path, page.Manual))
	}
	if file.Source.Dialect == "docusaurus" && document.IsMarkdown(link.Path) {
		return r.find("/"+link.Path, file)
	}
	return nil
}

// readings gives a guide's link as written, and as it was meant if the guides had folder addresses, or stood under their folder's name.
func (r *resolver) readings(link string, file *source.File) []string {
	if !strings.HasPrefix(link, "/") {
		return append(origins(link, file, r.included[file]), path.Join(document.Stem(path.Base(file.Name)), link))
	}
	names := []string{link}
	top := strings.TrimSuffix("/"+filepath.ToSlash(file.Path), "/"+file.Name)
	for i := 1; i <= len(link); i++ {
		if (i == len(link) || link[i] == '/') && strings.HasSuffix(top, link[:i]) {
			names = append(names, "/."+link[i:])
		}
	}
	return names
}

// attachment copies the file that a link names and gives its URL, or "".
func (r *resolver) attachment(link *markup.Link, entry *model.Entry, file *source.File, onlyImage bool) string {
	if document.IsMarkdown(link.Path) {
		return ""
	}
	if entry.Document == nil || entry.Document.Manual == nil {
		return r.copy(file, link.Path, onlyImage)
	}
	for _, name := range r.readings(link.Path, file) {
		if url := r.copy(file, name, onlyImage); url != "" {
			return url
		}
	}
	spots := r.spots(link.Path, entry.Document)
	if _, absolute := file.Locate(link.Path); r.staticPaths[absolute] != "" {
		spots = []string{r.staticPaths[absolute]}
	}
	for _, spot := range spots {
		if static := r.static[spot]; static != nil {
			return r.copy(static.folder, spot, onlyImage)
		}
		for _, folder := range r.folders {
			if rest, ok := strings.CutPrefix(spot, folder.prefix); ok && folder.file.Source.At != "" {
				if url := r.copy(folder.file, "/"+rest, onlyImage); url != "" {
					return url
				}
			}
		}
	}
	return ""
}
