package words

import (
	"slices"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"almanac/internal/parallel"
)

// ID numbers a word as written. It indexes Vocabulary.Words.
type ID uint32

// TermID numbers a folded word or part of one. It indexes Vocabulary.Terms.
type TermID uint32

// Word is one distinct spelling.
type Word struct {
	Text  string
	Whole TermID
	Parts []TermID // see Parts; for a plain word, just Whole
}

// Term is a folded word or part.
type Term struct {
	Text string
	Stem string
}

// Vocabulary lists every word of a site, numbered in order of first use.
type Vocabulary struct {
	Words []Word
	Terms []Term
	terms map[string]TermID
}

// Term finds a folded word or part.
func (v *Vocabulary) Term(folded string) (TermID, bool) {
	id, ok := v.terms[folded]
	return id, ok
}

// Stem reduces a folded English word to its stem. Anything else is its own stem.
func Stem(folded string) string {
	if len(folded) < 4 || len(folded) > 30 || strings.ContainsFunc(folded, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return folded
	}
	env := snowballstem.NewEnv(folded)
	english.Stem(env)
	return env.Current()
}

// Cut cuts the texts into words. It returns the distinct ones, for NewVocabulary, and each text's in order.
func Cut(texts []string) (spellings []string, lists [][]ID) {
	lists = make([][]ID, len(texts))
	batches := make([]batch, parallel.Workers())
	share := func(i int) (from, to int) { return len(texts) * i / len(batches), len(texts) * (i + 1) / len(batches) }
	parallel.For(len(batches), func(_, i int) {
		from, to := share(i)
		batches[i].cut(texts[from:to], lists[from:to])
	})

	// Joining the batches in order gives the numbers that one worker would have given.
	all := &batches[0]
	for _, other := range batches[1:] {
		renumbered := make([]ID, len(other.words))
		for id, word := range other.words {
			renumbered[id] = all.number(word)
		}
		for i, id := range other.sequence {
			other.sequence[i] = renumbered[id]
		}
	}
	return all.words, lists
}

// batch numbers the words of one worker's texts.
type batch struct {
	ids      map[string]ID
	words    []string
	sequence []ID
}

func (b *batch) cut(texts []string, lists [][]ID) {
	size := 0
	for _, text := range texts {
		size += len(text)
	}
	b.ids, b.sequence = make(map[string]ID, min(size/64, 1<<16)), make([]ID, 0, size/6)
	ends := make([]int, len(texts)+1)
	for i, text := range texts {
		for start, end := Next(text, 0); start < end; start, end = Next(text, end) {
			b.sequence = append(b.sequence, b.number(text[start:end]))
		}
		ends[i+1] = len(b.sequence)
	}
	for i := range texts {
		lists[i] = b.sequence[ends[i]:ends[i+1]:ends[i+1]]
	}
}

func (b *batch) number(word string) ID {
	id, ok := b.ids[word]
	if !ok {
		// Copies lie side by side in memory, which makes every later look at a word cheaper.
		id, word = ID(len(b.words)), strings.Clone(word)
		b.ids[word], b.words = id, append(b.words, word)
	}
	return id
}

// NewVocabulary gives each word its terms and their stems.
func NewVocabulary(spellings []string) *Vocabulary {
	v := &Vocabulary{Words: make([]Word, len(spellings)), Terms: make([]Term, 0, len(spellings)*3/2), terms: make(map[string]TermID, len(spellings)*3/2)}
	var parts []string
	ids := make([]TermID, 0, 2*len(spellings))
	for i, spelling := range spellings {
		start := len(ids)
		v.Words[i].Text, parts = spelling, AppendParts(parts[:0], spelling)
		for _, part := range parts {
			ids = append(ids, v.numberTerm(Fold(part)))
		}
		if v.Words[i].Parts = slices.Clip(ids[start:]); len(parts) == 1 && parts[0] == spelling {
			v.Words[i].Whole = ids[start]
		} else {
			v.Words[i].Whole = v.numberTerm(Fold(spelling))
		}
	}
	parallel.For(len(v.Terms), func(_, i int) { v.Terms[i].Stem = Stem(v.Terms[i].Text) })
	return v
}

func (v *Vocabulary) numberTerm(text string) TermID {
	id, ok := v.terms[text]
	if !ok {
		id = TermID(len(v.Terms))
		v.terms[text], v.Terms = id, append(v.Terms, Term{Text: text})
	}
	return id
}
