package model

import "almanac/internal/diag"

// The pages that list all documents of their folder.
const (
	ReferenceURL = "reference/index.html"
	GuidesURL    = "guides/index.html"
)

// Document is one page of reference material or one guide. Its reader gives it
// a URL under reference/ or guides/, and each of its entries an anchor.
type Document struct {
	Title       string
	Description string
	URL         string
	IsGuide     bool
	Entries     []*Entry
	Source      diag.Pos
	Origin      Origin

	Project *Project // by catalog; nil unless the source names one
}

// Reference is what an entry of a document has beyond its text.
type Reference struct {
	Depth    int      // in the document's outline, from 0
	Names    []string // API names by which notes may link here, such as "initContainers"
	Mentions []*Entry // by crosslink: the notes that name it, one per change
}
