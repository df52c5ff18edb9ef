package upgrade

import (
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// reader knows what each word of the vocabulary means to a report.
type reader struct {
	names       [][]string // by word: see namesIn
	regressions []bool     // by word
}

func newReader(site *model.Site) *reader {
	all := site.Vocabulary.Words
	r := &reader{names: make([][]string, len(all)), regressions: make([]bool, len(all))}
	for id, word := range all {
		folded := site.Vocabulary.Terms[word.Whole].Text
		r.regressions[id] = strings.HasPrefix(folded, "regress")
		if len(word.Parts) > 1 || strings.HasPrefix(folded, "--") {
			r.names[id] = namesIn(word.Text, folded)
		}
	}
	return r
}

// namesIn gives the names, in lower case, under which a filter finds a word that is no plain one.
func namesIn(word, folded string) []string {
	switch {
	case !strings.ContainsAny(word, "./"):
		return []string{strings.TrimPrefix(folded, "--")}
	case strings.Contains(word, "://") || strings.Count(word, "/") > 2:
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

// appendNames adds the flags, feature gates and other identifiers that any listing of a change has.
func (r *reader) appendNames(names []string, c *model.Change) []string {
	for _, entry := range c.Entries {
		for _, word := range entry.Words {
			names = append(names, r.names[word]...)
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

func (r *reader) mentionsRegression(entry *model.Entry) bool {
	return slices.ContainsFunc(entry.Words, func(word words.ID) bool { return r.regressions[word] })
}
