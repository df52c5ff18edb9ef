package change_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"almanac/internal/model"
	"almanac/internal/testkit"
)

// archive makes a project with branched lines from notes written as "version: text".
func archive(settings string, notes ...string) string {
	text := "-- site.yaml --\nsources: [{path: CHANGELOG.md, project: demo}]\n" +
		"projects:\n  - name: demo\n    history: branched\n    repository: https://github.com/o/demo\n    " + settings + "\n-- CHANGELOG.md --\n"
	last := ""
	for _, note := range notes {
		release, body, _ := strings.Cut(note, ": ")
		if release != last {
			text += "\n## " + release + "\n\n"
		}
		if !strings.HasPrefix(body, "#") {
			body = "- " + body
		}
		text, last = text+body+"\n", release
	}
	return text
}

// shape gives a letter for each entry, equal for those of one change.
func shape(site testkit.Site) string {
	var letters []rune
	for _, entry := range site.Entries {
		letters = append(letters, rune('a'+entry.Change.Index))
	}
	return string(letters)
}

const leak = "Fix a leak of sockets when the upstream proxy closes idle connections"

func TestWhatIsOneChange(t *testing.T) {
	for _, test := range []struct {
		name, want string
		notes      []string
	}{
		{"a final release rewords its pre-release", "aa", []string{"1.1.0: Quicker start (#1)", "1.1.0-rc.1: Cache the index (#1)"}},
		{"one number in two lines", "aa", []string{"1.1.0: Quicker start (#1)", "1.0.1: Cache the index (#1)"}},
		{"a follow-up under the old number", "ab", []string{"1.1.0: Remove the cache (#1)", "1.0.0: Add the cache (#1)"}},
		{"two notes of one pull request", "abba", []string{
			"1.1.0: Add the jobs_started metric (#1)", "1.1.0: Add the jobs_failed metric (#1)",
			"1.0.1: Add the jobs_failed metric (#1)", "1.0.1: Add the jobs_started metric (#1)"}},
		{"a summary does not fuse what it sums up", "abc", []string{
			"1.1.0: Many new things (#1, #2)", "1.1.0-rc.1: Cache the index (#1)", "1.1.0-rc.1: Compress replies (#2)"}},
		{"a backport of half a note", "ab", []string{"1.1.0: Cache the index and compress all replies (#1, #2)", "1.0.1: Cache the index (#1)"}},
		{"backports under new numbers", "aaa", []string{"1.2.0: " + leak + " (#1)", "1.1.1: " + leak + ". (#2)", "1.0.4: " + leak + " (#3)"}},
		{"a backport without numbers", "aa", []string{"1.1.0: " + leak, "1.0.1: " + leak}},
		{"a copy-edited backport", "aa", []string{
			"1.1.0: " + leak + " (#1, @ann)", "1.0.1: Fixed a 1.0 regression that leaked sockets when an upstream proxy closed idle connections (#2, @ann)"}},
		{"announced again after a revert", "ab", []string{"1.1.0: " + leak + " (#9, @ann)", "1.0.0: " + leak + " (#1, @ann)"}},
		{"picked just before the release", "aa", []string{"1.1.0: " + leak + " (#8, @ann)", "1.0.0: " + leak + " (#9, @ann)"}},
		{"a revert", "ab", []string{"1.1.0: " + leak + " (#1, @ann)", "1.0.1: Revert " + leak + " (#2, @ann)"}},
		{"other digits", "ab", []string{"1.1.0: The server is now built with Go 1.20.5 (#1, @ann)", "1.0.1: The server is now built with Go 1.20.6 (#2, @ann)"}},
		{"digits in another order", "ab", []string{"1.1.0: Move the parser from 2.1 to 2.2 (#1, @ann)", "1.0.1: Move the parser from 2.2 to 2.1 (#2, @ann)"}},
		{"other digits in a link", "ab", []string{
			"1.1.0: Update the parser as [announced](https://example.com/v2.2) (#1, @ann)",
			"1.0.1: Update the parser as [announced](https://example.com/v2.1) (#2, @ann)"}},
		{"another identifier", "ab", []string{"1.1.0: " + leak + " in dialTCP (#1, @ann)", "1.0.1: " + leak + " in dialUDP (#2, @ann)"}},
		{"the opposite", "ab", []string{"1.1.0: Enable " + leak + " (#1, @ann)", "1.0.1: Disable " + leak + " (#2, @ann)"}},
		{"nothing said", "ab", []string{"1.1.0: NONE (#1, @ann)", "1.0.1: NONE (#2, @ann)"}},
		{"a stock phrase", "ab", []string{"1.1.0: Update dependencies", "1.0.1: Update dependencies"}},
		{"a removal cites the deprecation", "ab", []string{
			"1.1.0: The gateway serves only /v3. Calls to /v3beta fail (#1)",
			"1.0.0: Deprecate /v3beta and drop /v3alpha. The gateway serves /v3beta as a fallback until 1.1, where only /v3 is left and old calls fail (#1)"}},
		{"a later version repeats a note", "aa", []string{"1.1.0: " + leak + " (#1)", "1.0.0: " + leak + ". (#1)"}},
		{"two notes run together", "aba", []string{
			"1.1.0: Cache the index on disk. Compress all replies (#1, #2)",
			"1.1.0-rc.2: Compress all replies (#2)", "1.1.0-rc.1: Cache the index on disk (#1)"}},
		{"two fixes with one sentence, each with its backport", "aabb", []string{
			"1.2.0: " + leak + " at night (#50, @cy)", "1.1.2: " + leak + " at night (#51, @cy)",
			"1.1.0: " + leak + " at night (#10, @ann)", "1.0.3: " + leak + " at night (#11, @bo)"}},
		{"backports follow the second attempt", "aaba", []string{
			"1.2.0-rc.1: " + leak + " (#50, @ann)", "1.1.0: " + leak + " (#50, @ann)",
			"1.1.0-rc.1: " + leak + " (#10, @ann)", "1.0.3: " + leak + " (#51, @ann)"}},
		{"a template's text", "abcde", []string{
			"1.1.3: " + leak + " at night (#5, @ed)", "1.1.2: " + leak + " at night (#4, @di)", "1.1.1: " + leak + " at night (#3, @cy)",
			"1.1.0: " + leak + " at night (#2, @bo)", "1.0.1: " + leak + " at night (#1, @ann)"}},
		{"an advisory", "aa", []string{
			"1.1.1: ### CVE-2024-1234: Open door\n\nFixed in 1.1.1.", "1.0.1: ### CVE-2024-1234: An open door\n\nMended by 1.0.1 and later."}},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := shape(testkit.Load(t, archive("", test.notes...))); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestWhatAFinalNoteSumsUpIsNotOnlyInPrereleases(t *testing.T) {
	site := testkit.Load(t, archive("", "1.1.0: Many new things (#1, #2)", "1.1.0-rc.1: Cache the index (#1)", "1.1.0-rc.1: Compress replies (#3)"))
	if summed, dropped := site.Entries[1].Change, site.Entries[2].Change; summed.OnlyInPrereleases() || !dropped.OnlyInPrereleases() {
		t.Errorf("only in pre-releases: #1 %v, #3 %v", summed.OnlyInPrereleases(), dropped.OnlyInPrereleases())
	}
}

func TestJoinAndPart(t *testing.T) {
	notes := []string{"1.2.0: " + leak + " (#1)", "1.1.1: " + leak + " (#2)", "1.0.1: Close sockets (#3)"}
	for settings, want := range map[string]string{
		"":                      "aab",
		"join: [{prs: [2, 3]}]": "aaa",
		"part: [{prs: [1, 2]}]": "abc",
		"join: [{prs: [2, 3]}]\n    part: [{prs: [1, 3]}]": "abb",
	} {
		if got := shape(testkit.Load(t, archive(settings, notes...))); got != want {
			t.Errorf("%q: got %s, want %s", settings, got, want)
		}
	}
	for settings, want := range map[string]string{
		"join: [{prs: [1]}]":                               "site.yaml:6:12: error: join and part need at least two",
		"part: [{prs: [1, 7]}]":                            "warning: no note of demo has the pull request 7",
		"join: [{prs: [1, 3]}]\n    part: [{prs: [1, 3]}]": "error: this joins pull requests that line 7 parts",
	} {
		if got := fmt.Sprint(testkit.Try(t, archive(settings, notes...)).Log.All()); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", settings, got, want)
		}
	}
}

func TestAChangeSumsUpItsListings(t *testing.T) {
	c := testkit.Load(t, archive("",
		"1.2.0-rc.1: "+leak+" (#4, @ann) [SIG Node]", "1.1.1: "+leak+"! (#6, @ann) [SIG Network]", "1.0.1: "+leak+" (#5, @ann)")).Changes[0]
	got := fmt.Sprint(c.Lead.Release.Version, c.PRs, c.Values(model.FacetNamed("sig")), len(c.Releases))
	if want := "1.1.1 [4 5 6] [Network Node] 3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALooseNoteNeverLeads(t *testing.T) {
	const trailer = " ([#7](https://github.com/o/demo/pull/7))\n"
	site := testkit.Load(t, "-- CHANGELOG.md --\n## 1.0.0-rc.1\n\n- Close sockets"+trailer+"-- changes.txt --\n- "+leak+trailer)
	if c := site.Changes[0]; len(c.Entries) != 2 || c.Lead.Release == nil {
		t.Errorf("%d listings, led by %q", len(c.Entries), c.Lead.Text)
	}
}

func TestIDsSurviveLaterReleases(t *testing.T) {
	first := []string{"1.1.1 (2024-02-01): " + leak + " (#5)", "1.1.1 (2024-02-01): Tidy up"}
	before := testkit.Load(t, archive("", first...))
	after := testkit.Load(t, archive("", slices.Concat(
		[]string{"1.2.0 (2024-04-01): " + leak + " (#4)", "1.1.2 (2024-03-01): Tidy up"}, first, []string{"1.0.9 (2024-03-01): " + leak + " (#6)"})...))
	for _, old := range before.Entries {
		now := after.Entries[slices.IndexFunc(after.Entries, func(e *model.Entry) bool { return e.ID == old.ID })]
		if now.Change.ID != old.Change.ID {
			t.Errorf("%s became %s", old.Change.ID, now.Change.ID)
		}
	}
}

func TestCorpus(t *testing.T) {
	site := testkit.Corpus(t)
	byPR, ids := map[int][]*model.Change{}, map[string]bool{}
	for _, c := range site.Changes {
		if ids[c.ID] {
			t.Errorf("two changes are %s", c.ID)
		}
		ids[c.ID] = true
		for _, pr := range c.PRs {
			if c.Project.Name == "kubernetes" {
				byPR[pr] = append(byPR[pr], c)
			}
		}
	}
	for _, want := range [][]int{{112017, 112336, 112337, 112338, 112339}, {116428, 116441}, {88678, 89239, 89240, 89241}, {78033}} {
		changes := byPR[want[0]]
		if got := changes[len(changes)-1].PRs; !slices.Equal(got, want) {
			t.Errorf("#%d has the pull requests %v", want[0], got)
		}
	}

	var pairs []struct {
		A, B int
		Same bool
	}
	data, err := os.ReadFile(testkit.Shared(t, "expected/backports.json"))
	if err != nil || json.Unmarshal(data, &pairs) != nil {
		t.Fatal("cannot read the labels", err)
	}
	var right, joined, same float64
	for _, pair := range pairs {
		isJoined := slices.ContainsFunc(byPR[pair.A], func(c *model.Change) bool { return slices.Contains(byPR[pair.B], c) })
		switch {
		case isJoined && pair.Same:
			right, joined, same = right+1, joined+1, same+1
		case isJoined:
			joined++
		case pair.Same:
			same++
		}
	}
	if precision, recall := right/joined, right/same; !(precision >= 0.95 && recall >= 0.92) {
		t.Errorf("precision %.2f, recall %.2f", precision, recall)
	}
}
