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
}

type termFacts struct {
	class  class
	notes  int32   // of the current project that have the term
	weight float32 // rarer is heavier
	seenIn *note   // the last note in which the term was met, which spares a set for each note
}

func newTermTable(vocabulary *words.Vocabulary) *termTable {
	table := &termTable{
		vocabulary: vocabulary, ofWord: make([]term, len(vocabulary.Words)),
		byText: make(map[string]term, len(vocabulary.Words)/2), facts: make([]termFacts, reverted+1, len(vocabulary.Words)+64),
	}
	table.byText["revert"] = reverted
	table.facts[reverted].class = reversal
	for _, word := range fillers {
		table.byText[words.Stem(word)] = filler
	}
	for _, stem := range directions {
		table.facts[table.termFor(stem)].class = direction
	}
	for _, pair := range synonyms {
		table.byText[pair[0]] = table.termFor(pair[1])
	}
	return table
}

// termFor returns the term of a stem, which it adds if it is new.
func (table *termTable) termFor(text string) term {
	t, ok := table.byText[text]
	if !ok {
		t = term(len(table.facts))
		table.byText[text] = t
		table.facts = append(table.facts, termFacts{})
	}
	return t
}

// judge gives a word its term, and the term its class.
func (table *termTable) judge(id words.ID) term {
	word := table.vocabulary.Words[id]
	text := table.vocabulary.Terms[word.Whole].Stem
	var kind class
	switch {
	case strings.ContainsFunc(text, words.IsDigit):
		// "1.24.x is built with" only says where the note stands.
		if strings.HasSuffix(text, ".x") {
			return filler
		}
		kind = number
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(text, "go"), "v"), ".0") // go1.20 is v1.20.0
	case len(word.Parts) > 1:
		kind = identifier
		text = strings.TrimPrefix(text, "--")
	case strings.HasPrefix(text, "--"):
		kind = identifier
	}
	t := table.termFor(text)
	table.facts[t].class |= kind
	return t
}

// read gives one project's notes their terms, and weighs the terms within that project.
func (table *termTable) read(notes []*note) {
	for t := range table.facts {
		table.facts[t].notes = 0
	}
	size := 0
	for _, n := range notes {
		size += len(n.Words)
	}
	room := make([]term, 0, size)
	for _, n := range notes {
		n.terms = room
		for _, word := range n.Words {
			t := table.termOf(word)
			if facts := &table.facts[t]; t != filler && facts.seenIn != n {
				facts.seenIn = n
				facts.notes++
				n.terms = append(n.terms, t)
			}
		}
		n.signature, room = hash(n.terms), n.terms[len(n.terms):]
	}
	for t, facts := range table.facts {
		if facts.notes > 0 {
			// The added notes keep a small changelog from making its every word look common.
			table.facts[t].weight = float32(math.Log(float64(len(notes)+100) / float64(facts.notes)))
		}
	}
}

func (table *termTable) termOf(word words.ID) term {
	if table.ofWord[word] == unread {
		table.ofWord[word] = table.judge(word)
	}
	return table.ofWord[word]
}

// hash mixes terms by Fibonacci hashing, so that their order counts.
func hash(terms []term) (sum uint64) {
	for _, t := range terms {
		sum = (sum + uint64(t)) * 0x9e3779b97f4a7c15
		sum ^= sum >> 32
	}
	return sum
}
