package crd

import (
	"strconv"
	"strings"

	"almanac/internal/words"
)

const helmAction = `\{\{(?:[^}]|\}[^}])*\}\}`

var (
	helmLine  = words.Pattern(`(?m)^[ \t]*(?:` + helmAction + `[ \t]*)+$`)
	helmValue = words.Pattern(`(?m)^([ \t]*(?:- |(?:- )?[\w./"-]+: +))(\{\{.*\}\}.*|".*\{\{.*".*\}\}.*")$`)
	// Descriptions may quote templates, so a file is one of Helm's only if it uses Helm's own words.
	helmWords = words.Pattern(`\{\{-?\s*(?:include |toYaml |/\*|[^}]*\.(?:Values|Release|Capabilities)\b)`)
)

// withoutHelm makes YAML of a chart's template: guards and included labels go, and values stay as written. Lines keep their numbers.
func withoutHelm(text string) string {
	if !strings.Contains(text, "{{") || !helmWords().MatchString(text) {
		return text
	}
	text = helmLine().ReplaceAllStringFunc(text, func(lines string) string { return strings.Repeat("\n", strings.Count(lines, "\n")) })
	return helmValue().ReplaceAllStringFunc(text, func(line string) string {
		match := helmValue().FindStringSubmatch(line)
		return match[1] + strconv.Quote(match[2])
	})
}
