package words

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression when it is first used. Compiling them all at the start took a seventh of a small build.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
