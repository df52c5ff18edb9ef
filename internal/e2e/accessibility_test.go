package e2e_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"almanac/internal/model"
	"almanac/internal/testkit"
)

// samplePages gives a page of each type, and each state that has controls of its own.
func samplePages(t *testing.T) []string {
	t.Helper()
	site := testkit.Load(t, sampleArchive(t))
	pages := []string{
		"index.html", "ferry/index.html", "ferry/line-1.3.html", "ferry/v1.3.0.html#pr-43", "ferry/v1.3.0.html?kind=fix", "ferry/v1.2.1.html",
		"ferry/unversioned.html", "topics/index.html", "topics/tickets.html", "sigs/index.html", "sigs/cargo.html", model.SymbolsURL,
		site.Symbols[0].Class.URL(), site.Symbols[0].URL, model.GuidesURL, "guides/boarding.html", model.ReferenceURL, "reference/rules.html",
		"search.html?q=ticket", "upgrade.html?project=ferry&from=v1.2.3&to=v1.3.0",
	}
	root := publish(t, site)["root"]
	for i := range pages {
		pages[i] = root + pages[i]
	}
	small := publish(t, testkit.Load(t, "-- CHANGELOG.md --\n## 1.1.0\n\n### Removed\n\n- Oars.\n\n## 1.0.0\n\n- A hull.\n"))["root"]
	versioned := publish(t, testkit.Load(t, versionedGuides))["root"]
	pages = append(pages, versioned+"v1.0/care/index.html", versioned+"v1.5/other/index.html", versioned+"v2.0/care/index--changes.html")
	return append(pages, small+"index.html", small+"404.html")
}

func TestAxeFindsNoViolation(t *testing.T) {
	modules := cmp.Or(os.Getenv("ALMANAC_NODE_MODULES"), testkit.Path("node_modules"))
	axe, err := os.ReadFile(filepath.Join(modules, "axe-core", "axe.min.js"))
	if err != nil {
		testkit.Skip(t, "needs axe-core in node_modules, or in the folder ALMANAC_NODE_MODULES")
	}
	pages, b := samplePages(t), newTab(t)
	for _, page := range pages {
		b.openSettled(page)
		eval[bool](b, string(axe)+`;document.querySelector(".versions")?.toggleAttribute("open");true`)
		// The colours do not depend on the width, so two runs cover both schemes and both layouts.
		for scheme, width := range map[string]int64{"light": 1280, "dark": 360} {
			run(b, chromedp.EmulateViewport(width, 800))
			command(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
			})
			for _, violation := range eval[[]string](b, `new Promise(requestAnimationFrame).then(() => axe.run()).then(({violations}) =>
				violations.flatMap(({id, nodes}) => nodes.map(node => id + ": " + node.html.slice(0, 200))))`) {
				t.Errorf("%s, %s: %s", page, scheme, violation)
			}
		}
	}
}

func TestNothingScrollsSidewaysOnAPhone(t *testing.T) {
	long := strings.Repeat("W", 120)
	var manyLines strings.Builder
	for line := 12; line > 0; line-- {
		fmt.Fprintf(&manyLines, "\n## 0.%d.0\n\n- deck: plank %d\n", line, line)
	}
	wide := testkit.Load(t, strings.ReplaceAll(`-- site.yaml --
title: LONG
notice: LONG
projects: [{name: one, title: LONG, description: LONG}]
sources: [{path: CHANGELOG.md, project: one}]
-- CHANGELOG.md --
## 2.0.0-LONG

### LONG

- LONG [SIG LONG]

  | LONG | LONG |
  |---|---|
  | a | b |

## 1.0.0+LONG

- <code>LONG</code> (#1, @LONG)
`+manyLines.String(), "LONG", long))
	pages, root := samplePages(t), publish(t, wide)["root"]
	for _, name := range slices.Sorted(maps.Keys(wide.Files(t))) {
		if strings.HasSuffix(name, ".html") && !strings.Contains(name, "0.") || strings.Contains(name, "www") {
			pages = append(pages, root+name)
		}
	}
	b := newTab(t)
	run(b, chromedp.EmulateViewport(360, 800))
	for _, page := range pages {
		b.openSettled(page)
		if wide := eval[string](b, `document.documentElement.scrollWidth <= 360 ? "" :
			[...document.querySelectorAll("main *")].findLast(part => part.getBoundingClientRect().right > 360)?.outerHTML ?? "text"`); wide != "" {
			t.Errorf("%s is too wide: %s", page, wide)
		}
	}
}
