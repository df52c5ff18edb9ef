package history_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/ancestry"
	"almanac/internal/git"
	"almanac/internal/model"
	"almanac/internal/testkit"
	"almanac/internal/version"
	"almanac/internal/words"
)

// repository is a scratch repository whose commits are imported at once, each a day after the last.
type repository struct {
	t      *testing.T
	dir    string
	script strings.Builder
	count  int
	author string
}

func newRepository(t *testing.T, files string) *repository {
	r := &repository{t: t, dir: testkit.Unpack(t, "-- site.yaml --\nsources: [{path: ., kind: git}]\n"+files), author: "Ann <ann@example.org>"}
	testkit.Git(t, r.dir, "init", "-q", "-b", "main")
	testkit.Git(t, r.dir, "remote", "add", "origin", "https://github.com/acme/lamp")
	return r
}

// commit puts a commit on main, and returns its number. By default its parent is the commit before.
func (r *repository) commit(message string, parents ...int) int {
	r.count++
	fmt.Fprintf(&r.script, "commit refs/heads/main\nmark :%d\ncommitter %s %d +0000\ndata %d\n%s\n", r.count, r.author, 1704067200+86400*r.count, len(message), message)
	for i, parent := range parents {
		fmt.Fprintf(&r.script, "%s :%d\n", []string{"from", "merge"}[min(i, 1)], parent)
	}
	return r.count
}

func (r *repository) touch(name string) {
	fmt.Fprintf(&r.script, "M 644 inline %s\ndata 4\n%04d\n", name, r.count)
}

func (r *repository) tag(names ...string) {
	for _, name := range names {
		fmt.Fprintf(&r.script, "reset refs/tags/%s\nfrom :%d\n\n", name, r.count)
	}
}

// id imports what there is so far, and gives a commit's ID.
func (r *repository) id(number int) string {
	marks := filepath.Join(r.dir, ".git", "marks")
	if _, err := git.Run(r.dir, strings.NewReader(r.script.String()), "fast-import", "--force", "--export-marks="+marks); err != nil {
		r.t.Fatal(err)
	}
	text, _ := os.ReadFile(marks)
	_, rest, _ := strings.Cut(string(text), fmt.Sprintf(":%d ", number))
	return strings.Fields(rest)[0]
}

func (r *repository) open() testkit.Site {
	r.id(1)
	return testkit.Open(filepath.Join(r.dir, "site.yaml"))
}

func expect(t *testing.T, site testkit.Site, want string) {
	t.Helper()
	var got strings.Builder
	for _, problem := range site.Must(t).Log.All() {
		fmt.Fprintln(&got, problem.Code)
	}
	for _, project := range site.Projects {
		for _, release := range project.Releases {
			fmt.Fprintln(&got, strings.TrimSpace(release.Title()+" "+release.Date))
			for _, e := range release.Entries {
				fmt.Fprintln(&got, " ", words.OneLine(fmt.Sprint(e.Kind, " ", e.Role, " ", e.Action, " ", e.PRs, " ", e.Text)))
			}
		}
	}
	if got.String() != strings.TrimPrefix(want, "\n") {
		t.Errorf("got\n%swant%s", got.String(), want)
	}
}

func TestCommitsBecomeNotes(t *testing.T) {
	r := newRepository(t, "")
	r.commit("feat: light up (#1)")
	r.tag("v1.0.0", "v1", "nightly")
	r.commit("fix(wick): trim it\n\nWhy.\n\nBREAKING CHANGE: Wicks are shorter.\nSigned-off-by: Ann <ann@example.org>")
	r.commit("fix: internals (#3)\n\n```release-note\nThe hum is gone.\n```")
	r.commit("Tidy up (#4)\n\n```release-note\nNONE\n```")
	r.commit("ci: cache")
	r.commit("🐛 Tell Bo <bo@example.org> of cord@1.2.3\r\n\r\nSee merge request acme/lamp!6")
	base := r.commit("# is no heading")
	r.author = "dependabot[bot] <1+dependabot[bot]@users.noreply.github.com>"
	r.commit("Bump cord")
	r.author = "Ann <ann@example.org>"
	r.commit("Merge pull request #7 from acme/bump\n\nBump cord", base, r.count)
	base = r.count
	r.commit("wip")
	r.commit("Merge pull request #8 from ann/shade\n\nAdd a shade", base, r.count)
	r.tag("v2.0.0")
	r.commit("docs: explain")
	expect(t, r.open(), `
lamp Unreleased
  docs [] docs: explain
lamp v2.0.0 2024-01-12
  feature [8] Add a shade
  other chore [] wip
  dependency [7] Bump cord
  other [] # is no heading
  fix [6] 🐛 Tell Bo … of cord@1.2.3
  other chore [] ci: cache
  other chore [4] Tidy up
  fix [3] The hum is gone.
  fix marked [] fix(wick): trim it BREAKING CHANGE: Wicks are shorter.
lamp v1.0.0 2024-01-02
  feature [1] feat: light up
`)
	for url, data := range r.open().Files(t) {
		if strings.Contains(string(data), "@example.org") {
			t.Errorf("%s has a mail address", url)
		}
	}
}

