package search

import "math"

// cut divides items into runs whose sizes are from least to most, if the items allow it.
// Within those limits a run ends before the item of lowest rank. As ranks come from the
// items and not from their places, an added item disturbs only the runs near it.
func cut[T any](items []T, least, most int, size func(T) int, rank func(before, item T) uint64) (runs [][]T) {
	for len(items) > 0 {
		best, lowest, total, end := 1, uint64(math.MaxUint64), size(items[0]), 1
		for ; end < len(items) && total <= most; end++ {
			next := total + size(items[end])
			if total >= least || next > most {
				if r := rank(items[end-1], items[end]); r <= lowest {
					best, lowest = end, r
				}
			}
			total = next
		}
		if total <= most {
			best = len(items)
		}
		runs, items = append(runs, items[:best]), items[best:]
	}
	return runs
}

// cutByCount makes runs of at most so many items.
func cutByCount[T any](items []T, most int, rank func(T) uint64) [][]T {
	return cut(items, most*2/3, most, func(T) int { return 1 }, func(_, item T) uint64 { return rank(item) })
}
