package render

import (
	"cmp"
	"slices"

	"almanac/internal/english"
	"almanac/internal/model"
)

// statusBadges marks the releases that are not simply out.
var statusBadges = map[model.Status]badge{
	model.Prerelease: {"plain", "Pre-release"}, model.Unreleased: {"warning", "Not released"}, model.Withdrawn: {"danger", "Withdrawn"},
}

// releaseTimeline appends a row for each release.
func (b *builder) releaseTimeline(releases []*model.Release) {
	b.raw(`<ol class="timeline">`)
	for _, release := range releases {
		b.raw(`<li class="`, string(release.Status), `"><p><strong>`)
		b.link(release.URL, versionName(release))
		b.raw("</strong>")
		b.date(release.Date)
		b.raw("</p><p>")
		b.summary(summarize(release))
		b.status(release)
		b.raw("</p></li>")
	}
	b.raw("</ol>")
}

func (b *builder) status(release *model.Release) {
	if release.Line != nil {
		b.badge(statusBadges[release.Status])
	}
}

func (b *builder) date(iso string) {
	if iso != "" {
		b.raw("<time")
		b.attribute("datetime", iso)
		b.raw(">")
		b.text(formatDate(iso))
		b.raw("</time>")
	}
}

func (b *builder) summary(sum Summary) {
	b.raw("<span>")
	switch {
	case sum.Notes > 0:
		b.raw(english.Count(sum.Notes, "note"))
	case sum.Dependencies > 0:
		b.raw(english.Count(sum.Dependencies, "dependency change"))
	default:
		b.raw("No notes")
	}
	b.raw("</span>")
	if sum.Action > 0 {
		b.badge(badge{"warning", english.Number(sum.Action) + " marked for action"})
	}
	if sum.Security > 0 {
		b.badge(badge{"danger", english.Number(sum.Security) + " on security"})
	}
}

// lineTimeline appends a row for each line, with its releases as chips.
func (b *builder) lineTimeline(project *model.Project) {
	b.raw(`<ol class="timeline lines">`)
	for _, releases := range runs(project.Releases, func(r *model.Release) *model.Line { return r.Line }) {
		b.raw("<li><p><strong>")
		if line := releases[0].Line; line == nil {
			b.link(releases[0].URL, versionName(releases[0]))
			b.raw("</strong></p></li>")
			continue
		}
		b.link(releases[0].Line.URL, releases[0].Line.Name)
		b.raw("</strong>")
		b.dateRange(releases)
		b.raw("</p><p>", countReleases(releases), ", ", english.Count(countChanges(releases[0].Line), "change"), `</p><div class="chips">`)
		for _, release := range releases {
			b.releaseChip(release)
		}
		b.raw("</div></li>")
	}
	b.raw("</ol>")
}

// countChanges counts each change once, however many of the line's releases list it.
func countChanges(line *model.Line) int {
	changes := map[*model.Change]bool{}
	for _, release := range line.Releases {
		for _, entry := range release.Entries {
			if entry.Kind != model.KindDependency && entry.Role != model.RoleContributor {
				changes[entry.Change] = true
			}
		}
	}
	return len(changes)
}

func (b *builder) releaseChip(release *model.Release) {
	b.raw(`<a class="chip `, string(release.Status), `" href="`)
	b.href(release.URL)
	b.raw(`"`)
	if release.Date != "" {
		b.attribute("title", formatDate(release.Date))
	}
	b.raw(">")
	b.text(release.Version.Raw)
	if release.Status == model.Withdrawn || release.Status == model.Unreleased {
		b.raw(" (", string(release.Status), ")")
	}
	b.raw("</a>")
}

// dateRange appends the months of the first and last dated release.
func (b *builder) dateRange(releases []*model.Release) {
	var months []string
	for _, release := range releases {
		if release.Date != "" {
			months = append(months, release.Date[:min(len(release.Date), len("2006-01"))])
		}
	}
	if len(months) == 0 {
		return
	}
	first, last := slices.Min(months), slices.Max(months)
	b.raw("<span>")
	if b.date(first); last != first {
		b.raw(" – ")
		b.date(last)
	}
	b.raw("</span>")
}

// newestOut is the release that stands for a line in a short list: its latest, else its newest pre-release, else nil.
func newestOut(line *model.Line) *model.Release {
	var prerelease *model.Release
	if i := slices.IndexFunc(line.Releases, func(r *model.Release) bool { return r.Status == model.Prerelease }); i >= 0 {
		prerelease = line.Releases[i]
	}
	return cmp.Or(line.Latest(), prerelease)
}
