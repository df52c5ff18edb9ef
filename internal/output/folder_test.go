package output

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cespare/xxhash/v2"

	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

type files map[string]string

func (f files) putInto(sink model.Sink) {
	parallel.Each(slices.Sorted(maps.Keys(f)), func(url string) { sink.Put(url, []byte(f[url])) })
}

func try(dir string, site files, sources ...string) (Changes, *diag.Log) {
	log := new(diag.Log)
	folder := Open(dir, sources, log)
	if folder == nil {
		return Changes{}, log
	}
	defer folder.Close()
	site.putInto(folder)
	return folder.Commit(), log
}

func publish(t *testing.T, dir string, site files) Changes {
	t.Helper()
	changes, log := try(dir, site)
	if len(log.All()) > 0 {
		t.Fatal(log.All())
	}
	return changes
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir string, content files) {
	t.Helper()
	for name, text := range content {
		path := filepath.Join(dir, name)
		must(t, cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)))
	}
}

// read returns the plain files outside the state folder, and each empty folder as "name/".
func read(t *testing.T, dir string) files {
	t.Helper()
	found := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == stateFolder && entry.IsDir() {
			return fs.SkipDir
		}
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			found[name] = string(data)
		} else if inside, _ := os.ReadDir(filepath.Join(dir, name)); err == nil && entry.IsDir() && len(inside) == 0 {
			found[name+"/"] = ""
		}
		return err
	}))
	return found
}

func expect(t *testing.T, dir string, want files) {
	t.Helper()
	if got := read(t, dir); !maps.Equal(got, want) {
		t.Fatalf("the folder holds\n%q\nwant\n%q", got, want)
	}
}

func expectLogged(t *testing.T, log *diag.Log, text string) {
	t.Helper()
	if got := fmt.Sprint(log.All()); !strings.Contains(got, text) {
		t.Fatalf("logged %s, want %q", got, text)
	}
}

func TestRandomRebuildsLeaveExactlyTheSiteAndForeignFiles(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	foreign := files{"CNAME": "example.org", ".git/HEAD": "ref", "a/mine.txt": "mine"}
	write(t, dir, foreign)
	for range 60 {
		site := files{}
		for range random.IntN(12) {
			folder := []string{"", "a/", "a/b/", "c/", "c/d/e/"}[random.IntN(5)]
			site[fmt.Sprintf("%s%d.html", folder, random.IntN(3))] = fmt.Sprint(random.IntN(2))
		}
		publish(t, dir, site)

		fresh := t.TempDir()
		publish(t, fresh, site)
		if got, want := read(t, filepath.Join(dir, stateFolder)), read(t, filepath.Join(fresh, stateFolder)); !maps.Equal(got, want) {
			t.Fatalf("the state after a rebuild is %q, and after a first build %q", got, want)
		}
		maps.Copy(site, foreign)
		expect(t, dir, site)
	}
}

func TestUnchangedRebuildWritesNothing(t *testing.T) {
	dir, site := t.TempDir(), files{"index.html": "home", "a/x.html": "x", "a/empty": ""}
	publish(t, dir, site)
	past := time.Unix(1e9, 0)
	names := []string{".", "index.html", "a", "a/x.html", "a/empty", stateFolder, manifestFile, lockFile}
	for _, name := range names {
		must(t, os.Chtimes(filepath.Join(dir, name), past, past))
	}
	if changes := publish(t, dir, site); changes != (Changes{}) {
		t.Errorf("changes: %+v", changes)
	}
	for _, name := range names {
		if info, _ := os.Stat(filepath.Join(dir, name)); !info.ModTime().Equal(past) {
			t.Errorf("%s was touched", name)
		}
	}
}

func TestWhatIsNotOursStopsTheBuildAndStays(t *testing.T) {
	for name, theirs := range map[string]files{
		"edited file":          {"old.html": "edited"},
		"foreign file":         {"new.html": "theirs"},
		"folder for a file":    {"new.html/x": "theirs"},
		"file for a folder":    {"sub": "theirs"},
		"file for a subfolder": {"sub/deep": "theirs"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			publish(t, dir, files{"index.html": "1", "old.html": "1", "stale.html": "1"})
			write(t, dir, theirs)
			before := read(t, dir)
			_, log := try(dir, files{"index.html": "2", "old.html": "2", "new.html": "2", "sub/deep/x.html": "2"})
			expectLogged(t, log, "[not-ours]")
			expect(t, dir, before)
		})
	}
}

func TestEditedFileOutlivesItsPage(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, files{"index.html": "1", "a/old.html": "1"})
	write(t, dir, files{"a/old.html": "edited"})
	_, log := try(dir, files{"index.html": "2"})
	expectLogged(t, log, "warning: the site no longer has this file")
	publish(t, dir, files{"index.html": "2"}) // and warns only once
	expect(t, dir, files{"index.html": "2", "a/old.html": "edited"})
}

func TestEmptiedAndDeletedFilesAreRepaired(t *testing.T) {
	dir, site := t.TempDir(), files{"index.html": "1", "a/x.html": "1"}
	publish(t, dir, site)
	write(t, dir, files{"index.html": ""})
	must(t, os.RemoveAll(filepath.Join(dir, "a")))
	publish(t, dir, site)
	expect(t, dir, site)
}

func TestChangeOfLetterCase(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, files{"Logo.png": "1"})
	publish(t, dir, files{"logo.png": "1"})
	if data, _ := os.ReadFile(filepath.Join(dir, "logo.png")); string(data) != "1" || len(read(t, dir)) != 1 {
		t.Errorf("the folder holds %q", read(t, dir))
	}
}

