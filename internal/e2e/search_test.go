package e2e_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"almanac/internal/testkit"
)

type searchReply struct {
	Total   int
	Results []struct {
		URL, Title, Text, Project, Version string
		Versions                           []string
		PRs                                []int
	}
	Estimated, Partial, Unquoted           bool
	Corrections                            [][]any
	Unknown, Excluded, EmptiedBy, Searched []string
}

func searchFor(b *tab, query string, limit, offset int) searchReply {
	b.t.Helper()
	quoted, _ := json.Marshal(query)
	return eval[searchReply](b, fmt.Sprintf("almanac.search(%s, {limit: %d, offset: %d})", quoted, limit, offset))
}

// String names each result by its first pull request or else its title, and adds what the reply says about itself.
func (r searchReply) String() string {
	var names []string
	for _, result := range r.Results {
		if len(result.PRs) > 0 {
			names = append(names, strconv.Itoa(result.PRs[0]))
		} else {
			names = append(names, result.Title)
		}
	}
	if r.Partial {
		names = append(names, "(partial)")
	}
	if r.Unquoted {
		names = append(names, "(unquoted)")
	}
	for _, filter := range r.EmptiedBy {
		names = append(names, "(emptied by "+filter+")")
	}
	for _, correction := range r.Corrections {
		names = append(names, fmt.Sprint(correction))
	}
	return strings.Join(append(names, r.Unknown...), ", ")
}

func readTestFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func publishHarbour(t *testing.T) map[string]string {
	t.Helper()
	return publish(t, testkit.Load(t, readTestFile(t, "testdata/search.txtar")))
}

