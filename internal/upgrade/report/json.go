package report

import (
	"encoding/json"
	"slices"
	"strings"

	"almanac/internal/api"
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

type apiRecord struct {
	Change      model.Difference `json:"change"`
	APIVersion  string           `json:"api_version"`
	Kind        string           `json:"kind"`
	Field       string           `json:"field"`
	Version     string           `json:"version"`
	Breaking    bool             `json:"breaking"`
	Replacement string           `json:"replacement"`
	UsedIn      []string         `json:"used_in"`
	Message     string           `json:"message"`
	URL         string           `json:"url"`
}

type advisoryRecord struct {
	ID      string `json:"id"`
	FixedIn string `json:"fixed_in"`
	Message string `json:"message"`
	URL     string `json:"url"`
}

type factRecord struct {
	Text string `json:"text"`
	URL  string `json:"url"`
}

func (r *Report) apiRecord(c *model.APIChange) apiRecord {
	return apiRecord{c.Change, c.APIVersion, c.Kind, c.Field, c.Version.Raw, c.Breaking,
		api.ReplacementAt(c.Replacements, r.To.Version), append([]string{}, c.UsedIn...), api.Sentence(c, r.To.Version), c.URL()}
}

// JSON gives the report as one object. People script against it, so fields are only ever added.
func (r *Report) JSON() ([]byte, error) {
	records := func(entries []*model.Entry, finish func(*record, *model.Entry)) []record {
		return lists.Map(entries, func(entry *model.Entry) record {
			c := entry.Change
			out := record{Entry: export.NewEntry(entry), Releases: versions(c.Releases), OnlyInPrereleases: c.OnlyInPrereleases()}
			out.PRs, out.Action = append([]int{}, c.PRs...), c.Action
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
	addGroup := func(out *record, entry *model.Entry) {
		out.Group, out.Cue = r.SectionOf(entry), upgrade.CueOf(r.Wording(entry))
	}
	findings := r.Findings
	if findings == nil {
		findings = []any{}
	}
	facts := func(list []upgrade.Fact) []factRecord {
		return lists.Map(list, func(f upgrade.Fact) factRecord {
			return factRecord{strings.TrimPrefix(f.Label+": "+f.Text, ": "), f.URL}
		})
	}
	return json.MarshalIndent(struct {
		Project      string              `json:"project"`
		From         string              `json:"from"`
		To           string              `json:"to"`
		Path         []string            `json:"path"`
		Prereleases  []string            `json:"prereleases"`
		Gaps         []string            `json:"gaps"`
		Caveats      []string            `json:"caveats"`
		Advice       []factRecord        `json:"advice"`
		Guides       []factRecord        `json:"guides"`
		API          []apiRecord         `json:"api"`
		Findings     any                 `json:"findings"`
		Vulnerable   []advisoryRecord    `json:"vulnerable"`
		HiddenTasks  int                 `json:"hidden_tasks"`
		Todo         []record            `json:"todo"`
		New          []record            `json:"new"`
		Already      []record            `json:"already"`
		Lost         []record            `json:"lost"`
		MayLose      []record            `json:"may_lose"`
		Unconfirmed  []record            `json:"unconfirmed"`
		Upkeep       []record            `json:"upkeep"`
		Skipped      []record            `json:"security_skipped"`
		Unfixed      []record            `json:"security_later"`
		Warnings     []record            `json:"warnings"`
		KnownIssues  []record            `json:"known_issues"`
		Regressions  []record            `json:"regressions"`
		Dependencies []export.Dependency `json:"dependencies"`
		Companions   []companionRecord   `json:"companions"`
	}{
		Project: r.To.Project.Name, From: r.From.Version.Raw, To: r.To.Version.Raw,
		Path: versions(r.Path), Prereleases: versions(r.Prereleases), Gaps: append([]string{}, r.Gaps...), Caveats: append(r.notes(), standingCaveats(r.Project)...),
		Advice: facts(slices.Concat(r.Facts[upgrade.SectionWarnings], r.Facts[upgrade.PlaceAdvice])), Guides: facts(r.Facts[upgrade.PlaceGuides]),
		API:         lists.Map(api.Between(r.Project, r.From.Version, r.To.Version), r.apiRecord),
		Findings:    findings,
		Vulnerable:  lists.Map(r.Facts[upgrade.SectionVulnerable], func(f upgrade.Fact) advisoryRecord { return advisoryRecord{f.Label, f.FixedIn, f.Text, f.URL} }),
		HiddenTasks: r.HiddenTasks,
		Todo:        records(r.Todo(), addGroup),
		New:         records(r.New, addGroup),
		Already: records(r.Already, func(out *record, entry *model.Entry) {
			out.HadSince = upgrade.FirstIn(r.From, entry.Change).Version.Raw
		}),
		Lost:         records(r.Aside[upgrade.SectionLost], addAgain),
		MayLose:      records(r.Aside[upgrade.SectionMayLose], addAgain),
		Unconfirmed:  records(r.Aside[upgrade.SectionUnconfirmed], nil),
		Upkeep:       records(r.Aside[upgrade.SectionUpkeep], addAgain),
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
