// Package lists has what package slices lacks.
package lists

import (
	"iter"
	"slices"
)

// Map maps a list. The result is never nil, so JSON has [] for it.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// GroupBy gathers the items that share a key. Groups come in order of their first item.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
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

// Runs cuts a list wherever the key changes.
func Runs[T any, K comparable](list []T, key func(T) K) [][]T {
	return slices.Collect(EachRun(list, key))
}

// EachRun yields what Runs lists.
func EachRun[T any, K comparable](list []T, key func(T) K) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for rest := list; len(rest) > 0; {
			end := 1
			for first := key(rest[0]); end < len(rest) && key(rest[end]) == first; {
				end++
			}
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// Trim drops the items at both ends that are empty.
func Trim[T any](items []T, empty func(T) bool) []T {
	for len(items) > 0 && empty(items[0]) {
		items = items[1:]
	}
	for len(items) > 0 && empty(items[len(items)-1]) {
		items = items[:len(items)-1]
	}
	return items
}

// Union returns the list with those of more that it lacks. It changes neither.
func Union[T comparable](list, more []T) []T {
	list = slices.Clip(list)
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// Count counts the items that pass a test.
func Count[T any](items []T, passes func(T) bool) (count int) {
	for _, item := range items {
		if passes(item) {
			count++
		}
	}
	return count
}
