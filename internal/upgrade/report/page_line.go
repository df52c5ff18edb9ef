package report

import (
	"slices"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/upgrade"
)

// The bits of a note's marks, as in assets/js/upgrade.js.
const (
	markSecurity = 1 << iota
	markOnlyInPrereleases
	markCanBeLost
)

// lineFile is the data of one line. It holds every note once more, so its rows are lists without keys.
type lineFile struct {
	Notes        [][]any `json:"notes"`
	Notices      [][]any `json:"notices"`
	Dependencies [][]any `json:"dependencies"`
}

// newLineFile takes the releases oldest first.
func newLineFile(releases []*model.Release, notices []upgrade.Notice, table *upgrade.NameTable) lineFile {
	row := func(entry *model.Entry) []any { return noteRow(entry, table) }
	return lineFile{
		Notes: lists.Map(slices.DeleteFunc(upgrade.Listings(releases), func(e *model.Entry) bool { return e.Dependency != nil }), row),
		Notices: lists.Map(notices, func(n upgrade.Notice) []any {
			return []any{n.Heading, n.First.Version.Raw, n.Last.Version.Raw, row(n.Entry)}
		}),
		Dependencies: lists.Map(releases, func(release *model.Release) []any {
			return []any{release.Version.Raw, lists.Map(slices.Collect(upgrade.DependenciesOf(release)), func(d model.Dependency) [3]string { return [3]string{d.Module, d.Old, d.New} })}
		}),
	}
}

func noteRow(entry *model.Entry, table *upgrade.NameTable) []any {
	c, marks := entry.Change, 0
	if upgrade.IsSecurity(entry) {
		marks |= markSecurity
	}
	if c.OnlyInPrereleases() {
		marks |= markOnlyInPrereleases
	}
	if entry.IsAboutSoftware() {
		marks |= markCanBeLost
	}
	return []any{c.ID, entry.Release.Version.Raw, entry.Anchor, upgrade.SectionOf(entry), entry.Title, string(entry.Body.Append(nil, &markup.Place{})), marks,
		append([]int{}, entry.PRs...), versions(c.Releases), lists.Map(model.GroupFacets, c.Values), table.AppendNames([]string{}, c)}
}
