package render_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"almanac/internal/check"
	"almanac/internal/testkit"
)

func sampleArchive(t *testing.T) string {
	t.Helper()
	archive, err := os.ReadFile("testdata/site.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return string(archive)
}

func buildFiles(t *testing.T, archive string) map[string][]byte {
	t.Helper()
	return testkit.Load(t, archive).Files(t)
}

// wantInOrder fails unless the file has the pieces, each after the one before it.
func wantInOrder(t *testing.T, files map[string][]byte, url string, pieces ...string) {
	t.Helper()
	rest := string(files[url])
	for _, piece := range pieces {
		var found bool
		if _, rest, found = strings.Cut(rest, piece); !found {
			t.Errorf("%s lacks %s, or has it too early:\n%s", url, piece, files[url])
			return
		}
	}
}

func wantNone(t *testing.T, files map[string][]byte, url string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if files[url] == nil || bytes.Contains(files[url], []byte(piece)) {
			t.Errorf("%s is missing or has %s", url, piece)
		}
	}
}

func TestPages(t *testing.T) {
	files := buildFiles(t, sampleArchive(t))
	for url, pieces := range map[string][]string{
		"index.html": {"https://forum.example/", "These notes are made up.", "Ferry &amp; Dock", "data-search", ">v1.3.0<", ">v1.2.3<",
			"<option selected>v1.2.3", "<option selected>v1.3.0", "topics/tickets.html", "guides/boarding.html"},
		"ferry/index.html": {">5 releases<", "Ferry moves cargo", ">Unreleased<", ">v1.3.0<", "1 Jun 2024", "1 marked for action", "Pre-release", "Apr 2024", "Withdrawn",
			"from v1.2.0 to v1.3.0", "No notes for v1.2.2", "No date for 1 release", "MIT"},
		"ferry/line-1.2.html": {">v1.2.3<", ">v1.2.1<", "No notes", ">v1.2.0<", `rel="next" href="line-1.3.html"`, "No notes for v1.2.2"},
		"ferry/v1.3.0.html": {"upgrade.html?project=ferry&amp;from=v1.2.0&amp;to=v1.3.0", "only in its pre-releases: <a", "This release is about tickets.",
			"Action required", "Other notes may call for action too", "must name a port", "<h2>Security", "CVE-2024-11111", "<h2>Known issues", "The horn",
			"(inferred)", "--paddle", "<h2>Features", "<h2>Fixes",
			`id="pr-43"`, "github.com/example/ferry/", `href="https://github.com/ann"`, `also in <a href="v1.2.3.html#pr-43">v1.2.3</a>`,
			"sigs/cargo.html", "components/deck.html", `href="#pr-43"`, "&lt;script&gt;", "&lt;ship-name&gt;",
			`<details class="fold" id="dependency">`, "<h3>Changed", "example.org/rope", `rel="prev" href="v1.3.0-rc.1.html"`, `rel="next" href="unreleased.html"`,
			"https://github.com/example/ferry/blob/main/ferry.md", "Licence: MIT"},
		"ferry/v1.3.0-rc.1.html": {"Pre-release.", "v1.3.0.html", "only in pre-releases"},
		"ferry/v1.2.1.html":      {"Withdrawn.", "no notes for this release"},
		"ferry/unreleased.html":  {"Not released.", "Night crossings"},
		"ferry/unversioned.html": {`full note in <a href="v1.2.0.html#pr-30">`, "lifeboat"},
		"topics/tickets.html": {"Buying and showing", `href="../reference/rules.html#Queueing"`, "Stand in line", `href="../reference/rules.html#Gates"`, "CC0-1.0",
			"Changes per line of Ferry", ">Ferry 1.3<", "printed twice", ">Ferry 1.2<", "bicycles", ">Dock 0.2<", ">Before you board<"},
		"components/index.html": {"components/deck.html"},
		"sigs/cargo.html":       {"SIG Cargo", "bilge pump", "ferry/v1.3.0.html#pr-43", "also in", "ferry/v1.2.3.html#pr-43"},
		"404.html":              {`<base href="/a/b/">`, "noindex", "Page not found"},
	} {
		wantInOrder(t, files, url, pieces...)
	}
	wantInOrder(t, files, "ferry/v1.3.0.html", "Performance improvements", "Boarding takes")
	wantNone(t, files, "ferry/v1.3.0.html", "Bug Fixes")
	wantNone(t, files, "ferry/unreleased.html", "upgrade.html?")
	if n := bytes.Count(files["sigs/cargo.html"], []byte("bilge pump")); n != 2 {
		t.Errorf("a backported change is listed %d times, for two lines", n)
	}
	wantSound(t, files)
}

