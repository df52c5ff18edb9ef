package source_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/internal/source"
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

func TestLinksStayInTheProject(t *testing.T) {
	dir := testkit.Unpack(t, `
-- secret.md --
# Secret
-- lamp/site.yaml --
sources: [docs, CHANGELOG.md]
-- lamp/.env --
Secret
-- lamp/CHANGELOG.md --
## 1.0.0
- First.
-- lamp/more/use.md --
# Use
`)
	_ = os.Mkdir(filepath.Join(dir, "lamp", "docs"), 0o777)
	for name, target := range map[string]string{"out.md": "../../secret.md", "env.md": "../.env", "changelog.md": "../CHANGELOG.md", "more": "../more", "loop": "."} {
		if err := os.Symlink(target, filepath.Join(dir, "lamp", "docs", name)); err != nil {
			t.Skip(err)
		}
	}
	site := testkit.Open(filepath.Join(dir, "lamp", "site.yaml")).Must(t)
	var texts []string
	for _, entry := range site.Entries {
		texts = append(texts, entry.Title+entry.Text)
	}
	if problems := site.Log.All(); fmt.Sprint(texts) != "[First. Use]" || len(problems) != 1 || problems[0].Code != "symlink" {
		t.Errorf("got %q and %v", texts, problems)
	}
}

func TestTooManyEntriesAreRefusedUnread(t *testing.T) {
	for name, text := range map[string]string{"CHANGELOG.md": "- a\n", "a.proto": "message A{}\n"} {
		if site := testkit.Try(t, "-- "+name+" --\n"+strings.Repeat(text, source.MaxFileEntries+1)); !strings.Contains(fmt.Sprint(site.Log.All()), "[limit]") {
			t.Errorf("%s: %v", name, site.Log.All())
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
