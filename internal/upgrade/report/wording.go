// Package report shows an upgrade: as text, Markdown and JSON for the command, and as data for the page.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/upgrade"
)

// Report is an analysis to be printed.
type Report struct {
	*upgrade.Report
	Disclaimer string // the site's own, which its pages show anyway
}

// Detail says which sections are printed in full. The others are only counted.
type Detail int

// Only the things to do; all that the page shows unfolded; everything.
const (
	Brief Detail = iota
	Normal
	Everything
)

func (r *Report) title() string {
	return fmt.Sprintf("Upgrading %s from %s to %s", r.To.Project.Title, r.From.Version, r.To.Version)
}

// summary gives the sentences under the title.
func (r *Report) summary() []string {
	if r.From == r.To {
		return []string{"These are the same version."}
	}
	sentences := []string{
		"Path: " + strings.Join(versions(r.Path), ", ") + ".",
		fmt.Sprintf("Changes: %d new, %d that you already have, %d that you would lose.", countNotes(r.New), countNotes(r.Already), len(r.Aside[upgrade.SectionLost])),
	}
	if count := len(r.Aside[upgrade.SectionMayLose]); count > 0 {
		sentences[1] += fmt.Sprintf(" For %d more, the notes do not show whether the target has them.", count)
	}
	if len(r.Prereleases) > 0 {
		sentences[0] += " " + upgrade.PrereleaseRemark
	}
	return sentences
}

func countNotes(entries []*model.Entry) int {
	return lists.Count(entries, func(e *model.Entry) bool { return e.Dependency == nil })
}

// caveats gives the sentences that qualify the whole report.
func (r *Report) caveats() []string {
	sentences := []string{r.Disclaimer, upgrade.Caution(r.To), upgrade.Caveat(r.To.Project)}
	f := r.Filter
	if f.IsSet() {
		sentences = append(sentences, fmt.Sprintf("Notes that the filter leaves out: %d. Some of them may still concern you.", r.Hidden))
	}
	if groups := lists.Map(f.Groups, (*model.Group).Value); len(groups) > 0 {
		sentences = append(sentences, "Filtered by "+strings.Join(groups, ", ")+".")
	}
	if len(f.Names) > 0 {
		sentences = append(sentences, fmt.Sprintf("Pasted names found in this range: %s.", cmp.Or(strings.Join(r.Named, ", "), "none")))
	}
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

// remarks gives what is to be said of a note in a section, after its version.
func (r *Report) remarks(key string, entry *model.Entry) []string {
	var remarks []string
	c := entry.Change
	if !strings.HasPrefix(key, string(model.KindSecurity)) && upgrade.IsSecurity(entry) {
		remarks = append(remarks, "security")
	}
	next := upgrade.NextListed(c, r.To)
	comesLater := next != nil && (key == upgrade.SectionLost || key == upgrade.SectionMayLose || key == upgrade.SectionUnfixed)
	switch {
	case key == upgrade.SectionAlready:
		remarks = append(remarks, "yours since "+upgrade.FirstIn(r.From, c).Version.Raw)
	case key == upgrade.SectionUnfixed && next == nil:
		remarks = append(remarks, "no version above the target lists it")
	case comesLater && next.Status == model.Unreleased:
		remarks = append(remarks, "comes with "+next.Version.Raw+", not yet released")
	case comesLater:
		remarks = append(remarks, "comes with "+next.Version.Raw)
	case c.OnlyInPrereleases():
		remarks = append(remarks, "only pre-release notes list it")
	}
	return remarks
}

// companionSentence says how the notes move another project's version.
func (r *Report) companionSentence(c upgrade.Companion) string {
	return fmt.Sprintf("The notes name %s %s for %s, and %s for %s.",
		c.To.Project.Title, c.From.Release.Version, r.From.Version, c.To.Release.Version, r.To.Version)
}

// companionCommand gives the call for the other project's own report, which always runs upward.
func companionCommand(c upgrade.Companion) string {
	low, high := c.From.Release, c.To.Release
	if low.Order > high.Order {
		low, high = high, low
	}
	return fmt.Sprintf("almanac upgrade --project %s --from %s --to %s", c.To.Project.Name, low.Version, high.Version)
}

func describeMove(d model.Dependency) string {
	switch {
	case d.Old == "":
		return "added at " + d.New
	case d.New == "":
		return "removed (was " + d.Old + ")"
	}
	return d.Old + " → " + d.New
}

func (r *Report) count(s upgrade.Section) int {
	if s.Key == upgrade.SectionModules {
		return len(r.Dependencies)
	}
	return len(s.Entries)
}
