package words

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Pattern compiles a regular expression when it is first used. Compiling them all at the start took a seventh of a small build.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Clued is a Pattern with clues, one of which every match contains. Looking for those first is much faster.
type Clued struct {
	clues   []string
	anyCase bool
	pattern func() *regexp.Regexp
}

// NewClued takes clues with "|" between them. For an expression that starts with (?i), they are in lower case.
func NewClued(clues, expression string) Clued {
	return Clued{strings.Split(clues, "|"), strings.HasPrefix(expression, "(?i)"), Pattern(expression)}
}

func (c Clued) hasClue(text string) bool {
	if c.anyCase {
		text = strings.ToLower(text)
	}
	return slices.ContainsFunc(c.clues, func(clue string) bool { return strings.Contains(text, clue) })
}

// Matches reports whether a text holds a match.
func (c Clued) Matches(text string) bool { return c.hasClue(text) && c.pattern().MatchString(text) }

// Replace replaces every match.
func (c Clued) Replace(text, with string) string {
	if !c.hasClue(text) {
		return text
	}
	return c.pattern().ReplaceAllString(text, with)
}
