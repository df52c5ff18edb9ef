package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"almanac/internal/words"
)

// Marks that keep other keys apart from words.
const (
	filterMark   = ":" // ":kind:fix"
	nameMark     = "+" // "kubelet+certs+", which sorts beside "kubelet" and so shares its shard
	synonymMark  = "=" // "psp=pod+security+policy"
	reversedMark = "~" // "~telebuk"
)

// A posting is the distance from the previous result in base 32, then a level.
// The two alphabets differ, so the level ends the number.
const (
	firstDigit = ']'
	digitBits  = 5
	firstLevel = '#'
	levels     = 16
)

// key is one entry of the dictionary.
type key struct {
	text     string
	stem     string  // equal for the inflections of a word; "" for other keys
	family   *[]*key // the keys of that stem; nil for most that have no other
	postings []byte
	next     int // one past the last result
}

// add files a result under the key. Results come in rising order, and a repeat is dropped.
func (k *key) add(number, level int) {
	if number < k.next {
		return
	}
	k.postings = append(appendDigits(k.postings, number-k.next), firstLevel+byte(level))
	k.next = number + 1
}

func appendDigits(out []byte, n int) []byte {
	if n == 0 {
		return out
	}
	return append(appendDigits(out, n>>digitBits), firstDigit+byte(n&(1<<digitBits-1)))
}

// unwritable holds the bytes that no key can have, because shards part keys with spaces and escape nothing.
var unwritable = words.NewByteSet(func(c byte) bool { return c <= ' ' || c == '"' || c == '\\' })

// The lengths of the words that are listed backwards. Longer ones are identifiers, which are corrected part by part.
const (
	minReversed = 4
	maxReversed = 14
)

// reversedKeys lists the plain words backwards. A typo near the start of a word
// leads to the wrong shard, but then the word's end is right.
func reversedKeys(keys []*key) []*key {
	reversed := make([]*key, 0, len(keys)/4)
	for _, k := range keys {
		if size := utf8.RuneCountInString(k.text); size >= minReversed && size <= maxReversed && !strings.ContainsFunc(k.text, isNotSpelled) {
			runes := []rune(k.text)
			slices.Reverse(runes)
			reversed = append(reversed, &key{text: reversedMark + string(runes)})
		}
	}
	return reversed
}

func isNotSpelled(r rune) bool { return r < 'a' || r >= 0x1100 }

// compareKeys orders strings as JavaScript does, by UTF-16 units. That is the
// order of their bytes, except that U+E000 to U+FFFF come after all other characters.
func compareKeys(a, b string) int {
	i := commonPrefix(a, b)
	if i == len(a) || i == len(b) {
		return len(a) - len(b)
	}
	return unitOrder(a[i]) - unitOrder(b[i])
}

func unitOrder(c byte) int {
	if c == 0xEE || c == 0xEF {
		return int(c) + 0x10
	}
	return int(c)
}

func commonPrefix(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	return i
}
