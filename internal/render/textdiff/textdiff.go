// Package textdiff finds what two lists of lines or words have in common.
package textdiff

import (
	"slices"
	"strings"
)

// Span is the items from Start up to, but without, End.
type Span struct{ Start, End int }

// Run is a stretch of both lists in which they are equal, or in which one replaces the other.
type Run struct {
	Old, New Span
	Equal    bool
}

// maxCells bounds the work. Past it, all between the first and the last difference counts as replaced.
const maxCells = 1 << 20

// Compare covers both lists with runs, of which the equal ones are a longest common subsequence.
func Compare(old, new []string) (runs []Run) {
	var i, j int
	advance := func(inOld, inNew int, equal bool) {
		if inOld+inNew == 0 {
			return
		}
		if len(runs) == 0 || runs[len(runs)-1].Equal != equal {
			runs = append(runs, Run{Span{i, i}, Span{j, j}, equal})
		}
		i, j = i+inOld, j+inNew
		runs[len(runs)-1].Old.End, runs[len(runs)-1].New.End = i, j
	}
	for i < len(old) && j < len(new) && old[i] == new[j] {
		advance(1, 1, true)
	}
	oldEnd, newEnd := len(old), len(new)
	for oldEnd > i && newEnd > j && old[oldEnd-1] == new[newEnd-1] {
		oldEnd, newEnd = oldEnd-1, newEnd-1
	}
	if (oldEnd-i)*(newEnd-j) <= maxCells {
		common, oldStart, newStart := commonLengths(old[i:oldEnd], new[j:newEnd]), i, j
		for i < oldEnd && j < newEnd {
			switch {
			case old[i] == new[j]:
				advance(1, 1, true)
			case common[i-oldStart+1][j-newStart] >= common[i-oldStart][j-newStart+1]:
				advance(1, 0, false)
			default:
				advance(0, 1, false)
			}
		}
	}
	advance(oldEnd-i, newEnd-j, false)
	advance(len(old)-oldEnd, len(new)-newEnd, true)
	return runs
}

// commonLengths gives at [i][j] the length of the longest common subsequence of old[i:] and new[j:].
func commonLengths(old, new []string) [][]uint16 {
	width := len(new) + 1
	cells, table := make([]uint16, (len(old)+1)*width), make([][]uint16, len(old)+1)
	for i := len(old); i >= 0; i-- {
		table[i] = cells[i*width:][:width]
		for j := len(new) - 1; j >= 0 && i < len(old); j-- {
			if old[i] == new[j] {
				table[i][j] = table[i+1][j+1] + 1
			} else {
				table[i][j] = max(table[i+1][j], table[i][j+1])
			}
		}
	}
	return table
}

// Words cuts lines into words, each with the space or line break that follows it.
func Words(lines []string) (words []string) {
	count := 0
	for _, line := range lines {
		count += strings.Count(line, " ") + 1
	}
	words = make([]string, 0, count)
	for _, line := range lines {
		words = slices.AppendSeq(words, strings.SplitAfterSeq(line+"\n", " "))
	}
	return words
}
