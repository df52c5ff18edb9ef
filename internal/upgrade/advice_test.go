package upgrade_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"almanac/internal/api"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/testkit"
	"almanac/internal/upgrade"
	"almanac/internal/upgrade/advice"
	"almanac/internal/upgrade/report"
	"almanac/internal/version"
)

func advised(t *testing.T) testkit.Site {
	t.Helper()
	return testkit.Load(t, string(read(t, "testdata/advice.txtar")))
}

func factsOf(r *report.Report, section string) string {
	return strings.Join(lists.Map(r.Facts[section], func(f upgrade.Fact) string { return strings.TrimSpace(f.Label + " " + f.Text) }), " | ")
}

func TestTodoList(t *testing.T) {
	r := reportOf(t, advised(t), "v1.2.0", "v1.3.0", upgrade.Filter{})
	const want = "action; inferred-removals The 32; defaults 33; behaviour 34; developers 35; reverted 36; "
	if got := outline(r); !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
	if got := lists.Map(r.Todo(), upgrade.CueOf); !slices.Equal(got, []string{"The old engine is removed", "Removed the in-tree AWS", "now disabled by default", "now rejects"}) {
		t.Errorf("got %q", got)
	}
}

func TestFacts(t *testing.T) {
	site := advised(t)
	for _, test := range []struct{ from, to, section, want string }{
		{"1.1.0", "1.1.2", upgrade.SectionVulnerable, "CVE-2024-1000 Names escape their folder. Fixed in v1.1.3. | CVE-2024-2000 Tokens are logged. Fixed in v1.2.1."},
		{"1.1.0", "1.2.1", upgrade.SectionVulnerable, "CVE-2024-1000 Names escape their folder. Fixed in v1.2.2."},
		{"1.1.0", "1.2.1", upgrade.SectionMended, "CVE-2024-2000 Tokens are logged. Fixed in v1.2.1."},
		{"1.1.0", "1.2.2", upgrade.SectionVulnerable, ""},
		{"1.2.2", "1.3.0", upgrade.SectionVulnerable, "CVE-2024-2000 Tokens are logged. No fixed version above it is stated."},
		{"1.1.0", "1.1.2", upgrade.PlaceAdvice, "1.1 reached its end of life on 2001-01-01. | 1.1 has a newer patch, v1.1.3, of which the sources have no notes."},
		{"1.1.0", "1.2.0", upgrade.PlaceAdvice, "1.2 has reached its end of life. | The newest patch of 1.2 in the sources is v1.2.2."},
		{"1.1.2", "1.3.0", upgrade.PlaceAdvice, "Relay is upgraded one line at a time. Go to v1.2.2 first. | 1.3 is supported until 2099-01-01. | " +
			"1.3 has a newer patch, v1.3.4, of which the sources have no notes."},
		{"1.1.2", "1.3.0", upgrade.PlaceGuides, "Upgrade from v1.1 to v1.2 | v1.3 upgrade guide"},
		{"1.2.0", "1.2.2", upgrade.PlaceGuides, ""},
		{"2.0.0", "2.0.1", upgrade.SectionWarnings, "Relay v1.3.0 Store v2.0.[0-1] data corruption"},
		{"2.0.0", "2.0.2", upgrade.SectionWarnings, ""},
	} {
		if got := factsOf(reportOf(t, site, test.from, test.to, upgrade.Filter{}), test.section); got != test.want {
			t.Errorf("%s to %s, %s:\n got %s\nwant %s", test.from, test.to, test.section, got, test.want)
		}
	}
	if page := string(site.Files(t)[site.Projects[0].Lines[2].URL]); !strings.Contains(page, "End of life: 2001-01-01") {
		t.Errorf("the line's page lacks its end of life:\n%s", page)
	}
	if got := fmt.Sprint(site.Projects[0].FixedVersions("cve-2024-1000")); got != "[v1.1.3 v1.2.2]" {
		t.Errorf("fixed in %s", got)
	}
}

