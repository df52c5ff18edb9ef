package upgrade_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"almanac/internal/ancestry"
	"almanac/internal/model"
	"almanac/internal/testkit"
	"almanac/internal/upgrade"
	"almanac/internal/upgrade/report"
)

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func branched(t *testing.T) testkit.Site {
	t.Helper()
	return testkit.Load(t, string(read(t, "testdata/branched.txtar")))
}

func reportOf(t *testing.T, site testkit.Site, from, to string, filter upgrade.Filter) *report.Report {
	t.Helper()
	a, b, err := upgrade.Choose(site.Site, "", from, to)
	if err != nil {
		t.Fatal(err)
	}
	return &report.Report{Report: upgrade.New(site.Site, a, b, filter)}
}

// outline gives each section's key and its notes, by pull request or else first word.
func outline(r *report.Report) string {
	var parts []string
	for _, section := range r.Sections() {
		if len(section.Facts) > 0 && len(section.Entries) == 0 {
			continue
		}
		part := []string{section.Key}
		for _, entry := range section.Entries {
			if len(entry.PRs) > 0 {
				part = append(part, fmt.Sprint(entry.PRs[0]))
			} else {
				part = append(part, strings.TrimSuffix(strings.Fields(entry.Title + " " + entry.Text)[0], ":"))
			}
		}
		parts = append(parts, strings.Join(part, " "))
	}
	return strings.Join(parts, "; ")
}

func TestSections(t *testing.T) {
	site := branched(t)
	for _, test := range []struct {
		from, to string
		filter   upgrade.Filter
		want     string
	}{
		{"v1.1.3", "v1.2.0", upgrade.Filter{}, "action 40; inferred-removals 41; inferred-deprecations 42; lost CVE-2024-2222 63; may-lose 64; " +
			"known-issues Very; regressions 80; other 43 39; prose Very; already 20; unconfirmed CVE-2024-1111 22; modules"},
		{"v1.1.1", "v1.2.1", upgrade.Filter{}, "action 40; inferred-removals 41; inferred-deprecations 42; security-skipped CVE-2024-1111; " +
			"security-later CVE-2024-2222; known-issues Very; regressions 62 80; fix 50; other 43 39; prose Very; already 20; unconfirmed 22; modules"},
		{"v1.1.0", "v1.1.2", upgrade.Filter{}, "action; security CVE-2024-1111; security-later CVE-2024-2222; fix 21 22; modules"},
		{"v1.1.1", "v1.2.1", filterOf(t, site, "sig=Storage&sig=network"), "action 40; inferred-removals 41; fix 50; already 20"},
		{"v1.1.1", "v1.2.1", filterOf(t, site, "sig=Storage&topic=caching"), "action; inferred-removals 41"},
		{"v1.1.1", "v1.2.1", upgrade.Filter{Names: []string{"--listen", "fastsync", "--cache"}}, "action; inferred-deprecations 42; fix 50"},
	} {
		if got := outline(reportOf(t, site, test.from, test.to, test.filter)); got != test.want {
			t.Errorf("%s to %s, %v:\n got %s\nwant %s", test.from, test.to, test.filter, got, test.want)
		}
	}
}

func TestFormats(t *testing.T) {
	site := branched(t)
	r := reportOf(t, site, "v1.1.3", "v1.2.1", upgrade.Filter{})
	encoded, err := r.JSON()
	if err != nil || strings.Contains(string(encoded), "null") {
		t.Errorf("JSON has an error or a null: %v\n%s", err, encoded)
	}
	for _, test := range []struct{ text, want string }{
		{r.Text(report.Normal, 0), "Path: v1.2.0, v1.2.1."},
		{r.Text(report.Normal, 0), "- v1.1.3 #63 [comes with v1.2.3]: Keep the queue"},
		{r.Text(report.Normal, 0), "- v1.2.0-rc.1 #39 [only pre-release notes list it]: Try"},
		{r.Text(report.Normal, 0), "- example.com/zip: v1.1.0 → v1.3.0"},
		{r.Text(report.Normal, 30), "- v1.2.0 #41 [says “Removed\n  the --cache-dir flag”]:\n"},
		{r.Text(report.Everything, 0), "#20 [yours since v1.1.1]"},
		{r.Text(report.Brief, 0), "New: Fixes (1)\n--------------\n--all lists them."},
		{r.Markdown(report.Normal, ""), "- [ ] **v1.2.0** *(says “Removed the --cache-dir flag”)* Removed the `--cache-dir` flag ([#41](https://github.com/o/relay/pull/41))"},
		{r.Markdown(report.Normal, ""), "- **v1.2.0** Show `<name>` and every [job](https://example.com/jobs) in the list"},
		{r.Markdown(report.Normal, "https://example.com/"), "**[v1.2.0](https://example.com/relay/v1.2.0.html#pr-41)**"},
		{strings.Join(strings.Fields(string(encoded)), ""), `"prs":[20,21]`},
	} {
		if !strings.Contains(test.text, test.want) {
			t.Errorf("no %q in\n%s", test.want, test.text)
		}
	}
}

