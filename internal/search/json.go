package search

import (
	"fmt"
	"strconv"

	"almanac/internal/words"
)

// Rows are written by hand, because encoding/json took a seventh of this package's time for them.

func appendList[T any](out []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendItem(out, item)
	}
	return append(out, ']')
}

func appendNumber(out []byte, n int) []byte { return strconv.AppendInt(out, int64(n), 10) }

func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for {
		plain := words.Span(text, func(c byte) bool { return c >= ' ' && c != '"' && c != '\\' })
		if out = append(out, text[:plain]...); plain == len(text) {
			return append(out, '"')
		}
		switch c := text[plain]; {
		case c == '\n':
			out = append(out, `\n`...)
		case c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = append(out, '\\', c)
		}
		text = text[plain+1:]
	}
}
