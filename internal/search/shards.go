package search

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"almanac/internal/parallel"
)

// A search loads all bounds and a few shards, so the cheapest shard size grows
// with the square root of the dictionary's.
const (
	minShardSize    = 3_000
	shardSizeFactor = 3.2
)

// cutShards sorts the dictionary and cuts it. The bounds say where each shard but the first begins.
func cutShards(keys []*key) (shards []file, bounds string) {
	slices.SortFunc(keys, func(a, b *key) int { return compareKeys(a.text, b.text) })
	families := groupFamilies(keys)
	starts := shardStarts(keys)
	shards = make([]file, len(starts)-1)
	parallel.For(len(shards), func(_, i int) {
		shards[i] = file{"t" + strconv.Itoa(i), encodeShard(keys[starts[i]:starts[i+1]], families)}
	})
	// Each bound is a digit for the ASCII characters that it shares with the one before, then the rest.
	var texts []string
	previous := ""
	for _, start := range starts[1:len(shards)] {
		bound := boundBefore(keys, start)
		shared := min(commonPrefix(previous, bound), 9)
		if wide := strings.IndexFunc(bound[:shared], func(r rune) bool { return r >= utf8.RuneSelf }); wide >= 0 {
			shared = wide
		}
		texts, previous = append(texts, strconv.Itoa(shared)+bound[shared:]), bound
	}
	return shards, strings.Join(texts, " ")
}

// groupFamilies lists the inflections of each stem that some word differs from.
func groupFamilies(keys []*key) map[string][]*key {
	families := map[string][]*key{}
	for _, k := range keys {
		if k.stem != "" && k.stem != k.text {
			families[k.stem] = append(families[k.stem], k)
		}
	}
	for _, k := range keys {
		if k.stem == k.text && families[k.stem] != nil {
			families[k.stem] = append(families[k.stem], k)
		}
	}
	return families
}

func (k *key) size() int { return len(k.text) + len(k.postings) + 4 }

// shardStarts gives the first key of each shard, then len(keys). Of the cuts
// that give about the right size it takes the one with the shortest bound,
// which keeps index.js small and words that begin alike together.
func shardStarts(keys []*key) []int {
	total := 0
	for _, k := range keys {
		total += k.size()
	}
	target := max(minShardSize, int(shardSizeFactor*math.Sqrt(float64(total))))
	starts := []int{0}
	for {
		best, shortest, size, end := 0, math.MaxInt, 0, starts[len(starts)-1]
		for end < len(keys) && size < target*3/2 {
			size, end = size+keys[end].size(), end+1
			if end < len(keys) && size >= target/2 {
				shared := commonPrefix(keys[end-1].text, keys[end].text)
				if shared < shortest || shared == shortest && size <= target*5/4 {
					best, shortest = end, shared
				}
			}
		}
		if end == len(keys) {
			return append(starts, end)
		}
		starts = append(starts, best)
	}
}

// boundBefore gives the shortest start of keys[i] that sorts after the key before it.
func boundBefore(keys []*key, i int) string {
	text := keys[i].text
	end := commonPrefix(keys[i-1].text, text) + 1
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	return text[:end]
}

// encodeShard writes one string for each family: "KEY POSTINGS KEY POSTINGS".
// A family that spans shards is in each of them, so the browser needs no stemmer and no second request.
func encodeShard(keys []*key, families map[string][]*key) []byte {
	size := len(callStart) + len(callEnd) + 2
	for _, k := range keys {
		size += k.size()
	}
	out := append(append(make([]byte, 0, size), callStart...), '[')
	written := map[*key]bool{}
	for i, k := range keys {
		family := families[k.stem]
		switch {
		case len(family) < 2:
			family = keys[i : i+1]
		case written[family[0]]:
			continue
		default:
			written[family[0]] = true
		}
		if i > 0 {
			out = append(out, ',')
		}
		separator := byte('"')
		for _, form := range family {
			out = append(append(out, separator), form.text...)
			if separator = ' '; len(form.postings) > 0 {
				out = append(append(out, separator), form.postings...)
			}
		}
		out = append(out, '"')
	}
	return append(append(out, ']'), callEnd...)
}
