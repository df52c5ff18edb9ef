// Package search writes the index that the browser searches.
//
// Whatever can be found is a result with a number. A dictionary maps each key
// (a word, an identifier, a page's name or a filter's value) to the results
// that have it. The sorted dictionary is cut into shards and the results into
// blocks, so a search loads index.js, about one shard for each word, and the
// blocks of the results that it shows:
//
//	search/index.js        where shards and blocks begin, and the folder's name
//	search/HASH/t12.js     a shard
//	search/HASH/r345.js    a block
//	search/HASH/ranges.js  the code points of table rows
//
// The folder is named after all that it holds, so files of two builds cannot mix.
// The readers are assets/js/search*.js, and docs/search.md describes the format.
package search

import (
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"almanac/internal/export"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// format changes whenever scripts of an earlier version would misread the index.
const format = 1

// Each file is JSON inside one call, since a page opened from disk can only load scripts.
const (
	callStart = "almanac.searchFile("
	callEnd   = ")"
)

// root is the content of index.js.
type root struct {
	Format  int          `json:"format"`
	Folder  string       `json:"folder"`
	Shelves []shelfRange `json:"shelves"`
	Bounds  string       `json:"bounds"`
}

type file struct {
	name string
	data []byte
}

// Write puts the index under search/.
func Write(site *model.Site, sink model.Sink) {
	shelved := collect(site)
	results := slices.Concat(shelved[:]...)
	index := root{Format: format}
	var shards, blocks []file
	parallel.Do(
		func() { shards, index.Bounds = cutShards(dictionary(site, results)) },
		func() { blocks, index.Shelves = cutBlocks(shelved) },
	)
	files := slices.Concat(shards, blocks, []file{jsonFile("ranges", codePointRanges(results))})

	hash := xxhash.New()
	for _, f := range append(files, jsonFile("index", index)) {
		_, _ = hash.Write(f.data) // cannot fail
	}
	index.Folder = fmt.Sprintf("%012x", hash.Sum64()>>16)
	parallel.Each(files, func(f file) { sink.Put("search/"+index.Folder+"/"+f.name+".js", f.data) })
	sink.Put("search/index.js", jsonFile("index", index).data)
}

// dictionary lists every key that some result has.
func dictionary(site *model.Site, results []*result) []*key {
	var text, labels []*key
	parallel.Do(
		func() { text = wordKeys(site.Vocabulary, results) },
		func() { labels = labelKeys(results) },
	)
	return slices.Concat(text, labels, reversedKeys(text))
}

func jsonFile(name string, value any) file {
	return file{name, append(export.AppendJSON([]byte(callStart), value), callEnd...)}
}