func TestSearchQueries(t *testing.T) {
	cases := [][2]string{
		// Identifiers.
		{"--hook-runtime", "101, --hook-runtime, 102, --hook-runtime-endpoint"},
		{"CVE-2031-2728", "113, CVE-2031-2728"},
		{"2031-2728", "113"},
		{"CVE-2031-2729", ""},
		{"#210", "110"},
		{"110", "110"},
		{"https://github.com/example/crane/pull/210/files", "110"},
		{"example/ledger#401", "401"},
		{"example/crane#401", ""},
		{"https://proposals.example/401", ""},
		{"https://nvd.nist.gov/vuln/detail/CVE-2031-2728#range", "113, CVE-2031-2728"},
		{"registry.example/ledger/ledger:v3.5.7-0", "ledger v3.5.7, 212, 401"},
		{"CRANE_HOOK_RUNTIME", "101, --hook-runtime"},
		{"hookRuntimeEndpoint", "102"},
		{"11", ""},
		{"@cy brakes", "302"},
		{"3.5.7", "ledger v3.5.7, 212"},
		{"hoistUsers", "103"},
		{"template.hoistusers", "103"},
		{"Finalizers", "104"},
		{"constructor __proto__", "108"},
		{"toString", ""},

		// Pages and reference.
		{"v2.9.1", "crane v2.9.1"},
		{"berth planning", "Berth planning"},
		{"berth", "105, 401, Berth planning, U+16800..U+16A38 QUAY SIGN BERTH..QUAY SIGN LAST"},
		{"for range", "Loops for a range"},
		{"U+16801", "U+16800..U+16A38 QUAY SIGN BERTH..QUAY SIGN LAST"},
		{"u+16A39", ""},
		{"16A38", "U+16800..U+16A38 QUAY SIGN BERTH..QUAY SIGN LAST"},
		{"\U00016801", "U+16800..U+16A38 QUAY SIGN BERTH..QUAY SIGN LAST"},

		// Forms of words.
		{"winch overh", "110"},
		{"rotated container", "110"},
		{"torch", "301"},
		{"CAFE izmir", "106"},
		{"网络连接", "107"},
		{"时", "107"},
		{"load balancer", "109"},
		{"lantren", "301, [lantren [lantern]]"},
		{"alntern", "301, [alntern [lantern]]"},
		{"kantern night", "301, [kantern [lantern]]"},
		{"--hook-rnutime", "101, --hook-runtime, [--hook-rnutime [--hook-runtime]]"},
		{"--ohok-runtime", "101, --hook-runtime, [--ohok-runtime [--hook-runtime]]"},
		{"ovrheets", "110, [ovrheets [overheats]]"},
		{"lb", "109"},

		// Pastes and questions.
		{"unknown flag: --hook-runtime", "101, --hook-runtime"},
		{"flag provided but not defined: -hook-runtime", "101, --hook-runtime"},
		{"-hook-runtime", "101, --hook-runtime, 102, --hook-runtime-endpoint"},
		{strings.Repeat("May 01 10:00:00 winch-1 crane[114]: I0501 10:00:00.1 114 berth.go:113] lantern lit ", 40) +
			`May 01 10:00:01 winch-1 crane[114]: E0501 10:00:01.1 114 run.go:113] "failed" err="unknown flag: --hook-runtime"`, "101, --hook-runtime"},
		{`{"level":"warn","ts":"2031-05-01T10:00:00Z","caller":"berth/fees.go:113","msg":"overheats","lantern":114}`, "110"},
		{"error: {Group:dock Version:v7 Kind:Berth} overheats", "110, 105, 401, (partial)"},
		{"why does my winch overheat?", "110"},
		{"why does my winch overheat? version:2.9.0 -brakes -turns", "304, (partial)"},
		{"shifts failed: shifts need hoistUsers", "103, 301, (partial)"},

		// Phrases and exclusions.
		{`"no longer"`, "110"},
		{`"overheats longer"`, "110, (unquoted)"},
		{`"rotate"`, "110, (unquoted)"},
		{`longer -cables`, "110"},
		{`longer -"no longer"`, "111"},

		// Filters.
		{"kind:security", "113, 114"},
		{"fixed kind:security -fence", "113"},
		{"berth project:ledger", "401"},
		{"berth kind:fix,feature", "105, 401"},
		{"topic:berths -kind:fix project:crane", "105"},
		{"component:winch load", "304"},
		{`sig:"cargo handling"`, "103"},
		{"action:marked", "101"},
		{"updated version:2.9", "212"},
		{"updated version:2.9.2..2.10", "112"},
		{"updated version:..v2.9.1", "212"},
		{"night version:2.9.0-rc.1", "301"},
		{"updated version:>=2.9", "(emptied by version:>=2.9), version:>=2.9"},
		{"-project:crane -kind:release,line,project,topic,component,sig,symbol,prose,reference", "401"},
		{"updated 2.10", "112"},
		{"winch topic:nowhere", "(emptied by topic:nowhere), topic:nowhere"},
		{"lantern project:crane kind:fix", "(emptied by kind:fix)"},
		{"lantern -night", "(emptied by -night)"},
		{"kind:removal", "101"},
		{`" - kind:`, ""},
	}
	roots := publishHarbour(t)
	b := newTab(t)
	for way, root := range roots {
		b.open(root + "crane/v2.9.0.html")
		for _, c := range cases {
			if got := searchFor(b, c[0], 10, 0).String(); got != c[1] {
				t.Errorf("%s: %s gives %q, want %q", way, c[0], got, c[1])
			}
		}
		got := searchFor(b, "overheats", 10, 0).Results[0]
		if got.Project != "crane" || !strings.HasPrefix(got.Text, "The winch") || !strings.HasPrefix(got.URL, "crane/v2.") ||
			!slices.Equal(got.PRs, []int{110, 210}) || !slices.Equal(got.Versions, []string{"v2.10.0", "v2.9.1"}) {
			t.Errorf("%s: a backported change is %+v", way, got)
		}
		for query, want := range map[string]string{
			"110": "v2.10.0.html#pr-110", "210": "v2.9.1.html#pr-210", "overheats version:2.9": "v2.9.1.html#pr-210",
			"overheats version:2.10..": "v2.10.0.html#pr-110", "night version:2.9": "v2.9.0.html#pr-301", "night version:2.9.0-rc.1": "v2.9.0-rc.1.html#pr-301",
		} {
			if got := searchFor(b, query, 1, 0).Results[0]; got.URL != "crane/"+want || !strings.HasPrefix(want, got.Version+".html") {
				t.Errorf("%s: %s opens %s of %s, want %s", way, query, got.URL, got.Version, want)
			}
		}
		all, page := searchFor(b, "winch", 10, 0), searchFor(b, "winch", 2, 3)
		if page.Total != len(all.Results) || len(page.Results) != 2 || page.Results[0].URL != all.Results[3].URL {
			t.Errorf("%s: results 4 and 5 of %v are %v", way, all, page)
		}
	}
}

