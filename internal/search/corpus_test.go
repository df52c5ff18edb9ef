package search_test

import (
	"testing"

	"almanac/internal/search"
	"almanac/internal/testkit"
)

type discard struct{}

func (discard) Put(string, []byte) {}

func BenchmarkWrite(b *testing.B) {
	site := testkit.Corpus(b)
	b.ReportAllocs()
	for b.Loop() {
		search.Write(site.Site, discard{})
	}
}
