package symbol

import (
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// variant is a word that holds a known symbol's name in some form.
type variant struct {
	symbol *model.Symbol
	form   form
}

type form uint8

const (
	certain  form = iota // "features.FastPath", "--fast/slow"
	bareFlag             // "cert-dir", which the note must show to be the flag
	doubtful             // a name that has another sense too
)

// variantsByWord finds the names of the known symbols in every word of the vocabulary, as a search of the text would.
func (f *finder) variantsByWord(vocabulary *words.Vocabulary) [][]variant {
	byName, byFolded := f.variantsByName()
	byWord := make([][]variant, len(vocabulary.Words))
	for id, word := range vocabulary.Words {
		folded := vocabulary.Terms[word.Whole].Text
		byWord[id] = slices.Clip(byName[word.Text])
		if byWord[id] == nil {
			byWord[id] = slices.Clip(byFolded[folded])
		}
		if !strings.ContainsAny(word.Text, "/.-") {
			continue
		}
		if flag, _, found := strings.Cut(word.Text, "/"); found && strings.HasPrefix(flag, "--") {
			byWord[id] = append(byWord[id], byName[flag]...)
		}
		for piece := range strings.FieldsFuncSeq(word.Text, func(r rune) bool { return r == '/' || r == '.' || r == '-' }) {
			byWord[id] = append(byWord[id], byName[piece]...)
		}
	}
	return byWord
}

// variantsByName lists the symbols by their names as written, and those that count in any letter case by the folded name.
func (f *finder) variantsByName() (byName, byFolded map[string][]variant) {
	byName, byFolded = map[string][]variant{}, map[string][]variant{}
	for id := range f.candidates {
		word := &f.candidates[id]
		if word.shape == plain {
			continue
		}
		switch symbol := f.symbols[key{word.class(), word.name()}]; {
		case symbol == nil:
		case word.shape == dashShape:
			byName[word.text] = []variant{{symbol, bareFlag}}
		case word.shape == flagShape || word.countsEverywhere():
			byName[word.text] = []variant{{symbol, certain}}
			if word.shape == camelShape && word.parts >= distinctiveParts {
				byFolded[words.Fold(word.text)] = byName[word.text]
			}
		default:
			byName[word.text] = []variant{{symbol, doubtful}}
		}
	}
	return byName, byFolded
}

// markVariants adds to a note the symbols that mark could not see, and makes it a namesake of those that it may not mean.
func (f *finder) markVariants(note *model.Entry, variants [][]variant) {
	if note.Dependency != nil {
		return
	}
	var added, namesakes []*model.Symbol
	p := passage{candidates: f.candidates, entry: note}
	for i, id := range note.Words {
		for _, v := range variants[id] {
			_, isMarked := slices.BinarySearchFunc(note.Symbols, v.symbol, compare)
			switch {
			case isMarked:
			case v.form == certain && p.word(i).shape != flagShape, v.form == bareFlag && p.showsFlag(i):
				added = append(added, v.symbol)
			default: // mark has refused it, as it does the stem of "--tls-*"
				namesakes = append(namesakes, v.symbol)
			}
		}
	}
	if len(added) > 0 {
		note.Symbols = sortedOnce(append(note.Symbols, added...))
	}
	for _, symbol := range sortedOnce(namesakes) {
		if _, isMarked := slices.BinarySearchFunc(note.Symbols, symbol, compare); !isMarked {
			symbol.Namesakes = append(symbol.Namesakes, note)
		}
	}
}

// showsFlag reports whether the i-th word, a flag's name without its two dashes, stands for the flag: after one dash,
// or in a note on flags, where it opens a line of a list or is too long to be an everyday term.
func (p *passage) showsFlag(i int) bool {
	if strings.HasSuffix(p.gap(i), " -") {
		return true
	}
	if p.cues == 0 {
		for _, id := range p.entry.Words {
			p.cues |= p.candidates[id].cue
		}
	}
	return p.cues&cueFlag != 0 && (p.word(i).parts >= distinctiveParts || strings.Contains(p.gap(i), "\n"))
}
