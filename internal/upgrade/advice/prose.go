package advice

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/version"
	"almanac/internal/words"
)

var (
	advisoryID = words.Pattern(`CVE-\d{4}-\d+|GHSA(-\w{4}){3}`)
	listLabel  = words.Pattern(`(?i)^\W*(?:(affected|vulnerable)|fixed|patched) (?:versions?|releases?|in)\b\W*?(?::|$)`)
	// The groups are the line, the two ends of "[0-2]", and the rest of a single version.
	versionInProse = words.Pattern(`\bv?(\d+\.\d+)(?:\.\[(\d+)-(\d+)\]|\.[x?*]|((?:\.\d+)*(?:-(?:alpha|beta|rc)[.\d]*\d)?))`)
)

// advisoriesInNotes reads the "Affected Versions" and "Fixed Versions" of the advisories among a project's notes, newest first.
func advisoriesInNotes(project *model.Project) []*model.Advisory {
	var all []*model.Advisory
	seen := map[string]bool{}
	for _, release := range project.Releases {
		for _, entry := range release.Entries {
			if entry.Role == model.RoleAdvisory && !seen[entry.TitleAndText()] {
				seen[entry.TitleAndText()] = true
				all = append(all, readAdvisory(entry)...)
			}
		}
	}
	return all
}

// readAdvisory gives an advisory for each ID in an entry's title.
func readAdvisory(entry *model.Entry) []*model.Advisory {
	common := model.Advisory{Summary: strings.Trim(advisoryID().ReplaceAllString(entry.Title, ""), " :,-()[]"), URL: entry.URL, IsLoose: true, Source: entry.Source}
	var inList, isAffected bool
	for line := range strings.Lines(entry.Text) {
		line = strings.TrimSpace(line)
		if label := listLabel().FindStringSubmatch(line); label != nil {
			inList, isAffected, line = true, label[1] != "", line[len(label[0]):]
		}
		if !inList || line == "" {
			continue
		}
		ranges := Ranges(line)
		inList = len(ranges) > 0 && !strings.Contains(line, "CVSS") || len(ranges) == 0 && strings.Contains(line, "master")
		switch {
		case !inList:
		case isAffected:
			common.Affected = append(common.Affected, ranges...)
		default:
			for _, r := range ranges {
				if len(r.First.Numbers) > 0 {
					common.Fixed = append(common.Fixed, r.First)
				}
			}
		}
	}
	slices.SortFunc(common.Fixed, version.Compare)
	var all []*model.Advisory
	for _, id := range advisoryID().FindAllString(entry.Title, -1) {
		advisory := common
		advisory.ID, advisory.Summary = id, words.Excerpt(cmp.Or(common.Summary, words.Summary(entry.Text)), words.SummaryLength)
		all = append(all, &advisory)
	}
	return all
}

// Ranges reads the versions in a line of prose: "v1.2.0 - v1.2.4", "<= 1.3.2", ">= 1.0, < 1.4", "1.5.x", "v3.5.[0-2]".
func Ranges(line string) []model.VersionRange {
	var ranges []model.VersionRange
	end := 0
	for _, at := range versionInProse().FindAllStringSubmatchIndex(line, -1) {
		before, after := strings.ToLower(strings.TrimSpace(line[end:at[0]])), strings.ToLower(line[at[1]:])
		follows := func(endings ...string) bool {
			return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(" "+before, ending) })
		}
		precedes := func(openings ...string) bool {
			return slices.ContainsFunc(openings, func(opening string) bool { return strings.HasPrefix(after, opening) })
		}
		r := spanned(line, at)
		if len(r.First.Numbers) == 0 || len(r.Last.Numbers) == 0 {
			continue
		}
		var previous *model.VersionRange
		if len(ranges) > 0 {
			previous = &ranges[len(ranges)-1]
		}
		isBelow := follows("<", " before", " prior to", " below")
		if isBelow {
			r.Last, r.ExcludesLast = r.First, true
		}
		switch isUpper := isBelow || follows("<=", "≤", " up to") || precedes(" and earlier", " or earlier", " and below", " and older"); {
		case previous != nil && (isUpper && len(previous.Last.Numbers) == 0 || slices.Contains([]string{"-", "–", "to", "through"}, before)):
			previous.Last, previous.ExcludesLast = r.Last, r.ExcludesLast
		case isUpper:
			ranges = append(ranges, model.VersionRange{Last: r.Last, ExcludesLast: r.ExcludesLast})
		case follows(">=", "≥", " since") || precedes("+", " and later", " or later", " and above", " and newer"):
			ranges = append(ranges, model.VersionRange{First: r.First})
		case follows(">", " after"):
			r.Last.Numbers = append(slices.Clip(r.Last.Numbers), 1) // the least version above it
			ranges = append(ranges, model.VersionRange{First: r.Last})
		default:
			ranges = append(ranges, r)
		}
		end = at[1]
	}
	return ranges
}

// spanned gives the versions that one match stands for. Two numbers are a whole line.
func spanned(line string, at []int) model.VersionRange {
	parse := func(text string) version.Version {
		v, _ := version.Parse(text)
		return v
	}
	name := line[at[0]:at[3]]
	switch {
	case at[4] >= 0:
		return model.VersionRange{First: parse(name + "." + line[at[4]:at[5]]), Last: parse(name + "." + line[at[6]:at[7]])}
	case at[9] > at[8]:
		return model.VersionRange{First: parse(line[at[0]:at[1]]), Last: parse(line[at[0]:at[1]])}
	}
	first := parse(name)
	return model.VersionRange{First: first, Last: version.Version{Numbers: []int{first.Number(0), first.Number(1), math.MaxInt32}}}
}
