package render_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"almanac/internal/check"
	"almanac/internal/testkit"
	"almanac/internal/words"
)

// symbolText gives the text of a symbol's section, with single spaces for its tags.
func symbolText(page []byte, anchor string) string {
	_, section, _ := strings.Cut(string(page), `<section class="symbol" id="`+anchor+`">`)
	section, _, _ = strings.Cut(section, "</section>")
	return words.OneLine(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(section, " "))
}

func TestSymbolHistories(t *testing.T) {
	files := testkit.Load(t, `-- CHANGELOG.md --
## v1.1.0
- Guard --fast against CVE-2020-1234. (#2)
### Dependencies
#### Changed
- example.org/lib: v1.0.0 → v1.2.0
## v1.1.0-rc.1
- Guard --fast against CVE-2020-1234. (#2)
## v1.0.2
- Explain CVE-2020-1234. (#3)
## v1.0.1
- Guard --fast against CVE-2020-1234. (#2)
## v1.0.0
- Add --fast. (#1)
### Dependencies
#### Added
- example.org/lib: v1.0.0
`).Files(t)
	for url, want := range map[string]string{
		"flags-f.html#--fast":            "named in 2 changes v1.0.0 Add --fast . #1 v1.0.1 v1.1.0 Guard --fast against CVE-2020-1234 . #2",
		"cves-2020.html#CVE-2020-1234":   "First release to name it Date 1.0 v1.0.1 1.1 v1.1.0-rc.1 ",
		"modules-e.html#example.org/lib": "Release From To v1.0.0 – v1.0.0 v1.1.0 v1.0.0 v1.2.0",
	} {
		page, anchor, _ := strings.Cut(url, "#")
		if got := symbolText(files["symbols/"+page], anchor); !strings.Contains(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", url, got, want)
		}
	}
}

func TestAGatesHistoryOpensWithItsStagesAndEndsWithNamesakes(t *testing.T) {
	files := testkit.Load(t, `-- CHANGELOG.md --
## v1.2.0
- List RouteTable objects.
## v1.1.0
- The RouteTable feature gate is now beta.
## v1.0.0
- Add the alpha feature gate RouteTable.
`).Files(t)
	got := symbolText(files["symbols/gates-r.html"], "RouteTable")
	for _, want := range []string{"named in 2 changes Alpha v1.0.0 Beta v1.1.0 Inferred from", "perhaps in another sense v1.2.0 List RouteTable objects"} {
		if !strings.Contains(got, want) {
			t.Errorf(" got %s\nwant %s", got, want)
		}
	}
}

func TestACVEHasItsFirstFixedVersions(t *testing.T) {
	files := testkit.Load(t, `-- CHANGELOG.md --
## v1.3.0
- Mention CVE-2020-1234.
## v1.2.2
### CVE-2020-1234: Open door

**Affected Versions**:
  - demo <= v1.2.0

**Fixed Versions**:
  - demo v1.2.1
  - demo v1.1.7
## v1.2.1
- Tidy up.
`).Files(t)
	const want = "First fixed in First release to name it Date 1.1 v1.1.7 – 1.2 v1.2.1 v1.2.2 1.3 not stated v1.3.0"
	if got := symbolText(files["symbols/cves-2020.html"], "CVE-2020-1234"); !strings.Contains(got, want) {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func TestLongSymbolHistoriesContinueOnFurtherPages(t *testing.T) {
	const notes = 1200
	var changelog strings.Builder
	changelog.WriteString("-- CHANGELOG.md --\n")
	for i := range notes {
		if i%50 == 0 {
			fmt.Fprintf(&changelog, "## 1.%d.0\n", i/50)
		}
		fmt.Fprintf(&changelog, "- Tune --fast and --fine, step %d: %s\n", i, strings.Repeat("longwordsmakelongpages ", 30))
	}
	files := testkit.Load(t, changelog.String()).Files(t)
	shown := 0
	for url, page := range files {
		if strings.HasPrefix(url, "symbols/flags-f") {
			shown += strings.Count(string(page), "<mark>")
			if len(page) > 1e6 {
				t.Errorf("%s has %d bytes", url, len(page))
			}
		}
	}
	if shown != 2*notes {
		t.Errorf("the pages show %d mentions of %d", shown, 2*notes)
	}
	if problems := check.BrokenIn(files); len(problems) > 0 {
		t.Error(problems[0])
	}
}

func TestSymbolsWithinLinksAreLinkedUnderTheNote(t *testing.T) {
	files := testkit.Load(t, "-- CHANGELOG.md --\n## 1.0.0\n- Fix [--fast and CVE-2020-1234](https://example.org/a).\n").Files(t)
	for _, want := range []string{"symbols/flags-f.html#--fast", "symbols/cves-2020.html#CVE-2020-1234", "CVERecord?id=CVE-2020-1234"} {
		if !strings.Contains(string(files["demo/1.0.0.html"]), want) {
			t.Errorf("the release's page has no link to %s", want)
		}
	}
}
