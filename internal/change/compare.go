package change

import (
	"slices"
	"strings"

	"almanac/internal/words"
)

// likeness says how far two notes agree.
type likeness struct {
	// The weight of the shared terms, as a share of the shorter note and of the longer one.
	ofShorter, ofLonger float32
	// clashes holds the classes in which each note has a term that the other lacks.
	clashes class
}

func (l likeness) score() float32 { return l.ofShorter + l.ofLonger }

func (table *termTable) compare(a, b *note) likeness {
	if a.signature == b.signature {
		return likeness{ofShorter: 1, ofLonger: 1}
	}
	shared, ours := table.split(a, b)
	_, theirs := table.split(b, a)
	if shared == 0 {
		return likeness{}
	}
	inBoth, inEither := ours.classes&theirs.classes, ours.classes|theirs.classes
	like := likeness{
		ofShorter: shared / (shared + min(ours.weight, theirs.weight)),
		ofLonger:  shared / (shared + max(ours.weight, theirs.weight)),
		clashes:   inBoth | inEither&reversal,
	}
	if ours.count == 1 && theirs.count == 1 && min(ours.notes, theirs.notes) > maxTypoNotes {
		like.clashes |= swap
	}
	return like
}

// maxTypoNotes is how many notes can have a word that is still taken for a typo.
const maxTypoNotes = 4

// surplus sums up the terms that one note has and another lacks.
type surplus struct {
	count   int
	notes   int32
	weight  float32
	classes class
}

// split weighs the terms of n that other has, and sums up the rest.
func (table *termTable) split(n, other *note) (shared float32, own surplus) {
	for _, t := range other.terms {
		table.facts[t].seenIn = other
	}
	for _, t := range n.terms {
		if facts := &table.facts[t]; facts.seenIn == other {
			shared += facts.weight
		} else {
			own.count++
			own.notes += facts.notes
			own.weight += facts.weight
			own.classes |= facts.class
		}
	}
	return shared, own
}

// numbersDiffer catches what a set of terms cannot: "2 to 1" against "1 to 2", and links that lead to different versions.
func (table *termTable) numbersDiffer(a, b *note) bool {
	if a.signature != b.signature && !slices.Equal(table.sharedNumbers(a, b), table.sharedNumbers(b, a)) {
		return true
	}
	if len(a.Links) == 0 || len(b.Links) == 0 {
		return false
	}
	ours, theirs := linkNumbers(a), linkNumbers(b)
	return hasOwn(ours, theirs) && hasOwn(theirs, ours)
}

func (table *termTable) sharedNumbers(n, other *note) []term {
	var numbers []term
	for _, t := range n.terms[:min(len(n.terms), maxNumbered)] {
		if table.facts[t].class&number != 0 && slices.Contains(other.terms[:min(len(other.terms), maxNumbered)], t) {
			numbers = append(numbers, t)
		}
	}
	return numbers
}

// maxNumbered bounds the terms and links of one note that are compared pair by pair.
const maxNumbered = 64

// ownLinks are the parts of addresses that every backport has its own of.
var ownLinks = []string{"/pull/", "/merge_requests/", "/commit/"}

func linkNumbers(n *note) []string {
	var numbers []string
	for _, link := range n.Links[:min(len(n.Links), maxNumbered)] {
		digits := strings.FieldsFunc(link, func(r rune) bool { return !words.IsDigit(r) })
		isOwn := slices.ContainsFunc(ownLinks, func(part string) bool { return strings.Contains(link, part) })
		if len(digits) > 0 && !isOwn {
			numbers = append(numbers, strings.Join(digits, "."))
		}
	}
	return numbers
}

func hasOwn(ours, theirs []string) bool {
	return slices.ContainsFunc(ours, func(s string) bool { return !slices.Contains(theirs, s) })
}

func shareAuthor(a, b *note) bool {
	return slices.ContainsFunc(a.Authors, func(ours string) bool {
		return slices.ContainsFunc(b.Authors, func(theirs string) bool { return strings.EqualFold(ours, theirs) })
	})
}
