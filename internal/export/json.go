package export

import (
	"fmt"
	"strconv"

	"github.com/segmentio/encoding/json"

	"almanac/internal/words"
)

// AppendJSON appends plain data, with "<" and "&" as they are. The library is three
// times as fast as encoding/json and reads the same tags, except for omitzero.
func AppendJSON(out []byte, value any) []byte {
	out, _ = json.Append(out, value, json.SortMapKeys) // fails only on types that JSON lacks
	return out
}

// The rows of the search index and of upgrade reports hold every note once more. They are written
// with the functions below, since boxing their fields for a library took a twentieth of a build.

// AppendList appends an array.
func AppendList[T any](out []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendItem(out, item)
	}
	return append(out, ']')
}

// AppendNumber appends a whole number.
func AppendNumber(out []byte, n int) []byte { return strconv.AppendInt(out, int64(n), 10) }

var escapedInJSON = words.NewByteSet(func(c byte) bool { return c < ' ' || c == '"' || c == '\\' })

// AppendString appends a text in quotes.
func AppendString[T string | []byte](out []byte, text T) []byte {
	out = append(out, '"')
	for {
		plain := words.Before(text, escapedInJSON)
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

// AppendFields appends each text, with a comma after it.
func AppendFields(out []byte, texts ...string) []byte {
	for _, text := range texts {
		out = append(AppendString(out, text), ',')
	}
	return out
}
