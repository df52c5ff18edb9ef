package render_test

import (
	"sync/atomic"
	"testing"

	"almanac/internal/render"
	"almanac/internal/testkit"
)

type counter struct{ bytes atomic.Int64 }

func (c *counter) Put(_ string, pieces ...[]byte) { c.bytes.Add(int64(len(pieces[0]))) }

func benchmark(b *testing.B, site testkit.Site) {
	var sink counter
	b.ReportAllocs()
	for b.Loop() {
		render.Write(site.Site, site.Settings, &sink, site.Log)
	}
	b.ReportMetric(float64(sink.bytes.Load())/float64(b.N)/1e6, "MB/site")
}

func BenchmarkCorpus(b *testing.B) { benchmark(b, testkit.Corpus(b)) }

func BenchmarkSmall(b *testing.B) {
	benchmark(b, testkit.Open("", testkit.Shared(b, "changelogs/attrs")).Must(b))
}
