// Package report shows an upgrade: as text, Markdown and JSON for the command, and as data for the page.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/upgrade"
)

// Report is an analysis to be printed.
type Report struct {
	*upgrade.Report
	Disclaimer string // the site's own, which its pages show anyway
	Findings   any    // a list of what was found in the user's files, for JSON
}

// Detail says which sections are printed in full. The others are only counted.
type Detail int

// Only the things to do; all that the page shows unfolded; everything.
const (
	Brief Detail = iota
	Normal
	Everything
)

// phrases holds the sentences that depend on the range. The page gets this table, and fills it in as say does.
var phrases = map[string]string{
	"title":       "Upgrading {0} from {1} to {2}",
	"same":        "These are the same version.",
	"counts":      "To do: {0}. Changes: {1} new, {2} that you already have, {3} that you would lose.",
	"mayLose":     "For {0} more, the notes do not show whether the target has them.",
	"vulnerable":  "Advisories that affect the target: {0}.",
	"guides":      "Upgrade guides:",
	"path":        "Path: {0}.",
	"prereleases": "Notes of pre-releases are included.",
	"unrepeated":  "One that its final release does not repeat may have been reverted.",
	"hidden":      "Notes that the filter leaves out: {0}. Tasks among them: {1}. That counts deprecations, security fixes and lost fixes too, and some may still concern you.",
	"groups":      "Filtered by {0}.",
	"named":       "Pasted names found in this range: {0}.",
	"unnamed":     "Pasted names that no note here has: {0}. That does not prove that they still work.",
	"companion":   "The notes name {0} {1} for {2}, and {3} for {4}.",
	"command":     "almanac upgrade --project {0} --from {1} --to {2}",
	"limits":      "Path and limits of this report",
}

func say(name string, values ...string) string { return fill(phrases[name], values...) }

func fill(phrase string, values ...string) string {
	var pairs []string
	for i, value := range values {
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(phrase)
}

// standingCaveats are in every report of a project.
func standingCaveats(project *model.Project) []string {
	caveats := []string{"This report knows only what its sources say. Notes that need action are not always marked, " +
		"so read the to-do list as a start and test the upgrade."}
	if project.Branched {
		caveats = append(caveats, "Each line is taken to grow out of the previous line's first release, so that line's patches are not on the path.")
	}
	all, stated := map[string]bool{}, map[string]bool{}
	for _, advisory := range project.Advisories {
		all[advisory.ID] = true
		if len(advisory.Affected) > 0 {
			stated[advisory.ID] = true
		}
	}
	if len(stated) == 0 {
		caveats = append(caveats, "No advisory in the sources states affected versions, so none is held against the target.")
	} else {
		caveats = append(caveats, fmt.Sprintf("Advisories that state affected versions, and so are held against the target: %d of %d in the sources.", len(stated), len(all)))
	}
	return caveats
}

func (r *Report) title() string {
	return say("title", r.Project.Title, r.From.Name(), r.To.Name())
}

// summary gives the counts under the title.
func (r *Report) summary(sections []upgrade.Section) string {
	counts, todo := map[string]int{}, 0
	for _, s := range sections {
		counts[s.Key] = s.Count
		if s.IsTodo {
			todo += s.Count
		}
	}
	count := func(key string) string { return strconv.Itoa(counts[key]) }
	fresh := lists.Count(r.New, func(e *model.Entry) bool { return r.Wording(e).Dependency == nil })
	text := say("counts", strconv.Itoa(todo), strconv.Itoa(fresh), count(upgrade.SectionAlready), count(upgrade.SectionLost))
	if r.From == r.To {
		text = say("same")
	}
	if counts[upgrade.SectionMayLose] > 0 {
		text += " " + say("mayLose", count(upgrade.SectionMayLose))
	}
	if counts[upgrade.SectionVulnerable] > 0 {
		text += " " + say("vulnerable", count(upgrade.SectionVulnerable))
	}
	return text
}

// notes gives what must be read before the tasks: the site's disclaimer, advice on the target and what the filter does.
func (r *Report) notes() []string {
	sentences := append([]string{r.Disclaimer}, lists.Map(r.Facts[upgrade.PlaceAdvice], func(f upgrade.Fact) string { return f.Text })...)
	f := r.Filter
	if f.IsSet() {
		sentences = append(sentences, say("hidden", strconv.Itoa(r.Hidden), strconv.Itoa(r.HiddenTasks)))
	}
	if groups := lists.Map(f.Groups, (*model.Group).Value); len(groups) > 0 {
		sentences = append(sentences, say("groups", strings.Join(groups, ", ")))
	}
	if len(f.Names) > 0 {
		sentences = append(sentences, say("named", cmp.Or(strings.Join(r.Named, ", "), "none")))
	}
	if unnamed := len(f.Names) - len(r.Named); unnamed > 0 {
		sentences = append(sentences, say("unnamed", strconv.Itoa(unnamed)))
	}
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

// limits gives the path, the caveats and what the sources lack.
func (r *Report) limits() []string {
	if r.From == r.To {
		return append(standingCaveats(r.Project), r.Gaps...)
	}
	path := say("path", strings.Join(lists.Map(r.Path, (*model.Release).Name), ", "))
	if len(r.Prereleases) > 0 {
		path += " " + say("prereleases")
		if slices.ContainsFunc(r.Prereleases, func(release *model.Release) bool {
			return r.RepeatsPrereleases(upgrade.Final(release)) && slices.Contains(r.Path, upgrade.Final(release))
		}) {
			path += " " + say("unrepeated")
		}
	}
	return slices.Concat([]string{path}, standingCaveats(r.Project), r.Gaps)
}

// Remarks gives what is to be said of a note in a section, after its version.
func (r *Report) Remarks(h upgrade.Heading, entry *model.Entry) []string {
	var remarks []string
	for _, remark := range r.RemarksOn(r.Wording(entry)) {
		if (remark.NotIn == "" || !strings.HasPrefix(h.Key, remark.NotIn)) && (remark.OnlyIn == "" || remark.OnlyIn == h.Key) {
			remarks = append(remarks, remark.Text)
		}
	}
	if h.Relation == "" {
		return remarks
	}
	if related := r.Related(h.Key, entry); related != nil {
		return append(remarks, fill(h.Relation, mention(related)))
	} else if h.Unrelated != "" {
		return append(remarks, h.Unrelated)
	}
	return remarks
}

// mention names a release in a remark.
func mention(release *model.Release) string {
	if release.Status == model.Unreleased {
		return release.Name() + ", not yet released"
	}
	return release.Name()
}

// companionSentence says how the notes move another project's version.
func (r *Report) companionSentence(c upgrade.Companion) string {
	return say("companion", c.To.Project.Title, c.From.Release.Name(), r.From.Name(), c.To.Release.Name(), r.To.Name())
}

// companionCommand gives the call for the other project's own report, which always runs upward.
func companionCommand(c upgrade.Companion) string {
	low, high := c.From.Release, c.To.Release
	if low.Order > high.Order {
		low, high = high, low
	}
	return say("command", c.To.Project.Name, low.Name(), high.Name())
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
