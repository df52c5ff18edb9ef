package report

import (
	"encoding/json"

	"almanac/internal/export"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/upgrade"
)

// record is one change in the JSON report: the export record of a listing, with what holds for all its listings.
type record struct {
	export.Entry
	Releases          []string `json:"releases"`
	OnlyInPrereleases bool     `json:"only_in_prereleases"`
	Group             string   `json:"group,omitempty"` // of new changes: the key of their section
	Cue               string   `json:"cue,omitempty"`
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
		return lists.Map(entries, func(entry *model.Entry) record {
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
		if release := upgrade.NextListed(entry.Change, r.To); release != nil {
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
		Todo         []record            `json:"todo"`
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
		Todo: records(r.Todo(), func(out *record, entry *model.Entry) {
			out.Group, out.Cue = upgrade.SectionOf(entry), entry.Change.Impact().Cue
		}),
		New: records(r.New, func(out *record, entry *model.Entry) { out.Group = upgrade.SectionOf(entry) }),
		Already: records(r.Already, func(out *record, entry *model.Entry) {
			out.HadSince = upgrade.FirstIn(r.From, entry.Change).Version.Raw
		}),
		Lost:         records(r.Aside[upgrade.SectionLost], addAgain),
		MayLose:      records(r.Aside[upgrade.SectionMayLose], addAgain),
		Unconfirmed:  records(r.Aside[upgrade.SectionUnconfirmed], nil),
		Skipped:      records(r.Aside[upgrade.SectionSkipped], nil),
		Unfixed:      records(r.Aside[upgrade.SectionUnfixed], addAgain),
		Warnings:     records(r.Aside[upgrade.SectionWarnings], nil),
		KnownIssues:  records(r.Aside[upgrade.SectionKnownIssues], nil),
		Regressions:  records(r.Aside[upgrade.SectionRegressions], addAgain),
		Dependencies: lists.Map(r.Dependencies, func(d model.Dependency) export.Dependency { return export.Dependency(d) }),
		Companions: lists.Map(r.Companions, func(c upgrade.Companion) companionRecord {
			return companionRecord{c.To.Project.Name, c.From.Release.Version.Raw, c.To.Release.Version.Raw, []string{c.From.Entry.URL, c.To.Entry.URL}}
		}),
	}, "", "  ")
}

func versions(releases []*model.Release) []string {
	return lists.Map(releases, func(release *model.Release) string { return release.Version.Raw })
}
