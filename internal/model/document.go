package model

import (
	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/version"
)

// The pages that list all documents of their folder.
const (
	ReferenceURL = "reference/index.html"
	GuidesURL    = "guides/index.html"
)

// FilesFolder holds the copies of images and downloads.
const FilesFolder = "guides/files"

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

	// By catalog. Of a source that has versions, each has its own copy of a document.
	Collection string          // the source's path, which all versions share
	Version    version.Version // without Numbers if the source has none
	Key        string          // the same in every version: what its reader calls it, else the file's name within the source

	Group     string    // the heading that lists put it under, such as an API group
	Parent    *Document // in the navigation; nil at the top
	Continues *Document // the first page, if this is a further page of a long document
	Order     int       // among its siblings; equal ones keep the order of Site.Documents
	Facts     []Fact    // shown under the title

	// Of guides.
	Manual     *Manual
	Label      string // in the sidebar, where that is not its title
	Hidden     bool   // the sidebar does not list it
	IsUnlisted bool   // only its address leads to it: no search, sitemap or llms.txt
	IsHeading  bool   // it is an item of the sidebar and no page
	EditURL    string

	// Of tables.
	Columns []string
	Rows    []*Entry // rows of other pages that this one shows again

	Project *Project // by catalog; nil unless the source names one
}

// Fact is a named value, such as a resource's scope.
type Fact struct{ Name, Value string }

// Form says how a page shows an entry of a document.
type Form int

// The forms.
const (
	FormSection Form = iota // a heading and its text
	FormLead                // the text under the page's title
	FormMore                // further text of a section that is too long for one entry
	FormField               // a node of a tree: a field, method or enum value
	FormRow                 // a row of a table
)

// Reference is what an entry of a document has beyond its text.
type Reference struct {
	Form        Form
	Depth       int      // in the document's outline, from 0
	Subsections []*Entry // all the entries below this one in the outline, in order

	Name    string      // within its parent: "phase" where the entry's title is "WasmPlugin spec.phase"
	Heading markup.Body // where the name has markup
	Type    markup.Body
	Field   *Field   // of a field or type of an API
	Labels  []string // "required", "listType=map"
	Cells   []string // of a row, one for each of the document's columns
	Range   *Range   // of a row of a Unicode table; nil otherwise

	History []*APIChange // of the section that lists them, newest first

	Names    []string // API names by which notes may link here: "initContainers", "PodSpec.initContainers"
	Mentions []*Entry // by crosslink: the notes that name it, one per change
}

// Range is the code points from First to Last, both included.
type Range struct{ First, Last rune }
