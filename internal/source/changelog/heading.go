package changelog

import (
	"slices"
	"strings"

	"almanac/internal/date"
	"almanac/internal/model"
	"almanac/internal/source/note"
	"almanac/internal/version"
	"almanac/internal/words"
)

// releaseHeading is a heading that names a version, taken apart:
//
//	[Metrics 0.24.0] Revised SDK - 2021-10-01
//	 name    version remark        date
type releaseHeading struct {
	version     version.Version
	name        string // words before the version, in lower case, but for the likes of "Version"
	remark      string // the whole heading, if it says more than version, date and status
	worded      bool   // words follow the version
	announced   bool   // by "v", "Version" or brackets
	date        string
	dateProblem date.Problem
	status      model.Status
	unversioned bool // it has a date and stands among releases, but names no version
	aliases     []version.Version
	packages    []version.Version // that were released together; the first is also its version
	listed      int               // how many blocks below it only list them
	isFrame     bool              // it only dates the headings below it
	isPreface   bool              // it stands for the text on top of a file, whose release has a heading further down

	block, line, level int
}

// spanName is the name of a heading such as "0.5 to 0.6".
const spanName = "… to"

// isUnmistakable tells a release from a section that is numbered "1.2".
func (h releaseHeading) isUnmistakable() bool {
	return h.name == "" && (h.date != "" || h.dateProblem != "" || !h.worded && (h.announced || len(h.version.Numbers) > 2))
}

// introducesChanges reports whether the heading is like "Changes in 1.2" or "CHANGES FROM 1.1 TO 1.2".
func (h releaseHeading) introducesChanges() bool {
	return !h.worded && changesLead().MatchString(h.name)
}

var (
	changesLead  = words.Pattern(`^(\w+ |overview of )?(changes|news|(what s |whats )?new) (in|for|with|from .* to|between .* and)( \S+)?$`)
	comparedWith = words.Pattern(`(from|between) .* (to|and)$`)
	versionSpan  = words.Pattern(`(?i)\bchanges (from|between) \S*\d\S* (to|and) |^v?\d[\d.]* to `)
	leadWords    = []string{"version", "versión", "versão", "release", "released", "ver", "v", "tag", "rel", "版本", "版本号"}
	unreleased   = words.NewClued("release|tb|coming|progress|develop|pending|wip|yyyy|xx|未", `(?i)\b(un-?released|tb[acd]|upcoming|in (progress|development)|under development|not (yet )?released|to be released|forthcoming|pending|wip|yyyy-mm-dd|\d{4}-xx-xx|x{4}-xx-xx)\b|未发布`)
	nextRelease  = words.Pattern(`(?i)^(the )?(current )?(un-?released( .*)?|next( version| release)?|vnext|upcoming( release| version| changes)?|in development|development( version)?|dev|head|master|main|trunk|wip|tbd|未发布)( \W*(branch|unreleased|in development|tbd)\W*)?$`)
	withdrawn    = words.NewClued("ed|drawn", `(?i)\b(yanked|withdrawn|retracted|revoked|recalled|pulled|unpublished)\b`)
	lineHeading  = words.Pattern(`(?i)^(version )?v?\d+(\.\d+)?(\.x)+( series| releases?)?$|^(19|20)\d\d$`)
	spacedStage  = words.Pattern(`(?i)^ \(?((?:alpha|beta|rc|preview|milestone)[ .-]?\d+|alpha|beta)\b\)?`)
)

// parseHeading reads a heading that could be a release's. The outline decides whether it is.
func (d *document) parseHeading(title string) (h releaseHeading, ok bool) {
	if len(title) > 1000 {
		return h, false
	}
	text := note.PlainTitle(title)
	start, end := findVersion(text)
	if start == end {
		return d.parseUnnumbered(text)
	}
	if rest := text[end:]; len(rest) > len(" to 1") && rest[0] == ' ' && (rest[1]|0x20 == 't' || rest[1]|0x20 == 'a') {
		if span := versionSpan().FindStringIndex(text); span != nil {
			if from, to := findVersion(text[span[1]:]); from < to {
				start, end = span[1]+from, span[1]+to
			}
		}
	}
	h.version, _ = version.Parse(text[start:end])
	end += h.takeStage(text[end:])
	before, after := text[:start], text[end:]
	h.takeAliases(after)
	bracketed := strings.Contains(before, "[") && strings.Contains(after, "]")
	after = h.takeStatus(h.takeDate(after, d.dateOrder))
	before = h.takeStatus(h.takeDate(before, d.dateOrder))
	if raw := h.version.Raw; h.date == "" && len(raw) > 4 && raw[4] == '-' {
		h.date = date.Find(raw[:min(len(raw), len("2024-03-28"))], "").ISO
	}
	names := words.Plain(before)
	h.announced = bracketed || !words.IsDigit(text[start]) || len(names) > 0 && isLeadWord(names[len(names)-1])
	if h.name = strings.Join(slices.DeleteFunc(names, isLeadWord), " "); strings.Contains(h.name, "changes ") {
		// The version that it is compared with differs from heading to heading.
		h.name = comparedWith().ReplaceAllString(h.name, "$1 … $2")
	}
	if strings.HasSuffix(h.name, " to") && words.IsDigit(strings.TrimLeft(h.name, "v")[0]) {
		h.name = spanName
	}
	rest := slices.DeleteFunc(words.Plain(after), isLeadWord)
	h.worded = slices.ContainsFunc(rest, func(word string) bool { return !words.HasDigit(word) && word != "series" })
	if h.name != "" && !h.introducesChanges() || len(rest) > 0 {
		h.remark = withoutBrackets(text)
	}
	return h, true
}

