package check_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"almanac/internal/build"
	"almanac/internal/check"
	"almanac/internal/diag"
	"almanac/internal/testkit"
)

// findings checks an archive and gives "file:line code" for each diagnostic.
func findings(t *testing.T, archive string) string {
	t.Helper()
	site := testkit.Load(t, archive)
	var links check.Links
	check.Content(site.Site, site.Settings, time.Date(2024, 6, 1, 0, 0, 0, 0, time.UTC), site.Log)
	build.Write(site.Site, site.Settings, &links, site.Log)
	links.Report(site.Site, site.Settings.File, site.Log)
	var all []string
	for _, d := range site.Log.All() {
		all = append(all, fmt.Sprintf("%s:%d %s", filepath.Base(d.File), d.Line, d.Code))
	}
	return strings.Join(all, ", ")
}

func TestContent(t *testing.T) {
	const log = "-- news.md --\n"
	const sound = log + "## 1.0.0\n- One. (#1)\n"
	for _, test := range []struct{ name, archive, want string }{
		{"sound", log + "## 1.1.0 (2024-06-02)\n- A.\n## 1.0.4 (2024-05)\n- A.\n## 1.0.3 (2024-05-20)\n- B. (#1)\n- B. (#2)\n", ""},
		{"release twice", log + "## 1.0.0\n- A.\n## v1.0.0\n- B.\n", "news.md:3 duplicate-release"},
		{"notes twice", log + "## 1.0.0\n- A.\n- A.\n- B. (#1)\n- B. (#1)\n", "news.md:3 duplicate-note, news.md:5 duplicate-note"},
		{"gaps", log + "## 1.1.1\n- A.\n## 1.0.3\n- B.\n## 1.0.0\n- C.\n", "news.md:1 missing-release, news.md:3 missing-release"},
		{"skipped lines are no gaps", log + "## 1.3.0\n- A.\n## 1.0.0\n- B.\n", ""},
		{"days are no gaps", log + "## 2024.3.15\n- A.\n## 2024.3.2\n- B.\n", ""},
		{"dates", log + "## 1.0.2 (2025-01-01)\n- A.\n## 1.0.1 (2023-01-01)\n- B.\n## 1.0.0 (2024-01-01)\n- C.\n", "news.md:1 future-date, news.md:3 date-order"},
		{"silenced", log + "## 1.0.2\n- A.\n- A.\n## 1.0.0\n-- site.yaml --\nsources: [{path: news.md, ignore: missing-release}]\n", "news.md:3 duplicate-note"},
		{"topics", sound + "-- site.yaml --\nsources: news.md\n-- topics/a.md --\n---\ntitle: A\nany: [absent]\npin: [7]\n---\n", "a.md:1 empty-topic, a.md:4 unmatched-pin"},
		{"rule", sound + "-- site.yaml --\nsources: news.md\nlinks: [absent]\n", "site.yaml:2 unmatched-rule"},
		{"header link", sound + "-- site.yaml --\nsources: news.md\nnav: [{title: A, url: absent.html}]\n", "site.yaml:0 broken-link"},
	} {
		if got := findings(t, test.archive); got != test.want {
			t.Errorf("%s:\n got %q\nwant %q", test.name, got, test.want)
		}
	}
}

func TestLinks(t *testing.T) {
	got := check.BrokenIn(map[string][]byte{
		"index.html": []byte(`<a href=a/b.html?q=1#caf%C3%A9></a><a href="a/"></a><a href="#top"></a><a href="https://example.org/x"></a>
			<a href="mailto:a@example.org"></a><a href="a/b.html#absent"></a><img src="absent.png"><code>&lt;a href="text.html"&gt;</code>`),
		"a/index.html": []byte(`<a href="../../index.html"></a><a href="../logo.svg#part"></a><a href="../absent.png"></a>`),
		"a/b.html":     []byte(`<p id="café"><p id="twice"><p id="twice"><a href="#twice"></a><a href="B.html"></a>`),
		"logo.svg":     nil,
	})
	want := []check.Problem{
		{"broken-link", "a/b.html", "a/B.html"},
		{"duplicate-anchor", "a/b.html", "a/b.html#twice"},
		{"broken-link", "a/index.html", "../index.html"},
		{"broken-link", "a/index.html", "absent.png"},
		{"broken-anchor", "index.html", "a/b.html#absent"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func requireWholeLinks(t *testing.T, site testkit.Site) {
	t.Helper()
	var links check.Links
	build.Write(site.Site, site.Settings, &links, new(diag.Log))
	if problems := links.Problems(); len(problems) > 0 {
		t.Errorf("%d problems, the first being %v", len(problems), problems[:min(len(problems), 10)])
	}
}

func TestStarterSiteHasNoBrokenLink(t *testing.T) {
	requireWholeLinks(t, testkit.Open(testkit.Path("content/site.yaml")).Must(t))
}

func TestCorpusHasNoBrokenLink(t *testing.T) { requireWholeLinks(t, testkit.Corpus(t)) }

var awkward = []diag.Diagnostic{
	{Pos: diag.Pos{File: "a,b:c.md", Line: 3}, Severity: diag.Warning, Code: "some-code", Message: "100%\r\n::error::x\x1b\u009b", Remedy: "mend it"},
	{Severity: diag.Error, Code: "no-config", Message: "none"},
}

func TestAnnotations(t *testing.T) {
	const want = `::warning file=a%2Cb%3Ac.md,line=3,col=1,title=some-code::100%25%0D%0A::error::x\u001b\u009b; mend it
::error title=no-config::none
`
	if got := check.Formats["github"](awkward); got != want {
		t.Errorf("got %s", got)
	}
}

func TestJSON(t *testing.T) {
	var records []struct{ Message string }
	printed := check.Formats["json"](awkward)
	if err := json.Unmarshal([]byte(printed), &records); err != nil || records[0].Message != awkward[0].Message || strings.ContainsAny(printed, "\x1b\u009b") {
		t.Errorf("%v in %s", err, printed)
	}
	if got := check.Formats["json"](nil); got != "[]\n" {
		t.Errorf("no diagnostics give %q", got)
	}
}
