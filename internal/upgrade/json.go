package upgrade

import (
	"encoding/json"

	"almanac/internal/export"
	"almanac/internal/model"
)

// record is one change in the JSON report: the export record of a listing, with what holds for all its listings.
type record struct {
	export.Entry
	Releases          []string `json:"releases"`
	OnlyInPrereleases bool     `json:"only_in_prereleases"`
	Group             string   `json:"group,omitempty"` // of new changes: the key of their section
	HadSince          string   `json:"had_since,omitempty"`
	Again             string   `json:"again,omitempty"`
}

type companionRecord struct {
	Project  string   `json:"project"`
	From     string   `json:"from"`
	To       string   `json:"to"`
	Evidence []string `json:"evidence"`
}

// JSON gives the report as one object. People script against it, so fields are only ever added.
func (r *Report) JSON() ([]byte, error) {
	records := func(entries []*model.Entry, finish func(*record, *model.Entry)) []record {
		return each(entries, func(entry *model.Entry) record {
			c := entry.Change
			out := record{Entry: export.NewEntry(entry), Releases: versions(c.Releases), OnlyInPrereleases: c.OnlyInPrereleases()}
			out.PRs, out.Action = append([]int{}, c.PRs...), c.Action()
			if finish != nil {
				finish(&out, entry)
			}
			return out
		})
	}
	addAgain := func(out *record, entry *model.Entry) {
		if release := again(entry.Change, r.To); release != nil {
			out.Again = release.Version.Raw
		}
	}
	return json.MarshalIndent(struct {
		Project      string              `json:"project"`
		From         string              `json:"from"`
		To           string              `json:"to"`
		Path         []string            `json:"path"`
		Prereleases  []string            `json:"prereleases"`
		Gaps         []string            `json:"gaps"`
		Caveats      []string            `json:"caveats"`
		New          []record            `json:"new"`
		Already      []record            `json:"already"`
		Lost         []record            `json:"lost"`
		MayLose      []record            `json:"may_lose"`
		Unconfirmed  []record            `json:"unconfirmed"`
		Skipped      []record            `json:"security_skipped"`
		Unfixed      []record            `json:"security_later"`
		Warnings     []record            `json:"warnings"`
		KnownIssues  []record            `json:"known_issues"`
		Regressions  []record            `json:"regressions"`
		Dependencies []export.Dependency `json:"dependencies"`
		Companions   []companionRecord   `json:"companions"`
	}{
		Project: r.To.Project.Name, From: r.From.Version.Raw, To: r.To.Version.Raw,
		Path: versions(r.Path), Prereleases: versions(r.Prereleases), Gaps: append([]string{}, r.Gaps...), Caveats: r.caveats(),
		New:          records(r.New, func(out *record, entry *model.Entry) { out.Group = section(entry) }),
		Already:      records(r.Already, func(out *record, entry *model.Entry) { out.HadSince = firstIn(r.From, entry.Change).Version.Raw }),
		Lost:         records(r.Aside[sectionLost], addAgain),
		MayLose:      records(r.Aside[sectionMayLose], addAgain),
		Unconfirmed:  records(r.Aside[sectionUnconfirmed], nil),
		Skipped:      records(r.Aside[sectionSkipped], nil),
		Unfixed:      records(r.Aside[sectionUnfixed], addAgain),
		Warnings:     records(r.Aside[sectionWarnings], nil),
		KnownIssues:  records(r.Aside[sectionKnownIssues], nil),
		Regressions:  records(r.Aside[sectionRegressions], addAgain),
		Dependencies: each(r.Dependencies, func(d model.Dependency) export.Dependency { return export.Dependency(d) }),
		Companions: each(r.Companions, func(c Companion) companionRecord {
			return companionRecord{c.To.Project.Name, c.From.Release.Version.Raw, c.To.Release.Version.Raw, []string{c.From.Entry.URL, c.To.Entry.URL}}
		}),
	}, "", "  ")
}

func versions(releases []*model.Release) []string {
	return each(releases, func(release *model.Release) string { return release.Version.Raw })
}

// each maps a list. The result is never nil, so JSON has [] for it.
func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
