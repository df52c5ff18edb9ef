package model

import "almanac/internal/diag"

// Group is the changes of one component, SIG or topic.
type Group struct {
	Slug    string
	Title   string
	URL     string
	Changes []*Change // in the order of Site.Changes
}

// Topic is a group that a rule chooses.
type Topic struct {
	Group
	Description string
	Intro       *Entry   // the text of the topic's file; not in Site.Entries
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

// EmbedSlot stands in an entry's HTML once for each of its Embeds, in order.
const EmbedSlot = "<!--embed-->"

// Embed is an "almanac" code block in a guide or an introduction: a reference
// section shown in full, or a live list of changes.
type Embed struct {
	Spec   string   // the block's YAML
	Source diag.Pos // of the YAML's first line

	// By topic.
	Sections []*Entry  // each section followed by its subsections
	Missing  []string  // sections that the site lacks, as the block names them
	IsList   bool      // the block has a rule, which may take nothing
	Changes  []*Change // in the order of Site.Changes, up to the block's limit
	Total    int       // of the changes that the rule takes
}
