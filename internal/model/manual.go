package model

import (
	"path"
	"strings"

	"almanac/internal/slug"
	"almanac/internal/words"
)

// Manual is the guides that share a sidebar: those of one source in one version. All that stand under guides/ are one manual.
type Manual struct {
	Title  string
	Folder string    // that its addresses start with: "", "guides/", "docs/v2/"
	Top    *Document // above all others in the sidebar; a heading if no page stands there
	// Headings are the items of its sidebar that are no page. Each has the URL of its first page, or a web address.
	Headings []*Document

	Version  string               // "v2", "next"; "" if its source has no versions
	Versions []*Manual            // newest first, itself among them; nil without versions
	Latest   *Manual              // the version to read by default, which may be itself
	Pages    map[string]*Document // by their Key
}

// IsOtherVersion reports whether the document is a guide of any version but the latest.
func (d *Document) IsOtherVersion() bool { return d.Manual != nil && d.Manual.Latest != d.Manual }

var unsafeName = words.Pattern(`(?i)[^\pL\pN\pM._~+@,()= -]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// IsSafeName reports whether the name of a file or folder can stand as it is in a link and on every disk.
func IsSafeName(name string) bool { return len(name) < 200 && !unsafeName().MatchString(name) }

// PageAt gives the URL of the page that a host serves for a path, with safe names. It cannot lie outside the site.
func PageAt(address string) string {
	parts := strings.FieldsFunc(path.Clean("/"+address), func(r rune) bool { return r == '/' })
	for i, part := range parts {
		if !IsSafeName(part) {
			parts[i] = slug.Distinct(part)
		}
	}
	if len(parts) == 0 || path.Ext(parts[len(parts)-1]) != ".html" {
		parts = append(parts, "index.html")
	}
	return path.Join(parts...)
}
