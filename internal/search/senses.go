package search

import (
	"slices"
	"strings"

	"almanac/internal/words"
)

// How much of an occurrence a word gives to the keys within it.
const (
	shareWhole     = 1
	shareInner     = 0.8
	sharePart      = 0.5
	shareConfigKey = 0.1
)

// sense is one key that a word stands for.
type sense struct {
	term  words.TermID
	share float32
}

// senseTable works out once, for each distinct word, the keys that find it.
// It numbers them as the vocabulary does, and adds its own at the end.
type senseTable struct {
	vocabulary *words.Vocabulary
	keys       []key // by term
	added      map[string]words.TermID
	byID       [][]sense
	byText     map[string][]sense
	senses     []sense // of the word or text at hand
}

func newSenseTable(vocabulary *words.Vocabulary) *senseTable {
	l := &senseTable{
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

func (l *senseTable) term(text string) words.TermID {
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
func (l *senseTable) ofWord(id words.ID) []sense {
	if l.byID[id] == nil {
		l.senses = []sense{}
		l.addWord(&l.vocabulary.Words[id])
		l.byID[id] = l.senses
	}
	return l.byID[id]
}

// ofText gives the senses of all words of a short text that belongs to no entry.
func (l *senseTable) ofText(text string) []sense {
	senses, ok := l.byText[text]
	if !ok {
		l.senses = nil
		for word := range words.All(text) {
			l.addSpelling(word)
		}
		senses, l.byText[text] = l.senses, l.senses
	}
	return senses
}

// addWord is addSpelling, but takes what it can from the vocabulary.
func (l *senseTable) addWord(word *words.Word) {
	if start, end := dottedNumber(word.Text); start < end || isIdeographic(word.Text) {
		l.addSpelling(word.Text)
		return
	}
	l.add(word.Whole, shareWhole)
	if len(word.Parts) != 1 || word.Parts[0] != word.Whole {
		for _, part := range word.Parts {
			l.add(part, sharePart)
		}
		l.addAll(innerNames(word.Text), shareInner)
		l.addAll(configKey(word.Text), shareConfigKey)
	}
}

func (l *senseTable) addSpelling(word string) {
	if isIdeographic(word) {
		l.addAll(partsOf(word), shareWhole)
		l.addAll(strings.Split(words.Fold(word), ""), shareWhole)
		return
	}
	l.add(l.term(termOf(word)), shareWhole)
	l.addAll(partsOf(word), sharePart)
	l.addAll(innerNames(word), shareInner)
}

func (l *senseTable) addAll(texts []string, share float32) {
	for _, text := range texts {
		l.add(l.term(text), share)
	}
}

// add drops a key that another way of cutting the word gave. In a huge word a repeat does no harm.
func (l *senseTable) add(term words.TermID, share float32) {
	if !slices.ContainsFunc(l.senses[:min(len(l.senses), 16)], func(s sense) bool { return s.term == term }) {
		l.senses = append(l.senses, sense{term, share})
	}
}
