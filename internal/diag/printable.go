package diag

import (
	"fmt"
	"strings"
	"unicode"
)

// Printable spells out the characters that could drive or disguise text on a
// terminal: ESC becomes `\u001b`. Newlines and tabs stay. The spelling is also
// a JSON escape, so encoded JSON may pass through and keeps its meaning.
func Printable(s string) string {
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

func isControl(r rune) bool {
	if r < 0x7f {
		return r < ' ' && r != '\n' && r != '\t'
	}
	return r < 0xa0 || unicode.Is(unicode.Bidi_Control, r)
}
