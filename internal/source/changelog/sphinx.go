package changelog

import (
	"path"
	"regexp"
	"strings"
	"sync"
)

// rewrite turns one construct into Markdown, and keeps the number of lines.
type rewrite struct {
	pattern *regexp.Regexp
	with    string
}

// In these patterns ' stands for a backtick.
func rewrites(pairs ...string) func() []rewrite {
	return sync.OnceValue(func() (list []rewrite) {
		for i := 0; i < len(pairs); i += 2 {
			list = append(list, rewrite{regexp.MustCompile(strings.ReplaceAll(pairs[i], "'", "`")), pairs[i+1]})
		}
		return list
	})
}

var (
	// Sphinx's roles, as reStructuredText and MyST write them.
	roleRewrites = rewrites(
		`(^|[\s(])[:{](?:pr|pull)[:}]'#?(\d+)'`, "$1[PR #$2]",
		`(^|[\s(])[:{]issue[:}]'#?(\d+)'`, "$1[issue #$2]",
		`(^|[\s(])[:{]user[:}]'([\w-]+)'`, "$1@$2",
		`(^|[\s(])[:{][a-z:]+[:}]'[~!]?([^'<]+?)(?: <[^'>\n]+>)?'`, "$1`$2`",
	)
	// The links, link targets and comments of reStructuredText. Its headings and lists are Markdown's already.
	restRewrites = rewrites(
		`\B'([^'<]+?) ?<([^'>\s]+)>'__?`, "[$1]($2)",
		`(^|[\s(])'([^'\n]+)'__?\b`, "$1[$2]",
		`(?m)^\.\. _'?([^:'\n]+)'?: +(\S+)$`, "[$1]: $2",
		`(?m)^\.\.((?: [^\[:\n](?:[^:\n]|:[^:\n])*:?| (?:only|include|(?:py:)?currentmodule)::.*)?$(?:\n+ .*)*)`, "<!--$1 -->",
	)
)

// fromSphinx gives the Markdown for a changelog that was written for Sphinx, and any other as it is.
func fromSphinx(name, text string) string {
	var list []rewrite
	switch {
	case strings.EqualFold(path.Ext(name), ".rst"):
		list = append(append(list, roleRewrites()...), restRewrites()...)
	case strings.Contains(text, "{issue}`") || strings.Contains(text, "{pr}`"):
		list = roleRewrites()
	}
	for _, r := range list {
		text = r.pattern.ReplaceAllString(text, r.with)
	}
	return text
}

// FromRST gives the Markdown for a note in reStructuredText.
func FromRST(text string) string { return fromSphinx(".rst", text) }
