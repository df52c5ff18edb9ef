package export

import (
	"strconv"
	"unicode/utf8"

	"almanac/internal/diag"
)

// appendJSON encodes what encoding/json would, several times as fast; a test holds the two together.
func (e *Entry) appendJSON(out []byte) []byte {
	out = appendValue(out, `{"id":`, e.ID)
	out = appendValue(out, `,"url":`, e.URL)
	out = appendValue(out, `,"project":`, e.Project)
	out = appendValue(out, `,"version":`, e.Version)
	out = appendValue(out, `,"kind":`, string(e.Kind))
	out = appendValue(out, `,"section":`, e.Section)
	out = appendValue(out, `,"title":`, e.Title)
	out = appendValue(out, `,"text":`, e.Text)
	out = AppendList(append(out, `,"prs":`...), e.PRs, AppendInt)
	out = AppendList(append(out, `,"authors":`...), e.Authors, AppendString)
	out = AppendList(append(out, `,"sigs":`...), e.SIGs, AppendString)
	out = AppendList(append(out, `,"components":`...), e.Components, AppendString)
	out = AppendList(append(out, `,"topics":`...), e.Topics, AppendString)
	out = appendValue(out, `,"action":`, string(e.Action))
	if e.Role != "" {
		out = appendValue(out, `,"role":`, string(e.Role))
	}
	if e.Dependency != nil {
		out = appendValue(out, `,"dependency":{"module":`, e.Dependency.Module)
		out = appendValue(out, `,"old":`, e.Dependency.Old)
		out = append(appendValue(out, `,"new":`, e.Dependency.New), '}')
	}
	out = appendValue(out, `,"change":`, e.Change)
	if e.Source != "" {
		out = appendValue(out, `,"source":`, e.Source)
	}
	return append(out, '}')
}

// AppendList appends a JSON array.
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

// AppendInt appends a JSON number.
func AppendInt(out []byte, n int) []byte { return strconv.AppendInt(out, int64(n), 10) }

// plain marks the bytes that stand for themselves in a JSON string and on a terminal.
var plain = func() (table [256]byte) {
	for b := ' '; b <= '~'; b++ {
		table[b] = 1
	}
	table['"'], table['\\'] = 0, 0
	return table
}()

// arePlain judges eight bytes with one branch.
func arePlain(s string) bool {
	return plain[s[7]]&plain[s[6]]&plain[s[5]]&plain[s[4]]&plain[s[3]]&plain[s[2]]&plain[s[1]]&plain[s[0]] == 1
}

func appendValue(out []byte, before, s string) []byte {
	return AppendString(append(out, before...), s)
}

// AppendString appends s as a JSON string that is also safe in a script file and on a terminal.
func AppendString(out []byte, s string) []byte {
	out = append(out, '"')
	for {
		end := 0
		for end+8 <= len(s) && arePlain(s[end:end+8]) {
			end += 8
		}
		for end < len(s) && plain[s[end]] == 1 {
			end++
		}
		out = append(out, s[:end]...)
		if end == len(s) {
			return append(out, '"')
		}
		r, size := utf8.DecodeRuneInString(s[end:])
		switch r {
		case '"', '\\':
			out = append(out, '\\', byte(r))
		case '\n':
			out = append(out, `\n`...)
		case '\t':
			out = append(out, `\t`...)
		case '\u2028', '\u2029': // some tools end a line at these
			out = append(out, strconv.QuoteRuneToASCII(r)[1:7]...)
		default:
			out = append(out, diag.Printable(string(r))...)
		}
		s = s[end+size:]
	}
}
