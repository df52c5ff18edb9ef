// Package search writes the index that the browser searches.
//
// Whatever can be found is a result with a number. A dictionary maps each key
// (a word, an identifier, a page's name or a filter's value) to the results
// that have it. The sorted dictionary is cut into shards and the results into
// blocks, so a search loads about one shard for each word, and the blocks of the
// results that it shows. search/index.js names a few lists, and they name the
// shards and blocks.
//
// Every file but index.js is named after its own content. So a deploy replaces
// only the files that differ, and all that one index.js leads to is of one build.
//
// The readers are assets/js/search*.js, and docs/search-index.md describes the format.
package search

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"almanac/internal/export"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// format changes whenever scripts of an earlier version would misread the index.
const format = 2

// Each file is JSON inside one call, since a page opened from disk can only load scripts.
const (
	callStart = "almanac.searchFile("
	callEnd   = ")"
)

// nameBits is how much of a hash names a file: eight characters. Longer names cost every search bytes.
const nameBits = 41

// root is the content of index.js.
type root struct {
	Format    int          `json:"format"`
	Size      int          `json:"size"`
	Shards    string       `json:"shards"`
	Shelves   []shelfFiles `json:"shelves"`
	Ranges    string       `json:"ranges,omitempty"`
	HasCopies bool         `json:"hasCopies,omitempty"`
	// Pairs of a project and the name of its repository, which tells whose pull request an address is.
	Repositories [][2]string `json:"repositories"`
}

// Write puts the index under search/.
func Write(site *model.Site, sink model.Sink) {
	shelved := collect(site)
	layout := numberResults(shelved)
	results := slices.Concat(shelved[:]...)
	out := writer{sink, new(sync.Map)}
	index := root{Format: format, Size: len(results), Repositories: [][2]string{}}
	for _, project := range site.Projects {
		if name := project.Repository.Name(); name != "" {
			index.Repositories = append(index.Repositories, [2]string{project.Name, strings.ToLower(name)})
		}
	}
	parallel.Do(
		func() { index.Shards = out.writeShards(dictionary(site, results)) },
		func() { index.Shelves = out.writeBlocks(layout) },
	)
	if ranges := codePointRanges(results); len(ranges) > 0 {
		index.Ranges = out.put(jsonFile(ranges))
	}
	index.HasCopies = slices.ContainsFunc(results, func(r *result) bool { return len(r.copies) > 0 })
	sink.Put("search/index.js", jsonFile(index))
}

// dictionary lists every key that some result has.
func dictionary(site *model.Site, results []*result) []*key {
	var text, labels []*key
	parallel.Do(
		func() { text = wordKeys(site, results) },
		func() { labels = labelKeys(results) },
	)
	return slices.Concat(text, labels, reversedKeys(text))
}

type writer struct {
	sink    model.Sink
	written *sync.Map // by name, since two files may have the same content
}

// put writes a file and returns its name.
func (w writer) put(data []byte) string {
	name := strconv.FormatUint(xxhash.Sum64(data)>>(64-nameBits), 36)
	if _, again := w.written.LoadOrStore(name, true); !again {
		w.sink.Put("search/parts/"+name+".js", data)
	}
	return name
}

// putEach writes the files that encode appends the JSON of, and returns their names.
func (w writer) putEach(count int, encode func(out []byte, i int) []byte) []string {
	names := make([]string, count)
	buffers := make([][]byte, parallel.Workers())
	parallel.For(count, func(worker, i int) {
		buffers[worker] = append(encode(append(buffers[worker][:0], callStart...), i), callEnd...)
		names[i] = w.put(buffers[worker])
	})
	return names
}

func jsonFile(value any) []byte {
	return append(export.AppendJSON([]byte(callStart), value), callEnd...)
}
