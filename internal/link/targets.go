package link

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/note"
	"almanac/internal/version"
)

// target is what a file or folder became.
type target struct {
	url, title string
	project    *model.Project
	anchors    func() map[string]string // the URL of each, worked out when a link first asks
}

// at gives the URL of a link's anchor, or that of the top if there is no such anchor.
func (t *target) at(link *markup.Link) (url string, found bool) {
	if link.Anchor == "" {
		return t.url, true
	}
	// GitHub finds a heading in any letter case.
	anchor := slug.Anchor(link.Anchor)
	url = cmp.Or(t.anchors()[anchor], t.anchors()[strings.ToLower(anchor)])
	if v, ok := version.Parse(cmp.Or(link.Version, link.Anchor)); ok && t.project != nil && t.project.Release(v) != nil && (url == "" || link.Version != "") {
		url = t.project.Release(v).URL
	}
	return cmp.Or(url, t.url), url != "" || anchor == "top"
}

// place is a real path in one version of its source.
type place struct{ path, tag string }

type targets struct {
	byPlace    map[place]*target
	byDocument map[*model.Document]*target // by its first page
	ownNotes   map[*source.File]*target    // a file of notes may be a guide too, which other files then lead to
	isPage     func(url string) bool
}

func newTargets(site *model.Site, results []*source.Result) *targets {
	pages := sync.OnceValue(func() map[string]bool { return Pages(site) })
	t := &targets{byPlace: map[place]*target{}, ownNotes: map[*source.File]*target{}, byDocument: map[*model.Document]*target{}, isPage: func(url string) bool { return pages()[url] }}
	for _, result := range results {
		for _, first := range result.Documents {
			if first.Continues == nil {
				t.byDocument[first] = documentTarget(first, result.Documents)
			}
		}
		at := slices.IndexFunc(site.Projects, func(p *model.Project) bool { return p.Name == result.File.Identity.Name })
		if len(result.Documents) > 0 {
			t.add(result.File, t.byDocument[result.Documents[0]])
		} else if at >= 0 {
			t.ownNotes[result.File] = notesTarget(site.Projects[at], result)
			t.add(result.File, t.ownNotes[result.File])
		}
	}
	for _, result := range results {
		for dir, page := range result.Folders {
			if to := t.byDocument[page]; to != nil {
				t.byPlace[place{dir, result.File.Tag}] = to
			}
		}
	}
	return t
}

func (t *targets) add(file *source.File, to *target) {
	absolute, _ := filepath.Abs(file.Path)
	t.byPlace[place{file.RealPath(), file.Tag}], t.byPlace[place{absolute, file.Tag}] = to, to
}

func (t *targets) addTopic(file *source.File, topic *model.Topic) {
	t.add(file, &target{url: topic.URL, title: topic.Title, anchors: sync.OnceValue(func() map[string]string {
		anchors := map[string]string{"_changes": topic.URL + "#_changes"}
		for _, id := range topic.Intro.Body.IDs() {
			anchors[id] = topic.URL + "#" + id
		}
		return anchors
	})})
}

// find gives what a link's path stands for, or nil. As on other sites, a guide may be named without its extension or by its page's.
func (t *targets) find(link string, file *source.File) *target {
	_, name := file.Locate(link)
	stem := strings.TrimSuffix(name, ".html")
	names := []string{name, stem + ".md", stem + ".mdx"}
	if base := filepath.Base(name); base == "index.html" || base == "index.md" {
		names = append(names, filepath.Dir(name)) // README.md may stand for it
	}
	for _, tag := range []string{file.Tag, ""} {
		for _, name := range names {
			if to := t.byPlace[place{name, tag}]; to != nil {
				return to
			}
		}
	}
	followed, _ := filepath.EvalSymlinks(name)
	return t.byPlace[place{followed, ""}]
}

func documentTarget(first *model.Document, all []*model.Document) *target {
	return &target{url: first.URL, title: first.Title, project: first.Project, anchors: sync.OnceValue(func() map[string]string {
		anchors := map[string]string{}
		for _, page := range all {
			if page != first && page.Continues != first {
				continue
			}
			for _, entry := range page.Entries {
				anchors[entry.Anchor] = entry.URL
				for _, id := range append(entry.Reference.Heading.IDs(), entry.Body.IDs()...) {
					anchors[id] = page.URL + "#" + id
				}
			}
		}
		return anchors
	})}
}

// notesTarget stands for a file of notes. The anchors that GitHub gives its headings lead to their releases.
func notesTarget(project *model.Project, result *source.Result) *target {
	urlOf := func(release *model.Release) string {
		// A release that another file gives too was merged into that one.
		if release != nil && release.Project == nil {
			release = project.Release(release.Version)
		}
		if release == nil {
			return project.URL
		}
		return release.URL
	}
	to := &target{url: project.URL, title: path.Base(result.File.Name), project: project}
	if _, isNamed := source.VersionInName(result.File.Name); isNamed && len(result.Releases) == 1 {
		to.url = urlOf(result.Releases[0])
	}
	to.anchors = sync.OnceValue(func() map[string]string {
		anchors, ids := map[string]string{}, slug.Set{}
		for _, heading := range result.Headings {
			anchors[ids.Unique(slug.Heading(note.PlainTitle(heading.Markdown)))] = urlOf(heading.Release)
		}
		for _, release := range result.Releases {
			if id := slug.Heading(release.Version.Raw); ids[id] == 0 {
				anchors[ids.Unique(id)] = urlOf(release)
			}
		}
		return anchors
	})
	return to
}

// Pages lists the URLs that a link may name.
func Pages(site *model.Site) map[string]bool {
	urls := map[string]bool{model.HomeURL: true, model.SearchURL: true, model.UpgradeURL: true, model.SymbolsURL: len(site.Symbols) > 0}
	for _, document := range site.Documents {
		urls[document.URL] = true
	}
	for _, file := range site.Files {
		urls[file.URL] = true
	}
	for _, groups := range site.Groups {
		for _, group := range groups {
			urls[group.URL] = true
		}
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
}
