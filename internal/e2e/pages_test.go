package e2e_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"almanac/internal/testkit"
)

// sampleArchive is the site that package render tests with.
func sampleArchive(t *testing.T) string {
	t.Helper()
	archive, err := os.ReadFile(testkit.Path("internal/render/testdata/site.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	return string(archive)
}

// sampleTab publishes that site first, so that its servers outlive the tab.
func sampleTab(t *testing.T) (roots map[string]string, b *tab) {
	t.Helper()
	roots = publish(t, testkit.Load(t, sampleArchive(t)))
	return roots, newTab(t)
}

// openSettled loads a page afresh and waits until none of it is busy.
func (b *tab) openSettled(page string) {
	b.t.Helper()
	b.open("about:blank")
	b.open(page)
	eval[any](b, `(async () => { do await new Promise(requestAnimationFrame); while (document.querySelector("[aria-busy=true]")) })()`)
}

// expect fails the test unless a JavaScript expression is true.
func (b *tab) expect(expression string) {
	b.t.Helper()
	if !eval[bool](b, "Boolean("+expression+")") {
		b.t.Errorf("false at %s: %s", eval[string](b, "location.href"), expression)
	}
}

// follow clicks an element and waits for the page that it leads to.
func (b *tab) follow(selector string) {
	b.t.Helper()
	eval[bool](b, "window.isOldPage = true")
	run(b, chromedp.Click(chromedp.CSS(selector)))
	b.waitFor(`!window.isOldPage && document.readyState === "complete"`)
}

// command sends a command of the DevTools protocol.
func command[P any](b *tab, name cdp.Command[P, cdp.Empty], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, name, params); err != nil {
		b.t.Fatal(err)
	}
}

func TestALinkToANoteRevealsIt(t *testing.T) {
	site := testkit.Load(t, sampleArchive(t))
	roots, b := publish(t, site), newTab(t)
	for _, root := range roots {
		for _, entry := range site.Entries {
			if entry.Dependency != nil || entry.Anchor == "pr-44" {
				b.openSettled(root + entry.URL)
				b.expect(`(note => note.checkVisibility() && note.getBoundingClientRect().bottom <= innerHeight)(document.querySelector(":target"))`)
				b.expect(`getComputedStyle(document.querySelector(":target")).boxShadow !== "none"`)
			}
		}
	}
}

func TestTheHeaderNamesTheReleaseOfALinkedNote(t *testing.T) {
	roots, b := sampleTab(t)
	b.openSettled(roots["disk"] + "ferry/v1.3.0.html")
	b.expect(`!document.querySelector(".whereabouts").checkVisibility()`)
	b.open(roots["disk"] + "ferry/v1.3.0.html#pr-43")
	b.waitFor(`document.querySelector(".whereabouts:not([hidden])")?.textContent === "Ferry v1.3.0"`)
}

func TestSchemeIsRemembered(t *testing.T) {
	roots, b := sampleTab(t)
	root := roots["root"]
	const background = `getComputedStyle(document.body).backgroundColor`
	b.open(root + "index.html")
	before := eval[string](b, background)
	eval[any](b, `document.querySelector("button.scheme").click()`)
	b.open(root + "ferry/index.html")
	if after := eval[string](b, background); after == before {
		t.Errorf("the background is still %s", after)
	}
}

func TestCopyButton(t *testing.T) {
	roots, b := sampleTab(t)
	b.open(roots["root"] + "ferry/v1.3.0.html")
	copied := eval[string](b, `new Promise(resolve => { navigator.clipboard.writeText = resolve; document.querySelector(".copy").click() })`)
	if !strings.HasPrefix(copied, "tickets: {copies: 2") || strings.Contains(copied, "Copy") {
		t.Errorf("copied %q", copied)
	}
}

func TestTheHomePageLeadsToAnUpgradeReport(t *testing.T) {
	roots, b := sampleTab(t)
	for _, root := range roots {
		b.open(root + "index.html")
		b.follow(".upgrade-form button")
		b.expect(`location.href.endsWith("upgrade.html?project=ferry&from=v1.2.3&to=v1.3.0")`)
	}
}

func TestNotFoundPageWorksAtAnyDepth(t *testing.T) {
	hosted := sampleArchive(t)
	pages := map[string]string{}
	for root, archive := range map[string]string{"/a/b/": hosted, "/": strings.Replace(hosted, "base_url:", "#", 1), "/c/": strings.Replace(hosted, "base_url:", "#", 1)} {
		files := testkit.Load(t, archive).Files(t)
		// The status is left at 200, since the tab takes a 404 for a console error.
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			name := strings.TrimPrefix(r.URL.Path, root)
			if files[name] == nil {
				name = "404.html"
			}
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(files[name]))
		}))
		t.Cleanup(server.Close)
		pages[server.URL+root+"no/such/page"] = server.URL + root
	}
	b := newTab(t)
	for page, root := range pages {
		b.open(page)
		b.expect(`getComputedStyle(document.querySelector(".masthead-row")).position === "sticky"`)
		b.expect(`document.querySelector(".brand").href === "` + root + `index.html" && window.almanac.root === "` + root + `"`)
	}
}

func TestPagesWorkWithoutScripts(t *testing.T) {
	roots, b := sampleTab(t)
	root := roots["disk"]
	command(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.open(root + "ferry/v1.3.0.html")
	b.expect(`window.almanac === undefined && document.querySelector("#pr-43").checkVisibility()`)
	b.expect(`![...document.querySelectorAll("button:not([popovertarget]), form")].some(control => control.checkVisibility())`) // a popover needs no script
}
