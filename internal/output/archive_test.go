package output

import (
	"archive/zip"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"almanac/internal/diag"
)

func TestArchiveIsReproducibleAndComplete(t *testing.T) {
	dir, site := t.TempDir(), numbered(1)
	site["guides/café au lait.png"], site["empty"] = "\x00\xff", ""
	var log diag.Log
	first, second := NewArchive(&log), NewArchive(&log)
	site.putInto(first)
	for _, url := range slices.Backward(slices.Sorted(maps.Keys(site))) {
		second.Put(url, []byte(site[url]))
	}
	first.Save(filepath.Join(dir, "1.zip"))
	second.Save(filepath.Join(dir, "2.zip"))
	second.Save(filepath.Join(dir, "2.zip")) // over a bundle
	if saved := read(t, dir); log.Failed() || len(saved) != 2 || saved["1.zip"] != saved["2.zip"] {
		t.Fatalf("want two equal files, got %d; %v", len(saved), log.All())
	}

	archive, err := zip.OpenReader(filepath.Join(dir, "1.zip"))
	must(t, err)
	defer release(archive)
	if len(archive.File) != len(site) {
		t.Errorf("%d members, want %d", len(archive.File), len(site))
	}
	for url, want := range site {
		if got, err := fs.ReadFile(archive, url); err != nil || string(got) != want {
			t.Errorf("%s: %d bytes, %v", url, len(got), err)
		}
	}
}

func TestArchiveReplacesNoOtherFile(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, files{"CHANGELOG.md": "text"})
	var log diag.Log
	NewArchive(&log).Save(filepath.Join(dir, "CHANGELOG.md"))
	expectLogged(t, &log, "[not-ours]")
	expect(t, dir, files{"CHANGELOG.md": "text"})
}
