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

// runs cuts a list wherever the key changes.
func runs[T any, K comparable](list []T, key func(T) K) [][]T {
	var all [][]T
	for start, i := 0, 1; i <= len(list); i++ {
		if i == len(list) || key(list[i]) != key(list[start]) {
			all, start = append(all, list[start:i]), i
		}
	}
	return all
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
