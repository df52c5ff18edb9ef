package document

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/version"
)

// linker finds the pages that the sources became.
type linker struct {
	byPath  map[string]*source.Result
	folders map[string]*model.Document // the guides that stand for folders, by path
	others  map[string]string          // URLs, by path
	anchors map[*model.Document]map[string]string
}

// Folders is the State of a result whose documents stand for folders, by their paths.
type Folders map[string]*model.Document

// Page is a file that becomes a page without being a source, such as a topic's.
type Page struct{ File, URL string }

// Link replaces every Target in the results by an address, and warns of those
// that lead nowhere. It runs once the catalog has placed pages and releases.
func Link(results []*source.Result, others ...Page) {
	linking := slices.DeleteFunc(slices.Clone(results), func(r *source.Result) bool { return len(r.Documents) == 0 })
	if len(linking) == 0 {
		return
	}
	l := linker{byPath: map[string]*source.Result{}, folders: Folders{}, others: map[string]string{}, anchors: map[*model.Document]map[string]string{}}
	for _, page := range others {
		l.others[absolute(page.File)] = page.URL
	}
	for _, result := range results {
		l.add(result)
	}
	parallel.Each(linking, func(result *source.Result) {
		for _, page := range result.Documents {
			l.link(page.Entries, result, cmp.Or(page.Continues, page))
		}
		for _, release := range result.Releases {
			l.link(release.Entries, result, result.Documents[0])
		}
	})
}

func absolute(path string) string {
	path, _ = filepath.Abs(path)
	return path
}

// add notes a file's anchors, each with its address, under the first page of their document.
func (l *linker) add(result *source.Result) {
	l.byPath[absolute(result.File.Path)] = result
	folders, _ := result.State.(Folders)
	for path, landing := range folders {
		l.folders[absolute(path)] = landing
	}
	for _, page := range result.Documents {
		first := cmp.Or(page.Continues, page)
		if l.anchors[first] == nil {
			l.anchors[first] = map[string]string{}
		}
		for _, entry := range page.Entries {
			if entry.Reference.Form == model.FormRow {
				continue
			}
			l.anchors[first][entry.Anchor] = entry.URL
			for _, id := range append(IDs(entry.Reference.Heading), IDs(entry.HTML)...) {
				l.anchors[first][id] = page.URL + "#" + id
			}
		}
	}
}

func (l *linker) link(entries []*model.Entry, from *source.Result, own *model.Document) {
	for _, entry := range entries {
		address := func(target Target) string { return l.address(target, from, own) }
		entry.HTML = replaceTargets(entry.HTML, address)
		if reference := entry.Reference; reference != nil {
			reference.Heading, reference.Type = replaceTargets(reference.Heading, address), replaceTargets(reference.Type, address)
		}
	}
}

func (l *linker) address(target Target, from *source.Result, page *model.Document) string {
	file, result := from.File, from
	if target.File != "" {
		path := absolute(filepath.Join(filepath.Dir(file.Path), filepath.FromSlash(target.File)))
		if url, ok := l.others[path]; ok {
			return model.Up + strings.TrimSuffix(url+"#"+Anchor(target.Anchor), "#")
		}
		result, page = l.find(path)
	}
	if result != nil && (page == nil || target.Version != "") {
		if url := releaseURL(result, target); url != "" {
			return model.Up + url
		}
	}
	switch {
	case page == nil && target.Fallback == "":
		file.Log.Warn(file.Pos(target.Line), "broken-link", fmt.Sprintf("%q is not among the sources, so the link is shown as text", target.File),
			"correct the link, add the file to the sources, or give this source an origin")
		return ""
	case page == nil:
		return target.Fallback
	case target.Anchor == "":
		return model.Up + page.URL
	}
	anchors, anchor := l.anchors[page], Anchor(target.Anchor)
	// GitHub finds a heading in any letter case.
	url := cmp.Or(anchors[anchor], anchors[strings.ToLower(anchor)])
	if url == "" && anchor != "top" {
		file.Log.Warn(file.Pos(target.Line), "broken-anchor", fmt.Sprintf("%q has no section %q, so the link leads to its top", page.Title, "#"+target.Anchor), "correct the link")
	}
	return model.Up + cmp.Or(url, page.URL)
}

// find gives what a path stands for: a source with its first page, if it has one, or the page of a folder.
// As on other sites, a guide may be named without its extension or by its page's.
func (l *linker) find(path string) (*source.Result, *model.Document) {
	result := l.byPath[path]
	if result == nil && l.folders[path] == nil {
		result = l.byPath[strings.TrimSuffix(path, ".html")+".md"]
	}
	switch {
	case result == nil:
		return nil, l.folders[path]
	case len(result.Documents) == 0:
		return result, nil
	}
	return result, result.Documents[0]
}

// releaseURL finds the release that a link into release notes names, or else their project.
func releaseURL(result *source.Result, target Target) string {
	project := projectOf(result)
	if project == nil {
		return ""
	}
	if v, ok := version.Parse(target.Version); ok && project.Release(v) != nil {
		return project.Release(v).URL
	}
	for _, release := range project.Releases {
		// The heading "[1.2.0] - 2024-05-01" has the anchor "120---2024-05-01".
		rest, ok := strings.CutPrefix(target.Anchor, slug.Heading(release.Version.Raw))
		if ok && (rest == "" || strings.HasPrefix(rest, "-") && strings.Trim(rest, "-0123456789") == "") && target.Anchor != "" {
			return release.URL
		}
	}
	return project.URL
}

func projectOf(result *source.Result) *model.Project {
	for _, release := range result.Releases {
		if release.Project != nil {
			return release.Project
		}
	}
	for _, entry := range slices.Concat(result.Intro, result.Loose) {
		if entry.Project != nil {
			return entry.Project
		}
	}
	if len(result.Documents) > 0 {
		return result.Documents[0].Project
	}
	return nil
}

// PathBetween gives the File of a target that leads from one source to another.
func PathBetween(from, to *source.File) string {
	path, err := filepath.Rel(filepath.Dir(absolute(from.Path)), absolute(to.Path))
	if err != nil {
		return to.Path // on another drive; Link reports it
	}
	return filepath.ToSlash(path)
}
