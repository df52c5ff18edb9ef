// Package export gives entries and releases as JSON. People script against these records, so fields are only ever added.
package export

import (
	"time"

	"almanac/internal/lists"
	"almanac/internal/model"
)

// Entry is one entry in one release. Its lists are never null.
type Entry struct {
	ID         string       `json:"id"`
	URL        string       `json:"url"`
	Project    string       `json:"project"`
	Version    string       `json:"version"`
	Kind       model.Kind   `json:"kind"`
	Section    string       `json:"section"`
	Title      string       `json:"title"`
	Text       string       `json:"text"`
	PRs        []int        `json:"prs"`
	Authors    []string     `json:"authors"`
	SIGs       []string     `json:"sigs"`
	Components []string     `json:"components"`
	Topics     []string     `json:"topics"`
	Action     model.Action `json:"action"`
	Role       model.Role   `json:"role,omitempty"`
	Dependency *Dependency  `json:"dependency,omitempty"`
	Change     string       `json:"change"`
	Source     string       `json:"source,omitempty"`
}

// Dependency is a line of a dependency list.
type Dependency struct {
	Module string `json:"module"`
	Old    string `json:"old"`
	New    string `json:"new"`
}

// Release is one release.
type Release struct {
	Project string       `json:"project"`
	Version string       `json:"version"`
	Date    string       `json:"date"`            // a whole day, or ""
	Month   string       `json:"month,omitempty"` // "2021-06", where the source gives no day
	Status  model.Status `json:"status"`
	URL     string       `json:"url"`
}

// NewEntry gives the record of an entry.
func NewEntry(entry *model.Entry) Entry {
	record := publicEntry(entry)
	record.Source = entry.Source.String()
	return record
}

var sigs = model.FacetNamed("sig")

func publicEntry(entry *model.Entry) Entry {
	record := Entry{
		ID: entry.ID, URL: entry.URL, Kind: entry.Kind, Section: entry.Section, Title: entry.Title, Text: entry.Text,
		PRs: list(entry.PRs), Authors: list(entry.Authors), SIGs: list(entry.SIGs), Components: list(entry.Components),
		Topics: lists.Map(entry.Topics, func(t *model.Topic) string { return t.Slug }), Action: entry.Action, Role: entry.Role,
		Dependency: (*Dependency)(entry.Dependency), Change: entry.ID,
	}
	if entry.Project != nil {
		record.Project = entry.Project.Name
	}
	if entry.Release != nil {
		record.Version = entry.Release.Version.Raw
	}
	if entry.Change != nil {
		record.Change, record.SIGs = entry.Change.ID, entry.Change.Values(sigs)
	}
	return record
}

// NewRelease gives the record of a release.
func NewRelease(release *model.Release) Release {
	record := Release{Project: release.Project.Name, Version: release.Version.Raw, Date: release.Date, Status: release.Status, URL: release.URL}
	if len(record.Date) < len(time.DateOnly) {
		record.Date, record.Month = "", record.Date
	}
	return record
}

func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
