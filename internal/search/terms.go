package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"almanac/internal/lists"
	"almanac/internal/words"
)

// The browser cuts a query as termOf and partsOf cut the text; testdata/words.json tests both.

// maxTermLength keeps hashes and pasted data out of the dictionary.
const maxTermLength = 100

// maxTails is how many endings of one identifier are indexed.
const maxTails = 4

// termOf gives the key for a whole word: folded, and without the "v" of a version.
func termOf(word string) string {
	term := words.Fold(word)
	if start, _ := dottedNumber(term); start == 1 && term[0] == 'v' {
		return term[1:]
	}
	return term
}

// termsOf joins the terms of a text's words.
func termsOf(text, separator string) string {
	return strings.Join(lists.Map(slices.Collect(words.All(text)), termOf), separator)
}

// partsOf gives the keys that together stand for a word. It is words.Parts,
// except that a version stays in one piece and ideographs go in overlapping pairs.
func partsOf(word string) []string {
	if isIdeographic(word) {
		runes := []rune(words.Fold(word))
		var pairs []string
		for i := range max(len(runes)-1, 1) {
			pairs = append(pairs, string(runes[i:min(i+2, len(runes))]))
		}
		return pairs
	}
	var parts []string
	for word != "" {
		start, end := dottedNumber(word)
		before := word[:start]
		if start < end {
			before = strings.TrimSuffix(before, "v")
		}
		for _, part := range words.Parts(before) {
			parts = append(parts, words.Fold(part))
		}
		if start < end {
			parts = append(parts, word[start:end])
		}
		word = word[end:]
	}
	return parts
}

func isIdeographic(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return words.IsIdeograph(r)
}

// dottedNumber finds the first number such as "3.5.7". Without one, both bounds are len(text).
func dottedNumber(text string) (start, end int) {
	first := strings.IndexByte(text, '.')
	digit := func(i int) bool { return i >= 0 && i < len(text) && text[i] >= '0' && text[i] <= '9' }
	dot := func(i int) bool { return digit(i+1) && text[i] == '.' }
	for i := first; i >= 0 && i < len(text); i++ {
		if dot(i) && digit(i-1) {
			for start = i; digit(start - 1); start-- {
			}
			for end = i; digit(end) || dot(end); end++ {
			}
			return start, end
		}
	}
	return len(text), len(text)
}

// configKey spells a flag as a config file would: "--cert-dir" as "certDir", folded. Other words have none.
func configKey(word string) []string {
	if name, isFlag := strings.CutPrefix(word, "--"); isFlag && strings.Contains(name, "-") {
		return []string{words.Fold(strings.ReplaceAll(name, "-", ""))}
	}
	return nil
}

// innerNames appends the longer names within an identifier that people search
// for: its endings, and what stands between its dots and slashes. For
// "spec.hostUsers.maxSize" they include "hostusers.maxsize" and "hostusers".
func innerNames(names []string, word string) []string {
	name := strings.TrimLeft(word, "-")
	if name != word {
		names = append(names, words.Fold(name))
	}
	if start, _ := dottedNumber(name); start < len(name) {
		return names
	}
	parts, offset := words.AppendParts(make([]string, 0, 16), name), 0
	for i, part := range parts {
		offset += strings.Index(name[offset:], part)
		if left := len(parts) - i; i > 0 && left > 1 && left <= maxTails+1 {
			names = append(names, words.Fold(name[offset:]))
		}
		offset += len(part)
	}
	if strings.ContainsAny(name, "./") {
		for segment := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' || r == '/' }) {
			names = append(names, words.Fold(segment))
		}
	}
	return names
}