func TestWhatTheTargetLacks(t *testing.T) {
	site := advised(t)
	r := reportOf(t, site, "v1.1.2", "v1.2.1", upgrade.Filter{})
	for _, want := range []string{"warnings 22;", "action 19;", "security 21;", "may-lose 14;", "upkeep 12 13 registry"} {
		if !strings.Contains(outline(r), want) {
			t.Errorf("no %q in %s", want, outline(r))
		}
	}
	if text := r.Text(report.Everything, 0); strings.Contains(text, "reverted") || strings.Contains(text, "only pre-release") {
		t.Errorf("a final release that repeats nothing casts doubt on its candidates:\n%s", text)
	}
	if got := outline(reportOf(t, site, "2.0.0", "2.0.1", upgrade.Filter{})); !strings.Contains(got, "regressions Fix") {
		t.Errorf("a possible loss of data is missing from %s", got)
	}
}

func TestRanges(t *testing.T) {
	for _, test := range []struct{ text, holds, lacks string }{
		{"relay v1.2.0 - v1.2.4", "1.2.0 1.2.4", "1.1.9 1.2.5"},
		{"relay relay v1.2.0 to v1.2.4", "1.2.3", "1.2.5"},
		{"v1.20 - v1.21", "1.20.0 1.21.14", "1.19.9 1.22.0"},
		{"<= v1.21.?", "1.0.0 1.21.9", "1.22.0-rc.1"},
		{">= 1.0.0, < 1.4.0", "1.0.0 1.3.9", "0.9.0 1.4.0"},
		{"> 1.2.3", "1.2.4 2.0.0", "1.2.3"},
		{"= v1.32.0", "1.32.0", "1.32.1"},
		{"1.5.x and 1.7.2 and earlier", "1.5.3 1.7.2", "1.7.3"},
		{"all before 2.0", "1.9.9", "2.0.0"},
		{"v3.5.[0-2]", "3.5.0 3.5.2", "3.5.3"},
	} {
		for want, names := range map[bool]string{true: test.holds, false: test.lacks} {
			for name := range strings.FieldsSeq(names) {
				v, _ := version.Parse(name)
				if slices.ContainsFunc(advice.Ranges(test.text), func(r model.VersionRange) bool { return r.Holds(v) }) != want {
					t.Errorf("%q holds %s: want %v", test.text, name, want)
				}
			}
		}
	}
}

func FuzzRanges(f *testing.F) {
	f.Add(">= 1.0, < v1.4.x - 2.0.[1-99999999999999999999] and later")
	f.Fuzz(func(t *testing.T, text string) {
		for _, r := range advice.Ranges(text) {
			if len(r.First.Numbers)+len(r.Last.Numbers) == 0 {
				t.Errorf("%q gives a range of all versions", text)
			}
		}
	})
}

func TestSupportDatesOfTheOlderAPI(t *testing.T) {
	const archive = "-- site.yaml --\nsources: [CHANGELOG.md, eol.json]\n-- CHANGELOG.md --\n## 2.1.0\n- B\n## 1.10.0\n- A\n## 1.1.0\n- Z\n-- eol.json --\n"
	site := testkit.Load(t, archive+`[{"cycle": 2, "eol": false}, {"cycle": 1.10, "eol": "2020-01-02"}, {"cycle": "1.1", "eol": true}]`)
	got := lists.Map(site.Projects[0].Lines, func(line *model.Line) string { return fmt.Sprint(line.Support.EndOfLife, line.Support.HasEnded) })
	if !slices.Equal(got, []string{"false", "2020-01-02false", "true"}) {
		t.Errorf("got %q", got)
	}
	if testkit.Try(t, archive+`[{"cycle": "2", "eol": "soon"}]`).Site != nil {
		t.Error("a date that is none is taken")
	}
}

