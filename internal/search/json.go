package search

import (
	"strconv"

	"almanac/internal/export"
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
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return export.AppendJSON(out, text)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}
