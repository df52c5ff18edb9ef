// Package manifest holds a user's files against an upgrade.
//
// Objects are checked against the API's description for the target. Flags, feature
// gates and config keys are looked up in the notes of the to-do list. Whatever cannot
// be checked is a finding too. The files may hold secrets, so findings have only names.
package manifest

import (
	"cmp"
	"slices"

	"almanac/internal/api"
	"almanac/internal/config"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// Finding is one thing to know about a place in a file. People script against its JSON, so fields are only ever added.
type Finding struct {
	File        string       `json:"file"`
	Line        int          `json:"line"`
	Severity    api.Severity `json:"severity"`
	APIVersion  string       `json:"api_version"`
	Kind        string       `json:"kind"`
	Name        string       `json:"name"` // of the object
	Field       string       `json:"field"`
	Version     string       `json:"version"`
	Replacement string       `json:"replacement"`
	Message     string       `json:"message"`
	URL         string       `json:"url"` // from the site's root
}

// Upgrade is what the files are held against.
type Upgrade struct {
	Site     *model.Site
	From, To *model.Release
	Todo     []*model.Entry
	Settings config.Project
}

// Result is the outcome of a check.
type Result struct {
	Findings []Finding // in the order of the files, then by line; never nil
	Files    int
	Objects  int // that a description covers
}

// Count counts the findings of one severity.
func (r *Result) Count(severity api.Severity) int {
	return lists.Count(r.Findings, func(f Finding) bool { return f.Severity == severity })
}

// Check holds the files against the upgrade.
func Check(files []File, upgrade Upgrade) *Result {
	c := newChecker(upgrade)
	var pieces []*piece
	for _, file := range files {
		pieces = append(pieces, cut(file)...)
	}
	parallel.Each(pieces, func(p *piece) { p.check(c) })
	review(pieces, upgrade)
	result := &Result{Findings: []Finding{}, Files: len(files)}
	for _, p := range pieces {
		slices.SortStableFunc(p.findings, func(a, b Finding) int { return cmp.Compare(a.Line, b.Line) })
		result.Findings = append(result.Findings, p.findings...)
		result.Objects += p.objects
	}
	return result
}
