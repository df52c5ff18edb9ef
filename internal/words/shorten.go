package words

import "strings"

// SummaryLength is the length of a description, in bytes.
const SummaryLength = 200

// Summary gives the first sentence of a text, for lists.
func Summary(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	for at := 0; ; at += 2 {
		next := strings.Index(text[at:], ". ")
		if next < 0 {
			return Shorten(text, SummaryLength)
		}
		// A sentence that ends in a single letter more likely ends in "e.g."
		if at += next; at > 1 && text[at-2] != '.' {
			return Shorten(text[:at+1], SummaryLength)
		}
	}
}

// Shorten cuts a text to about limit bytes, at a space if there is one.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if space := strings.LastIndexByte(text[:limit], ' '); space > limit/2 {
		limit = space
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// Excerpt is Shorten on one line.
func Excerpt(text string, limit int) string {
	return Shorten(OneLine(text[:min(len(text), 8*limit)]), limit)
}

// mayBeSpace holds the bytes that white space other than " " starts with.
var mayBeSpace = BytesOf("\t\n\v\f\r\xc2\xe1\xe2\xe3")

// OneLine parts a text's words with single spaces.
func OneLine(text string) string {
	if text = strings.TrimSpace(text); !mayBeSpace.In(text) && !strings.Contains(text, "  ") {
		return text
	}
	var line strings.Builder
	line.Grow(len(text))
	for field := range strings.FieldsSeq(text) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(field)
	}
	return line.String()
}