var inlineCode = regexp.MustCompile(`<style|<script>|<[a-z][^<>"]*("[^"]*"[^<>"]*)* (style|on[a-z]+)=`)

// wantSound checks what holds for every site.
func wantSound(t *testing.T, files map[string][]byte) {
	t.Helper()
	for _, problem := range check.BrokenIn(files) {
		t.Errorf("%+v", problem)
	}
	for url, data := range files {
		if !strings.HasSuffix(url, ".html") {
			continue
		}
		if len(data) > 1_000_000 {
			t.Errorf("%s has %d bytes", url, len(data))
		}
		if !bytes.Contains(data, []byte(`content="default-src 'self';`)) || len(data) < 50_000 && url != "404.html" && inlineCode.Match(data) {
			t.Errorf("%s lacks the CSP, or has what it forbids", url)
		}
	}
}

func TestProseStaysWithWhatItIntroduces(t *testing.T) {
	files := buildFiles(t, `-- CHANGELOG.md --
## 2.0.0

It has new methods:

- Ship.moor

### Fixed

- A leak.

## 1.0.0

### Highlights

First passage.

### Plans

Second passage.

### Fixed

Leaks were the focus.

- A small leak.

### Closing words

Last passage.
`)
	wantInOrder(t, files, "demo/2.0.0.html", "<main", "new methods:", "<h2>Changes", "Ship.moor", "<h2>Fixes")
	wantInOrder(t, files, "demo/1.0.0.html", "<main", "Highlights", "First passage", "Plans", "Second passage",
		"<h2>Fixes", "Leaks were the focus", "A small leak", "Closing words", "Last passage")
}

func TestAChangeCallsForActionOncePerRelease(t *testing.T) {
	files := buildFiles(t, `-- CHANGELOG.md --
## 2.0.0

### Breaking changes

- BREAKING: Ports have names (#1)
- Removed the --oars flag (#2)

### Added

- BREAKING: Ports have names (#1)
- Removed the --oars flag (#2)
`)
	wantInOrder(t, files, "demo/2.0.0.html", "<main", "2 marked for action", "<h2>Action required", "Ports", "--oars", "<h2>Features", "Ports", "--oars")
	wantNone(t, files, "demo/2.0.0.html", "(inferred)")
}

func TestAQuotedNoteSaysThatItIsNotOut(t *testing.T) {
	files := buildFiles(t, `-- site.yaml --
sources: [{path: CHANGELOG.md, project: demo}]
-- topics/deck.md --
---
title: Deck
any: [rails]
---
-- CHANGELOG.md --
## 1.1.0 (TBC)
- Add rails (#2)
- Mend the ramp (#1)
## 1.0.1
- Mend the ramp (#1)
`)
	wantInOrder(t, files, "demo/1.0.1.html", "also in", ">1.1.0<", "Not released")
	wantInOrder(t, files, "topics/deck.html", "<main", "Add rails", ">1.1.0<", "Not released")
}

func TestEmbeddedFieldsKeepTheirLabels(t *testing.T) {
	files := buildFiles(t, "-- site.yaml --\nsources: [{path: a.proto}, {path: docs, kind: guide}]\n"+
		"-- a.proto --\nsyntax = \"proto3\";\nmessage Ship { string oars = 1 [deprecated = true]; }\n"+
		"-- docs/start.md --\n# Start\n\n```almanac\nsection: a.proto#Ship\n```\n")
	wantInOrder(t, files, "guides/start.html", `class="embed"`, "oars", `danger">deprecated<`)
}

func TestANoteNamesOnlySoManySIGs(t *testing.T) {
	var sigs []string
	for i := range 40 {
		sigs = append(sigs, fmt.Sprintf("Crew%c%c", 'a'+i/26, 'a'+i%26))
	}
	files := buildFiles(t, "-- CHANGELOG.md --\n## 1.0.0\n- Mend the ramp (#1, @ann) [SIG "+strings.Join(sigs, ", ")+"]\n")
	wantInOrder(t, files, "demo/1.0.0.html", "Crewaa", " and 8 more")
}

