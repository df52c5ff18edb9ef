package upgrade

import (
	"slices"
	"strings"

	"almanac/internal/ancestry"
	"almanac/internal/model"
	"almanac/internal/version"
	"almanac/internal/words"
)

// Notice is a note about the target itself, wherever the upgrade starts: a
// warning, a known issue, or a later fix of a regression or of lost data.
type Notice struct {
	*model.Entry
	Heading     string         // the key of its section
	First, Last *model.Release // the targets that it concerns, within one line
}

// findNotices finds the notices of each of a project's lines.
func (a *Analysis) findNotices() map[*model.Line][]Notice {
	byLine := map[*model.Line][]Notice{}
	keep := func(n Notice) { byLine[n.First.Line] = append(byLine[n.First.Line], n) }
	seen := map[*model.Change]bool{}
	for _, line := range slices.Backward(a.Project.Lines) {
		repeated, opening := map[string]bool{}, ancestry.Opening(line)
		for _, release := range slices.Backward(line.Releases) {
			for _, entry := range release.Entries {
				switch {
				case entry.Role == model.RoleWarning:
					keep(Notice{entry, SectionWarnings, release, release})
				case entry.Role == model.RoleKnownIssue && release.Version.IsPrerelease():
					keep(Notice{entry, SectionKnownIssues, release, release})
				case entry.Role == model.RoleKnownIssue:
					if !repeated[entry.Text] {
						repeated[entry.Text] = true
						keep(Notice{entry, SectionKnownIssues, release, line.Releases[0]})
					}
				case !entry.IsAboutSoftware():
				case release.Order > opening.Order && a.harmsData(entry) != "":
					if a.Wording(entry) == entry {
						keep(Notice{entry, a.harmsData(entry), opening, release.Older})
					}
				case mentionsRegression(entry) && !seen[entry.Change]:
					seen[entry.Change] = true
					for _, n := range regressionNotices(entry.Change) {
						keep(n)
					}
				}
			}
		}
	}
	return byLine
}

// harmsData gives the section for a fix of lost or corrupt data, or "" for any other note.
func (a *Analysis) harmsData(entry *model.Entry) string {
	switch isFault, isHedged := a.reader.DataFault(entry); {
	case !isFault:
		return ""
	case isHedged:
		return SectionRegressions
	}
	return SectionWarnings
}

// regressionNotices gives a notice for each line in which a change's notes
// place a regression, or which got the change in a patch.
func regressionNotices(c *model.Change) []Notice {
	var starts []*model.Release
	isFix := false
	for _, entry := range c.Entries {
		for sentence := range words.Sentences(entry.Text) {
			if lower := strings.ToLower(sentence); strings.Contains(lower, "regress") {
				isFix = isFix || entry.Is(model.KindFix) || slices.ContainsFunc(mendingVerbs, func(verb string) bool { return strings.Contains(lower, verb) })
				starts = append(starts, namedReleases(sentence, c.Project)...)
			}
		}
	}
	if !isFix {
		return nil
	}
	slices.SortFunc(starts, func(a, b *model.Release) int { return a.Order - b.Order })
	for _, release := range c.Releases {
		if release.Line != nil && !release.Version.OpensLine() {
			starts = append(starts, ancestry.Opening(release.Line))
		}
	}
	var notices []Notice
	var lines []*model.Line
	for _, first := range starts {
		if slices.Contains(lines, first.Line) {
			continue
		}
		lines = append(lines, first.Line)
		if fixed := NextListed(c, first); fixed != nil && !has(first, c) {
			last := first.Line.Releases[0]
			if fixed.Line == first.Line {
				last = fixed.Older
			}
			at := slices.IndexFunc(c.Entries, func(e *model.Entry) bool { return e.Release != nil && Final(e.Release) == fixed })
			notices = append(notices, Notice{c.Entries[at], SectionRegressions, first, last})
		}
	}
	return notices
}

func mentionsRegression(entry *model.Entry) bool {
	return strings.Contains(entry.Text, "gression") // one quick search finds "regression" and "Regression"
}

var mendingVerbs = []string{"fix", "resolv", "revert", "restor", "address", "correct"}

// namedReleases finds the project's versions in a sentence. A line stands for its first release.
func namedReleases(sentence string, project *model.Project) []*model.Release {
	var named []*model.Release
	for start, end := words.Next(sentence, 0); start < end; start, end = words.Next(sentence, end) {
		word, _, _ := strings.Cut(strings.TrimSuffix(sentence[start:end], ".x"), "-")
		// The version in "a regression in Go 1.21" is not the project's.
		previous := strings.ToLower(lastWord(sentence[:start]))
		isOurs := previous == "" || previous == strings.ToLower(project.Title) || slices.Contains(beforeOwnVersion, previous) || len(named) > 0
		if v, ok := version.Parse(word); ok && isOurs && len(v.Numbers) > 1 && project.Release(v) != nil {
			named = append(named, project.Release(v))
		}
	}
	return named
}

var beforeOwnVersion = strings.Fields("a an the in since from with by of version release regression fix fixes fixed introduced default")

func lastWord(text string) string {
	text = strings.TrimRight(text, " (")
	return text[strings.LastIndexByte(text, ' ')+1:]
}