func TestRevertsCancelWithinARelease(t *testing.T) {
	r := newRepository(t, "")
	revert := func(title string, number int) int {
		return r.commit(fmt.Sprintf("Revert %q\n\nThis reverts commit %s.", title, r.id(number)))
	}
	shipped := r.commit("Glow")
	r.tag("v1.0.0")
	revert("Blink", r.commit("Blink"))
	revert(`Revert "Dim"`, revert("Dim", r.commit("Dim")))
	r.commit("Hum (#5)")
	r.commit(`Revert "Hum (#5)" (#6)`)
	revert("Glow", shipped)
	r.tag("v1.1.0")
	expect(t, r.open(), `
lamp v1.1.0 2024-01-10
  other [] Revert "Glow"
  other [] Dim
lamp v1.0.0 2024-01-02
  other [] Glow
`)
}

func TestBranchesAndCherryPicks(t *testing.T) {
	r := newRepository(t, "")
	start := r.commit("First")
	r.tag("v1.0.0")
	fix := r.commit("Stop the hum (#2)")
	r.commit("Quieter (#3)\n\n(cherry picked from commit "+r.id(fix)+")", start)
	r.tag("v1.0.1")
	r.commit("Add a shade", fix)
	r.tag("v1.1.0")
	project := r.open().Must(t).Projects[0]
	minor, patch := project.Releases[0], project.Releases[1]
	if minor.Parent != project.Releases[2] || !project.Branched || ancestry.Contains(minor, patch) {
		t.Errorf("v1.1.0 builds on %s", minor.Parent.Name())
	}
	if got := patch.Entries[0].Change.PRs; !slices.Equal(got, []int{2, 3}) {
		t.Errorf("the backport's change has %v", got)
	}
}

func TestTags(t *testing.T) {
	r := newRepository(t, "")
	r.commit("Cord")
	r.touch("packages/cord/a")
	r.tag("@acme/cord@1.0.0", "lamp-3_5")
	r.commit("Base")
	r.touch("base")
	r.tag("3.5a")
	r.commit("Longer cord")
	r.touch("packages/cord/a")
	r.tag("@acme/cord@1.1.0", "3.5-tool", "release-3.6")
	expect(t, r.open(), `
stray-tag
lamp 3.6 2024-01-04
  other [] Longer cord
lamp 3.5a 2024-01-03
  other [] Base
lamp 3.5 2024-01-02
  other [] Cord
@acme/cord 1.1.0 2024-01-04
  other [] Longer cord
@acme/cord 1.0.0 2024-01-02
  other [] Cord
`)
}

func TestTagsDateAChangelog(t *testing.T) {
	r := newRepository(t, "-- CHANGELOG.md --\n## 1.2.0\n- C\n## 1.1.0 - 2023-05-05\n- B\n## 1.0.0a\n- E\n## 1.0.0\n- A\n-- packages/cord/CHANGELOG.md --\n## 1.0.0\n- D\n")
	r.commit("First")
	r.tag("v1.0.0", "v1.0.0a", "v1.1.0")
	r.id(1)
	expect(t, testkit.Open("", filepath.Join(r.dir, "CHANGELOG.md"), filepath.Join(r.dir, "packages")), `
lamp 1.2.0
  other [] C
lamp 1.1.0 2023-05-05
  other [] B
lamp 1.0.0a 2024-01-02
  other [] E
lamp 1.0.0 2024-01-02
  other [] A
cord 1.0.0
  other [] D
`)
}

func TestAShallowCloneIsRefused(t *testing.T) {
	r := newRepository(t, "")
	r.commit("First")
	if err := os.WriteFile(filepath.Join(r.dir, ".git", "shallow"), []byte(r.id(r.commit("Second"))+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if log := testkit.Open(filepath.Join(r.dir, "site.yaml")).Log; !log.Failed() || !strings.Contains(fmt.Sprint(log.All()), "--unshallow") {
		t.Errorf("got %v", log.All())
	}
}

// In any graph, a release's notes are the commits that git lists between its parent and it.
func TestRandomGraphsAgreeWithGit(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 3 {
		r := newRepository(t, "")
		r.commit("c1")
		for n := 2; n < 80; n++ {
			parents := []int{n - 1 - random.IntN(min(n-1, 5)), 1 + random.IntN(n-1)}
			if r.commit(fmt.Sprint("c", n), parents[:1+random.IntN(2)]...); n%8 == 0 {
				r.tag(fmt.Sprintf("v1.%d.%d", random.IntN(4), n))
			}
		}
		for _, release := range r.open().Must(t).Projects[0].Releases {
			if release.Status == model.Unreleased {
				continue
			}
			span := release.Name()
			if version.Compare(*release.Follows, version.Version{}) != 0 {
				span = release.Parent.Name() + ".." + span
			}
			out, _ := git.Run(r.dir, nil, "log", "--format=%s", span)
			var got []string
			for _, entry := range release.Entries {
				got = append(got, entry.Text)
			}
			if want := strings.Fields(string(out)); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
				t.Errorf("%s has %v, want %v", span, got, want)
			}
		}
	}
}
