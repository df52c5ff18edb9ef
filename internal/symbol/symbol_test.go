package symbol_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"almanac/internal/model"
	"almanac/internal/symbol"
	"almanac/internal/testkit"
)

func changelog(t *testing.T, notes ...string) testkit.Site {
	t.Helper()
	return testkit.Load(t, "-- CHANGELOG.md --\n## v1.0.0\n\n- "+strings.Join(notes, "\n- ")+"\n")
}

func describe(symbols []*model.Symbol) string {
	var names []string
	for _, symbol := range symbols {
		names = append(names, string(symbol.Class)+":"+symbol.Name)
	}
	return strings.Join(names, " ")
}

func TestOneNote(t *testing.T) {
	for note, want := range map[string]string{
		"Drop `--old-way=true`, --v and --web.listen-address.":                      "flag:--old-way flag:--v flag:--web.listen-address",
		"All `--tls-*` options moved --- see below -- or not.":                      "",
		"Use `var(--brand-colour)` in themes.":                                      "",
		"Fix cve-2021-1234 and CVE-2020-12345/CVE-2020-9999, not CVE-2020-12.":      "cve:CVE-2020-9999 cve:CVE-2020-12345 cve:CVE-2021-1234",
		"The `FastPath` alpha feature gate makes PodSpec smaller.":                  "gate:FastPath",
		"Lock the FastPath, SlowPath and `Turbo` feature gates.":                    "gate:FastPath gate:SlowPath gate:Turbo",
		"Pass `--feature-gates=FastPath=true,Turbo=false` to StartServer.":          "flag:--feature-gates gate:FastPath gate:Turbo",
		"Set `--feature-gates=FooBar=true,FastPath=true`.":                          "flag:--feature-gates gate:FastPath",
		"Add a StatefulSet feature gate FastPath.":                                  "gate:FastPath",
		"Add feature gate for DaemonSet. Remove feature gates. NodePort works.":     "",
		"Initialise the ProxyConfig feature gates.":                                 "",
		"Add the `dry_run` metric label to `up_total{pull_kind, is_local_copy}`.":   "metric:up_total",
		"For NodePort, feature gates are read once.":                                "",
		"These feature gates are gone:\n  - FastPath\n  - SlowPath (see NodePort)":  "gate:FastPath gate:SlowPath",
		"Add the `queue_depth` metric with a `queue_full_name` label.":              "metric:queue_depth",
		"The histogram `sync_seconds{node_pool_name=\"a\"}` has more buckets.":      "metric:sync_seconds",
		"Report `http_requests_total` again.":                                       "metric:http_requests_total",
		"Set `max_idle_seconds` and `tcp_keep_alive` in the config.":                "",
		"Rename the metrics `disk_io_*`.":                                           "",
		"Move golang.org/x/net to v0.7.0, and gcr.io/base/pause to 3.9.":            "module:golang.org/x/net",
		"See github.com/acme/tool for apps.example.io/v1 and the and/or operators.": "",
	} {
		if got := describe(changelog(t, note).Symbols); got != want {
			t.Errorf("%s\n got %q\nwant %q", note, got, want)
		}
	}
}

func TestEvidenceCarriesOver(t *testing.T) {
	site := changelog(t,
		"Add the FastPath feature gate.", "FastPath no longer crashes.",
		"Add the RouteTable feature gate.", "List RouteTable objects.", "Sort each RouteTable.", "Delete a RouteTable.",
		"Add `--cert-dir`.", "The `cert-dir` flag takes a list.", "Create the cert-dir on start.",
	)
	want := []string{"gate:FastPath", "gate:FastPath", "gate:RouteTable", "", "", "", "flag:--cert-dir", "flag:--cert-dir", ""}
	for i, entry := range site.Entries {
		if got := describe(entry.Symbols); got != want[i] {
			t.Errorf("%s: got %q, want %q", entry.Text, got, want[i])
		}
	}
}

func TestPlainMentionsCount(t *testing.T) {
	for note, isSure := range map[string]bool{
		"Fix a leak in TrackJobsExactly.": true, "Read features.TrackJobsExactly once.": true, "Document trackJobsExactly.": true,
		"Drop --cert-dir/certDir.": true, "Pass -cert-dir instead.": true, "These flags are removed:\n  - cert-dir: use the config": true,
		"Create the cert-dir on start.": false, "Drop the --cert-dir* flags.": false, "Upgrade CoreDNS.": false,
	} {
		site := changelog(t, "Add --cert-dir, and the feature gates TrackJobsExactly and CoreDNS.",
			"Speed up TrackJobsExactly.", "Test TrackJobsExactly.", "Tune CoreDNS.", "Restart CoreDNS.", note)
		last := site.Entries[len(site.Entries)-1]
		isNamesake := slices.ContainsFunc(site.Symbols, func(s *model.Symbol) bool { return slices.Contains(s.Namesakes, last) })
		if (len(last.Symbols) == 1) != isSure || isNamesake == isSure {
			t.Errorf("%s: has %q, is a namesake: %v", note, describe(last.Symbols), isNamesake)
		}
	}
}

func TestAPlaceholdersPageStillAnswers(t *testing.T) {
	if page := changelog(t, "Set --feature-gates=FooBar=true.").Files(t)["symbols/gates-f.html"]; !strings.Contains(string(page), model.SymbolsURL) {
		t.Errorf("got %q", page)
	}
}

