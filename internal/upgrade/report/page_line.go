package report

import (
	"slices"

	"almanac/internal/api"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/upgrade"
)

// lineFile is the data of one line. It holds every note once more, so its rows are lists without keys.
type lineFile struct {
	Notes        [][]any `json:"notes"`
	Notices      [][]any `json:"notices"`
	Facts        [][]any `json:"facts"`
	Dependencies [][]any `json:"dependencies"`
}

// newLineFile takes the releases oldest first.
func newLineFile(a *upgrade.Analysis, releases []*model.Release) lineFile {
	line, isTask := releases[0].Line, upgrade.TaskSections()
	// Only what a line has beyond the release that the next one grows out of can be left behind.
	isLeft := map[*model.Release]bool{}
	for _, release := range releases {
		isLeft[release] = slices.ContainsFunc(a.Project.Lines, func(other *model.Line) bool {
			first := other.Oldest()
			return first.Order > release.Order && (first.Parent == nil || first.Parent.Order < release.Order)
		})
	}
	file := lineFile{
		Notes: [][]any{},
		Notices: lists.Map(a.Notices()[line], func(n upgrade.Notice) []any {
			return []any{n.Heading, n.First.Version.Raw, n.Last.Version.Raw, n.Release.Version.Raw, noteRow(a, a.Wording(n.Entry), "", true)}
		}),
		Facts: lists.Map(a.Facts(releases), factRow),
		Dependencies: lists.Map(releases, func(release *model.Release) []any {
			return []any{release.Version.Raw, lists.Map(slices.Collect(upgrade.DependenciesOf(release)), func(d model.Dependency) [3]string { return [3]string{d.Module, d.Old, d.New} })}
		}),
	}
	for _, entry := range a.Listings(line) {
		if entry.Dependency != nil {
			continue
		}
		loss := ""
		if entry.IsAboutSoftware() && slices.ContainsFunc(entry.Change.Releases, func(release *model.Release) bool { return isLeft[release] }) {
			loss = a.LossOf(entry)
		}
		canBeTask := loss != "" || upgrade.IsSecurity(entry) || isTask[upgrade.SectionOf(entry)]
		file.Notes = append(file.Notes, noteRow(a, entry, loss, canBeTask))
	}
	return file
}

// extras is what only some notes have.
type extras struct {
	Title      string           `json:"title,omitempty"`
	Markdown   *string          `json:"markdown,omitempty"`
	IsSecurity bool             `json:"isSecurity,omitempty"`
	Loss       string           `json:"loss,omitempty"`
	Remarks    []upgrade.Remark `json:"remarks,omitempty"`
	RevertedIn []string         `json:"revertedIn,omitempty"`
}

func noteRow(a *upgrade.Analysis, entry *model.Entry, loss string, canBeTask bool) []any {
	c, html := entry.Change, string(entry.Body.Append(nil, &markup.Place{}))
	more := extras{Title: entry.Title, IsSecurity: upgrade.IsSecurity(entry), Loss: loss, Remarks: a.RemarksOn(entry)}
	if canBeTask {
		if markdown := noteMarkdown(entry); markdown != html {
			more.Markdown = &markdown
		}
	}
	if c.RevertedBy != nil {
		more.RevertedIn = versions(c.RevertedBy.Releases)
	}
	return []any{c.ID, entry.Release.Version.Raw, entry.Anchor, upgrade.SectionOf(entry), html,
		append([]int{}, entry.PRs...), versions(c.Releases), lists.Map(model.GroupFacets, c.Values), more}
}

func factRow(f upgrade.Fact) []any {
	return []any{f.Section, f.Label, f.Text, f.URL, f.Tone, spanRow(f.Starts), spanRow(f.Targets), [2]string{f.Since, f.Until}}
}

func spanRow(s upgrade.Span) [2]any { return [2]any{nameOf(s.First), nameOf(s.Until)} }

func nameOf(release *model.Release) any {
	if release == nil {
		return nil
	}
	return release.Version.Raw
}

// newKindsFile gives each kind's verdicts, with the first target that each holds for.
func newKindsFile(project *model.Project) map[string][][4]any {
	file := map[string][][4]any{}
	firsts := map[*model.API]map[string]*model.Release{}
	for kind, verdicts := range api.Verdicts(project) {
		for i, verdict := range verdicts {
			if firsts[verdict.API] == nil {
				firsts[verdict.API] = map[string]*model.Release{}
			}
			first, known := firsts[verdict.API][verdict.From.Key()]
			if !known {
				first = upgrade.FirstTarget(project, verdict.API, verdict.From)
				firsts[verdict.API][verdict.From.Key()] = first
			}
			if i == 0 {
				first = nil
			} else if first == nil {
				continue
			}
			file[kind.String()] = append(file[kind.String()], [4]any{nameOf(first), string(verdict.Severity), verdict.Message, verdict.URL})
		}
	}
	return file
}
