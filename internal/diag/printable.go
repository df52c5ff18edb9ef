package diag

import (
	"fmt"
	"strings"
	"unicode"

	"almanac/internal/words"
)

// Printable spells out the characters that could drive or disguise text on a
// terminal or in a CI log: ESC becomes `\u001b`. Newlines and tabs stay. The spelling is also
// a JSON escape, so encoded JSON may pass through and keeps its meaning.
func Printable(s string) string {
	if strings.Contains(s, "::") || strings.Contains(s, "##") {
		s = logCommand().ReplaceAllStringFunc(s, func(start string) string {
			last := len(start) - 1
			return fmt.Sprintf(`%s\u%04x`, start[:last], start[last])
		})
	}
	if !strings.ContainsFunc(s, isControl) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if isControl(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// logCommand finds the start of a command to GitHub Actions or Azure Pipelines.
var logCommand = words.Pattern(`(?m)^[\s\p{Z}]*::|##(vso|teamcity)?\[`)

func isControl(r rune) bool {
	if r < 0x7f {
		return r < ' ' && r != '\n' && r != '\t'
	}
	return r < 0xa0 || unicode.Is(unicode.Bidi_Control, r)
}
