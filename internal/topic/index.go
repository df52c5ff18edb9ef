package topic

import (
	"slices"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/words"
)

// A passage of prose is read only this far, title included. What it names later it merely mentions.
const proseOpening = 50

// index finds the few entries in which a term can occur, so that no rule reads all text.
type index struct {
	site  *model.Site
	texts [][]words.ID // what rules read of each entry

	all      set // that rules can take
	ordinary set // that a rule takes without naming their kind

	termsByHead   map[string][]words.TermID
	wordsByTerm   [][]uint32
	entriesByWord [][]uint32
	facets        map[string]func() facetIndex
}

func newIndex(site *model.Site) *index {
	size := len(site.Entries)
	x := &index{site: site, texts: make([][]words.ID, size), all: newSet(size), ordinary: newSet(size), termsByHead: map[string][]words.TermID{}}
	x.facets = indexFacets(site.Entries)
	parallel.Do(x.addEntries, x.addTerms)
	return x
}

func (x *index) addEntries() {
	for i, entry := range x.site.Entries {
		if entry.Role == model.RoleContributor || entry.Role == model.RoleBoilerplate {
			continue
		}
		x.texts[i] = entry.Words
		if entry.Kind == model.KindProse {
			x.texts[i] = entry.Words[:min(len(entry.Words), proseOpening)]
		}
		x.all.add(i)
		if entry.Document == nil && entry.Dependency == nil {
			x.ordinary.add(i)
		}
	}
	x.entriesByWord = invert(len(x.texts), len(x.site.Vocabulary.Words), func(i int) []words.ID { return x.texts[i] })
}

func (x *index) addTerms() {
	v := x.site.Vocabulary
	for id, t := range v.Terms {
		x.termsByHead[head(t.Text)] = append(x.termsByHead[head(t.Text)], words.TermID(id))
		if head(t.Stem) != head(t.Text) {
			x.termsByHead[head(t.Stem)] = append(x.termsByHead[head(t.Stem)], words.TermID(id))
		}
	}
	var terms []words.TermID
	x.wordsByTerm = invert(len(v.Words), len(v.Terms), func(i int) []words.TermID {
		terms = append(terms[:0], v.Words[i].Parts...)
		if !slices.Contains(terms, v.Words[i].Whole) {
			terms = append(terms, v.Words[i].Whole)
		}
		return terms
	})
}

// head is the start of a text, under which the index files it so that prefixes can be found.
func head(text string) string { return text[:min(len(text), minPrefix)] }

// candidates is where a term can occur. Reading the text then settles whether it does.
type candidates struct {
	firstWords set // that it can start in
	entries    set // that have its rarest word
}

func (x *index) findCandidates(t *term) candidates {
	found := candidates{newSet(len(x.site.Vocabulary.Words)), newSet(len(x.texts))}
	wordsBySlot := lists.Map(t.slots, x.wordsFor)
	for _, id := range wordsBySlot[0] {
		found.firstWords.add(int(id))
	}
	rarest := slices.MinFunc(wordsBySlot, func(a, b []uint32) int { return x.uses(a) - x.uses(b) })
	for _, id := range rarest {
		for _, entry := range x.entriesByWord[id] {
			found.entries.add(int(entry))
		}
	}
	return found
}

// uses counts how often the entries have any of the words.
func (x *index) uses(ids []uint32) (count int) {
	for _, id := range ids {
		count += len(x.entriesByWord[id])
	}
	return count
}

// wordsFor lists the words in which one of the patterns matches, some more than once.
func (x *index) wordsFor(slot []pattern) []uint32 {
	v := x.site.Vocabulary
	var ids []uint32
	for i := range slot {
		p := &slot[i]
		terms := x.termsFor(&p.whole)
		if len(p.parts) > 0 && p.parts[0] != p.whole {
			terms = append(terms, x.termsFor(&p.parts[0])...)
		}
		for _, term := range terms {
			for _, id := range x.wordsByTerm[term] {
				if p.occursIn(v, &v.Words[id]) {
					ids = append(ids, id)
				}
			}
		}
	}
	return ids
}

func (x *index) termsFor(p *piece) []words.TermID {
	terms := x.site.Vocabulary.Terms
	var found []words.TermID
	if p.mode == inside || len(p.text) < minPrefix {
		for id := range terms {
			if p.accepts(&terms[id]) {
				found = append(found, words.TermID(id))
			}
		}
		return found
	}
	for _, key := range slices.Compact([]string{head(p.text), head(p.stem)}) {
		for _, id := range x.termsByHead[key] {
			if p.accepts(&terms[id]) {
				found = append(found, id)
			}
		}
	}
	return found
}

// invert lists, for each key, the items that have it.
func invert[Key ~uint32](items, keys int, keysOf func(item int) []Key) [][]uint32 {
	counts, total := make([]int, keys), 0
	for item := range items {
		for _, key := range keysOf(item) {
			counts[key]++
			total++
		}
	}
	byKey, room := make([][]uint32, keys), make([]uint32, total)
	for key, count := range counts {
		byKey[key], room = room[:0:count], room[count:]
	}
	for item := range items {
		for _, key := range keysOf(item) {
			byKey[key] = append(byKey[key], uint32(item))
		}
	}
	return byKey
}
