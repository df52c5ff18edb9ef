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
	"almanac/internal/upgrade/report"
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

// shownFacts unfolds the report and gives one line for each thing that it states, in order.
func (b *tab) shownFacts() []string {
	b.t.Helper()
	return eval[[]string](b, `(async () => {
		const all = (selector, within = document) => [...within.querySelectorAll(selector)];
		const texts = (selector, within) => all(selector, within).map((element) => element.textContent);
		await Promise.all(all("#upgrade-report .fold").map((fold) => new Promise((done) => { fold.ontoggle = done; fold.open = true; })));
		return [
			"to do " + texts(".upgrade-figures strong")[0].replace(",", ""),
			...all("#upgrade-report .content > :is(section, .fold):not(#companions)").flatMap((section) => [
				section.id + " " + texts("h2 .count", section)[0].replace(",", ""),
				...all(".upgrade-fact", section).map((fact) => texts(".meta", fact) + " " + fact.firstChild.textContent),
				...all("[data-change]", section).map((note) => [note.dataset.change, ...texts(":scope > .meta :is(.place, .badge)", note)].join(" ")),
				...all("#modules tbody tr", section).map((row) => [...row.cells].map((cell) => cell.textContent.replace(/^\(.*/, "")).join(" ")),
			]),
			...all("#companions .meta a:first-child").map((link) => link.search),
		];
	})()`)
}

func reportFacts(r *report.Report) []string {
	var facts []string
	todo := 0
	for _, section := range r.Sections() {
		if facts = append(facts, fmt.Sprint(section.Key, " ", section.Count)); section.IsTodo {
			todo += section.Count
		}
		for _, fact := range section.Facts {
			facts = append(facts, fact.Label+" "+fact.Text)
		}
		for _, entry := range section.Entries {
			facts = append(facts, strings.Join(append([]string{entry.Change.ID, entry.Release.Name()}, r.Remarks(section.Heading, entry)...), " "))
		}
	}
	for _, dependency := range r.Dependencies {
		facts = append(facts, dependency.Module+" "+dependency.Old+" "+dependency.New)
	}
	for _, c := range r.Companions {
		ends := []*model.Release{c.From.Release, c.To.Release}
		slices.SortFunc(ends, func(a, b *model.Release) int { return a.Order - b.Order })
		facts = append(facts, fmt.Sprintf("?project=%s&from=%s&to=%s", c.To.Project.Name, ends[0].Name(), ends[1].Name()))
	}
	return append([]string{fmt.Sprint("to do ", todo)}, facts...)
}

// copiedChecklist presses the button, with a stand-in for the clipboard.
func (b *tab) copiedChecklist() string {
	b.t.Helper()
	return eval[string](b, `new Promise((done) => {
		Object.defineProperty(navigator, "clipboard", {value: {writeText: done}, configurable: true});
		document.querySelector("#upgrade-copy").click();
	})`)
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
	r := &report.Report{Report: upgrade.New(site.Site, from, to, filter), Disclaimer: site.Settings.Notice}
	compare := func(what string, got, want []string) {
		got, want = append(got, "(end)"), append(want, "(end)")
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				b.t.Errorf("%s: line %d of the %s:\n   page %s\ncommand %s", query, i+1, what, got[i], want[i])
				return
			}
		}
	}
	compare("report", b.shownFacts(), reportFacts(r))
	compare("checklist", strings.Split(b.copiedChecklist(), "\n"), strings.Split(r.Markdown(report.Brief, site.Settings.BaseURL), "\n"))
}

// compareEveryRange chooses each pair of a project's releases in the form.
func (b *tab) compareEveryRange(site testkit.Site, root string, project *model.Project) {
	b.t.Helper()
	b.openReport(root, "project="+project.Name)
	for i, to := range project.Releases {
		for _, from := range project.Releases[i+1:] {
			eval[bool](b, fmt.Sprintf(`Object.entries({from: %q, to: %q}).every(([name, value]) =>
				Object.assign(document.querySelector("select[name=" + name + "]"), {value}).dispatchEvent(new Event("input", {bubbles: true})))`,
				from.Name(), to.Name()))
			b.waitFor(reportDone)
			b.compareWithCommand(site, url.Values{"project": {project.Name}, "from": {from.Name()}, "to": {to.Name()}}.Encode())
		}
	}
}

func (b *tab) paste(text string) {
	b.t.Helper()
	eval[bool](b, fmt.Sprintf(`Object.assign(document.querySelector("textarea"), {value: %q}).dispatchEvent(new Event("input", {bubbles: true}))`, text))
	b.waitFor(reportDone)
}

func TestUpgradePageGivesTheCommandsAdvice(t *testing.T) {
	b, site := newTab(t), testkit.Load(t, upgradeFile(t, "advice.txtar"))
	root := publish(t, site)["disk"]
	for _, project := range site.Projects {
		b.compareEveryRange(site, root, project)
	}
	for _, query := range []string{"from=v1.1.2-eks-1&to=1.2.x", "from=1.2.x&to=v1.3.0%2Bk3s1", "from=1.2&to=1.3&names=RELAY_ENABLE_V2+--cloud-provider+--gone"} {
		b.openReport(root, query)
		b.compareWithCommand(site, query)
	}
	b.paste("# The Old API\nenable-v2: true\nRELAY_DEBUG: 1")
	shared := strings.TrimPrefix(eval[string](b, "location.search"), "?")
	b.compareWithCommand(site, shared)
	b.paste("plain words")
	b.waitFor(`document.getElementById("upgrade-report").textContent.includes("so it filters nothing")`)
}

