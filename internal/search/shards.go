package search

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"almanac/internal/lists"
)

// Small shards spare a search bytes, and large ones spare the site files. Their size grows
// with the square root of the dictionary's, in steps, because a new size cuts all shards anew.
const (
	minShardSize    = 3_000
	shardSizeFactor = 3.8
	shardSizeStep   = 1_000
	shardsPerList   = 32
)

// boundFile is a shard or a list of shards, with the text that its keys start from.
type boundFile struct{ bound, name string }

// writeShards sorts and cuts the dictionary, and returns where its lists of shards are.
func (w writer) writeShards(keys []*key) string {
	sortKeys(keys)
	joinFamilies(keys)
	total := 0
	for _, k := range keys {
		total += k.size()
	}
	most := max(minShardSize, int(shardSizeFactor*math.Sqrt(float64(total)))/shardSizeStep*shardSizeStep)
	// The shortest bound keeps words that begin alike together.
	shards := cut(keys, most*2/5, most, (*key).size, func(a, b *key) uint64 { return uint64(commonPrefix(a.text, b.text)) })
	files := make([]boundFile, len(shards))
	for i, name := range w.putEach(len(shards), func(out []byte, i int) []byte { return appendShard(out, shards[i]) }) {
		files[i].name = name
		if i > 0 {
			files[i].bound = boundBetween(shards[i-1][len(shards[i-1])-1].text, shards[i][0].text)
		}
	}
	shardLists := cutByCount(files, shardsPerList, func(f boundFile) uint64 { return uint64(len(f.bound)) })
	return joinFiles(lists.Map(shardLists, func(list []boundFile) boundFile {
		return boundFile{list[0].bound, w.put(jsonFile(joinFiles(list)))}
	}))
}

func joinFiles(files []boundFile) string {
	return strings.Join(lists.Map(files, func(f boundFile) string { return f.bound + " " + f.name }), " ")
}

// sortKeys compares the first bytes as one number, which halves the time of the sort.
func sortKeys(keys []*key) {
	type headed struct {
		head uint64
		*key
	}
	sorted := make([]headed, len(keys))
	for i, k := range keys {
		sorted[i].key = k
		for at := range min(len(k.text), 8) {
			sorted[i].head |= uint64(unitOrder(k.text[at])) << (56 - 8*at)
		}
	}
	slices.SortFunc(sorted, func(a, b headed) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		return compareKeys(a.text, b.text)
	})
	for i := range sorted {
		keys[i] = sorted[i].key
	}
}

// joinFamilies tells each key of the others with its stem.
func joinFamilies(keys []*key) {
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
	for _, family := range families {
		for _, k := range family {
			k.family = &family
		}
	}
}

func (k *key) size() int { return len(k.text) + len(k.postings) + 4 }

// boundBetween gives the shortest start of a text that sorts after the text before it.
func boundBetween(before, text string) string {
	end := commonPrefix(before, text) + 1
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	return text[:end]
}

// appendShard adds one string for each family: "KEY POSTINGS KEY POSTINGS".
// A family that spans shards is in each of them, so the browser needs no stemmer and no second request.
func appendShard(out []byte, keys []*key) []byte {
	out = append(out, '[')
	written := map[*[]*key]bool{}
	for i, k := range keys {
		family := keys[i : i+1]
		if k.family != nil {
			if written[k.family] {
				continue
			}
			family, written[k.family] = *k.family, true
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
	return append(out, ']')
}
