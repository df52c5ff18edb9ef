package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"almanac/internal/testkit"
)

func filterBox(facet, value string) string {
	return fmt.Sprintf(`document.querySelector(".filters [name=%s][value=%s]")`, facet, value)
}

func filterCount(facet, value string) string {
	return filterBox(facet, value) + `.parentElement.querySelector(".count").textContent`
}

const (
	shownNotes   = `[...document.querySelectorAll("[data-set]")].filter(note => note.checkVisibility())`
	filterStatus = `document.querySelector(".filters [role=status] span").textContent`
)

func TestFilters(t *testing.T) {
	roots, b := sampleTab(t)
	wantShown := func(want string) {
		t.Helper()
		if got := eval[string](b, shownNotes+`.map(note => note.id).join(" ")`); got != want {
			t.Errorf("%s shows %q, want %q", eval[string](b, "location.search"), got, want)
		}
	}
	for _, root := range roots {
		page := root + "ferry/v1.3.0.html"
		b.open(page)
		for _, step := range []struct{ facet, value, shown string }{
			{"kind", "fix", "pr-43 pr-44"},
			{"kind", "security", "pr-45 pr-43 pr-44"},
			{"sig", "cargo", "pr-43"},
		} {
			eval[any](b, filterBox(step.facet, step.value)+".click()")
			wantShown(step.shown)
		}
		b.expect(`location.search === "?kind=security&kind=fix&sig=cargo"`)
		b.expect(filterCount("sig", "travel") + ` === "1" && ` + filterCount("kind", "feature") + ` === "2"`)
		b.expect(`!document.querySelector("#security").checkVisibility() && document.querySelector(".toc [href='#fix'] .count").textContent === "1"`)

		b.open(page + "?action=marked,inferred&kind=unknown")
		wantShown("pr-46 pr-48")
		b.expect(`document.querySelector(".filters .unknown").textContent.includes("kind “unknown”")`)
		eval[any](b, `document.querySelector(".filters .clear").click()`)
		b.expect(`location.search === "" && ` + shownNotes + `.length > 8`)

		b.open(page + "?kind=FIX&sig=Cargo")
		wantShown("pr-43")

		b.open(page + "?kind=fix#pr-41")
		b.expect(`document.querySelector("#pr-41").checkVisibility()`)

		b.open(root + "topics/tickets.html?project=dock")
		b.expect(shownNotes + `.length === 1 && ` + shownNotes + `[0].textContent.includes("booth")`)
	}
}

func TestPhonesReachTheContentsFromAnywhere(t *testing.T) {
	roots, b := sampleTab(t)
	run(b, chromedp.EmulateViewport(360, 500))
	for _, page := range []string{"ferry/v1.3.0.html", "topics/tickets.html"} {
		b.open(roots["disk"] + page)
		eval[any](b, `scrollTo(0, 400)`)
		b.expect(`document.elementFromPoint(300, 460).matches(".to-contents") && !document.querySelector(".toc").checkVisibility()`)
		eval[any](b, `document.querySelector(".to-contents").click()`)
		b.expect(`document.querySelector(".toc").checkVisibility()`)
		eval[any](b, `document.querySelector(".toc a").click()`)
		b.expect(`location.hash !== "" && !document.querySelector(".toc").checkVisibility()`)
	}
	b.expect(`getComputedStyle(document.querySelector(".notes .place"), "::after").maskImage.startsWith("url(")`)
}

func TestASymbolsPageIsNamedAfterIt(t *testing.T) {
	b := newTab(t)
	b.open(publish(t, testkit.Load(t, "-- CHANGELOG.md --\n## 1.0.0\n- Add --cert-dir and --cache.\n"))["disk"] + "symbols/flags-c.html#--cert-dir")
	eval[any](b, `document.querySelector(".skip").click()`)
	b.expect(`document.title.startsWith("--cert-dir ") && location.hash === "#--cert-dir"`)
	eval[any](b, `location.hash = ""`)
	b.waitFor(`document.title.startsWith("Flags: C")`)
}

func TestFiltersByKeyboard(t *testing.T) {
	roots, b := sampleTab(t)
	b.open(roots["root"] + "ferry/v1.3.0.html")
	eval[any](b, `document.querySelector(".filters details:not([hidden]) summary").focus()`)
	run(b, chromedp.KeyEvent(kb.Enter+kb.Tab+" "+kb.Escape))
	b.expect(`location.search === "?kind=security" && !document.querySelector(".filters [open]") && document.activeElement.matches("summary")`)
}

func TestFiltersCountAllPagesOfASplitList(t *testing.T) {
	var archive strings.Builder
	archive.WriteString("-- CHANGELOG.md --\n")
	for line := 4; line > 0; line-- {
		fmt.Fprintf(&archive, "\n## 1.%d.0\n\n### Added\n\n", line)
		for note := range 100 {
			if note == 100-line {
				archive.WriteString("\n### Fixed\n\n")
			}
			fmt.Fprintf(&archive, "- engine: part %d of %d. %s\n", note, line, strings.Repeat("Very long. ", 200))
		}
	}
	b := newTab(t)
	b.open(publish(t, testkit.Load(t, archive.String()))["disk"] + "components/engine.html")
	eval[any](b, filterBox("kind", "fix")+".click()")
	b.expect(filterStatus + ` === "10 of 400 changes, 4 on this page"`)
	b.expect(`[...document.querySelectorAll(".pages .count")].map(count => count.textContent).join() === "4,3,2,1"`)
	b.expect(`[...document.querySelectorAll(".chart a")].map(bar => bar.querySelector("b").textContent + ":" + bar.querySelector("svg").clientHeight).join() === "4:72,3:54,2:36,1:18"`)
	b.follow(".pager [rel=next]")
	b.expect(shownNotes + ".length === 3")
	b.expect(filterStatus + ` === "3 of 100 changes on this page"`)
	b.follow(".pager [rel=prev]")
	b.expect(filterStatus + ` === "10 of 400 changes, 4 on this page"`)
}
