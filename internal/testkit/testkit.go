// Package testkit builds sites for tests. Use it from external test packages, since it imports every stage.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"almanac/internal/build"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/model"
	"almanac/internal/output"
)

// Site is a loaded site. Its model is nil when the log holds errors.
type Site struct {
	*model.Site
	Settings *config.Site
	Log      *diag.Log
}

// Unpack writes the files of a txtar archive into a new folder and returns its path.
func Unpack(t testing.TB, archive string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "demo")
	if err := txtar.Write(txtar.Parse([]byte(archive)), dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Try loads a txtar archive: through its site.yaml if it has one, else as a folder named demo.
func Try(t testing.TB, archive string) Site {
	t.Helper()
	dir := Unpack(t, archive)
	if _, err := os.Stat(filepath.Join(dir, "site.yaml")); err == nil {
		return Open(filepath.Join(dir, "site.yaml"))
	}
	return Open("", dir)
}

// Load is Try for an archive that must have no errors.
func Load(t testing.TB, archive string) Site {
	t.Helper()
	return Try(t, archive).Must(t)
}

// Open loads a config file, paths or both, as the command line does.
func Open(configFile string, paths ...string) Site {
	site := Site{Log: new(diag.Log)}
	if site.Settings = config.Resolve(configFile, paths, site.Log); site.Settings != nil {
		site.Site = build.Load(site.Settings, site.Log)
	}
	return site
}

// Must ends the test if the site has errors.
func (s Site) Must(t testing.TB) Site {
	t.Helper()
	if s.Log.Failed() {
		t.Fatal(s.Log.All())
	}
	return s
}

// Files builds the site in memory, by URL.
func (s Site) Files(t testing.TB) map[string][]byte {
	t.Helper()
	sink := output.NewMemory(s.Log)
	build.Write(s.Site, s.Settings, sink, s.Log)
	s.Must(t)
	return sink.Files
}

// Path gives the path of a file in the repository.
func Path(name string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", name)
}

// Skip skips a test that lacks something. Where ALMANAC_TEST_ALL is set, as in CI, the test fails instead.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("ALMANAC_TEST_ALL") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Shared gives the path of a file in the folder of outside test data beside the repository, or skips the test.
func Shared(t testing.TB, name string) string {
	t.Helper()
	return existing(t, Path("../shared/"+name), "needs the outside test data in ../shared")
}

// Upstream gives the path of a file of the real corpus, or skips the test.
func Upstream(t testing.TB, name string) string {
	t.Helper()
	return existing(t, Path("content/upstream/"+name), "needs the real corpus in content/upstream")
}

func existing(t testing.TB, path, reason string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		Skip(t, reason)
	}
	return path
}

var corpus = sync.OnceValue(func() Site { return Open(Path("content/upstream.yaml")) })

// Corpus loads the full site once per test binary, or skips the test. Tests must not change it.
func Corpus(t testing.TB) Site {
	t.Helper()
	Upstream(t, "kubernetes")
	return corpus().Must(t)
}

// Git runs git in a folder as a test user, or skips the test where there is no git.
func Git(t testing.TB, dir string, args ...string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		Skip(t, "needs git")
	}
	if _, err := git.Run(dir, nil, append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false", "-c", "tag.gpgsign=false"}, args...)...); err != nil {
		t.Fatal(args, err)
	}
}
