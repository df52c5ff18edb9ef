package model

import (
	"cmp"

	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/markup"
	"almanac/internal/version"
)

// Project is one piece of software with releases.
type Project struct {
	Name        string
	Title       string
	Description string
	Repository  git.Repository
	URL         string
	Folder      string // holds the project's pages

	Releases []*Release // newest first
	Lines    []*Line    // newest first
	Intro    []*Entry   // what its changelogs say before their first release
	Loose    []*Entry   // notes that belong to no release; shown at LooseURL
	LooseURL string

	Behind *Release // a newer release that is out, of which the sources have no notes

	APIs []*API // by api: its sources that have versions

	Branched bool // by ancestry: lines are maintained side by side

	// By advice.
	Advisories     []*Advisory
	OneLineAtATime bool // an upgrade may skip no line

	byKey map[string]*Release
}

// SetReleases stores the releases, newest first, and indexes them for Release.
func (p *Project) SetReleases(releases []*Release) {
	p.Releases, p.byKey = releases, make(map[string]*Release, len(releases))
	for _, release := range releases {
		for _, alias := range release.Aliases {
			p.byKey[alias.Key()] = release
		}
	}
	for _, release := range releases {
		p.byKey[release.Version.Key()] = release
	}
}

// Release finds a release by any spelling of its version, or returns nil.
func (p *Project) Release(v version.Version) *Release { return p.byKey[v.Key()] }

// Latest returns the newest release that is out and final, or nil.
func (p *Project) Latest() *Release { return latest(p.Releases) }

// Line is the releases that share their first two numbers.
type Line struct {
	Project  *Project
	Name     string // "1.27"
	URL      string
	Releases []*Release // newest first
	Support  Support    // by advice
}

// Latest returns the line's newest release that is out and final, or nil.
func (l *Line) Latest() *Release { return latest(l.Releases) }

// Oldest returns the line's lowest version, which may be a pre-release.
func (l *Line) Oldest() *Release { return l.Releases[len(l.Releases)-1] }

func latest(releases []*Release) *Release {
	for _, release := range releases {
		if release.Status == Released {
			return release
		}
	}
	return nil
}

// Status says whether a release can be installed.
type Status string

// The statuses, as export prints them.
const (
	Released   Status = "released"
	Prerelease Status = "prerelease"
	Unreleased Status = "unreleased"
	Withdrawn  Status = "withdrawn"
)

// StatusOf gives the status of a version that is out.
func StatusOf(v version.Version) Status {
	if v.IsPrerelease() {
		return Prerelease
	}
	return Released
}

// Release is one version's notes.
type Release struct {
	Version version.Version
	Heading string // the whole heading, where it says more than version and date
	Date    string // "2023-07-19", "2021-06" or ""
	Status  Status
	Entries []*Entry // in source order
	Folded  []Folded
	Source  diag.Pos
	Origin  Origin

	Aliases []version.Version // further numbers of the release, as in "v1.5.0/v0.99.0"
	TagDate string            // of its git tag, for want of another date
	Follows *version.Version  // where git tells: the release that it builds on, with no numbers if none

	// By catalog.
	Project      *Project
	Line         *Line // nil for an Unreleased section with no number
	URL          string
	Older, Newer *Release   // neighbours in version order
	Repeats      []diag.Pos // further headings for this version in the same file
	Order        int        // rises with the version, within the project

	Parent *Release // by ancestry: the known release whose changes this one builds on
	ReleaseLinks
}

// Folded is bulk, such as download tables, that is kept with its release but neither searched nor exported.
type Folded struct {
	Title  string
	Blocks []markup.Body
}

// Origin credits a source.
type Origin struct {
	URL     string // where people can read the file upstream, or ""
	Licence string
}

// Name is the version as written, or "Unreleased".
func (r *Release) Name() string { return cmp.Or(r.Version.Raw, "Unreleased") }

// Title is the name with the project's.
func (r *Release) Title() string { return r.Project.Title + " " + r.Name() }

// ByAge orders releases by date, with the undated last, and then by version.
func ByAge(a, b *Release) int {
	const undated = "~" // sorts after every date
	return cmp.Or(cmp.Compare(cmp.Or(a.Date, undated), cmp.Or(b.Date, undated)), cmp.Compare(a.Order, b.Order))
}
