package topic

import (
	"iter"
	"math/bits"
	"slices"
)

// set holds entries by their index in Site.Entries, or words by their ID, one bit each.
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

func (s set) keepOnly(other set) {
	for i, word := range other {
		s[i] &= word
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

func (s set) removeFunc(remove func(int) bool) {
	for i := range s.members() {
		if remove(i) {
			s[i/64] &^= 1 << (i % 64)
		}
	}
}
