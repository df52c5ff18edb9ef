package render

import (
	"encoding/xml"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
)

const notFoundURL = "404.html"

// searchShards matches, in _headers, the search index's files, which are named after their content.
// It demands two segments, so that it cannot match search/index.js.
const searchShards = "search/:folder/:file"

// maxSitemap is how many addresses the protocol allows in one file.
const maxSitemap = 50_000

// urlList gathers URLs from any goroutine.
type urlList struct {
	sync.Mutex
	urls []string
}

func (l *urlList) add(url string) {
	l.Lock()
	defer l.Unlock()
	l.urls = append(l.urls, url)
}

// maxMissingDepth is how many folders deep the page for a missing address still finds the host's root.
const maxMissingDepth = 24

// writeNotFound writes the page that hosts show at any address. A <base> makes its links start from the site's root.
func writeNotFound(r *renderer) {
	base := r.basePath()
	if base == "/" {
		// Browsers stop climbing at the root, so this means the same. Link checkers cannot resolve "/" on disk.
		base = strings.Repeat("../", maxMissingDepth)
	}
	r.write(Page{URL: notFoundURL, Title: "Page not found", Unlisted: true, Base: base, Template: "404.html"})
}

// basePath is the path of the site's root on its host.
func (r *renderer) basePath() string {
	if base, err := url.Parse(r.settings.BaseURL); err == nil && base.Path != "" {
		return base.EscapedPath()
	}
	return "/"
}

// address is where the host serves a page, or "" without a base URL.
func (r *renderer) address(page string) string {
	if r.settings.BaseURL == "" {
		return ""
	}
	if page == model.HomeURL || strings.HasSuffix(page, "/index.html") {
		page = strings.TrimSuffix(page, "index.html")
	}
	return r.settings.BaseURL + (&url.URL{Path: page}).EscapedPath()
}

// writeHostFiles writes what is meant for hosts, crawlers and tools. It runs after all pages.
func (r *renderer) writeHostFiles() {
	var headers []byte
	for _, asset := range slices.Concat([]string{searchShards, r.theme.Assets.Style, r.theme.Assets.Logo}, slices.Sorted(maps.Values(r.theme.Assets.Scripts))) {
		headers = fmt.Appendf(headers, "%s%s\n  Cache-Control: public, max-age=31536000, immutable\n", r.basePath(), asset)
	}
	r.sink.Put("_headers", headers)
	r.sink.Put("llms.txt", r.llmsText())
	if r.settings.BaseURL == "" {
		return
	}
	isOut, hasFeed := func(p *model.Project) bool { return countOut(p.Releases) > 0 }, func(p *model.Project) bool { return r.feeds.ProjectURL(p) != "" }
	if slices.ContainsFunc(r.site.Projects, isOut) && !slices.ContainsFunc(r.site.Projects, hasFeed) {
		r.log.Warn(diag.Pos{File: r.settings.File}, "no-effect", "base_url gives no feed, because no release has a date", "date the headings, or set the project's dates")
	}
	robots := []byte("User-agent: *\nAllow: /\n\n")
	slices.Sort(r.listed.urls)
	name := "sitemap.xml"
	for i, pages := range slices.Collect(slices.Chunk(r.listed.urls, maxSitemap)) {
		if i > 0 {
			name = fmt.Sprintf("sitemap-%d.xml", i+1)
		}
		r.writeSitemap(name, pages)
		robots = fmt.Appendf(robots, "Sitemap: %s\n", r.address(name))
	}
	r.sink.Put("robots.txt", robots)
}

func (r *renderer) writeSitemap(name string, pages []string) {
	type location struct {
		Address string `xml:"loc"`
	}
	var sitemap struct {
		XMLName xml.Name   `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		URLs    []location `xml:"url"`
	}
	sitemap.URLs = lists.Map(pages, func(page string) location { return location{r.address(page)} })
	data, _ := xml.Marshal(sitemap) // fails only on types that it cannot encode
	r.sink.Put(name, append([]byte(xml.Header), data...))
}
