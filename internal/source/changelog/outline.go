package changelog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/source/note"
	"almanac/internal/version"
	"almanac/internal/words"
)

// findReleases decides which headings start a release. A heading is judged by
// the company it keeps: "Rails 7.1.0" is a release where the others look like
// it, and "Downloads for v1.2.3" is none where "v1.2.3" stands above it.
func (d *document) findReleases() []releaseHeading {
	if d.File.Project.ReleaseHeading != "" {
		return d.configuredReleases(regexp.MustCompile(d.File.Project.ReleaseHeading))
	}
	candidates := d.candidates()
	// A line such as "Changes in 0.5:" may have been taken for a label.
	isReal := func(h releaseHeading) bool { return isNumbered(h) && h.level < labelLevel }
	promoted := d.promoteBareLines(lists.Count(candidates, isReal))
	if promoted {
		candidates = d.candidates()
	}
	if d.dateOrder == "" {
		if d.dateOrder = d.provenDateOrder(candidates); d.dateOrder != "" {
			candidates = d.candidates()
		}
	}
	candidates = d.findPackages(candidates)
	if !promoted {
		versionByDate(candidates)
	}
	if !slices.ContainsFunc(candidates, isNumbered) {
		return candidates[:min(1, len(candidates))]
	}
	usual := usualShape(candidates)
	var releases []releaseHeading
	numberedAbove := false
	for i, h := range candidates {
		if len(h.packages) > 0 || h.fits(usual, releases, numberedAbove) && !h.onlyGroups(candidates[i+1:]) {
			releases, numberedAbove = append(releases, h), numberedAbove || isNumbered(h)
		}
	}
	chooseNumbers(releases)
	d.findPatches(releases)
	dropProductStage(releases)
	return releases
}

// dropProductStage takes the "Beta" off "1.2.0 Beta" where it describes the product: many releases say so, and none has a final one.
func dropProductStage(releases []releaseHeading) {
	const many = 4
	isStaged := func(h releaseHeading) bool {
		return strings.Contains(h.version.Raw, " ") && !words.HasDigit(h.version.Suffix)
	}
	if lists.Count(releases, isStaged) < many {
		return
	}
	keys := map[string]bool{}
	for _, h := range releases {
		keys[h.version.Key()] = true
	}
	if slices.ContainsFunc(releases, func(h releaseHeading) bool { return isStaged(h) && keys[h.version.Final().Key()] }) {
		return
	}
	for i, h := range releases {
		if isStaged(h) {
			releases[i].version, _ = version.Parse(strings.Fields(h.version.Raw)[0])
			releases[i].aliases, releases[i].remark = append(releases[i].aliases, h.version), cmp.Or(h.remark, h.version.Raw)
		}
	}
}

// isUpstreamPrerelease tells Debian's "1.2~rc1-1" from "1.2-1~deb12u1", which is an update of 1.2.
func isUpstreamPrerelease(raw string) bool {
	upstream, _, _ := strings.Cut(raw, "-")
	return strings.Contains(upstream, "~")
}

// findPatches tells whether the file's "3.5a" and "3.5-2" come after 3.5, as they do where one stands on its newer side.
func (d *document) findPatches(releases []releaseHeading) {
	arePatches := d.isDebian
	down, up := countSteps(releases)
	for i := 1; i < len(releases); i++ {
		newer, older := releases[i-1].version, releases[i].version
		if up > down {
			newer, older = older, newer
		}
		arePatches = arePatches || newer.MayBePatch() && older.Suffix == "" && slices.Equal(newer.Numbers, older.Numbers)
	}
	for i := range releases {
		if v := &releases[i].version; arePatches && (v.MayBePatch() || d.isDebian && !isUpstreamPrerelease(v.Raw)) {
			v.CountAsPatch()
		}
	}
}

func isNumbered(h releaseHeading) bool { return len(h.version.Numbers) > 0 }

func (d *document) candidates() []releaseHeading {
	var candidates []releaseHeading
	for i, b := range d.blocks {
		if b.kind != heading || !mayNameRelease(b.title) {
			continue
		}
		if h, ok := d.parseHeading(b.title); ok && !lineHeading().MatchString(note.PlainTitle(b.title)) {
			h.block, h.line, h.level = i, b.start+1, b.level
			candidates = append(candidates, h)
		}
	}
	return candidates
}

// mayNameRelease spares the patterns most headings.
func mayNameRelease(title string) bool {
	if words.HasDigit(title) {
		return !strings.HasPrefix(title, "CVE-")
	}
	return !note.IsLabel(title)
}

