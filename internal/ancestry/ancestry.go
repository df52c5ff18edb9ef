// Package ancestry works out which release builds on which. Version order does
// not say: where lines are maintained side by side, v1.27.0 grew out of v1.26.0
// and lacks whatever only v1.26.7 got.
//
//	branched                          linear
//	1.2.0 ── 1.2.1 ── 1.2.2           1.2.0 ── 1.2.1 ── 1.2.2 ── 1.3.0-rc.1 ── 1.3.0
//	  └───── 1.3.0-rc.1 ── 1.3.0
//
// Within a line each release follows the one before it, so the only question
// is where a line starts. Where git gave the releases, its graph answers instead.
package ancestry

import (
	"slices"

	"almanac/internal/config"
	"almanac/internal/model"
	"almanac/internal/version"
)

// Trace sets each release's Parent and each project's Branched.
func Trace(site *model.Site, settings *config.Site) {
	for _, project := range site.Projects {
		history := settings.Project(project.Name).History
		project.Branched = history == "branched" || history == "" && looksBranched(project)
		for _, release := range project.Releases {
			release.Parent = release.Older
		}
		if history != "linear" {
			for _, line := range project.Lines {
				line.Oldest().Parent = startOf(line)
			}
		}
		if history == "" && slices.ContainsFunc(project.Releases, func(r *model.Release) bool { return r.Follows != nil }) {
			followGit(project)
		}
	}
}

// followGit replaces guesses with what the commit graph says.
func followGit(project *model.Project) {
	project.Branched = false
	for _, release := range project.Releases {
		if release.Follows != nil && len(release.Follows.Numbers) > 0 {
			if parent := project.Release(*release.Follows); parent != nil && parent.Order < release.Order {
				release.Parent = parent
			}
		}
		if older := release.Older; older != nil && release.Parent != older && !older.Version.OpensLine() {
			project.Branched = true
		}
	}
}

// startOf finds the release that a line grew out of.
func startOf(line *model.Line) *model.Release {
	opening := Opening(line)
	for candidate := line.Oldest().Older; candidate != nil; candidate = candidate.Older {
		isPatch := !candidate.Version.OpensLine()
		if isPatch && line.Project.Branched {
			continue
		}
		// An older series can go on after a new one is out. Where even its first release seems later, a date is mistyped.
		isOlderSeries := candidate.Version.Number(0) != opening.Version.Number(0) && candidate.Version.Number(1) > 0
		wentOn := isOlderSeries || isPatch && !Later(Opening(candidate.Line), opening)
		if !wentOn || !cameAfter(candidate, line) {
			return candidate
		}
	}
	return nil
}

// Opening returns the line's first final release, or its last pre-release if it has none.
func Opening(line *model.Line) *model.Release {
	release := line.Oldest()
	for release.Version.IsPrerelease() && release != line.Releases[0] {
		release = release.Newer
	}
	return release
}

// Later reports whether the dates prove that a came out after b.
func Later(a, b *model.Release) bool {
	known := min(len(a.Date), len(b.Date)) // a date may lack its day
	return a.Date[:known] > b.Date[:known]
}

// Contains reports whether release is other or builds on it.
func Contains(release, other *model.Release) bool {
	for release != nil && release.Order > other.Order {
		switch {
		case release.Follows != nil || release.Line == nil:
			release = release.Parent
		case release.Line == other.Line:
			return true
		default:
			release = release.Line.Oldest().Parent
		}
	}
	return release == other
}

// Between returns the releases that to contains and from does not, oldest first.
func Between(from, to *model.Release) []*model.Release {
	var releases []*model.Release
	for to != nil && to != from {
		if from != nil && from.Order > to.Order {
			from = from.Parent
		} else {
			releases, to = append(releases, to), to.Parent
		}
	}
	slices.Reverse(releases)
	return releases
}

// SameFinal reports whether two releases are one version or its pre-releases.
func SameFinal(a, b *model.Release) bool {
	return a == b || a.Line == b.Line && a.Line != nil && (a.Version.IsPrerelease() || b.Version.IsPrerelease()) &&
		version.Compare(a.Version.Final(), b.Version.Final()) == 0
}
