package search

import (
	"almanac/internal/words"
)

// hit says that a result has a term. Hits are gathered in one list and grouped
// at the end, because growing a list for each term was an eighth of this package's time.
type hit struct {
	term    words.TermID
	posting uint32 // the result's number times levels, plus the level
}

// keysOf groups hits, which are in the order of their results, by term.
func keysOf(hits []hit, terms []words.Term) []*key {
	ends := make([]uint32, len(terms)+1)
	for _, h := range hits {
		ends[h.term+1]++
	}
	for term := range terms {
		ends[term+1] += ends[term]
	}
	// Each term's start moves up to its end as its postings are placed.
	grouped := make([]uint32, len(hits))
	for _, h := range hits {
		grouped[ends[h.term]] = h.posting
		ends[h.term]++
	}

	keys, all := make([]*key, 0, len(terms)), make([]key, len(terms))
	free, start := make([]byte, 0, 3*len(hits)), uint32(0)
	for id, term := range terms {
		postings := grouped[start:ends[id]]
		start = ends[id]
		if len(postings) == 0 || term.Text == "" || len(term.Text) > maxTermLength || unwritable.In(term.Text) {
			continue
		}
		k := &all[id]
		k.text, k.stem, k.postings = term.Text, term.Stem, free
		for _, posting := range postings {
			k.add(int(posting/levels), int(posting%levels))
		}
		keys, free = append(keys, k), k.postings[len(k.postings):]
	}
	return keys
}