func TestUpgradePageAgreesWithCommand(t *testing.T) {
	b, site := newTab(t), testkit.Load(t, upgradeFile(t, "branched.txtar"))
	roots := publish(t, site)
	for _, root := range roots {
		for _, query := range []string{
			"from=v1.1.3&to=v1.2.0", "from=1.1.1&to=1.2.1&sig=storage&sig=NETWORK&topic=Caching", "from=v1.1.0&to=latest&names=--listen+FastSync",
		} {
			b.openReport(root, query)
			b.compareWithCommand(site, query)
		}
	}
	b.compareEveryRange(site, roots["disk"], site.Projects[0])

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
		"sig=netwrok":            "no value “netwrok”",
		"from=v1.1.1-eks-1":      "v1.1.1-eks-1 is read as v1.1.1.",
		"project=<b>other</b>":   "“<b>other</b>”",
	} {
		if got := b.openReport(root, query); !strings.Contains(got, want) {
			t.Errorf("%s: no %q in %q", query, want, got)
		}
	}

	b.openReport(root, "from=v1.1.1&to=v1.2.1")
	b.paste("relay --cache-dir=/x --listen :1 --token=TopSecret")
	eval[bool](b, `!document.querySelector(".chip[value=Storage]").click()`)
	b.waitFor(reportDone)
	const want = "from=v1.1.1&to=v1.2.1&project=relay&sig=Storage&names=--cache-dir+--listen+--token"
	if got := eval[string](b, "location.search"); got != "?"+want {
		t.Errorf("the address ends in %s", got)
	}
	b.compareWithCommand(site, want+"+TopSecret")
	link := eval[string](b, `document.querySelector("[data-change] > div a").href`)
	if !strings.HasPrefix(link, root+path.Dir(model.SymbolsURL)+"/") {
		t.Errorf("a note's link leads to %s", link)
	}
}

func TestUpgradePageChecksAPastedManifest(t *testing.T) {
	b, site := newTab(t), testkit.Load(t, upgradeFile(t, "api.txtar"))
	root := publish(t, site)["disk"]
	b.compareEveryRange(site, root, site.Projects[0])
	b.openReport(root, "from=1.1&to=1.2")
	const removed = "example.com/v1alpha1 Bulb is removed in v1.2.0. Use example.com/v1beta1."
	for pasted, want := range map[string][]string{
		"apiVersion: example.com/v1beta1\nkind: Bulb\nspec:\n  owner: {apiVersion: example.com/v1alpha1, kind: Bulb}\n  kind: Other": {},
		"# Two\r\n---\r\nkind: Lamp\r\napiVersion: v1\r\n---\r\n  kind: 'Bulb' # old\r\n  apiVersion: \"example.com/v1alpha1\"\r\n  password: TopSecret": {
			"breaks Line 6: " + removed, "unchecked Line 3: v1 Lamp is in no API description of lamp."},
		"apiVersion: v1\nitems:\n- apiVersion: example.com/v1alpha1\n  kind: Bulb\n- {kind: Bulb, apiVersion: example.com/v1alpha1}\nkind: List": {
			"breaks Line 3: " + removed, "breaks Line 5: " + removed},
		`{"kind": "List", "items": [{"apiVersion": "example.com/v1alpha1", "kind": "Bulb"}]}`: {"breaks " + removed},
		"apiVersion: {{ .Values.version }}\nkind: Bulb":                                       {"unchecked Line 1: This object's apiVersion or kind could not be read."},
	} {
		b.paste(pasted)
		if got := eval[[]string](b, `[...document.querySelectorAll("#upgrade-manifest li")].map((row) => row.textContent)`); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", pasted, got)
		}
		b.expect(`document.querySelector("#upgrade-manifest").textContent.includes("--files") && !location.href.includes("TopSecret")`)
	}
}

func TestBackKeepsAddressAndReportInStep(t *testing.T) {
	b := newTab(t)
	b.openReport(publish(t, testkit.Load(t, upgradeFile(t, "branched.txtar")))["root"], "from=v1.1.1&to=v1.2.1")
	eval[bool](b, `!document.querySelector("#upgrade-report .toc a").click()`)
	b.waitFor(`location.hash !== ""`)
	eval[bool](b, `Object.assign(document.querySelector("select[name=to]"), {value: "v1.4.0"}).dispatchEvent(new Event("input", {bubbles: true}))`)
	b.waitFor(reportDone + `?.textContent.includes("to v1.4.0")`)
	eval[bool](b, `!setTimeout(() => history.back(), 50) || true`)
	b.waitFor(reportDone + `?.textContent.includes("v1.1.1 to v1.2.1") && location.search.includes("to=v1.2.1") && document.querySelector("select[name=to]").value === "v1.2.1"`)
	b.expect(`(document.querySelector("#upgrade-report").ariaBusy = "true") && getComputedStyle(document.querySelector("#upgrade-report"), "::before").content.includes("Loading")`)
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
		"project=kubernetes&from=v1.21.14&to=v1.22.17",
		"project=kubernetes&from=v1.26.0&to=v1.31.0&names=--cloud-provider+cgroupDriver+CronJob+Pod",
		"from=v3.5.21&to=v3.6.0",
		"project=etcd&from=v3.3.10&to=v3.5.2",
	} {
		b.openReport(root, query)
		b.compareWithCommand(site, query)
	}
}
