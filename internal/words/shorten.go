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
	return Shorten(strings.Join(strings.Fields(text[:min(len(text), 8*limit)]), " "), limit)
}
