package render

// groupBy gathers the items that share a key. Groups come in order of their first item.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, ok := index[k]
		if !ok {
			i, index[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// trim drops the items at both ends that are empty.
func trim[T any](items []T, empty func(T) bool) []T {
	for len(items) > 0 && empty(items[0]) {
		items = items[1:]
	}
	for len(items) > 0 && empty(items[len(items)-1]) {
		items = items[:len(items)-1]
	}
	return items
}