func TestFailedFirstBuildLeavesNoFolder(t *testing.T) {
	parent := t.TempDir()
	for _, site := range []files{
		{"a.html": "", "A.html": ""}, {"a/x": "", "A/y": ""}, {"a": "", "a/b": ""},
		{"../x": ""}, {"/x": ""}, {`a\..\..\x`: ""}, {"c:x": ""}, {"a\nb": ""}, {".git/config": ""}, {".Almanac/manifest": ""}, {"": ""},
	} {
		site["index.html"] = "home"
		if _, log := try(filepath.Join(parent, "deep", "public"), site); !log.Failed() {
			t.Errorf("%q was accepted", site)
		}
		expect(t, parent, files{"./": ""})
	}
}

func TestSameURLTwiceIsAnError(t *testing.T) {
	var log diag.Log
	memory := NewMemory(&log)
	memory.Put("a/x.html", []byte("1"))
	memory.Put("a/x.html", []byte("2"))
	expectLogged(t, &log, "[collision]")
}

func TestFolderThatHoldsASourceIsRefused(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, files{"docs/notes/CHANGELOG.md": "text"})
	must(t, os.Symlink("docs", filepath.Join(dir, "link")))
	for _, output := range []string{".", "docs", "link", "docs/notes", "docs/missing/.."} {
		for _, source := range []string{"docs/notes", "link/notes/CHANGELOG.md"} {
			_, log := try(dir+"/"+output, files{"index.html": ""}, filepath.Join(dir, source))
			expectLogged(t, log, "holds the source")
		}
	}
	if _, log := try(filepath.Join(dir, "docs/public"), files{"index.html": ""}, filepath.Join(dir, "docs")); log.Failed() {
		t.Errorf("a folder below a source was refused: %v", log.All())
	}
}

func TestManifestCannotReachOtherFiles(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "public")
	write(t, parent, files{"secret": "x", "public/.git/config": "x"})
	must(t, cmp.Or(os.Symlink("..", filepath.Join(dir, "up")), os.Symlink(".git", filepath.Join(dir, "in"))))
	var records []record
	for _, url := range []string{"../secret", filepath.Join(parent, "secret"), "up/secret", ".git/config", "in/config", "in"} {
		records = append(records, record{url, xxhash.Sum64String("x")})
	}
	write(t, dir, files{manifestFile: formatManifest(records) + "rubbish\n"})
	if changes, log := try(dir, files{"index.html": "1"}); log.Failed() || changes.Removed > 0 {
		t.Fatal(changes, log.All())
	}
	expect(t, dir, files{"index.html": "1", ".git/config": "x"})
	if read(t, parent)["secret"] != "x" {
		t.Error("the file outside is gone")
	}
}

func TestLinksLeadNowhere(t *testing.T) {
	for link, target := range map[string]string{
		"index.html": "file", "a": ".", "a/b": ".", "a/b/x.html": "new",
		stateFolder: ".", lockFile: "new", manifestFile: "file", stageFolder: ".",
	} {
		dir, outside := t.TempDir(), t.TempDir()
		write(t, outside, files{"file": "outside"})
		path := filepath.Join(dir, link)
		must(t, cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.Symlink(filepath.Join(outside, target), path)))
		try(dir, files{"index.html": "1", "a/b/x.html": "1"})
		expect(t, outside, files{"file": "outside"})
	}
}

func TestNewerManifestIsRefused(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, files{manifestFile: manifestHeader + "2\n"})
	_, log := try(dir, files{"index.html": "1"})
	expectLogged(t, log, "a newer release")
	expect(t, dir, files{})
}

func TestRacingBuildsTakeTurns(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "public")
	var builds []func()
	for i := range 12 {
		builds = append(builds, func() {
			site := numbered(i)
			if i%2 == 0 {
				site["../bad"] = "" // a failed first build removes the folder under the others
			}
			if _, log := try(dir, site); len(log.All()) != 1-i%2 {
				t.Error(log.All())
			}
		})
	}
	parallel.Do(builds...)
	var winner int
	_, err := fmt.Sscan(read(t, dir)["index.html"], &winner)
	must(t, err)
	expect(t, dir, numbered(winner))
}

// numbered gives sites that share some paths and no content.
func numbered(n int) files {
	text := strings.Repeat(fmt.Sprintln(n), 500)
	site := files{"index.html": text}
	for i := range 20 {
		site[fmt.Sprintf("shared/%d.html", i)], site[fmt.Sprintf("only%d/%d.js", n, i)] = text, text
	}
	return site
}

func FuzzManifest(f *testing.F) {
	f.Add(formatManifest([]record{{"a/b c.html", 7}, {"../x", 1}}))
	f.Fuzz(func(t *testing.T, text string) {
		records, _ := parseManifest(text)
		for _, record := range records {
			if !filepath.IsLocal(record.url) {
				t.Errorf("%q leads outside", record.url)
			}
		}
		if again, err := parseManifest(formatManifest(records)); err != nil || !slices.Equal(again, records) {
			t.Errorf("%v was read back as %v, %v", records, again, err)
		}
	})
}

func TestAFolderThatLostItsManifestGetsOneRemedy(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, files{"index.html": "1", "old.html": "1"})
	_, log := try(dir, files{"index.html": "2", "old.html": "2"})
	expectLogged(t, log, "nothing such as .git")
	if problems := log.All(); len(problems) != 1 {
		t.Errorf("got %v", problems)
	}
}