func TestOnlyWhatASiteHasIsInItsNavigation(t *testing.T) {
	tabs := regexp.MustCompile(`<nav class="tabs".*?</nav>`)
	tags := regexp.MustCompile(`(<[^>]*>)+`)
	for _, c := range []struct{ archive, tabs, home string }{
		{"-- CHANGELOG.md --\n## 1.0.0\n\n- First words.\n", "Releases", "First words."},
		{"-- CHANGELOG.md --\n## 1.1.0\n\n- New words.\n\n## 1.0.0\n\n- First words.\n", "Releases Upgrade", "New words."},
		{"-- site.yaml --\nsources: [{path: docs, kind: guide}]\n-- docs/start.md --\n# Setting out\n\nText.\n", "Guides", "Setting out"},
		{"-- site.yaml --\nsources: [{path: a.txt, kind: fragments}]\n-- a.txt --\n- Stray words.\n", "Notes", "Stray words."},
	} {
		files := buildFiles(t, c.archive)
		if got := strings.TrimSpace(tags.ReplaceAllString(string(tabs.Find(files["index.html"])), " ")); got != c.tabs {
			t.Errorf("tabs are %q, want %q", got, c.tabs)
		}
		wantInOrder(t, files, "index.html", "<main", c.home)
		wantSound(t, files)
	}
}

// longArchive has a component with the given number of long notes in each of some lines.
func longArchive(lines, notes int) string {
	var text strings.Builder
	text.WriteString("-- CHANGELOG.md --\n")
	for line := lines; line > 0; line-- {
		for note := range notes {
			if note%100 == 0 {
				fmt.Fprintf(&text, "\n## 1.%d.%d\n\n", line, (notes-note)/100)
			}
			fmt.Fprintf(&text, "- engine: part %d of %d. %s (#%d)\n", note, line, strings.Repeat("Very long. ", 150), line*10_000+note)
		}
	}
	return text.String()
}

func TestLongListsAreSplitAndLoseNothing(t *testing.T) {
	for _, size := range []struct{ lines, notes int }{{8, 60}, {1, 700}} {
		files := buildFiles(t, longArchive(size.lines, size.notes))
		pages, notes := 0, 0
		for url, data := range files {
			if strings.HasPrefix(url, "components/engine") {
				pages, notes = pages+1, notes+bytes.Count(data, []byte(`class="place"`))
			}
		}
		if pages < 3 || notes != size.lines*size.notes {
			t.Errorf("%+v: %d notes on %d pages", size, notes, pages)
		}
		wantSound(t, files)
	}
}

func TestANewReleaseLeavesOtherPagesAlone(t *testing.T) {
	archive := sampleArchive(t)
	before := buildFiles(t, archive)
	after := buildFiles(t, strings.Replace(archive, "## 0.2.0", "## 0.3.0\n\n- A crane.\n\n## 0.2.0", 1))
	var changed []string
	for url, data := range before {
		if strings.HasSuffix(url, ".html") && !bytes.Equal(data, after[url]) && url != "search.html" && url != "upgrade.html" {
			changed = append(changed, url)
		}
	}
	slices.Sort(changed)
	if want := []string{"dock/0.2.0.html", "dock/index.html", "dock/line-0.2.html", "index.html"}; !slices.Equal(changed, want) {
		t.Errorf("changed: %v, want %v", changed, want)
	}
}

func TestOneWorkerAndManyGiveTheSameBytes(t *testing.T) {
	site := testkit.Load(t, sampleArchive(t))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := site.Files(t)
	runtime.GOMAXPROCS(8)
	for url, data := range site.Files(t) {
		if !bytes.Equal(data, one[url]) {
			t.Errorf("%s differs", url)
		}
	}
}

func TestCorpusPages(t *testing.T) {
	site := testkit.Corpus(t)
	files := site.Files(t)
	wantSound(t, files)
	for _, project := range site.Projects {
		for _, release := range project.Releases {
			for _, entry := range release.Entries {
				if !bytes.Contains(files[release.URL], []byte(entry.Body.String())) {
					t.Errorf("%s is not on its page", entry.URL)
				}
			}
		}
	}
}

func TestANewNoteLeavesTheFurtherPagesOfAListAlone(t *testing.T) {
	archive := strings.ReplaceAll(longArchive(8, 60), "\n- engine: part 30 ", "\n### Fixed\n\n- engine: part 30 ")
	before := buildFiles(t, archive)
	after := buildFiles(t, strings.Replace(archive, "\n## 1.8.0", "\n## 1.8.1\n\n### Fixed\n\n- engine: a loose belt. (#99999)\n\n## 1.8.0", 1))
	further := 0
	for url, data := range before {
		if strings.HasPrefix(url, "components/engine~") && bytes.Contains(data, []byte("data-sets")) {
			if further++; !bytes.Equal(data, after[url]) {
				t.Errorf("%s changed", url)
			}
		}
	}
	if first := "components/engine.html"; further < 2 || bytes.Equal(before[first], after[first]) {
		t.Errorf("%d further pages, or the first one is the same", further)
	}
}
