package notefile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/source/notefile"
	"almanac/internal/testkit"
	"almanac/internal/words"
)

func expect(t *testing.T, site testkit.Site, want string) {
	t.Helper()
	var got strings.Builder
	for _, problem := range site.Must(t).Log.All() {
		fmt.Fprintln(&got, filepath.Base(problem.File), problem.Code)
	}
	for _, project := range site.Projects {
		for _, release := range project.Releases {
			fmt.Fprintln(&got, release.Title())
			for _, e := range release.Entries {
				fmt.Fprintln(&got, " ", words.OneLine(fmt.Sprint(e.Kind, " ", e.Action, " ", e.PRs, e.Components, len(e.Refs), " ", e.TitleAndText())))
			}
		}
	}
	if got.String() != strings.TrimPrefix(want, "\n") {
		t.Errorf("got\n%swant%s", got.String(), want)
	}
}

const tools = `-- site.yaml --
sources: [changelog.d, .changes/unreleased, .chloggen, changelogs]
-- changelog.d/README.md --
How to write a note.
-- changelog.d/12.bugfix.md --
Stop the hum.
-- changelog.d/+shade.feature.rst --
Add :func:` + "`shade`" + `.
-- changelog.d/13.breaking --
Move the plug.
-- changelog.d/14.misc.md --
-- .changes/unreleased/a.yaml --
kind: Security
component: base
body: "Earth it."
custom: {PR: "15", Issue: 3}
-- .chloggen/TEMPLATE.yaml --
change_type:
note:
-- .chloggen/a.yaml --
change_type: bug_fix
component: wick
note: Trim it.
subtext: Daily.
issues: [16]
-- changelogs/1.2.0.yaml --
date: February 9, 2024
behavior_changes:
- area: cord
  change: |
    It is :ref:` + "`shorter\n    <cord_length>`" + ` now.
`

func TestTools(t *testing.T) {
	expect(t, testkit.Try(t, tools), `
demo Unreleased
  feature [] [] 0 Add shade.
  fix [12] [] 1 Stop the hum.
  other marked [13] [] 1 Move the plug.
  security [15] [base] 2 Earth it.
  fix [] [wick] 1 Trim it. Daily.
demo 1.2.0
  other marked [] [cord] 0 It is shorter now.
`)
}

func TestFind(t *testing.T) {
	folders, hasTags := notefile.Find(testkit.Unpack(t, tools+"-- docs/notes/idea.md --\nAn idea.\n-- tests/.changeset/a.md --\n"))
	if want := []string{".changes/unreleased", ".chloggen", "changelog.d", "changelogs"}; !slices.Equal(folders, want) || hasTags {
		t.Errorf("got %v, %v", folders, hasTags)
	}
}

func TestChangesetsGoToTheirPackages(t *testing.T) {
	expect(t, testkit.Try(t, `-- site.yaml --
sources: [packages/cord/CHANGELOG.md, .changeset]
-- packages/cord/CHANGELOG.md --
## 1.0.0
- First.
-- .changeset/a.md --
---
"@acme/cord": major
'@acme/plug': minor
---

Use three pins.
`), `
cord Unreleased
  other marked [] [] 0 Use three pins.
cord 1.0.0
  other [] [] 0 First.
@acme/plug Unreleased
  feature [] [] 0 Use three pins.
`)
}

func TestAFileBelongsToTheFirstTagOfEachBranch(t *testing.T) {
	dir := testkit.Unpack(t, "-- releasenotes/notes/a.yaml --\nprelude: Hello.\nfeatures:\n  - Glow.\n")
	notes := filepath.Join(dir, "releasenotes", "notes")
	git := func(args ...string) { testkit.Git(t, dir, args...) }
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(notes, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	release := func(tag string) {
		git("add", "-A")
		git("commit", "-q", "--allow-empty", "-m", tag)
		git("tag", tag)
	}
	const fix = "kind: bug-fix\narea: base\nissue: [7]\nreleaseNotes:\n- Stop the hum.\nupgradeNotes:\n- {title: Plug, content: Move it.}\nupgradeNodes: A typo.\n"
	git("init", "-q")
	release("1.0.0")
	write("b.yaml", fix)
	release("1.0.1")
	git("checkout", "-q", "1.0.0")
	write("b.yaml", fix)
	git("mv", "releasenotes/notes/a.yaml", "releasenotes/notes/moved.yaml")
	release("1.1.0")
	release("1.1.1")
	write("c.yaml", "issues:\n  - It flickers.\n")
	site := testkit.Open("", notes)
	expect(t, site, `
b.yaml unknown-field
demo Unreleased
  other [] [] 0 It flickers.
demo 1.1.1
demo 1.1.0
  fix [] [base] 1 Stop the hum.
  fix marked [] [base] 1 Plug Move it.
demo 1.0.1
  fix [] [base] 1 Stop the hum.
  fix marked [] [base] 1 Plug Move it.
demo 1.0.0
  prose [] [] 0 Hello.
  feature [] [] 0 Glow.
`)
	if releases := site.Projects[0].Releases; releases[2].Entries[0].Change != releases[3].Entries[0].Change {
		t.Error("one file's two listings are two changes")
	}
}

func TestANumberedNameAloneMakesNoNoteFile(t *testing.T) {
	expect(t, testkit.Try(t, "-- notes/0.x-CHANGELOG.md --\n# v0.2.0\n- Glow.\n# v0.1.0\n"), `
demo v0.2.0
  other [] [] 0 Glow.
demo v0.1.0
`)
}

func TestASectionMayHaveSeveralWords(t *testing.T) {
	expect(t, testkit.Try(t, `-- changelogs/1.2.0.yaml --
date: February 9, 2024
bug_fixes: [{change: Stop the hum.}]
new features: [{change: Add a shade.}]
`), `
demo 1.2.0
  fix [] [] 0 Stop the hum.
  feature [] [] 0 Add a shade.
`)
}
