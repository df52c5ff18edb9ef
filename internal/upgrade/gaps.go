package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/ancestry"
	"almanac/internal/model"
)

// gaps says what the sources lack for a report.
func gaps(from, to *model.Release, left, gained []*model.Release) []string {
	var sentences []string
	for _, release := range left {
		sentences = append(sentences, MissingBefore(release))
	}
	lines := []*model.Line{from.Line}
	for _, release := range gained {
		sentences = append(sentences, MissingBefore(release), MissingWithin(release))
		lines = append(lines, release.Line)
	}
	for _, line := range slices.Compact(lines) {
		if line != nil && (to.Project.Branched || line == to.Line) {
			sentences = append(sentences, LineEnd(line))
		}
	}
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

// MissingBefore names the versions that the sources lack between a release and its parent, or gives "".
func MissingBefore(release *model.Release) string {
	missing := ancestry.Skipped(release)
	if len(missing) == 0 {
		return ""
	}
	return "The sources have no notes for " + strings.Join(missing, " or ") + ". Whatever was released there is missing from this report."
}

// MissingWithin says what the notes of a version lack, or gives "".
func MissingWithin(release *model.Release) string {
	parent := release.Parent
	if release.Version.IsPrerelease() || release.Line == nil || parent == nil {
		return ""
	}
	switch followsPrerelease := ancestry.SameFinal(parent, release); {
	case followsPrerelease && !slices.ContainsFunc(release.Entries, (*model.Entry).IsAboutSoftware):
		return fmt.Sprintf("%s lists no changes of its own, so its pre-releases speak for it.", release.Version)
	case len(release.Entries) == 0:
		return fmt.Sprintf("The sources name %s but list no changes for it.", release.Version)
	}
	if release.Version.OpensLine() && !listsDependencies(release.Line) && slices.ContainsFunc(olderLines(release.Line, 3), listsDependencies) {
		return fmt.Sprintf("The notes of %s have no dependency list, so the dependency changes leave it out.", release.Version)
	}
	return ""
}

// olderLines returns up to count of the lines below one, nearest first.
func olderLines(line *model.Line, count int) []*model.Line {
	var lines []*model.Line
	for older := line.Oldest().Older; older != nil && len(lines) < count; older = older.Line.Oldest().Older {
		lines = append(lines, older.Line)
	}
	return lines
}

// listsDependencies reports whether a line has generated dependency lists, not just a note on a module here and there.
func listsDependencies(line *model.Line) bool {
	const listLength = 20
	return len(slices.Collect(DependenciesOf(ancestry.Opening(line)))) >= listLength
}

// LineEnd says where the notes of a line end.
func LineEnd(line *model.Line) string {
	at := slices.IndexFunc(line.Releases, func(r *model.Release) bool { return r.Status != model.Unreleased })
	if at < 0 {
		return fmt.Sprintf("Nothing of %s is released yet, so its notes may still change.", line.Name)
	}
	last := line.Releases[at]
	if last.Date == "" {
		return fmt.Sprintf("The notes of %s end at %s.", line.Name, last.Version)
	}
	return fmt.Sprintf("The notes of %s end at %s (%s).", line.Name, last.Version, last.Date)
}
