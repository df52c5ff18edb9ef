package htmldoc_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"almanac/internal/model"
	. "almanac/internal/source/document/documenttest"
	"almanac/internal/source/htmldoc"
	"almanac/internal/testkit"
)

const spec = `<!--{
	"Title": "The Tiny Language",
	"Subtitle": "Third edition",
	"Path": "/ref/tiny"
}-->
<style>p { color: red }</style>
<h2 id="Values">Values</h2>
<p>See <a href="/doc/start">the tour</a> and <a href="#Lists">lists</a>.</p>
<pre class="ebnf">
Value = List | "nil" /* or List */ .
</pre>
<h3 id="Lists">Lists of <code>any</code></h3>
<p id="empty">A list may be empty [<a href="#Tiny_1.2">Tiny 1.2</a>].</p>
<pre class="ebnf">List = "[" { Value } "]" .</pre>
<pre>
for x := range 3 { f(x &lt; 1) } // <i>twice</i>
</pre>
<h4>Long lists</h4>
<pre>$ tiny run for</pre>
<h2 id="Versions">Language versions</h2>
<h4 id="Tiny_1.2">Tiny 1.2</h4>
<p>A small release.</p>
<ul>
<li>A <a href="#Lists">list</a> may be empty.<ul><li>Even twice.</li></ul></li>
<li>Tabs are allowed.</li>
</ul>
`

func TestSections(t *testing.T) {
	site, log := Read(t, htmldoc.Kind, "tiny.html", spec)
	Equal(t, len(log.All()), 0)
	page := site.Documents[0]
	Equal(t, page.Title+"|"+page.Description+"|"+page.Origin.URL, "The Tiny Language|Third edition|https://go.dev/ref/tiny")
	Equal(t, page.Entries[0].Body.String(), "")
	values, lists := Entry(t, site, "#Values"), Entry(t, site, "#Lists")
	Equal(t, len(values.Reference.Subsections), 2)
	Equal(t, lists.Title+"|"+lists.Source.String(), "Lists of any|tiny.html:12")
	Contains(t, values.Body.String(), `href="https://go.dev/doc/start"`, `href="../reference/tiny.html#Lists"`,
		`<dfn id="Value">Value</dfn> = <a href="../reference/tiny.html#List">List</a> |`, `<span class="hl-comment">/* or List */</span>`)
	Contains(t, lists.Body.String(), `<span id="empty">`, `<span class="hl-keyword">range</span>`, "x &lt; ", "<i>twice</i>")
	Equal(t, Entry(t, site, "#Long-lists").Body.String(), `<pre tabindex="0">$ tiny run for</pre>`)
}

func TestVersionsLinkBothWays(t *testing.T) {
	site := testkit.Load(t, "-- doc/tiny.html --\n"+spec)
	Equal(t, site.Projects[0].Name+" "+site.Projects[0].Title, "tiny Tiny")
	release := site.Projects[0].Releases[0]
	var notes []string
	for _, entry := range release.Entries {
		notes = append(notes, string(entry.Kind)+": "+entry.Text)
	}
	Equal(t, strings.Join(notes[:3], "|"), "prose: A small release.|feature: A list may be empty.\nEven twice.|feature: Tabs are allowed.")
	Contains(t, release.Entries[3].Body.String(), `<li><a href="../reference/doc-tiny.html#Lists">Lists of any</a></li>`)
	Contains(t, Entry(t, site.Site, "#Lists").Body.String(), `[<a href="../tiny/1.2.html">Tiny 1.2</a>]`)
}

func TestWholePage(t *testing.T) {
	site, _ := Read(t, htmldoc.Kind, "manual.html", `<!doctype html><html><head><title>Tab</title><script>alert(1)</script></head>
<body onload="x()"><nav><a href="/">Home</a></nav><main><H1>Manual</H1><p>Welcome &amp; enjoy.
<section id="use"><h2>Use<a href="#use">¶</a></h2><p onclick="x()"><a href="javascript:x()">Run</a> <node-name></p>
<pre><code class="language-python">import os</code></pre></section><h2><a name="a b"></a>More</h2></main></body></html>`)
	Equal(t, site.Documents[0].Title+"|"+site.Entries[0].Text, "Manual|Welcome & enjoy.")
	use := Entry(t, site, "#use")
	Equal(t, use.Title, "Use")
	Contains(t, use.Body.String(), "<p>Run &lt;node-name&gt;</p>", `<span class="hl-keyword">import</span>`)
	Equal(t, Entry(t, site, "#a-b").Title, "More")
}

func TestFrontMatter(t *testing.T) {
	site, _ := Read(t, htmldoc.Kind, "a.html", "---\ntitle: Pots\n---\n<h2 id=a>A</h2>")
	Equal(t, site.Documents[0].Title+"|"+site.Entries[0].Body.String()+"|"+site.Entries[1].Source.String(), "Pots||a.html:4")
}

func TestLeavesOtherHTMLAlone(t *testing.T) {
	site := testkit.Load(t, "-- guide.md --\nText.\n-- app.html --\n<h1>{{.Title}}</h1><div id=app></div>\n")
	Equal(t, len(site.Documents), 2) // the guide and its index
}

func TestBadHeader(t *testing.T) {
	Refuses(t, htmldoc.Kind, "<!--{\n\"Title\": \"A\",\n\"Path\" 3\n}-->\n<h2>B</h2>", 3, "header")
}

func TestGoSpecification(t *testing.T) {
	path := filepath.Join(testkit.Upstream(t, "go"), "go_spec.html")
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	site := testkit.Open("", path).Must(t)
	Check(t, site.Site)
	Equal(t, len(site.Log.All()), 0)
	versions := 0
	for _, heading := range regexp.MustCompile(`<h\d id="([^"]+)"`).FindAllStringSubmatch(string(text), -1) {
		Equal(t, Entry(t, site.Site, "go_spec.html#"+heading[1]).Kind, model.KindReference)
		if strings.HasPrefix(heading[1], "Go_1.") {
			versions++
		}
	}
	Equal(t, site.Projects[0].Name, "go")
	Equal(t, len(site.Projects[0].Releases), versions)
	Contains(t, Entry(t, site.Site, "#Function_types").Body.String(), `<dfn id="FunctionType">`, `go_spec.html#Signature">Signature</a>`)
}

func FuzzRead(f *testing.F) {
	Fuzz(f, htmldoc.Kind, spec, `<h1 id=a>A</h1><table><pre class=ebnf>a = <b>a</b> .<pre></table><h2 id=a><a href="#a">`)
}
