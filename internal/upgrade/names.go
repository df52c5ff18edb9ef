package upgrade

import (
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// NameTable knows the names by which a filter finds each word of the vocabulary.
type NameTable struct {
	places []int32 // by word, into names; 0 for a plain word
	names  [][]string
}

// NewNameTable judges each word once.
func NewNameTable(vocabulary *words.Vocabulary) *NameTable {
	t := &NameTable{places: make([]int32, len(vocabulary.Words)), names: make([][]string, 1, len(vocabulary.Words)/2+1)}
	for id, word := range vocabulary.Words {
		if len(word.Parts) < 2 && !strings.HasPrefix(word.Text, "--") {
			continue
		}
		if names := namesIn(word.Text, vocabulary.Terms[word.Whole].Text); names != nil {
			t.places[id], t.names = int32(len(t.names)), append(t.names, names)
		}
	}
	return t
}

// namesIn gives the names, in lower case, under which a filter finds a word that is no plain one.
func namesIn(word, folded string) []string {
	switch {
	case !strings.ContainsAny(word, "./"):
		return []string{strings.TrimPrefix(folded, "--")}
	case strings.Count(word, "/") > 1 && !strings.HasPrefix(word, "--"): // a path or an address
		return nil
	}
	// "--a/--b" and "spec.hostUsers" hold names of their own.
	var names []string
	for piece := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '.' || r == '/' }) {
		if len(words.Parts(piece)) > 1 || strings.HasPrefix(piece, "--") {
			names = append(names, strings.ToLower(strings.TrimPrefix(piece, "--")))
		}
	}
	return names
}

// AppendNames adds the flags, feature gates and other identifiers that any listing of a change has.
func (t *NameTable) AppendNames(names []string, c *model.Change) []string {
	for _, entry := range c.Entries {
		for _, word := range entry.Words {
			if at := t.places[word]; at != 0 {
				names = append(names, t.names[at]...)
			}
		}
		for _, symbol := range entry.Symbols {
			if symbol.Class == model.ClassGate {
				names = append(names, strings.ToLower(symbol.Name))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
