package ancestry

import (
	"iter"
	"slices"
	"strings"

	"almanac/internal/model"
)

const (
	// minWords is how long a note must be for its repetition to mean more than "Update dependencies" does.
	minWords = 5
	// One in repeatShare of a line's patch notes must recur in the next line to show a habit of backporting.
	repeatShare = 5
	// sampledLines is how many of the newest lines with patches are judged.
	sampledLines = 8
)

// looksBranched reports whether most lines were maintained beside their
// successor. Dates alone are not enough: unless a new line repeats the fixes
// of the old one's patches, leaving those patches off a path would hide notes.
func looksBranched(project *model.Project) bool {
	judged, sideBySide, repeats := 0, 0, false
	for i := 1; i < len(project.Lines) && judged < sampledLines; i++ {
		line, next := project.Lines[i], project.Lines[i-1]
		patches := patchesOf(line)
		if len(patches) == 0 || Opening(next).Status == model.Unreleased || isDate(patches[0]) {
			continue
		}
		judged++
		later := next.Releases
		if line.Releases[0].Version.Number(0) != later[0].Version.Number(0) || later[0].Date == "" {
			// Straight histories too send patches back to an old series. And with no dates, cameAfter takes such patches one by one.
			later = later[len(patchesOf(next)):]
		}
		backported := isBackported(patches, later)
		if backported || slices.ContainsFunc(patches, func(patch *model.Release) bool { return Later(patch, Opening(next)) }) {
			sideBySide++
		}
		repeats = repeats || backported
	}
	return repeats && 2*sideBySide >= judged
}

// isDate reports whether a release's version is its date. Its "line" is then only a month.
func isDate(release *model.Release) bool {
	return release.Date != "" && strings.HasPrefix(release.Version.Raw, release.Date)
}

func patchesOf(line *model.Line) []*model.Release {
	return slices.DeleteFunc(slices.Clone(line.Releases), func(r *model.Release) bool { return r.Version.OpensLine() })
}

// cameAfter reports whether a release came out after a higher line had opened. Without dates, sharing its fixes with that line's patches shows it.
func cameAfter(release *model.Release, line *model.Line) bool {
	if opening := Opening(line); release.Date != "" && opening.Date != "" {
		return Later(release, opening)
	}
	return isBackported([]*model.Release{release}, patchesOf(line))
}

// isBackported reports whether the other releases list a fair share of the patches' notes again.
func isBackported(patches, others []*model.Release) bool {
	prs, texts, notes := map[int]bool{}, map[string]bool{}, 0
	for entry := range notesOf(patches) {
		notes++
		if len(entry.PRs) > 0 {
			prs[entry.PRs[0]] = true
		}
		if len(entry.Words) >= minWords {
			texts[entry.Text] = true
		}
	}
	repeated := 0
	for entry := range notesOf(others) {
		if len(entry.PRs) > 0 && prs[entry.PRs[0]] || texts[entry.Text] {
			repeated++
		}
	}
	return repeated > 0 && repeated*repeatShare >= notes
}

func notesOf(releases []*model.Release) iter.Seq[*model.Entry] {
	return func(yield func(*model.Entry) bool) {
		for _, release := range releases {
			for _, entry := range release.Entries {
				if entry.Kind != model.KindProse && entry.Kind != model.KindDependency && !yield(entry) {
					return
				}
			}
		}
	}
}
