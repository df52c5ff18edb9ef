package dialect_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/net/html"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/markup/dialect"
	"almanac/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the wanted output in testdata")

// outcome gives each guide's HTML, then the warnings.
func outcome(site testkit.Site) string {
	var out strings.Builder
	if site.Site != nil {
		for _, page := range site.Documents {
			for i, entry := range page.Entries {
				if i == 0 {
					fmt.Fprintf(&out, "%s\n", page.URL)
				} else {
					fmt.Fprintf(&out, "#%s %s\n", entry.Anchor, entry.Reference.Heading)
				}
				if body := entry.Body.String(); body != "" {
					out.WriteString(lineBreaks.Replace(body) + "\n")
				}
			}
		}
	}
	for _, problem := range site.Log.All() {
		fmt.Fprintf(&out, "%s:%d: %s [%s]\n", filepath.Base(problem.File), problem.Line, place.ReplaceAllString(problem.Message, "("), problem.Code)
	}
	return out.String()
}

var place = regexp.MustCompile(`\(\S*shortcodes.`)

var lineBreaks = strings.NewReplacer("><p>", ">\n<p>", "><blockquote", ">\n<blockquote", "><details", ">\n<details", "><div", ">\n<div", "><figure", ">\n<figure", "><pre", ">\n<pre", ` tabindex="0"`, "", ` loading="lazy"`, "")

var withCRLF = strings.NewReplacer(" --\n", " --\n", "png\n", "png\n", "\n", "\r\n")

// Each archive is a project, and ends with what it should give.
func TestProjects(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want := &archive.Files[len(archive.Files)-1]
			project := txtar.Archive{Files: archive.Files[:len(archive.Files)-1]}
			got := outcome(testkit.Try(t, string(txtar.Format(&project))))
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(want.Data) {
				t.Errorf("got\n%s\nwant\n%s", got, want.Data)
			}
			if saved := outcome(testkit.Try(t, withCRLF.Replace(string(txtar.Format(&project))))); saved != got {
				t.Errorf("with CRLF, got\n%s", saved)
			}
		})
	}
}

func TestIncludesFollowNoLinkToWhatIsWithheld(t *testing.T) {
	outside := testkit.Unpack(t, "-- key.txt --\nhunter2\n")
	dir := testkit.Unpack(t, "-- site.yaml --\nsources: [{path: docs, exclude: [private]}]\n-- .env --\nhunter2\n-- docs/private/a.txt --\nhunter2\n"+
		"-- docs/index.md --\n{{#include ../a}}\n{{#include ../b}}\n{{#include ../c}}\n{{#include "+filepath.Join(outside, "key.txt")+"}}\n")
	for name, target := range map[string]string{"a": filepath.Join(outside, "key.txt"), "b": ".env", "c": "docs/private/a.txt"} {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			testkit.Skip(t, "no symbolic links")
		}
	}
	if got := outcome(testkit.Open(filepath.Join(dir, "site.yaml"))); strings.Contains(got, "hunter2") || strings.Count(got, "[include]") != 4 {
		t.Error(got)
	}
}

func TestAVersionIncludesItsOwnFiles(t *testing.T) {
	dir := testkit.Unpack(t, "-- site.yaml --\nsources: [{path: docs, tags: 'v*'}]\n-- docs/index.md --\n{{#include ../watts.txt}}\n")
	testkit.Git(t, dir, "init")
	for _, release := range [][2]string{{"v1.0.0", "forty"}, {"v2.0.0", "sixty"}, {"", "unreleased"}} {
		if err := os.WriteFile(filepath.Join(dir, "watts.txt"), []byte(release[1]), 0o644); err != nil {
			t.Fatal(err)
		}
		if release[0] != "" {
			testkit.Git(t, dir, "add", ".")
			testkit.Git(t, dir, "commit", "-m", "Change")
			testkit.Git(t, dir, "tag", release[0])
		}
	}
	if got := outcome(testkit.Open(filepath.Join(dir, "site.yaml"))); strings.Count(got, "forty") != 1 || !strings.Contains(got, "sixty") || strings.Contains(got, "unreleased") {
		t.Error(got)
	}
}

var tools = []dialect.Tool{dialect.AnyTool, dialect.MkDocsMacros, dialect.Hugo, dialect.MdBook, dialect.Docusaurus}

// render reads a page whose every include is the page again.
func render(text string, tool dialect.Tool, log *diag.Log) (out string) {
	options := &markup.Options{Log: log}
	expanded := dialect.Expand(dialect.Page{Text: text, Tool: tool, Log: log, Source: diag.Pos{File: "a.md", Line: 1},
		Variable: func(string) (string, bool) { return "<script>", true },
		Include: func(dialect.Request) (dialect.Included, error) {
			return dialect.Included{Path: "a", Text: text}, nil
		}}, options)
	for _, section := range markup.Page(expanded, options) {
		out += section.Title.Body.String() + section.Body.String()
	}
	return out
}

