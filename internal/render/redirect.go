package render

import (
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// writeRedirects leaves a page at each former address that no page has now. It runs after all others.
func (r *renderer) writeRedirects() {
	taken := map[string]bool{}
	for _, url := range r.written.urls {
		taken[strings.ToLower(url)] = true
	}
	var wanted []model.Redirect
	for _, redirect := range r.site.Redirects {
		if key := strings.ToLower(redirect.From); !taken[key] {
			taken[key], wanted = true, append(wanted, redirect)
		}
	}
	parallel.Each(wanted, r.writeRedirect)
}

func (r *renderer) writeRedirect(redirect model.Redirect) {
	r.writeBare(Page{URL: redirect.From, Template: "redirect.html", Data: redirect.To, Unlisted: true}, "redirect.html")
}

// IsOutside reports whether a URL is a web address, and not one of the site.
func (*View) IsOutside(url string) bool { return markup.WebURL(url) != "" }
