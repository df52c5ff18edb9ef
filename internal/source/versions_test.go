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
	"almanac/internal/model"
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

func TestOtherReferenceShowsItsNewestCopy(t *testing.T) {
	site := testkit.Load(t, "-- site.yaml --\nsources: ['spec-{version}.html', 'data/{version}']\n-- spec-1.0.html --\n<h1 id=a>Old</h1>\n-- spec-1.10.html --\n<h1 id=a>New</h1>\n"+
		"-- data/1/Gone.txt --\n0041; a\n-- data/1/Kept.txt --\n0041; a\n-- data/2/Kept.txt --\n0041; b\n")
	var got []string
	for _, page := range site.Documents {
		if last := len(page.Facts) - 1; page.Parent == nil {
			got = append(got, page.URL+" "+page.Title+" "+page.Facts[last].Name+" "+page.Facts[last].Value)
		}
	}
	if want := []string{"reference/spec.html New As of 1.10", "reference/unicode/gone.html Gone Removed in 2", "reference/unicode/kept.html Kept As of 2"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTwoCopiesOfOneReleaseAreRefused(t *testing.T) {
	site := testkit.Try(t, "-- site.yaml --\nsources: ['api/{version}']\n-- api/v1.5/a.proto --\nmessage A {}\n-- api/v1.5.0/a.proto --\nmessage A {}\n")
	if all := site.Log.All(); len(all) != 1 || all[0].Code != "collision" {
		t.Errorf("got %v", all)
	}
}

func TestVersionsAtAnyDepth(t *testing.T) {
	const files = "\n-- docs/v1/a.md --\nA\n-- docs/v2/in/deep/b.md --\nB\n-- docs/v2/.old/c.md --\nC\n-- docs/v2/_drafts/d.md --\nD\n-- docs/v2/dot.png --\n"
	for _, pattern := range []string{"docs/{version}/**/*.md", "docs/{version}/**", "**/docs/{version}"} {
		log := new(diag.Log)
		dir := testkit.Unpack(t, "-- site.yaml --\nsources: ['"+pattern+"']"+files)
		results, _ := build.Read(config.Resolve(filepath.Join(dir, "site.yaml"), nil, log), log)
		got := lists.Map(results, func(r *source.Result) string { return r.File.Version.Raw + " " + filepath.Base(r.File.Path) })
		if want := []string{"v1 a.md", "v2 b.md"}; !slices.Equal(got, want) || log.Failed() {
			t.Errorf("%s: got %q and %v", pattern, got, log.All())
		}
	}
}

func TestOnlyANewerVersionSupersedes(t *testing.T) {
	site := testkit.Load(t, "-- site.yaml --\nsources: ['{version}/*/spec.html']\n-- v1/a/spec.html --\n<h1 id=a>Old</h1>\n"+
		"-- v2/a/spec.html --\n<h1 id=a>A</h1>\n-- v2/b/spec.html --\n<h1 id=a>B</h1>\n")
	if got := lists.Map(site.Documents, func(d *model.Document) string { return d.Title }); !slices.Equal(got, []string{"A", "B"}) {
		t.Errorf("got %q", got)
	}
}

func TestLinksAmongVersions(t *testing.T) {
	dir := testkit.Unpack(t, "-- site.yaml --\nsources: ['docs/{version}']\n-- docs/v1/a.md --\nA\n-- docs/v2/b.md --\nB\n-- shared/c.md --\nC\n")
	for link, target := range map[string]string{"v1/shared": "../../shared", "v2/shared": "../../shared", "v1/next": "../v2", "v2/previous": "../v1"} {
		if err := os.Symlink(target, filepath.Join(dir, "docs", link)); err != nil {
			t.Skip("needs symbolic links:", err)
		}
	}
	log := new(diag.Log)
	results, _ := build.Read(config.Resolve(filepath.Join(dir, "site.yaml"), nil, log), log)
	got := lists.Map(results, func(r *source.Result) string { return r.File.Version.Raw + " " + r.File.Name })
	if want := []string{"v1 a.md", "v1 shared/c.md", "v2 b.md", "v2 shared/c.md"}; !slices.Equal(got, want) {
		t.Errorf("got %q and %v", got, log.All())
	}
}
