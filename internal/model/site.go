// Package model holds what a site is made of. Readers make releases, entries
// and documents; each later stage fills in the fields that name it, and from
// then on they are read-only.
//
// Every URL in the model is relative to the site's root and names its file.
package model

import (
	"strings"

	"almanac/internal/words"
)

// Site is everything that is shown.
type Site struct {
	Title     string
	Projects  []*Project          // in the order of the sources
	Documents []*Document         // in the order of the sources, then reading order
	Guesses   []string            // what was taken from links for want of a declaration, as sentences
	Inputs    []string            // the files that were read or copied
	Synonyms  map[string][]string // what else search finds for a word
	Redirects []Redirect
	Files     []File // images and downloads that guides link to

	// Entries holds every entry: project by project, newest release first, then those of documents.
	Entries    []*Entry
	Vocabulary *words.Vocabulary

	Changes []*Change           // by change: project by project, newest first
	Topics  []*Topic            // by topic
	Groups  map[*Facet][]*Group // by catalog and topic, sorted by title
	Symbols []*Symbol           // by symbol, sorted by class and name
	SiteLinks
}

// The pages that every site has.
const (
	HomeURL    = "index.html"
	SearchURL  = "search.html"
	UpgradeURL = "upgrade.html"
)

// Folders lists the top-level folders that Almanac uses itself, beside those of GroupFacets. No project gets one of them.
var Folders = []string{"assets", "data", "feeds", "guides", "reference", "search", "symbols", "upgrade"}

// File is copied into the site as it is.
type File struct {
	URL  string
	Data []byte
}

// Redirect leads from an address that a page once had to the page.
type Redirect struct{ From, To string }

// Sink takes the files of a site, from any goroutine. It does not keep data
// after it returns, and it remembers its own failures.
type Sink interface {
	// Put takes a file's content, which may come in pieces.
	Put(url string, pieces ...[]byte)
}

// MaxFileSize is the largest file that every common host takes: Cloudflare Pages stops at 25 MiB.
const MaxFileSize = 25 << 20

// Root gives the way from the page at url to the site's root: "", "../", "../../".
func Root(url string) string {
	return strings.Repeat("../", strings.Count(url, "/"))
}
