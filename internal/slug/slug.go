// Package slug turns names into anchors and file names.
package slug

import (
	"encoding/binary"
	"encoding/hex"
	"strconv"
	"strings"
	"unicode"

	"almanac/internal/words"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"
)

// Heading gives the id that GitHub gives a heading: "What's new?" becomes "whats-new".
func Heading(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.M):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(text))
}

const maxFileName = 80

var windowsDevice = words.Pattern(`^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// File gives a name that is safe in a URL and on every disk: lower-case ASCII
// letters, digits, dots, dashes and underscores. "Café Notes" becomes
// "cafe-notes". A name that loses letters on the way gains a hash instead.
func File(name string) string {
	var out []byte
	lossy := false
	for _, r := range norm.NFKD.String(strings.ToLower(name)) {
		afterWord := len(out) > 0 && out[len(out)-1] != '-' && out[len(out)-1] != '.'
		switch {
		case r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '_' || r == '.' && afterWord:
			out = append(out, byte(r))
		case unicode.IsMark(r):
		default:
			lossy = lossy || unicode.In(r, unicode.L, unicode.N)
			if afterWord {
				out = append(out, '-')
			}
		}
	}
	safe := strings.Trim(string(out[:min(len(out), maxFileName)]), "-.")
	if lossy || safe == "" || len(out) > maxFileName {
		safe = strings.TrimPrefix(safe+"-"+Hash(norm.NFC.String(name)), "-")
	}
	if windowsDevice().MatchString(safe) {
		return "_" + safe
	}
	return safe
}

// Hash gives eight hex digits that depend on the text alone. Published anchors rest on it.
func Hash(text string) string { return shortHash(xxhash.Sum64String(text)) }

// HashBytes is Hash without a copy of a file's content.
func HashBytes(data []byte) string { return shortHash(xxhash.Sum64(data)) }

func shortHash(sum uint64) string {
	return hex.EncodeToString(binary.BigEndian.AppendUint32(nil, uint32(sum>>32)))
}

// Set hands out distinct names.
type Set map[string]int

// Unique returns name the first time, then name-1, name-2, as GitHub numbers headings.
func (s Set) Unique(name string) string { return s.UniqueWith(name, "-") }

// UniqueWith is Unique with another mark before the number.
func (s Set) UniqueWith(name, mark string) string {
	unique := name
	for s[unique] > 0 {
		unique = name + mark + strconv.Itoa(s[name])
		s[name]++
	}
	s[unique]++
	return unique
}

// Distinct is File for names that people tell apart by their signs: "c++" is not "c". It depends on the name alone, so no new name moves an old one.
func Distinct(name string) string {
	if strings.ContainsAny(name, "+#$%*=^~") {
		return File(name) + "-" + Hash(name)
	}
	return File(name)
}

// Anchor keeps a name as it is where it is safe in an address, and otherwise puts dashes.
func Anchor(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '.' || r == '_' || r == ':' || unicode.IsLetter(r) || unicode.IsNumber(r) || r > unicode.MaxASCII && unicode.IsMark(r) {
			return r
		}
		return '-'
	}, name)
}
