package render

import (
	"strings"

	"almanac/internal/markup"
)

// writeRedirects leaves a page at each former address that no page has now. It runs after all others.
func (r *renderer) writeRedirects() {
	taken := map[string]bool{}
	for _, url := range r.written.urls {
		taken[strings.ToLower(url)] = true
	}
	for _, redirect := range r.site.Redirects {
		if !taken[strings.ToLower(redirect.From)] {
			taken[strings.ToLower(redirect.From)] = true
			r.writeBare(Page{URL: redirect.From, Template: "redirect.html", Data: redirect.To, Unlisted: true}, "redirect.html")
		}
	}
}

// IsOutside reports whether a URL is a web address, and not one of the site.
func (*View) IsOutside(url string) bool { return markup.WebURL(url) != "" }
