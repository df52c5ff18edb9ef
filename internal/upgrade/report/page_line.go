package report

import (
	"slices"

	"almanac/internal/api"
	"almanac/internal/export"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/upgrade"
	"almanac/internal/version"
)

// lineWriter writes the data of lines. That holds every note once more, so its rows are lists without keys.
type lineWriter struct {
	*upgrade.Analysis

	// Of the note at hand.
	html  []byte
	more  extras
	place markup.Place
}

// appendLine takes the releases oldest first.
func (w *lineWriter) appendLine(out []byte, releases []*model.Release) []byte {
	line, isTask, isLeft := releases[0].Line, upgrade.TaskSections(), leftBehind(releases)
	notes := slices.DeleteFunc(slices.Clone(w.Listings(line)), func(e *model.Entry) bool { return e.Dependency != nil })
	out = export.AppendList(append(out, `{"notes":`...), notes, func(out []byte, entry *model.Entry) []byte {
		loss := ""
		if entry.IsAboutSoftware() && slices.ContainsFunc(entry.Change.Releases, func(release *model.Release) bool { return isLeft[release] }) {
			loss = w.LossOf(entry)
		}
		return w.appendNote(out, entry, loss, loss != "" || upgrade.IsSecurity(entry) || isTask[upgrade.SectionOf(entry)])
	})
	out = export.AppendList(append(out, `,"notices":`...), w.Notices()[line], func(out []byte, n upgrade.Notice) []byte {
		out = export.AppendFields(append(out, '['), n.Heading, n.First.Version.Raw, n.Last.Version.Raw, n.Release.Version.Raw)
		return append(w.appendNote(out, w.Wording(n.Entry), "", true), ']')
	})
	out = export.AppendJSON(append(out, `,"facts":`...), lists.Map(w.Facts(releases), factRow))
	return append(export.AppendList(append(out, `,"dependencies":`...), releases, appendDependencies), '}')
}

// leftBehind finds the releases of a line that come after the one which a later line grows out of.
func leftBehind(releases []*model.Release) map[*model.Release]bool {
	isLeft := map[*model.Release]bool{}
	for _, release := range releases {
		isLeft[release] = slices.ContainsFunc(release.Project.Lines, func(other *model.Line) bool {
			first := other.Oldest()
			return first.Order > release.Order && (first.Parent == nil || first.Parent.Order < release.Order)
		})
	}
	return isLeft
}

func appendDependencies(out []byte, release *model.Release) []byte {
	out = append(export.AppendFields(append(out, '['), release.Version.Raw), '[')
	separator := "["
	for d := range upgrade.DependenciesOf(release) {
		out = append(export.AppendString(export.AppendFields(append(out, separator...), d.Module, d.Old), d.New), ']')
		separator = ",["
	}
	return append(out, "]]"...)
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

func (w *lineWriter) appendNote(out []byte, entry *model.Entry, loss string, canBeTask bool) []byte {
	c := entry.Change
	w.html = entry.Body.Append(w.html[:0], &w.place)
	w.more = extras{Title: entry.Title, IsSecurity: upgrade.IsSecurity(entry), Loss: loss, Remarks: w.RemarksOn(entry)}
	if canBeTask {
		if markdown := noteMarkdown(entry); markdown != string(w.html) {
			w.more.Markdown = new(markdown)
		}
	}
	if c.RevertedBy != nil {
		w.more.RevertedIn = versions(c.RevertedBy.Releases)
	}
	out = export.AppendFields(append(out, '['), c.ID, entry.Release.Version.Raw, entry.Anchor, upgrade.SectionOf(entry))
	out = append(export.AppendString(out, w.html), ',')
	out = append(export.AppendList(out, entry.PRs, export.AppendNumber), ',')
	out = append(export.AppendList(out, c.Releases, func(out []byte, r *model.Release) []byte { return export.AppendString(out, r.Version.Raw) }), ',')
	out = append(export.AppendList(out, model.GroupFacets, func(out []byte, facet *model.Facet) []byte {
		return export.AppendList(out, c.AppendValues(make([]string, 0, 8), facet), export.AppendString)
	}), ',')
	return append(export.AppendJSON(out, &w.more), ']')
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
	firstTargets := map[*model.API]func(version.Version) *model.Release{}
	for _, described := range project.APIs {
		firstTargets[described] = upgrade.FirstTargets(project, described)
	}
	for kind, verdicts := range api.Verdicts(project) {
		for i, verdict := range verdicts {
			first := firstTargets[verdict.API](verdict.From) // nil for a kind's first verdict, which holds from the start
			if first == nil && i > 0 {
				continue
			}
			file[kind.String()] = append(file[kind.String()], [4]any{nameOf(first), string(verdict.Severity), verdict.Message, verdict.URL})
		}
	}
	return file
}
