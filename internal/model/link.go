package model

import "almanac/internal/version"

// SiteLinks is what crosslink adds to the site.
type SiteLinks struct {
	Uses []*Use // one for each link rule and project whose notes it matches
}

// ReleaseLinks is what crosslink adds to a release.
type ReleaseLinks struct {
	// NamedBy holds the notes of other projects that name this release, one per change, newest first.
	NamedBy []*Entry
	// Adopted holds, for each other project, the version that the notes up to this release
	// last move to. Parts shown apart do not count, and its Release is never nil.
	Adopted []*Naming
}

// TopicLinks is what crosslink adds to a topic.
type TopicLinks struct {
	Uses []*Use // those whose rule names this topic
}

// Use is what the notes of one project say about the versions of another.
type Use struct {
	From, To *Project
	Parts    []string  // titles of the parts of To that are shown apart
	Namings  []*Naming // oldest release first
}

// Naming is one place where a note names a version of another project.
type Naming struct {
	Entry   *Entry
	Project *Project
	Version version.Version
	Release *Release // nil if the site lacks it
	URL     string   // of the release or line that is meant, or ""
	Part    string   // one of Use.Parts, or "" for the project itself
	Move    Move
}

// Move says what a note does with the version that it names.
type Move uint8

// A note merely mentions a version, updates to it, or goes back to it.
const (
	Mentions Move = iota
	Updates
	Downgrades
)
