package changelog

import (
	"fmt"
	"regexp"
	"strings"

	"almanac/internal/date"
	"almanac/internal/model"
	"almanac/internal/version"
)

// configuredReleases finds the headings that the config's release_heading matches, and "Unreleased".
func (d *document) configuredReleases(pattern *regexp.Regexp) []releaseHeading {
	var releases []releaseHeading
	for i, b := range d.blocks {
		if b.kind != heading {
			continue
		}
		if h, ok := d.matchHeading(b, pattern); ok {
			h.block, h.line, h.unversioned = i, b.start+1, false
			releases = append(releases, h)
		}
	}
	return releases
}

func (d *document) matchHeading(b block, pattern *regexp.Regexp) (h releaseHeading, ok bool) {
	h, _ = d.parseHeading(b.title)
	match := pattern.FindStringSubmatch(b.title)
	if match == nil {
		match = pattern.FindStringSubmatch(d.lines[b.start])
	}
	if match == nil {
		return h, h.status == model.Unreleased && !isNumbered(h)
	}
	text := match[pattern.SubexpIndex("version")]
	if h.version, ok = version.Parse(text); !ok {
		h.version, ok = version.Parse(strings.TrimLeftFunc(text, func(r rune) bool { return r < '0' || r > '9' }))
		h.version.Raw = text
	}
	if !ok {
		d.File.Log.Error(d.pos(b.start), "bad-version", fmt.Sprintf("release_heading finds %q, which has no version number", text), "narrow the pattern")
	}
	if at := pattern.SubexpIndex("date"); at >= 0 {
		found := date.Find(match[at], d.dateOrder)
		h.date, h.dateProblem = found.ISO, found.Problem
	}
	return h, ok
}
