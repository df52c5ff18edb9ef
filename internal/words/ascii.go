package words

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