func TestAdvisoriesOfComponentsCountAndThoseOfDependenciesDoNot(t *testing.T) {
	record := func(id, name, fixed string) string {
		return fmt.Sprintf(`{"id": %q, "modified": "", "affected": [{"package": {"name": %q}, "ranges": [{"type": "ECOSYSTEM", "events": [{"introduced": "0"}, {"fixed": %q}]}]}]}`, id, name, fixed)
	}
	site := testkit.Load(t, "-- site.yaml --\nsources: [CHANGELOG.md, osv.json]\n-- CHANGELOG.md --\n## 1.1.0\n"+
		"- **my-proxy:** One\n- **my-proxy:** Two\n- **my-proxy:** Three\n- **zip:** Four\n- **zip:** Five\n- **zip:** Six\n## 1.0.0\n-- osv.json --\n"+
		`{"vulns": [`+record("A-1", "example.com/proxy", "1.1.1")+","+record("A-2", "example.com/zip", "3.0.0")+"]}")
	if got := factsOf(reportOf(t, site, "1.0", "1.1", upgrade.Filter{}), upgrade.SectionVulnerable); got != "A-1 Fixed in 1.1.1." {
		t.Errorf("got %q", got)
	}
}

func TestVersionsAsClustersPrintThem(t *testing.T) {
	site := advised(t)
	for name, want := range map[string]string{
		"v1.2.1-eks-113cf36": "v1.2.1 v1.2.1", "1.2.1-gke.100": "v1.2.1 v1.2.1", "v1.2.1+k3s1": "v1.2.1 v1.2.1",
		"v1.2.0-rc.1+k3s1": "v1.2.0-rc.1 v1.2.0-rc.1", "1.2.x": "v1.2.0 v1.2.2",
	} {
		r := reportOf(t, site, name, name, upgrade.Filter{})
		if got := r.From.Name() + " " + r.To.Name(); got != want || upgrade.Reading(name, r.To) == "" {
			t.Errorf("%s: got %s, and the reading %q", name, got, upgrade.Reading(name, r.To))
		}
	}
	if _, _, err := upgrade.Choose(site.Site, "relay", "v1.2.0-rc.9", "1.3"); err == nil {
		t.Error("an unknown pre-release is taken for its final release")
	}
}

func TestPastedNamesFindTheirNotes(t *testing.T) {
	site := advised(t)
	for pasted, want := range map[string]int{
		"# Accept V2 clients\nenable-v2: true": 33, "-enable-v2": 33, "RELAY_ENABLE_V2=true": 33, "enableV2: true": 33,
		"--cloud-provider=aws": 32, "RELAY_DEBUG=1": 38, "--client": 0,
	} {
		r := reportOf(t, site, "1.2.0", "1.3.0", upgrade.Filter{Names: upgrade.PastedNames(pasted)})
		if got := slices.Concat(lists.Map(r.New, func(e *model.Entry) []int { return e.PRs })...); len(got) > 1 || append(got, 0)[0] != want {
			t.Errorf("%q finds %v, want %d", pasted, got, want)
		}
	}
	r := reportOf(t, site, "1.2.0", "1.3.0", upgrade.Filter{Names: []string{"--enable-v2", "--gone"}})
	if text := r.Text(report.Brief, 0); !strings.Contains(text, "Tasks among them: 5.") || !strings.Contains(text, "no note here has: 1.") {
		t.Errorf("the report does not say what it hides:\n%s", text)
	}
}

// checkAPIFacts holds the facts, which are cut to ranges in advance, to the diff of this very range.
func checkAPIFacts(t *testing.T, r *upgrade.Report) {
	t.Helper()
	got := lists.Map(slices.Concat(r.Facts[upgrade.SectionAPIRemoved], r.Facts[upgrade.SectionAPIBreaking], r.Facts[upgrade.SectionAPIOther]),
		func(f upgrade.Fact) string { return f.Label + f.Text })
	want := lists.Map(api.Between(r.Project, r.From.Version, r.To.Version), func(c *model.APIChange) string { return c.Version.Raw + api.Sentence(c, r.To.Version) })
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, slices.Compact(want)) {
		t.Errorf("%s to %s:\n got %q\nwant %q", r.From.Version, r.To.Version, got, want)
	}
}

