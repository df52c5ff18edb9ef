package source_test

import (
	"cmp"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/testkit"
)

const first = "# Changelog\n\n## 1.0.0 - 2025-01-15\n\n- Fix a crash (#7).\n"

// inRepository unpacks an archive, with a git remote if one is given, and returns the config's path.
func inRepository(t *testing.T, remote, archive string) string {
	t.Helper()
	dir := testkit.Unpack(t, archive)
	if remote != "" {
		testkit.Git(t, dir, "init", "-q")
		testkit.Git(t, dir, "remote", "add", "origin", remote)
	}
	return filepath.Join(dir, "site.yaml")
}

func identities(site testkit.Site) (all []string) {
	for _, project := range site.Projects {
		all = append(all, strings.TrimSpace(project.Name+" "+project.Repository.URL))
	}
	return all
}

func TestIdentity(t *testing.T) {
	const remote, widget = "git@github.com:acme/widget.git", "widget https://github.com/acme/widget"
	const foreign = "- Avoid a bug ([#99](https://github.com/golang/go/pull/99)).\n\n[wick]: https://github.com/other/wick/releases/tag/v1.0.0\n"
	for _, test := range []struct{ remote, sources, files, want string }{
		{remote, "CHANGELOG.md", "-- CHANGELOG.md --\n" + first + foreign, widget},
		{"", "CHANGELOG.md", "-- CHANGELOG.md --\n" + first + foreign, "demo"},
		{"", "CHANGELOG.md", "-- CHANGELOG.md --\n## [1.0.0]\n- A\n\n[1.0.0]: https://github.com/acme/widget/compare/v0.9.0...v1.0.0\n", widget},
		{"", "NEWS.md", "-- NEWS.md --\n# Änderungsverlauf\n## 1.0.0\n- A\n", "demo"},
		{"", "NEWS.md", "-- NEWS.md --\n# lamp (development version)\n# lamp 1.0.0\n- A\n", "demo"},
		{"", "NEWS.md", "-- NEWS.md --\n# Lamp release notes\n## 1.0.0\n- A\n", "lamp"},
		{remote, "docs/更新日志", "-- docs/更新日志/v1.0.0.md --\n- A\n", widget},
		{remote, "up/CHANGELOG.md", "-- .gitignore --\n/up\n-- up/CHANGELOG.md --\n" + first, "up"},
		{remote, "{path: up/a.md, urls: 'https://raw.githubusercontent.com/o/wick/main/docs/CHANGELOG.md'}", "-- up/a.md --\n" + first, "wick https://github.com/o/wick"},
		{"", "{path: a.md, origin: 'https://git.example/g/sub/wick/-/blob/main/NEWS.md'}", "-- a.md --\n" + first, "wick https://git.example/g/sub/wick"},
		{"", "packages", "-- packages/a/core/NEWS.md --\n" + first + "-- packages/b/core/NEWS.md --\n" + first, "a-core, b-core"},
		{"", "a/core/NEWS.md, b/core/NEWS.md", "-- a/core/NEWS.md --\n" + first + "-- b/core/NEWS.md --\n" + first, "core, b-core"},
	} {
		site := testkit.Open(inRepository(t, test.remote, "-- site.yaml --\nsources: ["+test.sources+"]\n"+test.files)).Must(t)
		if got := strings.Join(identities(site), ", "); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.files, got, test.want)
		}
	}
}

// Notes and files are added in a random order. No step may change a project's name or repository, or the address of anything.
func TestAddingNeverRenames(t *testing.T) {
	additions := [][2]string{
		{"CHANGELOG.md", "- See [#9](https://github.com/golang/go/pull/9) by @ann in https://github.com/golang/go/pull/10\n"},
		{"CHANGELOG.md", "- Use [wick](https://github.com/other/wick/releases/tag/v1.0.0)\n"},
		{"releasenotes/v1.1.0.md", "## Changes since v1.0.0\n- Close the lid\n"}, {"releasenotes/README.md", "# Writing notes\n"},
		{"packages/client/core/CHANGELOG.md", "## 1.0.0\n- Client\n"}, {"packages/server/core/CHANGELOG.md", "## 1.0.0\n- Server\n"},
		{"packages/core/CHANGELOG.md", "## 2.0.0\n- Both\n"}, {"packages/core/README.md", "# Core\n"},
		{"docs/c.md", "# C\n"}, {"docs/c++.md", "# C++\n"}, {"docs/c#.md", "# C sharp\n"}, {"docs/vendor/portal.md", "# Portal\n"},
		{"docs/upgrading.md", "# Upgrading\n## 1.2.0\nMove.\n## 1.1.0\nRename.\n"}, {"docs/passwords.txt", "root\n"},
	}
	for seed := range uint64(12) {
		config := inRepository(t, []string{"", "https://github.com/acme/widget"}[seed%2], "-- site.yaml --\nsources: [CHANGELOG.md, releasenotes, docs, packages]\n"+
			"-- CHANGELOG.md --\n"+first+"-- releasenotes/v0.9.0.md --\n- Old\n-- docs/use.md --\n# Use\n-- packages/a/NEWS.md --\n## 0.1.0\n- A\n")
		var before []string
		for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(additions)) {
			name := filepath.Join(filepath.Dir(config), additions[i][0])
			old, _ := os.ReadFile(name)
			if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, append(old, additions[i][1]...), 0o666)); err != nil {
				t.Fatal(err)
			}
			site := testkit.Open(config).Must(t)
			now := identities(site)
			for _, entry := range site.Entries {
				now = append(now, entry.URL+" "+entry.Source.String())
			}
			for _, fact := range before {
				if !slices.Contains(now, fact) {
					t.Fatalf("seed %d: after %s, %q no longer holds", seed, additions[i][0], fact)
				}
			}
			before = now
		}
	}
}
