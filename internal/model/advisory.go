package model

import (
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/version"
)

// Advisory is what one source states about the versions that a vulnerability affects. An ID can have several.
type Advisory struct {
	ID       string // the CVE, if it has one
	Summary  string
	URL      string // of an entry, or on another site; may be ""
	Package  string // as an OSV file names it
	Affected []VersionRange
	Fixed    []version.Version // rising
	IsLoose  bool              // its ranges are prose such as "<= v1.28.0", which Fixed cuts short
	Source   diag.Pos
}

// VersionRange holds the versions from First up to Last. An end without Numbers is open.
type VersionRange struct {
	First, Last  version.Version
	ExcludesLast bool
}

// Holds reports whether v is in the range.
func (r VersionRange) Holds(v version.Version) bool {
	if len(v.Numbers) == 0 || len(r.First.Numbers) > 0 && version.Compare(v, r.First) < 0 {
		return false
	}
	order := version.Compare(v, r.Last)
	return order < 0 || order == 0 && !r.ExcludesLast
}

// Affects reports whether the stated ranges hold v.
func (a *Advisory) Affects(v version.Version) bool {
	for i, fixed := range a.Fixed {
		if a.IsLoose && version.Compare(fixed, v) <= 0 && (fixed.Number(0) == v.Number(0) && fixed.Number(1) == v.Number(1) || i == len(a.Fixed)-1) {
			return false
		}
	}
	return slices.ContainsFunc(a.Affected, func(r VersionRange) bool { return r.Holds(v) })
}

// FixedVersions gives the first fixed version of each line that advisories state for an ID, lowest first.
// The sources may lack the notes of some: Project.Release is then nil.
func (p *Project) FixedVersions(id string) []version.Version {
	var fixed []version.Version
	for _, advisory := range p.Advisories {
		if strings.EqualFold(advisory.ID, id) {
			fixed = append(fixed, advisory.Fixed...)
		}
	}
	slices.SortStableFunc(fixed, version.Compare)
	return slices.CompactFunc(fixed, func(a, b version.Version) bool { return a.Line() == b.Line() })
}

// Support is how long a line gets fixes.
type Support struct {
	Cycle     string // the line, or the major version whose lines it covers
	EndOfLife string // a date, or ""
	HasEnded  bool   // on a date that the source does not give
	Newest    string // the line's newest version, of which the sources may have no notes
}
