package source_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/build"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/source"
	"almanac/internal/testkit"
)

func TestVersionsComeFromFoldersAndTags(t *testing.T) {
	dir := testkit.Unpack(t, "-- site.yaml --\nsources: ['old/{version}', {path: docs, tags: 'v*'}]\n-- old/v0.10/a.md --\nTen\n-- old/v0.9/a.md --\nNine\n-- old/next/a.md --\nNext\n-- docs/a.md --\n")
	testkit.Git(t, dir, "init", "-q")
	for _, tag := range []string{"v1.0.0", "v1.1.0", "nightly"} {
		if err := os.WriteFile(filepath.Join(dir, "docs", "a.md"), []byte("At "+tag), 0o666); err != nil {
			t.Fatal(err)
		}
		testkit.Git(t, dir, "add", "-A")
		testkit.Git(t, dir, "commit", "-qm", tag)
		testkit.Git(t, dir, "tag", tag)
	}
	log := new(diag.Log)
	results, _ := build.Read(config.Resolve(filepath.Join(dir, "site.yaml"), nil, log), log)
	got := lists.Map(results, func(r *source.Result) string {
		return r.File.Version.Raw + " " + r.File.Name + " " + strings.TrimSpace(r.File.Text)
	})
	if want := []string{"v0.9 a.md Nine", "v0.10 a.md Ten", "v1.0.0 a.md At v1.0.0", "v1.1.0 a.md At v1.1.0"}; !slices.Equal(got, want) || log.Failed() {
		t.Errorf("got %q and %v", got, log.All())
	}
}
