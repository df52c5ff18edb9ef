package render

import (
	"cmp"
	"slices"

	"almanac/internal/lists"
	"almanac/internal/model"
)

// LineRow is a row of parts/lines.html: the releases of one line, or Unreleased.
type LineRow struct {
	Releases []*Release
	Months   []string // the first and, if it is another, the last
	Changes  int      // each once, however many of the releases list it
}

func (r *renderer) lineRow(releases []*model.Release) LineRow {
	var months []string
	changes := map[*model.Change]bool{}
	for _, release := range releases {
		if release.Date != "" {
			months = append(months, release.Date[:len("2006-01")])
		}
		for _, entry := range release.Entries {
			if entry.Kind != model.KindDependency && entry.Role != model.RoleContributor {
				changes[entry.Change] = true
			}
		}
	}
	if len(months) > 0 {
		months = slices.Compact([]string{slices.Min(months), slices.Max(months)})
	}
	return LineRow{lists.Map(releases, r.views.release), months, len(changes)}
}

// newestOut is the release that stands for a line in a short list: its latest, else its newest pre-release, else nil.
func newestOut(line *model.Line) *model.Release {
	var prerelease *model.Release
	if i := slices.IndexFunc(line.Releases, func(r *model.Release) bool { return r.Status == model.Prerelease }); i >= 0 {
		prerelease = line.Releases[i]
	}
	return cmp.Or(line.Latest(), prerelease)
}
