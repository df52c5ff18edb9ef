package textdiff

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func longestCommon(a, b []string) int {
	switch {
	case len(a) == 0 || len(b) == 0:
		return 0
	case a[0] == b[0]:
		return 1 + longestCommon(a[1:], b[1:])
	}
	return max(longestCommon(a[1:], b), longestCommon(a, b[1:]))
}

func TestRunsCoverBothListsAndKeepTheMost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	list := func() (items []string) {
		for range random.IntN(8) {
			items = append(items, string(rune('a'+random.IntN(3))))
		}
		return items
	}
	for range 2000 {
		before, after, kept := list(), list(), 0
		var gotBefore, gotAfter []string
		for _, run := range Compare(before, after) {
			a, b := before[run.Old.Start:run.Old.End], after[run.New.Start:run.New.End]
			if gotBefore, gotAfter = append(gotBefore, a...), append(gotAfter, b...); run.Equal && slices.Equal(a, b) {
				kept += len(a)
			}
		}
		if !slices.Equal(gotBefore, before) || !slices.Equal(gotAfter, after) || kept != longestCommon(before, after) {
			t.Fatalf("%v against %v gives %v", before, after, Compare(before, after))
		}
	}
}