func TestSearchCorrectsATypoThatANoteMade(t *testing.T) {
	var changelog strings.Builder
	changelog.WriteString("-- CHANGELOG.md --\n## 1.0.0\n- A wnich. (#1)\n")
	for i := range 30 {
		fmt.Fprintf(&changelog, "- Winch %d. (#%d)\n", i, i+2)
	}
	roots := publish(t, testkit.Load(t, changelog.String()))
	b := newTab(t)
	b.open(roots["disk"] + "index.html")
	if reply := searchFor(b, "wnich", 1, 0); reply.Total != 31 || reply.String() != "1, [wnich [wnich winch]]" {
		t.Errorf("%d results: %v", reply.Total, reply)
	}
}

// TestSearchVectors has a twin in package search, which gives the same file to Go.
func TestSearchVectors(t *testing.T) {
	roots := publishHarbour(t)
	b := newTab(t)
	b.open(roots["disk"] + "search.html")
	wrong := eval[[]string](b, `(({ words, versions, order }, { finder } = almanac) => [
		...words.map(({ text, terms }) => [finder.terms(text), terms]),
		...words.map(({ text, parts }) => [finder.words(text).flatMap(([word]) => finder.parts(word)), parts]),
		...versions.map(({ text, key }) => [finder.sortableVersion(text), key]),
		[order.toSorted(), order],
	].filter(([got, want]) => String(got) !== String(want)).map(([got, want]) => got + " is not " + want)
	)(`+readTestFile(t, "../search/testdata/words.json")+")")
	for _, message := range wrong {
		t.Error(message)
	}
}

// scoreSearch gives the share of a file's queries that are found in ten results, and the mean reciprocal rank.
func scoreSearch(b *tab, file string) (found, reciprocalRank float64) {
	var queries []struct {
		Q   string
		PRs []int
	}
	if err := json.Unmarshal([]byte(readTestFile(b.t, "../search/testdata/"+file)), &queries); err != nil {
		b.t.Fatal(err)
	}
	for _, query := range queries {
		for i, result := range searchFor(b, query.Q, 10, 0).Results {
			if slices.ContainsFunc(result.PRs, func(pr int) bool { return slices.Contains(query.PRs, pr) }) {
				found, reciprocalRank = found+1, reciprocalRank+1/float64(i+1)
				break
			}
		}
	}
	return found / float64(len(queries)), reciprocalRank / float64(len(queries))
}

func TestSearchQuality(t *testing.T) {
	roots := publish(t, testkit.Corpus(t))
	b := newTab(t)
	b.open(roots["disk"] + "index.html")
	for file, least := range map[string][2]float64{"queries.json": {0.97, 0.92}, "pasted.json": {0.9, 0.75}} {
		if found, rank := scoreSearch(b, file); found < least[0] || rank < least[1] {
			t.Errorf("%s: found %.2f, mean reciprocal rank %.2f", file, found, rank)
		}
	}
	for query, anchor := range map[string]string{"Interface types": "#Interface_types", "for range": "#For_range", "WasmPlugin phase": "spec.phase", "U+16801": "16800"} {
		if reply := searchFor(b, query, 3, 0); !strings.Contains(fmt.Sprint(reply.Results), anchor) {
			t.Errorf("%s gives %v", query, reply)
		}
	}
}
