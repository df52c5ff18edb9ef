package render

import (
	"time"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/words"
)

// countOut counts the releases that are or were out.
func countOut(releases []*model.Release) int {
	return lists.Count(releases, func(r *model.Release) bool { return r.Status != model.Unreleased })
}

// countReleases gives "12 releases", leaving out what is not released.
func countReleases(releases []*model.Release) string {
	return words.Count(countOut(releases), "release")
}

// excerpt gives about as much of a text as search engines show.
func excerpt(text string) string { return words.Excerpt(text, words.SummaryLength) }

// formatDate turns "2023-07-19" into "19 Jul 2023", and "2021-06" into "Jun 2021".
func formatDate(iso string) string {
	for stored, shown := range map[string]string{time.DateOnly: "2 Jan 2006", "2006-01": "Jan 2006"} {
		if day, err := time.Parse(stored, iso); err == nil {
			return day.Format(shown)
		}
	}
	return iso
}
