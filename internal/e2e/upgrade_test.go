package e2e_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"almanac/internal/model"
	"almanac/internal/testkit"
	"almanac/internal/upgrade"
)

func upgradeFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(testkit.Path("internal/upgrade/testdata/" + name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const reportDone = `document.querySelector("#upgrade-report[aria-busy=false]")`

func (b *tab) openReport(root, query string) string {
	b.t.Helper()
	b.open(root + "upgrade.html?" + query)
	b.waitFor(reportDone)
	return eval[string](b, reportDone+".textContent")
}

// shownFacts unfolds the report and gives one line for each thing that it states.
func (b *tab) shownFacts() []string {
	b.t.Helper()
	facts := eval[[]string](b, `(async () => {
		const all = (selector, within = document) => [...within.querySelectorAll(selector)];
		await Promise.all(all("#upgrade-report .fold").map((fold) => new Promise((done) => { fold.ontoggle = done; fold.open = true; })));
		return [
			"path " + all(".upgrade-path li").slice(1).map((stop) => stop.textContent).join(" "),
			...all("#upgrade-gaps li").map((gap) => gap.textContent),
			...all("#modules tbody tr").map((row) => [...row.cells].map((cell) => cell.textContent.replace(/^\(.*/, "")).join(" ")),
			...all("[data-change]").map((note) => [note.closest("[id]").id, note.dataset.change, note.querySelector(".meta a").textContent].join(" ")),
		];
	})()`)
	slices.Sort(facts)
	return facts
}

func reportFacts(report *upgrade.Report) []string {
	var stops []string
	for _, release := range report.Path {
		stops = append(stops, release.Version.Raw)
	}
	facts := append([]string{"path " + strings.Join(stops, " ")}, report.Gaps...)
	for _, dependency := range report.Dependencies {
		facts = append(facts, dependency.Module+" "+dependency.Old+" "+dependency.New)
	}
	for _, section := range report.Sections() {
		for _, entry := range section.Entries {
			facts = append(facts, section.Key+" "+entry.Change.ID+" "+entry.Release.Version.Raw)
		}
	}
	slices.Sort(facts)
	return facts
}

// compareWithCommand checks the page that is open against the report that the command prints for a query.
func (b *tab) compareWithCommand(site testkit.Site, query string) {
	b.t.Helper()
	values, _ := url.ParseQuery(query)
	from, to, err := upgrade.Choose(site.Site, values.Get("project"), values.Get("from"), values.Get("to"))
	if err != nil {
		b.t.Fatal(err)
	}
	filter, err := upgrade.NewFilter(site.Site, values, values.Get("names"))
	if err != nil {
		b.t.Fatal(err)
	}
	got, want := b.shownFacts(), reportFacts(upgrade.New(site.Site, from, to, filter))
	if !slices.Equal(got, want) {
		only := func(a, b []string) []string {
			return slices.DeleteFunc(slices.Clone(a), func(fact string) bool { return slices.Contains(b, fact) })
		}
		b.t.Errorf("%s: only on the page: %q; only in the command: %q", query, only(got, want), only(want, got))
	}
}

func TestUpgradePageAgreesWithCommand(t *testing.T) {
	b, site := newTab(t), testkit.Load(t, upgradeFile(t, "branched.txtar"))
	roots := publish(t, site)
	for _, root := range roots {
		for _, query := range []string{
			"from=v1.1.3&to=v1.2.0", "from=1.1.1&to=1.2.1&sig=Storage&sig=Network&topic=caching", "from=v1.1.0&to=latest&names=--listen+FastSync",
		} {
			b.openReport(root, query)
			b.compareWithCommand(site, query)
		}
	}
	b.openReport(roots["disk"], "")
	releases := site.Projects[0].Releases
	for i, to := range releases {
		for _, from := range releases[i+1:] {
			eval[bool](b, fmt.Sprintf(`Object.entries({from: %q, to: %q}).every(([name, value]) =>
				Object.assign(document.querySelector("select[name=" + name + "]"), {value}).dispatchEvent(new Event("input", {bubbles: true})))`,
				from.Version.Raw, to.Version.Raw))
			b.waitFor(reportDone)
			b.compareWithCommand(site, url.Values{"from": {from.Version.Raw}, "to": {to.Version.Raw}}.Encode())
		}
	}

	var vectors []struct {
		Pasted string
		Names  []string
	}
	if err := json.Unmarshal([]byte(upgradeFile(t, "names.json")), &vectors); err != nil {
		t.Fatal(err)
	}
	for _, vector := range vectors {
		if got := eval[[]string](b, fmt.Sprintf("almanac.upgrade.pastedNames(%q)", vector.Pasted)); !slices.Equal(got, vector.Names) {
			t.Errorf("%q: got %q", vector.Pasted, got)
		}
	}
}

func TestUpgradePageControls(t *testing.T) {
	b, site := newTab(t), testkit.Load(t, upgradeFile(t, "branched.txtar"))
	root := publish(t, site)["disk"]
	for query, want := range map[string]string{
		"project=relay":          "Relay v1.2.3 to v1.4.0",
		"from=1.1":               "Relay v1.1.0 to v1.4.0",
		"to=v1.2.1":              "Relay v1.2.0 to v1.2.1",
		"from=v1.4.0":            "the latest in the sources",
		"from=v1.2.2":            "Nearest known: v1.2.1, v1.2.3.",
		"from=v1.2.1&to=v1.1.3":  "is a downgrade",
		"from=1.4&to=Unreleased": "is not released yet",
		"project=<b>other</b>":   "“<b>other</b>”",
	} {
		if got := b.openReport(root, query); !strings.Contains(got, want) {
			t.Errorf("%s: no %q in %q", query, want, got)
		}
	}

	b.openReport(root, "from=v1.1.1&to=v1.2.1")
	eval[bool](b, `Object.assign(document.querySelector("textarea"), {value: "relay --cache-dir=/x --listen :1 --token=TopSecret"})
		.dispatchEvent(new Event("input", {bubbles: true}))`)
	b.waitFor(reportDone)
	eval[bool](b, `!document.querySelector(".chip[value=Storage]").click()`)
	b.waitFor(reportDone)
	const want = "from=v1.1.1&to=v1.2.1&project=relay&sig=Storage&names=--cache-dir+--listen+--token"
	if got := eval[string](b, "location.search"); got != "?"+want {
		t.Errorf("the address ends in %s", got)
	}
	b.compareWithCommand(site, want)
	link := eval[string](b, `document.querySelector("[data-change] > div a").href`)
	if !strings.HasPrefix(link, root+path.Dir(model.SymbolsURL)+"/") {
		t.Errorf("a note's link leads to %s", link)
	}
}

func TestUpgradePageOnCorpus(t *testing.T) {
	b, site := newTab(t), testkit.Corpus(t)
	root := publish(t, site)["root"]
	b.openReport(root, "project=kubernetes&from=v1.24.9&to=v1.27.4")
	var loaded []string
	for _, address := range b.requested() {
		if name, ok := strings.CutPrefix(address, root+"upgrade/kubernetes/"); ok {
			loaded = append(loaded, name)
		}
	}
	if slices.Sort(loaded); !slices.Equal(loaded, []string{"1.24.js", "1.25.js", "1.26.js", "1.27.js", "index.js"}) {
		t.Errorf("loaded %q", loaded)
	}
	for _, query := range []string{
		"project=kubernetes&from=v1.24.9&to=v1.27.4",
		"project=kubernetes&from=v1.26.7&to=v1.27.1",
		"project=kubernetes&from=v1.6.4&to=v1.9.0-beta.1",
		"project=kubernetes&from=v1.28.0-rc.0&to=v1.32.3",
		"project=kubernetes&from=v1.31.4&to=v1.34.2&sig=Node&names=--cloud-config+InPlacePodVerticalScaling",
		"from=v3.5.21&to=v3.6.0",
		"project=etcd&from=v3.3.10&to=v3.5.2",
	} {
		b.openReport(root, query)
		b.compareWithCommand(site, query)
	}
}
