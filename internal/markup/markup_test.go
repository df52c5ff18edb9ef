package markup

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"

	"almanac/internal/diag"
	"almanac/internal/git"
)

func options() *Options {
	return &Options{Log: new(diag.Log), Repository: git.RepositoryAt("https://host.example/o/r"), Base: "https://host.example/docs/log.md"}
}

func TestNote(t *testing.T) {
	for markdown, want := range map[string]string{
		"get <node-name> and <table>":           "get &lt;node-name&gt; and &lt;table&gt;",
		"use --flag, */* and {{ x }}...":        "use --flag, */* and {{ x }}...",
		"a<br><b onclick=x style=y>b</b>":       "a<br><b>b</b>",
		"<script>alert(1)</script>":             "&lt;script&gt;alert(1)&lt;/script&gt;",
		"[a](javascript:alert(1)) [b](data:,x)": "a b",
		"[a](JaVa&#115;cript:x)":                "a",
		"<details><summary>open":                "<details><summary>open</summary></details>",
		"[up](../x.md)":                         `<a href="https://host.example/x.md">up</a>`,
		"![logo](https://other.example/a.png)":  `<a href="https://other.example/a.png">logo</a>`,
		"#12 by @ann, not `#13` or a@b.c":       `<a href="https://host.example/o/r/issues/12">#12</a> by <a href="https://host.example/ann">@ann</a>, not <code>#13</code> or a@b.c`,
		"# Title\n\ntext":                       `<p class="heading">Title</p><p>text</p>`,
		"```go\nreturn\n```":                    `<pre tabindex="0"><code><span class="hl-keyword">return</span></code></pre>`,
	} {
		if got := Note(markdown, options()).Body.String(); got != want {
			t.Errorf("%q\n got %s\nwant %s", markdown, got, want)
		}
	}
}

func TestPageHasGitHubsHeadingIDs(t *testing.T) {
	var ids []string
	for _, section := range Page("intro\n\n## What's `new`?\n\n## What's new\n", options()) {
		ids = append(ids, section.ID)
	}
	if want := []string{"", "whats-new", "whats-new-1"}; !slices.Equal(ids, want) {
		t.Errorf("got %q, want %q", ids, want)
	}
}

func TestLongTablesAndCodeAreNoParagraph(t *testing.T) {
	for _, markdown := range []string{strings.Repeat("2. [`a`](b) *c*\n", MaxMarks), "<table>\n" + strings.Repeat("<tr><td>a</td></tr>\n", MaxMarks), "```\n" + strings.Repeat("a[i] = *p\n", MaxMarks) + "```"} {
		o := options()
		if Page(markdown, o); o.Log.Failed() {
			t.Errorf("%.20q is refused: %v", markdown, o.Log.All())
		}
	}
}

var safeAttributes = strings.Fields("href class id tabindex title start colspan rowspan type aria-label disabled checked")

// checkSafe fails unless the HTML is balanced and holds only harmless tags, attributes and addresses.
func checkSafe(t *testing.T, source, rendered string) {
	t.Helper()
	var open []string
	for tokens := html.NewTokenizer(strings.NewReader(rendered)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		switch rule, allowed := tags[token.Data]; {
		case token.Type == html.TextToken || token.Data == "embed" && token.Type == html.CommentToken:
		case !allowed && token.Data != "input":
			t.Fatalf("%q gives %v", source, token)
		case token.Type == html.EndTagToken:
			if len(open) == 0 || open[len(open)-1] != token.Data {
				t.Fatalf("%q is unbalanced: %s", source, rendered)
			}
			open = open[:len(open)-1]
		case !rule.void && token.Data != "input":
			open = append(open, token.Data)
		}
		for _, attribute := range token.Attr {
			scheme, _, _ := strings.Cut(strings.ToLower(attribute.Val), ":")
			if !slices.Contains(safeAttributes, attribute.Key) ||
				attribute.Key == "href" && !slices.Contains([]string{"http", "https", "mailto", "#fn", "#fnref"}, scheme) {
				t.Fatalf("%q gives %v", source, token)
			}
		}
	}
	if len(open) > 0 {
		t.Fatalf("%q leaves %v open", source, open)
	}
}

func FuzzOutputIsSafe(f *testing.F) {
	for _, seed := range []string{
		"<a href=' javascript:x' onfocus=y>z", "<table><tr><td><b>x</table></b>", "- <div>\n\n  </ul></li>x", "<svg><style>*{}</style>",
		"[x]: vbscript:y\n\n[x] ![i](//h/i)", "<!-- <img src=x onerror=y>", "a[^1]\n\n[^1]: <textarea>", "a|b\n-|-\n</td>|<tr>", "<math><mtext><!--</mtext>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if !utf8.ValidString(source) {
			return
		}
		checkSafe(t, source, Note(source, options()).Body.String())
		checkSafe(t, source, HTML(source, options()).Body.String())
		for _, section := range Page(source, options()) {
			checkSafe(t, source, section.Title.Body.String()+section.Body.String())
		}
	})
}
