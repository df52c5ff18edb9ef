package model

import "slices"

// Impact is what a note's words say that an upgrade does to its users.
type Impact struct {
	Cue           string // the words that tell of the effect
	Effect        Effect
	ForDevelopers bool // it concerns only authors of plugins and libraries, tests or builds
}

// Effect sorts notes by what they ask of users. A weightier one is greater.
type Effect uint8

// The effects. Most notes have none.
const (
	Deprecates Effect = iota + 1
	ChangesBehaviour
	ChangesDefault
	Removes
)

// Is reports whether any listing of the change is of the kind. With KindSecurity and KindRemoval,
// this is what "security" and "removal" mean in reports, filters and search.
func (c *Change) Is(kind Kind) bool {
	return slices.ContainsFunc(c.Entries, func(e *Entry) bool { return e.Is(kind) })
}