// promoteBareLines makes headings of plain lines such as "Version 1.2.0 (2024-03-28)", and reports whether it did.
// In Markdown no heading may have a version, and in plain text fewer than there are such lines.
func (d *document) promoteBareLines(numberedHeadings int) bool {
	if numberedHeadings > 0 && !d.isPlain {
		return false
	}
	var blocks []block
	promoted := 0
	for _, b := range d.blocks {
		line := strings.TrimSpace(d.lines[b.start])
		if (b.kind == paragraph || b.level == labelLevel) && len(line) < 200 {
			h, ok := d.parseHeading(line)
			// A date by itself, below the notes of a release, starts older notes that went by dates.
			isLoneDate := h.unversioned && h.remark == "" && promoted > 0 && blocks[len(blocks)-1].isItem()
			if ok && isNumbered(h) && (h.isUnmistakable() || h.introducesChanges()) || isLoneDate {
				blocks, promoted = append(blocks, block{kind: heading, start: b.start, end: b.start + 1, level: 1, title: line}), promoted+1
				b.start++
			}
		}
		if b.start < b.end {
			blocks = append(blocks, b)
		}
	}
	if promoted > numberedHeadings {
		d.blocks = blocks
	}
	return promoted > numberedHeadings
}

// shape is what the release headings of a file have in common.
type shape struct {
	level   int
	name    string
	prefix  string
	numbers int
}

// prefix is what is joined to the front of the version: "v", or the "go" of "go1.15.5".
func (h releaseHeading) prefix() string {
	raw := strings.ToLower(h.version.Raw)
	return raw[:words.Span(raw, func(c byte) bool { return !words.IsDigit(c) })]
}

// usualShape is the commonest shape among the headings that are most surely releases.
func usualShape(candidates []releaseHeading) shape {
	scores := map[shape]int{}
	var best shape
	for _, h := range candidates {
		if !isNumbered(h) || len(h.packages) > 0 {
			continue
		}
		s := shape{h.level, h.name, h.prefix(), min(len(h.version.Numbers), 3)}
		scores[s]++
		if h.isUnmistakable() || h.date != "" {
			scores[s] += 3
		}
		if scores[s] > scores[best] {
			best = s
		}
	}
	return best
}

// aboutWords, before a version, make a heading one about that release rather than its own.
var aboutWords = []string{"for", "since", "from", "to", "with", "in", "of", "before", "after", "on", "and", "vs"}

func (h releaseHeading) fits(usual shape, earlier []releaseHeading, numberedAbove bool) bool {
	peer := h.level <= usual.level
	if h.unversioned {
		return h.level == usual.level && len(earlier) > 0 && earlier[len(earlier)-1].date != ""
	}
	if !isNumbered(h) {
		// "Unreleased" stands above all versions.
		return len(earlier) == 0 || peer && h.level <= earlier[len(earlier)-1].level && !numberedAbove
	}
	if len(earlier) > 0 {
		if above := earlier[len(earlier)-1]; above.version.Key() == h.version.Key() && h.name == "" && h.level > above.level {
			return false
		}
	}
	dated := h.date != "" || h.dateProblem != "" || h.status != ""
	dotted, full := len(h.version.Numbers) > 1, len(h.version.Numbers) >= usual.numbers
	switch named := h.name != "" && h.name != usual.name; {
	case named && h.version.Package != "" && h.prefix() != usual.prefix && !dated:
		return false // "Older releases (pre-0.1)"
	case h.name == spanName:
		return h.level <= usual.level
	case named && h.isAbout():
		return h.level == usual.level && (dated || h.introducesChanges() && changesLead().MatchString(usual.name))
	case named && dated:
		return dotted && h.level <= usual.level+1
	case named:
		return full && dotted && h.level == usual.level && strings.Count(h.name, " ") < 2 && !h.worded
	case dated:
		return true
	case peer:
		return full || dotted && (!h.worded || h.announced && h.level == usual.level)
	}
	// Below the usual level, a bare number may well be another product's.
	ours := h.name != "" || h.prefix() == usual.prefix
	return ours && full && !h.worded && h.level <= usual.level+2
}

// onlyGroups reports whether the heading, such as "1.2", does nothing but stand above the releases of its line.
func (h releaseHeading) onlyGroups(later []releaseHeading) bool {
	if len(later) == 0 || h.date != "" || !isNumbered(h) || !isNumbered(later[0]) {
		return false
	}
	next := later[0]
	return next.block == h.block+1 && next.level > h.level && len(h.version.Numbers) < len(next.version.Numbers) && next.version.Number(0) == h.version.Number(0)
}

// versionByDate serves a changelog that mostly goes by dates alone: each date is a version.
func versionByDate(candidates []releaseHeading) {
	dated, highest := 0, labelLevel
	for _, h := range candidates {
		if isNumbered(h) {
			highest = min(highest, h.level)
		}
	}
	for _, h := range candidates {
		if h.unversioned && h.level <= highest {
			dated++
		}
	}
	for i, h := range candidates {
		if h.unversioned && 2*dated >= len(candidates) {
			candidates[i].version, _ = version.Parse(h.date)
			candidates[i].unversioned = false
		}
	}
}

// isAbout reports whether the heading speaks of its version, as "Changes since v1.2" does.
func (h releaseHeading) isAbout() bool {
	return slices.Contains(aboutWords, h.name[strings.LastIndexByte(h.name, ' ')+1:])
}