func TestOnlyALaterListingProvesALoss(t *testing.T) {
	for _, test := range []struct{ above, target, want string }{
		{"", "2.0.0 (2024-03-01)", "may-lose"},
		{"", "2.0.0", "may-lose"},
		{"", "2.0.0 (2024-06-01)", "unconfirmed"},
		{"2.0.1 (2024-07-01)", "2.0.0 (2024-06-01)", "lost"},
		{"2.1.0 (2024-07-01)", "2.0.0 (2024-03-01)", "lost"},
		{"2.1.0 (2024-07-01)", "2.0.0 (2024-06-01)", "may-lose"},
	} {
		const fix = "\n- Run on old systems (#3)\n"
		archive := "-- site.yaml --\nsources: [{path: CHANGELOG.md, project: p}]\nprojects: [{name: p, history: branched}]\n-- CHANGELOG.md --\n"
		if test.above != "" {
			archive += "## " + test.above + fix
		}
		site := testkit.Load(t, archive+"## "+test.target+"\n- Start again (#2)\n## 1.0.1 (2024-05-01)"+fix+"## 1.0.0 (2024-01-01)\n")
		if r := reportOf(t, site, "1.0.1", "2.0.0", upgrade.Filter{}); len(r.Aside[test.want]) != 1 {
			t.Errorf("%+v: got %s", test, outline(r))
		}
	}
}

func TestMarkdownPingsNobody(t *testing.T) {
	site := testkit.Load(t, "-- CHANGELOG.md --\n## 1.1.0\n- Let @org/team, `x`@bo and a@b.example see #12, GH-7 or !9 in [the #5 list](https://example.com/), as @ann_b asked\n## 1.0.0\n")
	got := reportOf(t, site, "1.0.0", "1.1.0", upgrade.Filter{}).Markdown(report.Normal, "")
	const want = "Let `@org/team`, `x` `@bo` and a@b.example see `#12`, `GH-7` or `!9` in [the #5 list](https://example.com/), as `@ann_b` asked"
	if !strings.Contains(got, want) {
		t.Errorf("no %q in\n%s", want, got)
	}
}

func TestGaps(t *testing.T) {
	got := strings.Join(reportOf(t, branched(t), "v1.1.1", "latest", upgrade.Filter{}).Gaps, "\n")
	want := `The sources have no notes for v1.3.0. Whatever was released there is missing from this report.
The notes of 1.1 end at v1.1.3 (2024-09-01).
The notes of 1.2 end at v1.2.3 (2024-09-01).
The notes of 1.4 end at v1.4.0 (2024-12-01).`
	if got != want {
		t.Errorf("got\n%s", got)
	}
	if got := reportOf(t, branched(t), "v1.2.0", "v1.2.3", upgrade.Filter{}).Gaps[0]; !strings.Contains(got, "no notes for v1.2.2.") {
		t.Errorf("got %s", got)
	}
}

func TestChooseExplains(t *testing.T) {
	site := branched(t)
	for _, test := range []struct{ project, from, to, want string }{
		{"", "1.2.2", "1.4", `no Relay "1.2.2"; nearest known: v1.2.1 and v1.2.3`},
		{"", "v1.2.2-vendor.3", "1.4", "nearest known: v1.2.1 and v1.2.3"},
		{"", "1.1", "9", "nearest known: v1.4.0"},
		{"", "1.2.1", "1.1.3", "is a downgrade"},
		{"other", "1.1", "1.2", "choose from relay"},
	} {
		if _, _, err := upgrade.Choose(site.Site, test.project, test.from, test.to); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%v: got %v", test, err)
		}
	}
	if _, err := upgrade.NewFilter(site.Site, url.Values{"sig": {"netwrok"}}, ""); !strings.Contains(fmt.Sprint(err), `the nearest is "network"`) {
		t.Errorf("got %v", err)
	}
}

func TestPastedNames(t *testing.T) {
	var vectors []struct {
		Pasted string
		Names  []string
	}
	if err := json.Unmarshal(read(t, "testdata/names.json"), &vectors); err != nil {
		t.Fatal(err)
	}
	for _, vector := range vectors {
		if got := upgrade.PastedNames(vector.Pasted); !slices.Equal(got, vector.Names) {
			t.Errorf("%q: got %q", vector.Pasted, got)
		}
	}
	r := reportOf(t, branched(t), "1.1", "1.2", upgrade.Filter{Names: upgrade.PastedNames("--cache-dir=/x --token=TopSecret")})
	if text := r.Markdown(report.Normal, "") + r.Text(report.Normal, 0); strings.Contains(text, "TopSecret") {
		t.Errorf("the report repeats a pasted value:\n%s", text)
	}
}

