package words

import "strings"

// IsDigit reports whether c is 0 to 9.
func IsDigit[C byte | rune](c C) bool { return c >= '0' && c <= '9' }

// IsUpper reports whether c is A to Z.
func IsUpper[C byte | rune](c C) bool { return c >= 'A' && c <= 'Z' }

// IsLower reports whether c is a to z.
func IsLower[C byte | rune](c C) bool { return c >= 'a' && c <= 'z' }

// IsLetter reports whether c is a letter of either case.
func IsLetter[C byte | rune](c C) bool { return IsLower(c | 0x20) }

// IsAlphanumeric reports whether c is a letter or a digit.
func IsAlphanumeric[C byte | rune](c C) bool { return IsDigit(c) || IsLetter(c) }

// Span counts the bytes at the start of text that pass a test.
func Span[T string | []byte](text T, is func(byte) bool) int {
	n := 0
	for n < len(text) && is(text[n]) {
		n++
	}
	return n
}

// ByteSet finds the first of some bytes in a text. All that a page shows passes through one, so it tests four at a time.
type ByteSet [256]uint8

// NewByteSet holds the bytes that pass a test.
func NewByteSet(has func(byte) bool) *ByteSet {
	set := new(ByteSet)
	for c := range set {
		if has(byte(c)) {
			set[c] = 1
		}
	}
	return set
}

// BytesOf holds the bytes of a text.
func BytesOf(text string) *ByteSet {
	return NewByteSet(func(c byte) bool { return strings.IndexByte(text, c) >= 0 })
}

// Before counts the bytes at the start of text that are not in the set.
func Before[T string | []byte](text T, s *ByteSet) int {
	rest := text
	for len(rest) >= 4 && s[rest[0]]|s[rest[1]]|s[rest[2]]|s[rest[3]] == 0 {
		rest = rest[4:]
	}
	for len(rest) > 0 && s[rest[0]] == 0 {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

// In reports whether a text has any byte of the set.
func (s *ByteSet) In(text string) bool { return Before(text, s) < len(text) }
