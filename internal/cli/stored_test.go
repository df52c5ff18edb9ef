package cli

import (
	"archive/zip"
	"cmp"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

var (
	anchorID = regexp.MustCompile(` id="([^"_][^"]*)"`) // an id with "_" is the layout's
	refresh  = regexp.MustCompile(`http-equiv="refresh" content="0; ?url=([^"#]+)`)
)

// testdata/release-1 is a user's folder under commit 5b4ed0d. Its stored.zip has that
// release's output, and its templates as a theme. Add a folder for a later release; never edit this one.
func TestWhatUsersOfTheFirstReleaseStoredStillWorks(t *testing.T) {
	stored, err := zip.OpenReader("testdata/release-1/stored.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = stored.Close() }() // it was only read
	dir := t.TempDir()
	if err := cmp.Or(os.CopyFS(dir, os.DirFS("testdata/release-1")), os.CopyFS(dir, stored)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	read := func(files fs.FS, name string) string {
		data, _ := fs.ReadFile(files, name) // a missing file reads as empty
		return string(data)
	}
	now := os.DirFS(".")
	lock := read(now, "site.lock")

	for _, step := range []struct{ command, says string }{{"fetch", "1 unchanged"}, {"check --strict", "No problems"}, {"build", "2 projects, 7 releases"}} {
		var out strings.Builder
		if status := Run(strings.Fields(step.command), &out, &out); status != 0 || !strings.Contains(out.String(), step.says) {
			t.Fatalf("%s ends with %d and says:\n%s", step.command, status, &out)
		}
	}
	if read(now, "site.lock") != lock {
		t.Error("the lock file has changed")
	}
	if sheets, _ := fs.Glob(now, "public/assets/site.*.css"); len(sheets) != 1 {
		t.Errorf("the old manifest's files are not replaced: %v", sheets)
	}
	if !strings.Contains(read(now, "public/harbour/v1.1.0.html"), "Harbour office") {
		t.Error("the theme's footer is gone")
	}

	err = fs.WalkDir(stored, "public", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) == ".js" || path.Ext(name) == ".css" { // only pages load those
			return err
		}
		old, current := read(stored, name), read(now, name)
		if target := refresh.FindStringSubmatch(current); target != nil {
			current = read(now, path.Join(path.Dir(name), target[1]))
		}
		if current == "" && old != "" {
			t.Errorf("%s no longer answers", name)
		}
		_, content, _ := strings.Cut(old, "<main")
		for _, id := range anchorID.FindAllStringSubmatch(content, -1) {
			if !strings.Contains(current, id[0]) {
				t.Errorf("%s#%s no longer answers", name, id[1])
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
