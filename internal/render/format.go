package render

import (
	"strings"
	"time"

	"almanac/internal/english"
	"almanac/internal/model"
)

// countOut counts the releases that are or were out.
func countOut(releases []*model.Release) int {
	count := 0
	for _, release := range releases {
		if release.Status != model.Unreleased {
			count++
		}
	}
	return count
}

// countReleases gives "12 releases", leaving out what is not released.
func countReleases(releases []*model.Release) string {
	return english.Count(countOut(releases), "release")
}

// formatDate turns "2023-07-19" into "19 Jul 2023", and "2021-06" into "Jun 2021".
func formatDate(iso string) string {
	if day, err := time.Parse(time.DateOnly, iso); err == nil {
		return day.Format("2 Jan 2006")
	}
	if month, err := time.Parse("2006-01", iso); err == nil {
		return month.Format("Jan 2006")
	}
	return iso
}

// maxDescription is about as many bytes as search engines show.
const maxDescription = 200

// excerpt gives the start of a text on one line, cut between words where it has any.
func excerpt(text string) string {
	if len(text) > maxDescription {
		text = strings.ToValidUTF8(text[:maxDescription], "")
		if end := strings.LastIndexAny(text, " \n"); end > maxDescription/2 {
			text = text[:end]
		}
		text += "…"
	}
	return strings.Join(strings.Fields(text), " ")
}
