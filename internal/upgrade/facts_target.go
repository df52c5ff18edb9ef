package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/upgrade/advice"
	"almanac/internal/version"
	"almanac/internal/words"
)

var statusCautions = map[model.Status]string{
	model.Prerelease: "%s is a pre-release.",
	model.Unreleased: "%s is not released yet, and its notes may still change.",
	model.Withdrawn:  "%s was withdrawn. Choose another version.",
}

// aboutTarget appends what is to be said to all who upgrade to a release.
func (a *Analysis) aboutTarget(all []Statement, release *model.Release) []Statement {
	if format := statusCautions[release.Status]; format != "" {
		all = append(all, Statement{Section: PlaceAdvice, Tone: "danger", Text: fmt.Sprintf(format, release.Name())})
	}
	if release.Line != nil {
		all = append(append(all, supportAdvice(release.Line)...), newestPatch(release)...)
	}
	return append(appendAdvisories(all, release, SectionVulnerable), apiGaps(a.Project, version.Version{}, release.Version)...)
}

// aboutStart appends what is to be said to all who upgrade from a release.
func aboutStart(all []Statement, release *model.Release) []Statement {
	return append(appendAdvisories(all, release, SectionMended), apiGaps(release.Project, release.Version, version.Version{})...)
}

func supportAdvice(line *model.Line) []Statement {
	ended := Statement{Section: PlaceAdvice, Tone: "danger", Text: line.Name + " has reached its end of life."}
	switch day := line.Support.EndOfLife; {
	case day != "":
		ended.Text, ended.Since = fmt.Sprintf("%s reached its end of life on %s.", line.Name, day), day
		return []Statement{ended, {Section: PlaceAdvice, Tone: "info", Text: fmt.Sprintf("%s is supported until %s.", line.Name, day), Until: day}}
	case line.Support.HasEnded:
		return []Statement{ended}
	}
	return nil
}

// newestPatch names the newest version of a release's line that any source knows, if that is higher.
func newestPatch(release *model.Release) []Statement {
	line, newest := release.Line, release
	if latest := line.Latest(); latest != nil && latest.Order > release.Order {
		newest = latest
	}
	var known []version.Version
	consider := func(v version.Version) {
		if v.Number(0) == newest.Version.Number(0) && v.Number(1) == newest.Version.Number(1) && len(v.Numbers) > 0 &&
			!v.IsPrerelease() && version.Compare(v, newest.Version) > 0 && release.Project.Release(v) == nil {
			known = append(known, v)
		}
	}
	stated, _ := version.Parse(line.Support.Newest)
	consider(stated)
	if release.Project.Behind != nil {
		consider(release.Project.Behind.Version)
	}
	for _, advisory := range release.Project.Advisories {
		for _, fixed := range advisory.Fixed {
			consider(fixed)
		}
	}
	switch {
	case len(known) > 0:
		return []Statement{{Section: PlaceAdvice, Tone: "info",
			Text: fmt.Sprintf("%s has a newer patch, %s, of which the sources have no notes.", line.Name, spell(slices.MaxFunc(known, version.Compare), release))}}
	case newest != release:
		return []Statement{{Section: PlaceAdvice, Tone: "info", Text: fmt.Sprintf("The newest patch of %s in the sources is %s.", line.Name, newest.Version), URL: newest.URL}}
	}
	return nil
}

// spell writes a version as a project's releases are written.
func spell(v version.Version, like *model.Release) string {
	if release := like.Project.Release(v); release != nil {
		return release.Version.Raw
	}
	bare := strings.TrimPrefix(v.Raw, "v")
	if strings.HasPrefix(like.Version.Raw, "v") {
		return "v" + bare
	}
	return bare
}

// appendAdvisories states each advisory that affects a release, once.
func appendAdvisories(all []Statement, release *model.Release, section string) []Statement {
	for _, advisory := range release.Project.Advisories {
		if !advisory.Affects(release.Version) || slices.ContainsFunc(all, func(s Statement) bool { return s.Label == advisory.ID }) {
			continue
		}
		s := Statement{Section: section, Label: advisory.ID, URL: advisory.URL, Text: "No fixed version above it is stated."}
		if at := slices.IndexFunc(advisory.Fixed, func(v version.Version) bool { return version.Compare(v, release.Version) > 0 }); at >= 0 {
			s.FixedIn = spell(advisory.Fixed[at], release)
			s.Text = "Fixed in " + s.FixedIn + "."
		}
		if advisory.Summary != "" {
			s.Text = strings.TrimSuffix(advisory.Summary, ".") + ". " + s.Text
		}
		all = append(all, s)
	}
	return all
}

// skipAdvice holds upgrades from a line to a project's rule that none may be skipped.
func skipAdvice(line []*model.Release) []Fact {
	first, next := line[0], line[len(line)-1].Newer
	if !first.Project.OneLineAtATime || next == nil || next.Line == nil {
		return nil
	}
	// Where the sources lack the following line, even the next that they have is too far.
	stop, url, tooFar := fmt.Sprintf("%d.%d", first.Version.Number(0), first.Version.Number(1)+1), "", next
	if next.Line.Name == stop || next.Version.Number(0) != first.Version.Number(0) {
		stop, tooFar = next.Line.Name, next.Line.Releases[0].Newer
		if latest := next.Line.Latest(); latest != nil {
			stop, url = latest.Version.Raw, latest.URL
		}
	}
	if tooFar == nil || tooFar.Line == nil {
		return nil
	}
	text := fmt.Sprintf("%s is upgraded one line at a time. Go to %s first.", first.Project.Title, stop)
	return []Fact{{Statement{Section: PlaceAdvice, Tone: "danger", Text: text, URL: url}, Span{first, next}, Span{First: tooFar}}}
}

// warningsOfOthers finds the passages, in any project's notes, whose title says that versions of this one harm data.
func (a *Analysis) warningsOfOthers(keep func(*model.Release, Fact)) {
	seen := map[string]bool{}
	for _, entry := range a.site.Entries {
		if entry.Title == "" || entry.Release == nil || entry.Kind != model.KindProse || seen[entry.Title] {
			continue
		}
		_, versions, isNamed := strings.Cut(strings.ToLower(entry.Title), strings.ToLower(a.Project.Title)+" ")
		if isFault, _ := a.reader.DataFault(entry); !isNamed || !isFault || !words.HasDigit(versions[:min(len(versions), 2)]) {
			continue
		}
		seen[entry.Title] = true
		ranges := advice.Ranges(versions)
		warning := Statement{Section: SectionWarnings, Label: entry.Release.Title(), Text: entry.Title, URL: entry.URL}
		for _, release := range a.Project.Releases {
			if slices.ContainsFunc(ranges, func(r model.VersionRange) bool { return r.Holds(release.Version) }) {
				keep(release, Fact{Statement: warning, Targets: Span{release, release.Newer}})
			}
		}
	}
}