func TestStages(t *testing.T) {
	for want, notes := range map[string][]string{
		"Alpha 1.0.0 Beta 1.1.0 GA 1.2.0 Removed 1.3.0": {
			"Add the alpha feature gate FastPath.", "FastPath is promoted from alpha to beta.",
			"Quick starts are now GA. The FastPath feature gate will be removed in 1.3.", "Removed the GA feature gate FastPath."},
		"Removed 1.3.0": {
			"Add the FastPath feature gate, which will move to beta soon.", "Turn off FastPath, a beta feature.",
			"Remove a lock from the code behind the slow start of FastPath.", "These feature gates are removed:\n  - FastPath\n  - SlowPath"},
		"Removed 1.0.0": {"The FastPath and SlowPath feature gates that went GA in 0.8 and could not be turned off have been removed."},
		"Removed 1.1.0": {"Fix a crash in the alpha FastPath feature gate.", "The FastPath feature gate that is GA since v0.9 can no longer be specified."},
		"Removed 1.2.0": {"Extend the alpha FastPath feature gate.", "Promoted the metrics for FastPath to beta.",
			"The feature gates SlowPath and FastPath that graduated to GA long ago have been removed."},
		"GA 1.2.0": {"Graduated the SlowPath feature gate to stable, and the FastPath feature gate to beta.",
			"Document the FastPath feature gate. It went to beta in v0.9.", "FastPath goes to GA in v1.2."},
		"":           {"Promoted the SlowPath feature gate to beta and enabled the FastPath feature gate."},
		"Beta 1.1.0": {"Promote the FastPath feature gate to beta.\n- Revert the promotion of the FastPath feature gate.", "Promote FastPath to beta again."},
		"Beta 1.0.0": {"The FastPath feature gate is now beta. The SlowPath feature gate is now GA."},
	} {
		var changelog strings.Builder
		changelog.WriteString("-- CHANGELOG.md --\n")
		for minor, note := range notes {
			fmt.Fprintf(&changelog, "## 1.%d.0\n- %s\n", minor, note)
		}
		gate := testkit.Load(t, changelog.String()).Symbols[0]
		var got []string
		for _, stage := range symbol.Stages(gate, gate.Mentions) {
			got = append(got, stage.Name, stage.Note.Release.Name())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

// The search knows nothing of words or shapes. It leaves out what docs/links.md names as no part of a history.
func TestCorpusHistoriesHoldWhatASearchFinds(t *testing.T) {
	site := testkit.Corpus(t)
	byName := map[string]*model.Symbol{}
	for _, s := range site.Symbols {
		byName[s.Name] = s
	}
	searches := map[model.Class]*regexp.Regexp{
		model.ClassGate: regexp.MustCompile(`\w+`), model.ClassMetric: regexp.MustCompile(`\w+`), model.ClassCVE: regexp.MustCompile(`CVE-\d+-\d+`),
		model.ClassFlag: regexp.MustCompile(`[\w-]+([.-]\w+)*`), model.ClassModule: regexp.MustCompile(`[\w-]+([./][\w-]+)+`),
	}
	for _, entry := range site.Entries {
		if entry.Release == nil || entry.Role == model.RoleContributor {
			continue
		}
		for class, search := range searches {
			for _, name := range search.FindAllString(entry.TitleAndText(), -1) {
				s := byName[name]
				if s == nil || s.Class != class || entry.Dependency != nil && entry.Dependency.Module != name {
					continue
				}
				if !slices.Contains(s.Mentions, entry) && !slices.Contains(s.Namesakes, entry) {
					t.Errorf("the history of %s lacks %s", name, entry.ID)
				}
			}
		}
	}
}

func TestMentionsRiseWithTheVersion(t *testing.T) {
	site := testkit.Load(t, "-- CHANGELOG.md --\n## 1.9.0\n- Keep --fast.\n## 1.10.0\n- Drop --fast, yes, --fast.\n## 1.2.0\n- Add --fast.\n")
	var got []string
	for _, entry := range site.Symbols[0].Mentions {
		got = append(got, entry.Release.Version.Raw)
	}
	if want := []string{"1.2.0", "1.9.0", "1.10.0"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// People share these addresses, so they must not change.
func TestAddresses(t *testing.T) {
	site := changelog(t, "Add --cert-dir, the FastPath feature gate and the metric up_seconds for CVE-2023-2728.", "Take github.com/Acme/tool v1.2.0 in.")
	var got []string
	for _, symbol := range site.Symbols {
		got = append(got, symbol.URL)
	}
	want := []string{"symbols/flags-c.html#--cert-dir", "symbols/gates-f.html#FastPath", "symbols/metrics-u.html#up_seconds",
		"symbols/cves-2023.html#CVE-2023-2728", "symbols/modules-a.html#github.com/Acme/tool"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestCorpus(t *testing.T) {
	found := map[string]model.Class{}
	for _, symbol := range testkit.Corpus(t).Symbols {
		found[symbol.Name] = symbol.Class
	}
	for name, want := range map[string]model.Class{
		"--container-runtime": model.ClassFlag, "SidecarContainers": model.ClassGate, "apiserver_request_duration_seconds": model.ClassMetric,
		"CVE-2023-2728": model.ClassCVE, "golang.org/x/net": model.ClassModule,
		"StatefulSet": "", "ConfigMap": "", "br_netfilter": "", "--experimental": "", "FooBar": "",
	} {
		if found[name] != want {
			t.Errorf("%s: got %q, want %q", name, found[name], want)
		}
	}
}
