package topic

import (
	"iter"
	"math/bits"
	"slices"
)

// set holds entries by their index in Site.Entries, one bit each.
type set []uint64

func newSet(size int) set { return make(set, (size+63)/64) }

func (s set) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s set) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }
func (s set) clone() set     { return slices.Clone(s) }

func (s set) isEmpty() bool {
	return !slices.ContainsFunc(s, func(word uint64) bool { return word != 0 })
}

func (s set) addAll(other set) {
	for i, word := range other {
		s[i] |= word
	}
}

func (s set) removeAll(other set) {
	for i, word := range other {
		s[i] &^= word
	}
}

// members yields the indexes in rising order.
func (s set) members() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// filter returns a new set of the members that pass.
func (s set) filter(pass func(int) bool) set {
	passed := make(set, len(s))
	for i := range s.members() {
		if pass(i) {
			passed.add(i)
		}
	}
	return passed
}
