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
	terms      []words.Term
	added      map[string]words.TermID
	byID       [][]sense
	byText     map[string][]sense
	senses     []sense // of the word or text at hand
}

func newSenseTable(vocabulary *words.Vocabulary) *senseTable {
	return &senseTable{
		vocabulary: vocabulary,
		terms:      append(make([]words.Term, 0, 3*len(vocabulary.Terms)), vocabulary.Terms...),
		added:      make(map[string]words.TermID, len(vocabulary.Terms)),
		byID:       make([][]sense, len(vocabulary.Words)),
		byText:     map[string][]sense{},
	}
}

// term numbers a key. One that the vocabulary lacks is a piece of an identifier, or a name, and has no inflections.
func (l *senseTable) term(text string) words.TermID {
	id, ok := l.vocabulary.Term(text)
	if !ok {
		if id, ok = l.added[text]; !ok {
			id = words.TermID(len(l.terms))
			l.added[text], l.terms = id, append(l.terms, words.Term{Text: text})
		}
	}
	return id
}

// ofWord gives the senses of a word of the vocabulary.
func (l *senseTable) ofWord(id words.ID) []sense {
	if l.byID[id] == nil {
		l.startSenses()
		l.addWord(&l.vocabulary.Words[id])
		l.byID[id] = l.senses
	}
	return l.byID[id]
}

// ofText gives the senses of all words of a short text that belongs to no entry.
func (l *senseTable) ofText(text string) []sense {
	senses, ok := l.byText[text]
	if !ok {
		l.startSenses()
		for word := range words.All(text) {
			l.addSpelling(word)
			l.inflect(termOf(word))
		}
		senses, l.byText[text] = l.senses, l.senses
	}
	return senses
}

// startSenses begins an empty list, in the memory that the last one left over.
func (l *senseTable) startSenses() {
	if l.senses = l.senses[len(l.senses):]; cap(l.senses) < 32 {
		l.senses = make([]sense, 0, 4096)
	}
}

// inflect lets the other forms of a word find it, though no entry has it.
func (l *senseTable) inflect(text string) {
	if term := l.term(text); l.terms[term].Stem == "" {
		l.terms[term].Stem = words.Stem(text)
	}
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
		if len(word.Parts) > 2 || !words.IsLetter(word.Text[0]) {
			l.addAll(innerNames(make([]string, 0, 16), word.Text), shareInner)
		}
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
	l.addAll(innerNames(nil, word), shareInner)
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