// checkPartition checks a report against the definition, with none of the package's shortcuts.
func checkPartition(t *testing.T, site testkit.Site, from, to *model.Release) {
	t.Helper()
	contents := func(release *model.Release) map[*model.Change]bool {
		changes := map[*model.Change]bool{}
		for ; release != nil; release = release.Parent {
			for _, entry := range release.Entries {
				changes[entry.Change] = true
			}
		}
		return changes
	}
	r, had, wanted := upgrade.New(site.Site, from, to, upgrade.Filter{}), contents(from), contents(to)
	onPath := map[*model.Change]bool{}
	for _, release := range slices.Concat(r.Path, r.Prereleases) {
		for _, entry := range release.Entries {
			onPath[entry.Change] = true
		}
	}
	for i, entry := range slices.Concat(r.New, r.Already) {
		if !onPath[entry.Change] || had[entry.Change] != (i >= len(r.New)) {
			t.Fatalf("%s to %s: %s is misplaced or listed twice", from.Version, to.Version, entry.ID)
		}
		delete(onPath, entry.Change)
		delete(wanted, entry.Change)
	}
	for c := range wanted {
		if onPath[c] || !had[c] {
			t.Fatalf("%s to %s: %s is in neither list", from.Version, to.Version, c.ID)
		}
	}
	if lost := r.Aside["lost"]; len(lost) > 0 && ancestry.Contains(to, from) {
		t.Fatalf("%s to %s loses %s", from.Version, to.Version, lost[0].ID)
	}
}

func TestEveryChangeIsNewOrAlreadyHad(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		archive := fmt.Appendf(nil, "-- site.yaml --\nsources: [{path: CHANGELOG.md, project: p}]\nprojects: [{name: p, history: %s}]\n"+
			"-- CHANGELOG.md --\n## 2.0.0\n\n- Start afresh\n", []string{"branched", "linear"}[random.IntN(2)])
		for minor := 3; minor >= 0; minor-- {
			for _, patch := range []string{"2", "1", "0", "0-rc.2", "0-rc.1"} {
				if random.IntN(5) > 0 {
					archive = fmt.Appendf(archive, "\n## 1.%d.%s\n\n", minor, patch)
				}
				for range random.IntN(4) {
					archive = fmt.Appendf(archive, "- Mend the part number %d (#%d)\n", random.IntN(12), 1+random.IntN(25))
				}
			}
		}
		site := testkit.Load(t, string(archive))
		for i, to := range site.Projects[0].Releases {
			for _, from := range site.Projects[0].Releases[i:] {
				checkPartition(t, site, from, to)
			}
		}
	}
}

func TestCorpus(t *testing.T) {
	site := testkit.Corpus(t)
	find := func(entries []*model.Entry, pr int) int {
		return slices.IndexFunc(entries, func(e *model.Entry) bool { return slices.Contains(e.Change.PRs, pr) })
	}
	r := reportOf(t, site, "v1.24.9", "v1.27.4", upgrade.Filter{})
	checkPartition(t, site, r.From, r.To)
	if want := "Path: v1.25.0, v1.26.0, v1.27.0, v1.27.1, v1.27.2, v1.27.3, v1.27.4."; !strings.Contains(r.Text(report.Brief, 0), want) {
		t.Errorf("no %q", want)
	}
	if at := find(r.New, 114017); at < 0 || r.New[at].Change.Action == "" {
		t.Error("#114017 needs no action")
	}
	if lost := reportOf(t, site, "v1.26.7", "v1.27.1", upgrade.Filter{}).Aside["lost"]; len(lost) < 22 ||
		!slices.ContainsFunc(lost, func(e *model.Entry) bool { return strings.HasPrefix(e.Title, "CVE-2023-2728") }) {
		t.Errorf("loses %d changes, or not the advisory", len(lost))
	}
	if !slices.ContainsFunc(reportOf(t, site, "v3.5.21", "v3.6.0", upgrade.Filter{}).New, func(e *model.Entry) bool {
		return e.Release.Version.Raw == "v3.6.0-rc.0" && e.Action == model.ActionMarked
	}) {
		t.Error("the breaking changes of v3.6.0-rc.0 are missing")
	}

	var labels []struct {
		PR int `json:"path_pr"`
	}
	if err := json.Unmarshal(read(t, testkit.Shared(t, "expected/already-had.json")), &labels); err != nil {
		t.Fatal(err)
	}
	found := 0
	for _, label := range labels {
		if find(r.Already, label.PR) >= 0 {
			found++
		}
	}
	if found < 33 {
		t.Errorf("only %d of %d backports are among those already had", found, len(labels))
	}
}

func filterOf(t *testing.T, site testkit.Site, query string) upgrade.Filter {
	t.Helper()
	values, _ := url.ParseQuery(query)
	filter, err := upgrade.NewFilter(site.Site, values, "")
	if err != nil {
		t.Fatal(err)
	}
	return filter
}
