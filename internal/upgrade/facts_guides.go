package upgrade

import (
	"slices"
	"strings"

	"almanac/internal/ancestry"
	"almanac/internal/model"
	"almanac/internal/upgrade/advice"
	"almanac/internal/version"
	"almanac/internal/words"
)

var (
	guideLabel   = words.Pattern(`(?i)(upgrad|migrat)\w*[ -](guide|doc|notes|instructions)|^(upgrading|migrating)\b`)
	guideTitle   = words.Pattern(`(?i)\b(upgrad|migrat)(e|es|ing|ion)\b`)
	markdownLink = words.Pattern(`\[([^\]\[]+)\]\((https?://[^)]+)\)`)
	withoutMarks = strings.NewReplacer(`\`, "", "`", "")
)

// guidesInNotes finds the upgrade guides that the prose of a line's releases links to.
func guidesInNotes(line []*model.Release) []Fact {
	var facts []Fact
	for _, release := range line {
		for _, entry := range release.Entries {
			if entry.Kind != model.KindProse || !mentionsUpgrade(entry.Text) {
				continue
			}
			for _, link := range markdownLink().FindAllStringSubmatch(entry.Body.Markdown(false), -1) {
				if guideLabel().MatchString(link[1]) {
					label := withoutMarks.Replace(link[1])
					if !words.HasDigit(label) && release.Line != nil {
						label += " (" + release.Line.Name + ")"
					}
					facts = append(facts, Fact{Statement{Section: PlaceGuides, Text: label, URL: link[2]}, Span{Until: release}, Span{First: release}})
				}
			}
		}
	}
	return facts
}

func mentionsUpgrade(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "upgrad") || strings.Contains(text, "migrat")
}

// guidePages finds the site's own upgrade guides. One whose title names versions is for the upgrades that reach the last of them.
func (a *Analysis) guidePages(keep func(*model.Release, Fact)) {
	guides := slices.DeleteFunc(slices.Clone(a.site.Documents), func(d *model.Document) bool {
		isOurs := d.Project == a.Project || d.Project == nil && (len(a.site.Projects) == 1 || slices.Contains(words.Plain(d.Title), a.Project.Name))
		return !d.IsGuide || !isOurs || d.Continues != nil || !guideTitle().MatchString(d.Title)
	})
	// A report takes the first of several with one title, which should be the newest copy.
	slices.SortStableFunc(guides, func(x, y *model.Document) int { return version.Compare(y.Version, x.Version) })
	for _, guide := range guides {
		statement := Statement{Section: PlaceGuides, Text: guide.Title, URL: guide.URL}
		if named := advice.Ranges(guide.Title); len(named) > 0 {
			last := named[len(named)-1]
			at := slices.IndexFunc(a.Project.Lines, func(line *model.Line) bool {
				return line.Name == last.Last.Line() || len(last.Last.Numbers) == 0 && line.Name == last.First.Line()
			})
			if at >= 0 {
				line := a.Project.Lines[at]
				keep(line.Oldest(), Fact{statement, Span{Until: ancestry.Opening(line)}, Span{First: line.Oldest()}})
			}
		} else if strings.HasPrefix(strings.ToLower(guide.Title), "upgrad") && !words.HasDigit(guide.Title) {
			for _, line := range a.Project.Lines {
				keep(line.Oldest(), Fact{Statement: statement})
			}
		}
	}
}
