package export

import (
	"strconv"
	"unicode/utf8"

	"almanac/internal/diag"
)

// appendJSON encodes what encoding/json would, several times as fast; a test holds the two together.
func (e *Entry) appendJSON(out []byte) []byte {
	out = appendString(out, `{"id":`, e.ID)
	out = appendString(out, `,"url":`, e.URL)
	out = appendString(out, `,"project":`, e.Project)
	out = appendString(out, `,"version":`, e.Version)
	out = appendString(out, `,"kind":`, string(e.Kind))
	out = appendString(out, `,"section":`, e.Section)
	out = appendString(out, `,"title":`, e.Title)
	out = appendString(out, `,"text":`, e.Text)
	out = append(out, `,"prs":[`...)
	for i, pr := range e.PRs {
		out = strconv.AppendInt(append(out, comma(i)...), int64(pr), 10)
	}
	out = append(out, ']')
	out = appendList(out, `,"authors":`, e.Authors)
	out = appendList(out, `,"sigs":`, e.SIGs)
	out = appendList(out, `,"components":`, e.Components)
	out = appendList(out, `,"topics":`, e.Topics)
	out = appendString(out, `,"action":`, string(e.Action))
	if e.Role != "" {
		out = appendString(out, `,"role":`, string(e.Role))
	}
	if e.Dependency != nil {
		out = appendString(out, `,"dependency":{"module":`, e.Dependency.Module)
		out = appendString(out, `,"old":`, e.Dependency.Old)
		out = append(appendString(out, `,"new":`, e.Dependency.New), '}')
	}
	out = appendString(out, `,"change":`, e.Change)
	if e.Source != "" {
		out = appendString(out, `,"source":`, e.Source)
	}
	return append(out, '}')
}

func comma(index int) string { return ","[:min(index, 1)] }

func appendList(out []byte, before string, items []string) []byte {
	out = append(append(out, before...), '[')
	for i, item := range items {
		out = appendString(out, comma(i), item)
	}
	return append(out, ']')
}

// plain marks the bytes that stand for themselves in a JSON string and on a terminal.
var plain = func() (table [256]bool) {
	for b := ' '; b <= '~'; b++ {
		table[b] = b != '"' && b != '\\'
	}
	return table
}()

func appendString(out []byte, before, s string) []byte {
	out = append(append(out, before...), '"')
	for {
		end := 0
		for end < len(s) && plain[s[end]] {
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