func TestRepeatedMarksTakeLinearTime(t *testing.T) {
	for _, piece := range []string{"{{< a ", "{{< a >}}\n", "{{< /a >}}", "{{< tabs >}}\n", "{{</* ", "{% ", "{{", "{", "{.a", "<A ", "<A>", "<a b={", "{/*", "<!--", "`", "` ``", ":a", ":::note\n", "!!! note\n    ",
		"--8<--\n", "{{#include a}}\n", "{{#include a}} ", "{% raw %}", "import {\n", "<svg a>", "=== \"a\"\n", "{{< note >}}a{{< /note >}}", "++a", ": a\n"} {
		for _, tool := range tools {
			start := time.Now()
			if render(strings.Repeat(piece, 30_000/len(piece)), tool, new(diag.Log)); time.Since(start) > 5*time.Second {
				t.Errorf("%q for %q takes %v", piece, tool, time.Since(start))
			}
		}
	}
}

var (
	safeAttributes = strings.Fields("href class id tabindex title start colspan rowspan type aria-label disabled checked open data-line")
	voidTags       = strings.Fields("br hr img input")
	unsafeTags     = strings.Fields("script style iframe object embed svg form link meta base")
)

func FuzzPagesAreSafeAndBalanced(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, _ := txtar.ParseFile(path)
		for _, file := range archive.Files {
			for piece := range strings.SplitSeq(string(file.Data), "\n\n\n") {
				if strings.Contains(file.Name, ".md") {
					f.Add(piece)
				}
			}
		}
	}
	f.Fuzz(checkSafe)
}

func checkSafe(t *testing.T, text string) {
	if !utf8.ValidString(text) || text != markup.WithoutMarkers(text) || strings.Contains(text, "&#") {
		return
	}
	for _, tool := range tools {
		page := render(text, tool, new(diag.Log))
		var open []string
		for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
			switch token := tokens.Token(); {
			case token.Type == html.TextToken:
			case slices.Contains(unsafeTags, token.Data) || slices.ContainsFunc(token.Attr, func(a html.Attribute) bool {
				return !slices.Contains(safeAttributes, a.Key) || a.Key == "href" && strings.HasPrefix(strings.ToLower(a.Val), "javascript")
			}):
				t.Fatalf("%q for %q gives %v", text, tool, token)
			case token.Type == html.StartTagToken && !slices.Contains(voidTags, token.Data):
				open = append(open, token.Data)
			case token.Type == html.EndTagToken && (len(open) == 0 || open[len(open)-1] != token.Data):
				t.Fatalf("%q for %q is unbalanced: %s", text, tool, page)
			case token.Type == html.EndTagToken:
				open = open[:len(open)-1]
			}
		}
		if len(open) > 0 || page != markup.WithoutMarkers(page) {
			t.Fatalf("%q for %q leaves a marker or %v open: %q", text, tool, open, page)
		}
	}
}

func TestRandomMixturesAreSafeAndBalanced(t *testing.T) {
	pieces := strings.Split("{{< note >}}¦{{< /note >}}¦{{% tabs %}}¦{{% /tabs %}}¦{{< tab a >}}¦{{< /tab >}}¦{{< x title=a >}}¦{{< /x >}}¦{{< param a >}}¦{{< figure src=a >}}¦{{< code >}}¦{{< /code >}}¦"+
		"{{< details >}}¦{{< /details >}}¦<summary>¦</summary>¦{{#include a}}¦--8<-- \"a\"¦{% raw %}¦{% endraw %}¦{{ a }}¦<Tabs>¦</Tabs>¦<Link to=\"a\">¦</Link>¦<A />¦<img src={1}>¦{'a'}¦{/*¦*/}¦import A from './a.md'¦"+
		"!!! note¦=== \"a\"¦:::tip¦:::¦/// tab | a¦///¦```¦```a {1} title=¦`¦$$¦{: #a }¦:x:¦[¦](¦)¦![¦][a.b]¦[^1]¦[^1]: ¦<a href=\"¦\">¦<b>¦</b>¦<p>¦<pre>¦<table>¦<td>¦<script a>¦</script>¦<div>¦<h2>¦<¦>¦"+
		"# ¦> ¦> [!tip] ¦- ¦: ¦|¦|-|¦*¦a¦ ¦    ¦\t¦\n¦\n¦\n¦\n¦\n\n¦\n\n¦\n    ", "¦")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range 1 + random.IntN(16) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkSafe(t, text.String())
	}
}

func TestIncludesAreBounded(t *testing.T) {
	for text, want := range map[string]string{"{{#include a}}": "limit of 10", strings.Repeat("{{#include a}}", 5): "limit of 1000", "{{#include a}}" + strings.Repeat("a\n", 1<<19): "8 MiB"} {
		log, files := new(diag.Log), 0
		dialect.Expand(dialect.Page{Text: text, Log: log, Include: func(dialect.Request) (dialect.Included, error) {
			files++
			return dialect.Included{Path: fmt.Sprint(files), Text: text}, nil
		}}, new(markup.Options))
		if !strings.Contains(fmt.Sprint(log.All()), want) || files > dialect.MaxIncludes {
			t.Errorf("%.30q reads %d files: %v", text, files, log.All())
		}
	}
}
