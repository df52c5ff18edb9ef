package source_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/internal/testkit"
)

func TestFindsWhatIsMeant(t *testing.T) {
	site := testkit.Load(t, `
-- site.yaml --
sources: [packages/*/CHANGELOG.md, packages, {path: absent, optional: true}]
-- packages/a/CHANGELOG.md --
## 1.0.0
-- packages/b/HISTORY --
## 2.0.0
-- packages/b/LICENSE.txt --
Not a note.
-- packages/b/node_modules/c/CHANGELOG.md --
## 3.0.0
-- packages/built/.almanac --
-- packages/built/llms.txt --
Not a note.
`)
	var got []string
	for _, project := range site.Projects {
		got = append(got, fmt.Sprint(project.Name, len(project.Releases), len(project.Loose)))
	}
	if problems := site.Log.All(); fmt.Sprint(got) != "[a1 0 b1 0]" || len(problems) != 1 || problems[0].Code != "missing-source" {
		t.Errorf("got %v and %v", got, problems)
	}
}

func TestALinkCannotLeadOutOfItsSource(t *testing.T) {
	dir := testkit.Unpack(t, "-- secret.md --\n## 1.0.0\n- Secret.\n-- notes/v1.1.0.md --\n- Public.\n")
	link := filepath.Join(dir, "notes", "CHANGELOG.md")
	if err := os.Symlink("../secret.md", link); err != nil {
		t.Skip(err)
	}
	for _, path := range []string{link, filepath.Dir(link)} {
		if site := testkit.Open("", path); site.Site != nil || !strings.Contains(fmt.Sprint(site.Log.All()), "[unreadable]") {
			t.Errorf("%s gives %v", path, site.Log.All())
		}
	}
}

func TestASiteNeedsASource(t *testing.T) {
	site := testkit.Try(t, "-- site.yaml --\nsources: [{path: absent, optional: true}]\n")
	if site.Site != nil || !strings.Contains(fmt.Sprint(site.Log.All()), "[no-sources]") {
		t.Errorf("got %v", site.Log.All())
	}
}

func TestARepositoryIsMoreThanItsNotes(t *testing.T) {
	site := testkit.Load(t, `
-- site.yaml --
sources: [.]
-- CHANGELOG.md --
## 1.0.0
- Fix the wick.
-- topics/wick.md --
---
title: Wick
any: [wick]
---
-- docs/requirements-dev.txt --
wax==1.0
-- CMakeLists.txt --
project(lamp)
-- tests/data/input.txt --
Not a note.
-- package.json --
{}
-- tsconfig.json --
{}
`)
	problems := site.Log.All()
	if len(site.Entries) != 1 || len(problems) != 1 || !strings.Contains(problems[0].Message, "this file and 1 more") {
		t.Errorf("got %d entries and %v", len(site.Entries), problems)
	}
}
