package model

import (
	"almanac/internal/diag"
	"almanac/internal/markup"
)

// Group is the changes that have one value of a facet.
type Group struct {
	Facet   *Facet
	Slug    string
	Title   string
	URL     string
	Changes []*Change // in the order of Site.Changes
}

// Value is how filters name the group: a topic by its slug, any other by its title.
func (g *Group) Value() string {
	if g.Facet.Names == nil {
		return g.Slug
	}
	return g.Title
}

// Topic is a group that a rule chooses.
type Topic struct {
	Group
	Description string
	Intro       *Entry   // the text of the topic's file; not in Site.Entries
	Headings    []Link   // the introduction's upper ones
	References  []*Entry // entries of documents that the rule takes or the introduction embeds
	Unmatched   []Unmatched
	Source      diag.Pos
	TopicLinks
}

// Unmatched is a pin, an exclusion or a limit in a topic's file that names nothing in the site.
type Unmatched struct {
	Key    string // "pin", "exclude", "project", "component" or "sig"
	Value  string // as written
	Source diag.Pos
}

// Embed is an "almanac" code block in a guide or an introduction: a reference
// section shown in full, or a live list of changes.
type Embed struct {
	*markup.Embed
	Sections []*Entry  // each section followed by its subsections
	Missing  []string  // sections that the site lacks, as the block names them
	IsList   bool      // the block has a rule, which may take nothing
	Changes  []*Change // in the order of Site.Changes, up to the block's limit
	Total    int       // of the changes that the rule takes
}
