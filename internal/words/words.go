// Package words holds all that is done with plain text: words, sentences, the
// roles of words, shortening, amounts and spelling.
//
// A site's text is cut into words once. Each distinct word gets a number, so
// topics, symbols, backports and search judge a word once and then index a slice.
//
// A word keeps its case and the marks that hold an identifier together:
// "--cert-dir", "spec.hostUsers", "k8s.io/api", "v1.27.4", "CVE-2023-2728".
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Next finds the first word that starts at or after from. At the end, start is len(text).
func Next(text string, from int) (start, end int) {
	var kind class
	for start = from; start < len(text); {
		if text[start] == ' ' {
			start++
			continue
		}
		var size int
		if kind, size = classAt(text, start); kind != gap {
			break
		}
		start += size
	}
	for end = start; end < len(text); {
		for kind == letter && end < len(text) && isASCIILetter(text[end]) {
			end++
		}
		if end == len(text) || text[end] == ' ' {
			break
		} else if next, size := classAt(text, end); next == kind {
			end += size
		} else if kind == letter && joins(text, end) {
			end++
		} else {
			break
		}
	}
	if kind == letter && start-from >= 2 && text[start-2:start] == "--" && (start == 2 || text[start-3] != '-' && !isASCIILetter(text[start-3])) {
		start -= 2
	}
	return start, end
}

type class uint8

const (
	gap class = iota
	letter
	ideograph // of scripts written without spaces
)

var asciiClass = func() (table [256]class) {
	for c := range utf8.RuneSelf {
		if c == '_' || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) {
			table[c] = letter
		}
	}
	return table
}()

func isASCIILetter(c byte) bool { return asciiClass[c] == letter }

func classAt(text string, i int) (class, int) {
	if text[i] < utf8.RuneSelf {
		return asciiClass[text[i]], 1
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	switch {
	case IsIdeograph(r):
		return ideograph, size
	case unicode.In(r, unicode.L, unicode.N, unicode.M):
		return letter, size
	}
	return gap, size
}

// IsIdeograph reports whether r belongs to Chinese, Japanese or Korean script. A run of them is one word.
func IsIdeograph(r rune) bool {
	return r >= 0x1100 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

func joins(text string, i int) bool {
	if c := text[i]; c != '-' && c != '.' && c != '/' || i+1 == len(text) {
		return false
	}
	next, _ := classAt(text, i+1)
	return next == letter
}

var beyondASCII = NewByteSet(func(c byte) bool { return c >= utf8.RuneSelf })

// Fold lowers case and drops accents: "İstanbul" becomes "istanbul".
func Fold(word string) string {
	if !beyondASCII.In(word) {
		return strings.ToLower(word)
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r >= 0x300 && r <= 0x36f:
			return -1
		case r == 'ς':
			return 'σ'
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word)))
}

// Parts cuts an identifier at its marks and humps: "spec.hostIPCMode" gives
// "spec", "host", "IPC", "Mode". A plain word is its own only part.
func Parts(word string) []string { return AppendParts(make([]string, 0, 4), word) }

var partMarks = BytesOf("-./_")

// AppendParts is Parts into a list.
func AppendParts(parts []string, word string) []string {
	for word != "" {
		piece, start := word[:Before(word, partMarks)], 0
		for i := 1; i < len(piece); i++ {
			if isHump(piece, i) {
				parts, start = append(parts, piece[start:i]), i
			}
		}
		if word = word[min(len(piece)+1, len(word)):]; piece != "" {
			parts = append(parts, piece[start:])
		}
	}
	return parts
}

func isHump(s string, i int) bool {
	isUpper := func(i int) bool { return s[i] >= 'A' && s[i] <= 'Z' }
	isLower := func(i int) bool { return i < len(s) && s[i] >= 'a' && s[i] <= 'z' }
	if !isUpper(i) {
		return false
	}
	// Two small letters must follow a run of capitals, so that "CSRs" and "IPv6" stay whole.
	return isLower(i-1) || s[i-1] < utf8.RuneSelf && isLower(i+1) && isLower(i+2)
}

// Capitalised puts the first letter of a name in title case.
func Capitalised(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToTitle(first)) + name[size:]
}
