package catalog

import (
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// pointer matches the start of a text that only sends the reader elsewhere, or says that there is nothing to read.
var pointer = words.Pattern(`^((please )?(see|refer to)|for (more|further) (details|information)|no (notable )?changes` +
	`|((the )?(full|complete|previous|older|earlier) )?(change ?logs?|release notes))\b`)

// markBoilerplate gives its role to what a project repeats from release to release without telling of a change:
// "See code changes and v3.5 upgrade guide". An entry that adds a line of its own is more than that.
func markBoilerplate(site *model.Site) {
	type projectLine struct {
		project *model.Project
		text    string
	}
	uses := map[projectLine]int{}
	linesOf := map[*model.Entry][]projectLine{}
	for _, entry := range site.Entries {
		if !isPointer(entry) {
			continue
		}
		for line := range strings.Lines(entry.Text) {
			key := projectLine{entry.Project, withoutNumbers(line)}
			uses[key]++
			linesOf[entry] = append(linesOf[entry], key)
		}
	}
	for entry, lines := range linesOf {
		entry.Role = model.RoleBoilerplate
		for _, line := range lines {
			if uses[line] == 1 {
				entry.Role = ""
			}
		}
	}
}

func isPointer(entry *model.Entry) bool {
	const opening = 80
	isPlain := entry.Kind == model.KindProse || entry.Kind == model.KindOther
	return isPlain && entry.Document == nil && entry.Role == "" && entry.Action == "" && len(entry.PRs) == 0 &&
		pointer().MatchString(withoutNumbers(entry.Text[:min(len(entry.Text), opening)]))
}

// withoutNumbers gives a text's words in lower case, without versions and dates. Of "CHANGELOG-3.4" it keeps "changelog".
func withoutNumbers(text string) string {
	var kept []string
	for word := range words.All(strings.ToLower(text)) {
		if words.HasDigit(word) {
			word, _, _ = strings.Cut(word, "-")
		}
		if !words.HasDigit(word) {
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, " ")
}
