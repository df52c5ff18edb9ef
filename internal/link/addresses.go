package link

import (
	"cmp"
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
	"almanac/internal/source"
	"almanac/internal/source/datafile"
	"almanac/internal/source/document"
)

// addresses finds guides by where they stand in the site, as links written for another tool name them.
type addresses struct {
	baseURL  string
	basePath string             // of the site on its host, with both slashes
	pages    map[string]*target // by their routes, former ones too
	byName   map[fileName][]*target
	folders  []manualFolder
}

// fileName is the route of a file's name, without its folder.
type fileName struct {
	manual *model.Manual
	name   string
}

// manualFolder is where the files of a source would stand in the site.
type manualFolder struct {
	prefix string
	file   *source.File // any of the source
}

// route gives one form to all the ways to name a page: "/A/b/", "a/b.md" and "a/b/index.html" are "/a/b".
func route(address string) string {
	address = strings.ToLower(path.Clean("/" + address))
	if document.IsMarkdown(address) || path.Ext(address) == ".html" {
		address = strings.TrimSuffix(address, path.Ext(address))
	}
	if base := path.Base(address); base == "index" || base == "_index" {
		return path.Dir(address)
	}
	return address
}

func newAddresses(site *model.Site, settings *config.Site, results []*source.Result, t *targets) addresses {
	a := addresses{baseURL: settings.BaseURL, basePath: "/", pages: map[string]*target{}, byName: map[fileName][]*target{}}
	if base, err := url.Parse(settings.BaseURL); err == nil && base.Path != "" {
		a.basePath = base.Path
	}
	for _, result := range results {
		for i, page := range result.Documents {
			if page.Manual == nil || page.Continues != nil {
				continue
			}
			a.pages[route(page.URL)] = t.byDocument[page]
			if i > 0 {
				continue // the list of a folder, which is not the file's own page
			}
			name := fileName{page.Manual, path.Base(route(result.File.Name))}
			a.byName[name] = append(a.byName[name], t.byDocument[page])
			if last := len(a.folders) - 1; last < 0 || a.folders[last].file.Source != result.File.Source || a.folders[last].prefix != "/"+page.Manual.Folder {
				a.folders = append(a.folders, manualFolder{"/" + page.Manual.Folder, result.File})
			}
		}
	}
	for _, redirect := range site.Redirects {
		a.pages[route(redirect.From)] = cmp.Or(a.pages[route(redirect.From)], a.pages[route(redirect.To)])
	}
	return a
}

// spots gives the paths in the site that a link may mean, the likeliest first.
func (a *addresses) spots(link string, page *model.Document) []string {
	if strings.HasPrefix(link, "/") {
		if inner, ok := strings.CutPrefix(link+"/", a.basePath); ok {
			return []string{path.Clean("/" + inner), path.Clean(link)}
		}
		return []string{path.Clean(link)}
	}
	// Some hosts serve a/b/index.html as a/b, and links are then written from a/.
	return []string{path.Join("/", path.Dir(page.URL), link), path.Join("/", path.Dir(route(page.URL)), link)}
}

// onSameHost gives the address of a link that leaves the site for a neighbour on its host, or "".
// A site that is known to stand at the host's root has none.
func (a *addresses) onSameHost(link string, page *model.Document, file *source.File) string {
	if file.Source.At == "" || document.IsMarkdown(link) || a.baseURL != "" && a.basePath == "/" {
		return ""
	}
	if strings.HasPrefix(link, "/") {
		if a.baseURL == "" || strings.HasPrefix(link+"/", a.basePath) {
			return ""
		}
	} else if !strings.HasPrefix(path.Join(path.Dir(page.URL), link), "../") || a.baseURL == "" && path.Ext(link) != ".html" {
		return ""
	}
	if base, err := url.Parse(a.baseURL); err == nil && a.baseURL != "" {
		return base.JoinPath(page.URL).ResolveReference(&url.URL{Path: link}).String()
	}
	return (&url.URL{Path: link}).String()
}

// page gives the guide at the first of the spots that has one, or nil.
func (a *addresses) page(spots ...string) *target {
	for _, spot := range spots {
		if to := a.pages[route(spot)]; to != nil {
			return to
		}
	}
	return nil
}

// named gives the only guide of a manual whose file has a name, as Hugo's ref finds it, or nil.
func (a *addresses) named(name string, manual *model.Manual) *target {
	if found := a.byName[fileName{manual, route(name)[1:]}]; len(found) == 1 {
		return found[0]
	}
	return nil
}

// addRedirects adds those of the config to the site. One may lead to another.
func (r *resolver) addRedirects(site *model.Site, settings *config.Site, log *diag.Log) {
	for _, from := range slices.Sorted(maps.Keys(settings.Redirects)) {
		next := settings.Redirects[from]
		for range len(settings.Redirects) {
			if r.page(next) == nil {
				next = cmp.Or(settings.Redirects[next], next)
			}
		}
		address, anchor, _ := strings.Cut(next, "#")
		to := r.page(address)
		if web := markup.WebURL(next); web != "" {
			site.Redirects = append(site.Redirects, model.Redirect{From: model.PageAt(from), To: web})
			r.elsewhere[route(from)] = web
			continue
		}
		if to == nil && r.isPage(model.PageAt(address)) {
			to = &target{url: model.PageAt(address), anchors: func() map[string]string { return nil }}
		}
		if to == nil {
			log.Warn(diag.Pos{File: settings.File}, "broken-link", fmt.Sprintf("the redirect from %q leads to %q, which is no page", from, next), "correct it, or remove it")
			continue
		}
		url, _ := to.at(&markup.Link{Anchor: anchor})
		site.Redirects = append(site.Redirects, model.Redirect{From: model.PageAt(from), To: url})
		r.pages[route(from)] = cmp.Or(r.pages[route(from)], to)
	}
}

// checkAliases refuses a former address that is a file of the site. Its redirect, such as robots.txt/index.html, needs a folder of that name.
func (r *resolver) checkAliases(settings *config.Site, result *source.Result) {
	for _, redirect := range result.Redirects {
		name := path.Dir(redirect.From)
		isOwn := name == "_headers" || name == "llms.txt" || settings.BaseURL != "" && (name == "robots.txt" || name == "sitemap.xml")
		if isOwn || r.files[name] != nil {
			matter := datafile.Value{Node: result.Matter}
			result.File.Log.Error(cmp.Or(matter.Get("aliases"), matter.Get("redirect_from")).Pos(result.File.Path), "collision",
				fmt.Sprintf("the former address /%s is a file of the site", name), "remove it from the front matter")
		}
	}
}
