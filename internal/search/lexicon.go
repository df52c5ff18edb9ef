package search

import (
	"slices"
	"strings"

	"almanac/internal/words"
)

// How much of an occurrence a word gives to the keys within it.
const (
	shareWhole = 1
	shareInner = 0.8
	sharePart  = 0.5
)

// sense is one key that a word stands for.
type sense struct {
	term  words.TermID
	share float32
}

// lexicon works out once, for each distinct word, the keys that find it.
// It numbers them as the vocabulary does, and adds its own at the end.
type lexicon struct {
	vocabulary *words.Vocabulary
	keys       []key // by term
	added      map[string]words.TermID
	byID       [][]sense
	byText     map[string][]sense
}

func newLexicon(vocabulary *words.Vocabulary) *lexicon {
	l := &lexicon{
		vocabulary: vocabulary,
		keys:       make([]key, len(vocabulary.Terms), 2*len(vocabulary.Terms)),
		added:      make(map[string]words.TermID, len(vocabulary.Terms)/2),
		byID:       make([][]sense, len(vocabulary.Words)),
		byText:     map[string][]sense{},
	}
	for id, term := range vocabulary.Terms {
		l.keys[id] = key{text: term.Text, stem: term.Stem}
	}
	return l
}

func (l *lexicon) term(text string) words.TermID {
	id, ok := l.vocabulary.Term(text)
	if !ok {
		if id, ok = l.added[text]; !ok {
			id = words.TermID(len(l.keys))
			l.added[text], l.keys = id, append(l.keys, key{text: text, stem: words.Stem(text)})
		}
	}
	return id
}

// ofWord gives the senses of a word of the vocabulary.
func (l *lexicon) ofWord(id words.ID) []sense {
	if l.byID[id] == nil {
		word := &l.vocabulary.Words[id]
		if len(word.Parts) == 1 && word.Parts[0] == word.Whole && !isIdeographic(word.Text) {
			l.byID[id] = []sense{{word.Whole, shareWhole}}
		} else {
			l.byID[id] = l.analyse(word.Text)
		}
	}
	return l.byID[id]
}

// ofText gives the senses of all words of a short text that belongs to no entry.
func (l *lexicon) ofText(text string) []sense {
	senses, ok := l.byText[text]
	if !ok {
		for start, end := words.Next(text, 0); start < end; start, end = words.Next(text, end) {
			senses = append(senses, l.analyse(text[start:end])...)
		}
		l.byText[text] = senses
	}
	return senses
}

func (l *lexicon) analyse(word string) []sense {
	senses := make([]sense, 0, 8)
	add := func(share float32, texts ...string) {
		for _, text := range texts {
			// Only the first few can be repeated by another way of cutting the word.
			s := sense{l.term(text), share}
			if !slices.ContainsFunc(senses[:min(len(senses), 16)], func(other sense) bool { return other.term == s.term }) {
				senses = append(senses, s)
			}
		}
	}
	if isIdeographic(word) {
		add(shareWhole, partsOf(word)...)
		add(shareWhole, strings.Split(words.Fold(word), "")...)
		return senses
	}
	add(shareWhole, termOf(word))
	add(sharePart, partsOf(word)...)
	add(shareInner, innerNames(word)...)
	return senses
}
