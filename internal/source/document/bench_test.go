package document_test

import (
	"testing"

	"almanac/internal/render"
	"almanac/internal/testkit"
)

type discard struct{}

func (discard) Put(string, ...[]byte) {}

// BenchmarkCorpus loads and renders each kind of reference material as a site of its own.
func BenchmarkCorpus(b *testing.B) {
	for _, folder := range []string{"go", "crd", "proto", "unicode"} {
		b.Run(folder, func(b *testing.B) {
			path := testkit.Upstream(b, folder)
			b.ReportAllocs()
			for b.Loop() {
				site := testkit.Open("", path).Must(b)
				render.Write(site.Site, site.Settings, discard{}, site.Log)
			}
		})
	}
}
