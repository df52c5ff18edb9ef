package topic

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"almanac/internal/words"
)

// term is a word, an identifier or a phrase in a rule: `kubelet client|serving cert*`.
type term struct {
	slots [][]pattern // one for each word, with its alternatives
}

// pattern matches one word, or a run of parts within one.
type pattern struct {
	whole piece
	parts []piece // none when only the whole word will do
}

// piece matches one folded word or part.
type piece struct {
	text, stem string
	mode       mode
}

type mode uint8

const (
	inflected mode = iota
	exact
	prefix
	inside // for scripts that are written without spaces
)

// minPrefix is how many bytes must precede a star. The index files words under as many.
const minPrefix = 2

func parseTerm(text string) (*term, error) {
	parsed := new(term)
	for field := range strings.FieldsSeq(text) {
		var slot []pattern
		for alternative := range strings.SplitSeq(field, "|") {
			p, err := parsePattern(alternative)
			if err != nil {
				return nil, err
			}
			slot = append(slot, p)
		}
		parsed.slots = append(parsed.slots, slot)
	}
	if len(parsed.slots) == 0 {
		return nil, errors.New("it is empty")
	}
	return parsed, nil
}

func parsePattern(text string) (pattern, error) {
	bare, isExact := strings.CutPrefix(text, "=")
	bare, isPrefix := strings.CutSuffix(bare, "*")
	word := bare
	if isPrefix {
		word = strings.TrimRight(bare, "-./_")
	}
	start, end := words.Next(word, 0)
	switch {
	case text == "":
		return pattern{}, errors.New("| needs a word on each side")
	case word == "" || start > 0 || end < len(word):
		return pattern{}, fmt.Errorf("%q is not one word or identifier", text)
	case isPrefix && len(words.Fold(bare)) < minPrefix:
		return pattern{}, fmt.Errorf("%q needs at least %d letters before the star", text, minPrefix)
	}

	// A flag is one name: --container-runtime is not --container-runtime-endpoint.
	isExact = isExact || strings.HasPrefix(word, "--")
	last := inflected // the mode of the whole word, and of its last part
	switch first, _ := utf8.DecodeRuneInString(word); {
	case isPrefix:
		last = prefix
	case isExact:
		last = exact
	case words.IsIdeograph(first):
		last = inside
	}
	p := pattern{whole: newPiece(bare, last)}
	if isExact {
		return p, nil
	}
	parts := words.Parts(word)
	if word != bare {
		parts = append(parts, "") // etcd_* needs a part after "etcd"
	}
	for i, part := range parts {
		if i < len(parts)-1 {
			p.parts = append(p.parts, newPiece(part, inflected))
		} else {
			p.parts = append(p.parts, newPiece(part, last))
		}
	}
	return p, nil
}

func newPiece(text string, mode mode) piece {
	folded := words.Fold(text)
	return piece{text: folded, stem: words.Stem(folded), mode: mode}
}

func (p *piece) accepts(t *words.Term) bool {
	switch p.mode {
	case exact:
		return t.Text == p.text
	case prefix:
		return strings.HasPrefix(t.Text, p.text)
	case inside:
		return strings.Contains(t.Text, p.text)
	}
	// The stemmer leaves the plurals of abbreviations alone: CSRs, PVs.
	n := len(p.text)
	return t.Stem == p.stem || len(t.Text) == n+1 && t.Text[n] == 's' && t.Text[:n] == p.text
}

// matchAt tries the pattern from one part of a word on. It returns the index of the part after the match.
func (p *pattern) matchAt(v *words.Vocabulary, word *words.Word, part int) (next int, ok bool) {
	if part == 0 && p.whole.accepts(&v.Terms[word.Whole]) {
		return len(word.Parts), true
	}
	if len(p.parts) > 1 && part < len(word.Parts) && p.whole.accepts(&v.Terms[word.Parts[part]]) {
		return part + 1, true // written without humps, as in networkpolicies/status
	}
	if len(p.parts) == 0 || part+len(p.parts) > len(word.Parts) {
		return 0, false
	}
	for i := range p.parts {
		if !p.parts[i].accepts(&v.Terms[word.Parts[part+i]]) {
			return 0, false
		}
	}
	return part + len(p.parts), true
}

func (p *pattern) occursIn(v *words.Vocabulary, word *words.Word) bool {
	for part := range max(len(word.Parts), 1) {
		if _, ok := p.matchAt(v, word, part); ok {
			return true
		}
	}
	return false
}

// span is the words text[start:end].
type span struct{ start, end int }

// blank stands in a text for a word that the rule ignores.
const blank = ^words.ID(0)

// spanAt returns the match that starts in a word of the text, if there is one.
func (t *term) spanAt(v *words.Vocabulary, text []words.ID, start int) (span, bool) {
	for part := range max(len(v.Words[text[start]].Parts), 1) {
		if end, ok := t.follow(v, text, start, part); ok {
			return span{start, end}, true
		}
	}
	return span{}, false
}

// follow matches the term's slots in turn, from a part of the word at a place in the text. The next slot goes on
// in the same word if parts are left, so "key file" matches "keyFile". It returns the index after the last word.
func (t *term) follow(v *words.Vocabulary, text []words.ID, at, part int) (end int, ok bool) {
	for _, slot := range t.slots {
		if at == len(text) || text[at] == blank {
			return 0, false
		}
		word := &v.Words[text[at]]
		if part, ok = longestMatch(v, slot, word, part); !ok {
			return 0, false
		}
		end = at + 1
		if part == len(word.Parts) {
			at++
			part = 0
		}
	}
	return end, true
}

// longestMatch is matchAt for the alternative that takes the most parts.
func longestMatch(v *words.Vocabulary, alternatives []pattern, word *words.Word, part int) (next int, found bool) {
	for i := range alternatives {
		if after, ok := alternatives[i].matchAt(v, word, part); ok {
			next = max(next, after)
			found = true
		}
	}
	return next, found
}
