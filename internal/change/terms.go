package change

import (
	"math"
	"strings"

	"almanac/internal/words"
)

// term numbers what is left of a word once copy-editing is undone. A word that says nothing is filler.
type term int32

const (
	unread term = iota
	filler
	reverted // a note that reverts is never the note that it quotes
)

// class sorts the terms that decide a comparison: notes that each have a term
// of one class that the other lacks are about different things.
type class uint8

const (
	number class = 1 << iota
	identifier
	direction
	reversal // clashes even when only one note has it
	swap     // not of a term: one word stands in the place of another, as "disk" does for "file"
)

var (
	fillers = strings.Fields(`a an the this that these those which where it its is are was were be been being has have had do does
		will would could can may might to of in on at by for from as with using and or now also s t bug issue`)
	// synonyms holds pairs of stems.
	synonyms = [][2]string{{"bump", "updat"}, {"upgrad", "updat"}, {"resolv", "fix"}, {"golang", "go"}, {"built", "build"}, {"stabl", "ga"}}
	// directions holds stems that turn a note into its opposite, or into another stage of a feature's life.
	directions = strings.Fields("enabl disabl add remov deprec increas decreas reduc downgrad alpha beta ga true fals")
)

// termTable turns words into terms. It judges each word of the vocabulary once.
type termTable struct {
	vocabulary *words.Vocabulary
	ofWord     []term
	byText     map[string]term
	facts      []termFacts
	stamp      int32
}

type termFacts struct {
	class  class
	notes  int32   // of the current project that have the term
	weight float32 // rarer is heavier
	stamp  int32   // equals the termTable's while the term is marked
}

func newTermTable(vocabulary *words.Vocabulary) *termTable {
	l := &termTable{
		vocabulary: vocabulary, ofWord: make([]term, len(vocabulary.Words)),
		byText: make(map[string]term, len(vocabulary.Words)/2), facts: make([]termFacts, reverted+1, len(vocabulary.Words)+64),
	}
	l.byText["revert"], l.facts[reverted].class = reverted, reversal
	for _, word := range fillers {
		l.byText[words.Stem(word)] = filler
	}
	for _, stem := range directions {
		l.facts[l.number(stem)].class = direction
	}
	for _, pair := range synonyms {
		l.byText[pair[0]] = l.number(pair[1])
	}
	return l
}

func (l *termTable) number(text string) term {
	t, ok := l.byText[text]
	if !ok {
		t = term(len(l.facts))
		l.byText[text], l.facts = t, append(l.facts, termFacts{})
	}
	return t
}

func (l *termTable) judge(id words.ID) term {
	word := l.vocabulary.Words[id]
	text := l.vocabulary.Terms[word.Whole].Stem
	var kind class
	switch {
	case strings.ContainsFunc(text, words.IsDigit):
		// "1.24.x is built with" only says where the note stands.
		if strings.HasSuffix(text, ".x") {
			return filler
		}
		text, kind = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(text, "go"), "v"), ".0"), number
	case len(word.Parts) > 1:
		text, kind = strings.TrimPrefix(text, "--"), identifier
	case strings.HasPrefix(text, "--"):
		kind = identifier
	}
	t := l.number(text)
	l.facts[t].class |= kind
	return t
}

// read gives one project's notes their terms, and weighs the terms within that project.
func (l *termTable) read(notes []note) {
	size := 0
	for i := range notes {
		size += len(notes[i].Words)
	}
	all := make([]term, 0, size)
	var used []term
	l.stamp++
	first := l.stamp
	for i := range notes {
		l.stamp++
		start, signature := len(all), uint64(0)
		for _, word := range notes[i].Words {
			if l.ofWord[word] == unread {
				l.ofWord[word] = l.judge(word)
			}
			t := l.ofWord[word]
			facts := &l.facts[t]
			if t == filler || facts.stamp == l.stamp {
				continue
			}
			if facts.stamp < first {
				used, facts.notes = append(used, t), 0
			}
			facts.stamp = l.stamp
			facts.notes++
			all, signature = append(all, t), (signature+uint64(t))*0x9e3779b97f4a7c15
			signature ^= signature >> 32
		}
		notes[i].terms, notes[i].signature = all[start:], signature
	}
	for _, t := range used {
		// The added notes keep a small changelog from making its every word look common.
		l.facts[t].weight = float32(math.Log(float64(len(notes)+100) / float64(l.facts[t].notes)))
	}
}