func TestRemovedAPIsOpenTheReport(t *testing.T) {
	site := testkit.Load(t, string(read(t, "testdata/api.txtar")))
	for target, replacement := range map[string]string{"1.2": "v1beta1", "1.4": "v1"} {
		first := reportOf(t, site, "1.1", target, upgrade.Filter{}).Sections()[0]
		if want := "example.com/v1alpha1 Bulb is removed. Use example.com/" + replacement + "."; first.Key != upgrade.SectionAPIRemoved || first.Facts[0].Text != want {
			t.Errorf("the report to %s opens with %+v", target, first)
		}
	}
	releases := site.Projects[0].Releases
	for i, to := range releases {
		for _, from := range releases[i:] {
			checkAPIFacts(t, upgrade.New(site.Site, from, to, upgrade.Filter{}))
		}
	}
}

func TestTodoScore(t *testing.T) {
	var labels []struct {
		Project, Release string
		PR               int
		Todo             bool
	}
	if err := json.Unmarshal(read(t, testkit.Shared(t, "expected/todo.json")), &labels); err != nil {
		t.Fatal(err)
	}
	site, todos := testkit.Corpus(t), map[string][]*model.Entry{}
	listed, all := map[bool]int{}, map[bool]int{}
	for _, label := range labels {
		if v, _ := version.Parse(label.Release); todos[label.Release] == nil {
			from, to, err := upgrade.Choose(site.Site, label.Project, fmt.Sprintf("%d.%d", v.Number(0), v.Number(1)-1), label.Release)
			if err != nil {
				t.Fatal(err)
			}
			todos[label.Release] = upgrade.New(site.Site, from, to, upgrade.Filter{}).Todo()
		}
		if all[label.Todo]++; slices.ContainsFunc(todos[label.Release], func(e *model.Entry) bool { return slices.Contains(e.Change.PRs, label.PR) }) {
			listed[label.Todo]++
		}
	}
	t.Logf("%d of %d breaking changes are listed, and %d of %d look-alikes", listed[true], all[true], listed[false], all[false])
	if 100*listed[true] < 85*all[true] || 100*listed[false] > 20*all[false] {
		t.Error("that is below 85%, or above 20%")
	}
}

func TestAdviceOnCorpus(t *testing.T) {
	site := testkit.Corpus(t)
	encoded, _ := reportOf(t, site, "v1.25.0", "v1.25.12", upgrade.Filter{}).JSON()
	var got struct{ Vulnerable []map[string]string }
	if err := json.Unmarshal(encoded, &got); err != nil ||
		!slices.ContainsFunc(got.Vulnerable, func(v map[string]string) bool { return v["id"] == "CVE-2023-3676" && v["fixed_in"] == "v1.25.13" }) {
		t.Errorf("v1.25.12 is affected by %v (%v)", got.Vulnerable, err)
	}
	r := reportOf(t, site, "v1.24.0", "v1.25.0", upgrade.Filter{})
	checkAPIFacts(t, reportOf(t, site, "v1.15.3", "v1.33.0-rc.1", upgrade.Filter{}).Report)
	if slices.ContainsFunc(r.Todo(), func(e *model.Entry) bool { return slices.Contains(e.PRs, 110013) || slices.Contains(e.PRs, 111918) }) {
		t.Error("a reverted removal is a task")
	}
	for target, want := range map[string]bool{"v3.5.0": true, "v3.5.2": true, "v3.5.21": false} {
		if got := reportOf(t, site, "v3.4.0", target, upgrade.Filter{}).Sections()[0].Key == upgrade.SectionWarnings; got != want {
			t.Errorf("%s has a warning: %v", target, got)
		}
	}
	for _, phrase := range []string{"the security issue where a user granted read permission", "CRL enforcement bypass", "RBAC authorization bypass"} {
		at := slices.IndexFunc(site.Entries, func(e *model.Entry) bool { return strings.Contains(e.Text, phrase) })
		if entry := site.Entries[at]; !upgrade.IsSecurity(entry) || !slices.Contains(model.FacetNamed("kind").Append(nil, entry), "security") {
			t.Errorf("%q is no security fix", phrase)
		}
	}
	if text := reportOf(t, site, "v3.5.21", "v3.6.0", upgrade.Filter{}).Text(report.Brief, 0); strings.Contains(text, "may have been reverted") {
		t.Error("etcd's candidates are in doubt")
	}
}
