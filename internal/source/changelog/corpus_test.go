package changelog_test

import (
	"testing"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/source"
	"almanac/internal/source/changelog"
	"almanac/internal/testkit"
)

func readAll(t testing.TB, paths ...string) []*source.Result {
	t.Helper()
	log := new(diag.Log)
	results := source.ReadAll(config.Resolve("", paths, log), []source.Kind{changelog.Kind, changelog.Fragments}, log)
	if log.Failed() {
		t.Fatal(log.All())
	}
	return results
}

func BenchmarkCorpus(b *testing.B) {
	kubernetes, etcd := testkit.Upstream(b, "kubernetes"), testkit.Upstream(b, "etcd")
	b.ReportAllocs()
	for b.Loop() {
		readAll(b, kubernetes, etcd)
	}
}
