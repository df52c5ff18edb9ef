package e2e_test

import (
	"fmt"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"almanac/internal/testkit"
)

func waitForSearchStatus(b *tab, text string) {
	b.t.Helper()
	b.waitFor(fmt.Sprintf(`document.querySelector(".search-status")?.textContent.includes(%q)`, text))
}

func TestSearchDialog(t *testing.T) {
	roots := publishHarbour(t)
	b := newTab(t)
	for way, root := range roots {
		b.requested()
		b.open(root + "ledger/v3.5.7.html")
		run(b, chromedp.KeyEvent("k", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
		b.waitFor(`document.activeElement.role === "combobox"`)
		if slices.ContainsFunc(b.requested(), func(url string) bool { return strings.HasPrefix(url, root+"search/") }) {
			t.Errorf("%s: the index loads before anyone searches", way)
		}
		run(b, chromedp.KeyEvent("onerror"))
		b.waitFor(`document.querySelector("dialog mark")?.textContent === "onerror" && !document.querySelector("dialog img")`)
		run(b, chromedp.KeyEvent(kb.Escape))
		b.waitFor(`!document.querySelector("dialog").open`)

		// Keys pressed while the dialog opens are not lost.
		b.open(root + "index.html")
		eval[bool](b, `[..."/longer wimch"].map((key) => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})))[0]`)
		waitForSearchStatus(b, "“winch” in place of “wimch”. 2 results")
		run(b, chromedp.KeyEvent(kb.ArrowDown))
		b.waitFor(`document.getElementById(document.activeElement.getAttribute("aria-activedescendant"))
			.matches("[role=listbox] > [role=option][aria-selected=true]:nth-child(2)")`)
		run(b, chromedp.KeyEvent(kb.Enter))
		// Polling does not outlive a page, so ask again until the next one answers.
		for range 1000 {
			if hash, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("location.hash")); hash != "" {
				break
			}
		}
		b.waitFor(`document.querySelector(":target")?.textContent.includes("overheats")`)
	}
}

func TestSearchPage(t *testing.T) {
	var changelog strings.Builder
	changelog.WriteString("-- CHANGELOG.md --\n## 1.1.0\n### Added\n")
	for i := range 45 {
		fmt.Fprintf(&changelog, "- Pallet size %d.\n", i)
	}
	changelog.WriteString("## 1.0.0\n### Fixed\n- A pallet that was described at such length that it ranks last.\n")
	roots := publish(t, testkit.Load(t, changelog.String()))
	b := newTab(t)
	set := func(name, value string) {
		eval[bool](b, fmt.Sprintf(`Object.assign(document.querySelector("[name=%s]"), {value: %q}).dispatchEvent(new Event("change"))`, name, value))
	}
	for _, root := range roots {
		b.open(root + "search.html?q=pallet")
		waitForSearchStatus(b, "46 results")
		b.open(eval[string](b, `document.querySelector(".search-pager [rel=next]").href`))
		b.waitFor(`document.querySelector(".search-results li")?.textContent.includes("size 20")`)

		b.open(root + "search.html?q=%22such+length")
		set("kind", "fix")
		b.waitFor(`document.querySelector("[name=q]").value === '"such length" kind:fix'`)

		b.open(root + "search.html?q=pallet+-size")
		waitForSearchStatus(b, "1 result. Without “size”.")
		eval[bool](b, `!document.querySelector(".search-status button").click()`)
		waitForSearchStatus(b, "45 results")
		b.open(root + "search.html?q=pallet+version:1.1..1.0")
		waitForSearchStatus(b, "The range is reversed. Write it as version:1.0..1.1.")
		b.open(root + "search.html?q=what+is+a+pallet")
		waitForSearchStatus(b, "Searched for “pallet”.")

		b.open(root + "search.html?q=pallet&page=9")
		b.waitFor(`location.search === "?q=pallet&page=3" && document.querySelectorAll(".search-results li").length === 6`)
		set("kind", "fix")
		waitForSearchStatus(b, "1 result.")
		set("from", "1.1")
		waitForSearchStatus(b, "No results")

		b.open(eval[string](b, "location.href"))
		b.waitFor(`[...new FormData(document.querySelector(".search-form")).values()].join() === "pallet kind:fix version:1.1..,fix,1.1,"`)
	}
}

func TestSearchIgnoresLateReplies(t *testing.T) {
	roots := publishHarbour(t)
	b := newTab(t)
	b.open(roots["disk"] + "search.html")
	shown := eval[string](b, `(async () => {
		const { search } = almanac, input = document.querySelector("[name=q]"), waiting = [];
		almanac.search = (query) => new Promise((resolve) => waiting.push(async () => resolve(await search(query))));
		for (input.value of ["lantern", "overheats"]) input.dispatchEvent(new Event("input"));
		for (const reply of waiting.reverse()) await reply().then(() => new Promise((done) => setTimeout(done)));
		return document.querySelector(".search-results mark").textContent;
	})()`)
	if shown != "overheats" {
		t.Errorf("the page shows the reply for %q", shown)
	}
}

func TestSearchSurvivesRedeploy(t *testing.T) {
	archive := readTestFile(t, "testdata/search.txtar")
	before := testkit.Load(t, archive).Files(t)
	after := testkit.Load(t, strings.Replace(archive, "- Added ", "- A second lantern. (#99)\n- Added ", 1)).Files(t)
	var deployed atomic.Pointer[map[string][]byte]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A missing file comes back empty: a 404 has the same effect, but would log an error.
		data := (*deployed.Load())[r.URL.Path[1:]]
		// The worst of hosts: even index.js is cached.
		w.Header().Set("Cache-Control", "max-age=3600")
		w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(r.URL.Path)))
		_, _ = w.Write(data)
	}))
	defer server.Close()

	b := newTab(t)
	deployed.Store(&before)
	b.open(server.URL + "/search.html")
	// This loads the old dictionary, but no block of results.
	if total := searchFor(b, "lantern", 0, 0).Total; total != 1 {
		t.Fatalf("%d results before the redeploy", total)
	}

	deployed.Store(&map[string][]byte{})
	run(b, chromedp.KeyEvent("lantern"))
	waitForSearchStatus(b, "could not load")

	deployed.Store(&after)
	if got := searchFor(b, "lantern", 10, 0).String(); got != "99, 301" {
		t.Errorf("after the redeploy: %s", got)
	}
}