// takeStage adds the " beta 2" that follows a version to it, and returns its length.
func (h *releaseHeading) takeStage(after string) int {
	stage := spacedStage().FindStringSubmatch(after)
	// A bare "(beta)" describes the product, not the version.
	if stage == nil || h.version.Suffix != "" || after[1] == '(' && !words.HasDigit(stage[1]) {
		return 0
	}
	h.version.Raw, h.version.Suffix = h.version.Raw+" "+stage[1], strings.ToLower(stage[1])
	return len(stage[0])
}

// takeDate moves a date from one side of the version into the heading, and returns what is left.
func (h *releaseHeading) takeDate(side, order string) string {
	found := date.Find(side, order)
	if h.date != "" || found.End == found.Start {
		return side
	}
	h.date, h.dateProblem = found.ISO, found.Problem
	return side[:found.Start] + " " + side[found.End:]
}

// takeStatus does the same for words such as "yanked" and "TBD".
func (h *releaseHeading) takeStatus(side string) string {
	if rest := withdrawn.Replace(side, ""); rest != side {
		h.status = model.Withdrawn
		return rest
	}
	rest := unreleased.Replace(side, "")
	if rest != side {
		h.status = model.Unreleased
	}
	return rest
}

// parseUnnumbered reads "Unreleased", and a heading with only a date to go by.
func (d *document) parseUnnumbered(text string) (h releaseHeading, ok bool) {
	bare := strings.TrimFunc(withoutBrackets(text), func(r rune) bool { return !words.IsLetterOrDigit(r) })
	found := date.Find(text, d.dateOrder)
	if found.ISO == "" {
		if !nextRelease().MatchString(bare) {
			return h, false
		}
		return releaseHeading{version: version.Version{Raw: "Unreleased"}, status: model.Unreleased}, true
	}
	h.date, h.unversioned = found.ISO, true
	if len(slices.DeleteFunc(words.Plain(text[:found.Start]+text[found.End:]), isLeadWord)) > 0 {
		h.remark = bare
	}
	return h, true
}

func withoutBrackets(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "[", ""), "]", "")
}

func isLeadWord(word string) bool { return slices.Contains(leadWords, word) }

// findVersion finds the word of a heading that is its version: the first with a dot that is no date,
// else one that may be CalVer, else a lone number that is called a version.
func findVersion(text string) (start, end int) {
	best := noVersion
	for from := 0; from < len(text); from++ {
		to := from + words.Span(text[from:], func(c byte) bool { return words.IsAlphanumeric(c) || strings.IndexByte(".-_+@/~", c) >= 0 })
		word := strings.TrimLeft(text[from:to], ".-_+/~")
		from = to - len(word)
		word = firstVersion(strings.TrimRight(word, ".-_+@/~"))
		if rank := rankVersion(word, text[:from], text[to:]); rank > best {
			best, start, end = rank, from, from+len(word)
		}
		from = to
	}
	return start, end
}

// firstVersion gives "1.4.0" of "1.4.0/0.6.0" and of "1.4.0-2024-03-28".
func firstVersion(word string) string {
	if first, _, several := strings.Cut(word, "/"); several && strings.Contains(first, ".") && words.IsDigit(strings.TrimLeft(first+"x", "vV")[0]) {
		return first
	}
	if n := len(word) - len("-2024-03-28"); n > 2 && word[n] == '-' && word[n+5] == '-' && date.Find(word[n+1:], "").ISO != "" {
		return word[:n]
	}
	return word
}

// How surely a word of a heading is its version.
const (
	noVersion       = iota
	loneNumber      // "7"
	announcedNumber // "v7", "Version 7"
	calendarVersion // "2024.03.28"
	dottedVersion   // "1.2.3"
)

func rankVersion(word, before, after string) int {
	v, ok := version.Parse(word)
	if !ok || strings.HasPrefix(after, "%") || strings.HasPrefix(after, "[") {
		return noVersion
	}
	found := date.Find(word, date.DayFirst)
	isDate := found.End-found.Start == len(word)
	switch {
	case len(v.Numbers) > 1 && !isDate:
		return dottedVersion
	case len(v.Numbers) > 1 && strings.Contains(word, ".") && v.Numbers[0] > 31:
		return calendarVersion
	case isDate && (strings.ContainsAny(word, "-.") || v.Suffix != ""):
		return noVersion
	}
	lead, nextDate := words.Plain(before), date.Find(word+after, date.DayFirst)
	switch {
	case word[0]|0x20 == 'v', len(lead) > 0 && isLeadWord(lead[len(lead)-1]) && nextDate.End == 0:
		return announcedNumber
	case len(lead) == 0 && v.Suffix == "" && (nextDate.Start > len(word) || len(words.Plain(after)) == 0):
		return loneNumber
	}
	return noVersion
}
