// Package osv reads advisories in the Open Source Vulnerability format: one record, a list, or the answer to a query.
package osv

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/version"
	"almanac/internal/words"
)

// Kind reads OSV's JSON.
var Kind = source.Kind{Name: "osv", Extensions: []string{".json"}, Match: matches, Read: read}

type record struct {
	ID, Summary, Details, Withdrawn string
	Aliases                         []string
	Affected                        []affected
	References                      []reference
	Vulns                           []record // of the answer to a query
}

type reference struct{ Type, URL string }

type affected struct {
	Package  struct{ Name string }
	Versions []string
	Ranges   []struct {
		Type   string
		Events []map[string]string
	}
}

func matches(file *source.File) bool {
	// The ID comes early, so large files of other kinds are not searched to their end.
	has := func(key string) bool { return strings.Contains(file.Text, key) }
	return strings.Contains(file.Text[:min(len(file.Text), 1<<16)], `"id"`) && has(`"affected"`) && has(`"modified"`) && (has(`"introduced"`) || has(`"ecosystem"`))
}

func read(file *source.File) *source.Result {
	result := &source.Result{}
	ok := source.EachJSONDocument(file, func(r record, pos diag.Pos) {
		for _, r := range append(r.Vulns, r) {
			if r.ID != "" && r.Withdrawn == "" {
				result.Advisories = append(result.Advisories, r.advisories(pos, file.Log)...)
			}
		}
	})
	if !ok {
		return nil
	}
	return result
}

// advisories gives one for each package.
func (r record) advisories(pos diag.Pos, log *diag.Log) []*model.Advisory {
	common := model.Advisory{ID: r.ID, Summary: words.Summary(cmp.Or(r.Summary, r.Details)), Source: pos}
	if at := slices.IndexFunc(r.Aliases, isCVE); at >= 0 && !isCVE(r.ID) {
		common.ID = r.Aliases[at]
	}
	if len(r.References) > 0 {
		at := slices.IndexFunc(r.References, func(r reference) bool { return r.Type == "ADVISORY" })
		common.URL = markup.WebURL(r.References[max(at, 0)].URL)
	}
	var all []*model.Advisory
	for _, affected := range r.Affected {
		advisory := common
		advisory.Package = affected.Package.Name
		if problem := affected.addTo(&advisory); problem != "" {
			log.Warn(pos, "advisory-versions", fmt.Sprintf("%s %s, so reports may miss it", r.ID, problem), "give it a range of type SEMVER or ECOSYSTEM, or a list of versions")
		}
		all = append(all, &advisory)
	}
	return all
}

func isCVE(id string) bool { return strings.HasPrefix(id, "CVE-") }

type event struct {
	kind    string
	version version.Version
}

// addTo gives the advisory its ranges, and says what it could not read.
func (a affected) addTo(advisory *model.Advisory) (problem string) {
	for _, name := range a.Versions {
		if v, ok := version.Parse(name); ok {
			advisory.Affected = append(advisory.Affected, model.VersionRange{First: v, Last: v})
		}
	}
	for _, r := range a.Ranges {
		if r.Type == "GIT" {
			continue
		}
		var events []event
		for _, fields := range r.Events {
			for _, kind := range []string{"introduced", "fixed", "last_affected"} {
				if v, ok := version.Parse(strings.TrimSuffix(fields[kind], "+incompatible")); ok {
					events = append(events, event{kind, v})
				} else if fields[kind] != "" {
					problem = fmt.Sprintf("has the version %q, which cannot be read", fields[kind])
				}
			}
		}
		addEvents(advisory, events)
	}
	slices.SortFunc(advisory.Fixed, version.Compare)
	if len(advisory.Affected) == 0 {
		return cmp.Or(problem, "names no affected version")
	}
	return problem
}

// addEvents follows the format's own evaluation: in version order, "introduced" opens a range and the others close it.
func addEvents(advisory *model.Advisory, events []event) {
	slices.SortStableFunc(events, func(a, b event) int {
		return cmp.Or(version.Compare(a.version, b.version), cmp.Compare(a.kind, b.kind)) // fixed, introduced, last_affected
	})
	var open *model.VersionRange
	for _, e := range events {
		if e.kind == "fixed" {
			advisory.Fixed = append(advisory.Fixed, e.version)
		}
		switch {
		case e.kind == "introduced" && open == nil && e.version.Raw == "0":
			open = &model.VersionRange{}
		case e.kind == "introduced" && open == nil:
			open = &model.VersionRange{First: e.version}
		case e.kind != "introduced" && open != nil:
			open.Last, open.ExcludesLast = e.version, e.kind == "fixed"
			advisory.Affected, open = append(advisory.Affected, *open), nil
		}
	}
	if open != nil {
		advisory.Affected = append(advisory.Affected, *open)
	}
}
