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
	References  []*Entry // entries of documents that the rule takes
	Source      diag.Pos
	TopicLinks
}

// EmbedSlot stands in an entry's HTML once for each of its Embeds, in order.
const EmbedSlot = "<!--embed-->"

// Embed is an "almanac" code block in a guide or an introduction: a reference
// section shown in full, or a live list of changes.
type Embed struct {
	Spec   string   // the block's YAML
	Source diag.Pos // of the YAML's first line

	// By topic.
	Sections []*Entry
	Changes  []*Change
}
