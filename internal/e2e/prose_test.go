package e2e_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"almanac/internal/testkit"
)

// The stand-in for Mermaid draws a diagram's text, with an inline style as Mermaid does.
var proseSite = `-- site.yaml --
theme: {mermaid: mermaid.js}
sources: [docs]
-- mermaid.js --
window.mermaid = {
  initialize(settings) { this.theme = settings.theme },
  async render(id, code) {
    if (code === "wrong") throw new Error("no diagram");
    return { svg: '<svg role="img"><text y="20" style="opacity: 0.9">' + this.theme + " " + code + "</text></svg>" };
  },
};
-- docs/dot.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>
-- docs/index.md --
# Lamp

=== "Linux"
    ~~~sh title="a.sh" hl_lines="1" linenums="1"
    light # now
    ~~~
=== "macOS"
    ## Brew
    Use brew.

??? warning
    Hot.

=== "Linux"
    One.
=== "macOS"
    Two.

![Light](dot.svg#only-light) ![Dark](dot.svg#only-dark)

~~~ text
` + strings.Repeat("long ", 100) + `
~~~

~~~mermaid
graph
~~~

~~~mermaid
wrong
~~~

| Name |
|---|
` + strings.Repeat("| row |\n", 100)

const shownPanels = `[...document.querySelectorAll(".tab")].map(tab => Number(tab.checkVisibility())).join("")`

func openProse(t *testing.T) (page string, b *tab) {
	page = publish(t, testkit.Load(t, proseSite))["disk"] + "guides/index.html"
	b = newTab(t)
	b.openSettled(page)
	return page, b
}

func TestTabsByKeyboardLinkAndOnPaper(t *testing.T) {
	page, b := openProse(t)
	b.expect(shownPanels + ` === "1010"`)
	eval[bool](b, `document.querySelector("[role=tab]").dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}))`)
	b.expect(shownPanels + ` === "0101" && document.activeElement.textContent === "macOS"`)
	b.openSettled(page + "#brew")
	b.expect(shownPanels + ` === "0110"`)
	command(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	b.expect(shownPanels + ` === "1111" && document.querySelector(".tab > .heading").checkVisibility()`)
}

func TestDiagramsAndImagesFollowTheScheme(t *testing.T) {
	_, b := openProse(t)
	for scheme, want := range map[string][2]string{"dark": {"dark graph", "Dark"}, "light": {"default graph", "Light"}} {
		eval[string](b, `document.documentElement.dataset.scheme = "`+scheme+`"`)
		b.waitFor(`document.querySelector(".drawing")?.textContent === "` + want[0] + `"`)
		b.expect(`[...document.querySelectorAll(".prose img")].filter(image => image.checkVisibility()).map(image => image.alt).join() === "` + want[1] + `"`)
	}
	b.expect(`getComputedStyle(document.querySelector(".drawing text")).opacity === "0.9"`)
	b.expect(`[...document.querySelectorAll(".diagram")].filter(code => code.checkVisibility()).map(code => code.textContent).join() === "wrong"`)
}

func TestCopyButtonsAndTableHeadsCoverNothing(t *testing.T) {
	_, b := openProse(t)
	b.expect(`[...document.querySelectorAll(".code")].every(block => block.querySelector(".copy").getBoundingClientRect().bottom <= block.querySelector("code").getBoundingClientRect().top + 1)`)
	eval[any](b, `document.querySelectorAll("tr")[50].scrollIntoView({behavior: "instant"})`)
	b.waitFor(`Math.abs(document.querySelector("th").getBoundingClientRect().top - document.querySelector(".masthead-row").getBoundingClientRect().bottom) < 2`)
}

func TestAxeFindsNoViolationInTabsAndCallouts(t *testing.T) {
	axe, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("ALMANAC_NODE_MODULES"), testkit.Path("node_modules")), "axe-core", "axe.min.js"))
	if err != nil {
		testkit.Skip(t, "needs axe-core in node_modules, or in the folder ALMANAC_NODE_MODULES")
	}
	_, b := openProse(t)
	eval[bool](b, string(axe)+";true")
	for scheme, width := range map[string]int64{"light": 1280, "dark": 360} {
		run(b, chromedp.EmulateViewport(width, 800))
		eval[string](b, `document.documentElement.dataset.scheme = "`+scheme+`"`)
		for _, violation := range eval[[]string](b, `new Promise(requestAnimationFrame).then(() => axe.run({preload: false})).then(({violations}) => violations.map(({id, nodes}) => id + ": " + nodes[0].html))`) {
			t.Errorf("%s: %s", scheme, violation)
		}
	}
}
