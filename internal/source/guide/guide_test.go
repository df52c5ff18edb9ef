package guide_test

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/model"
	. "almanac/internal/source/document/documenttest"
	"almanac/internal/source/guide"
	"almanac/internal/testkit"
)

const page = `---
Description: How to begin.
layout: for another generator
---
# Getting *started*

Read on.[^1]

<a name="old"></a>

### Set up {#setup}

See [above](#getting-started), [here](#OLD) and [next](#whats-next).

## What's next?

[^1]: A footnote.
`

func TestSections(t *testing.T) {
	site, log := Read(t, guide.Kind, "Start.md", page)
	Equal(t, len(log.All()), 0)
	start := site.Documents[0]
	Equal(t, start.URL+"|"+start.Title+"|"+start.Description, "guides/start.html|Getting started|How to begin.")
	Contains(t, Entry(t, site, "#getting-started").Body.String(), `href="../guides/start.html#fn:1"`)
	setup := Entry(t, site, "#setup")
	Equal(t, setup.Title+"|"+setup.Source.String(), "Set up|Start.md:11")
	Contains(t, setup.Body.String(), `start.html#old">here`, `start.html#whats-next">next`)
}

func TestTOMLFrontMatter(t *testing.T) {
	site, _ := Read(t, guide.Kind, "a.md", `+++
title = "A \"good\" start" # quoted
description = 'Step #1'
weight = 2 # early
[params]
title = "Another"
+++
Text.
## More
`)
	page := site.Documents[0]
	Equal(t, page.Title+"|"+page.Description+"|"+page.Entries[0].Text+"|"+page.Entries[1].Source.String(), `A "good" start|Step #1|Text.|a.md:9`)
	Equal(t, page.Order, 200)
}

func TestHTMLHeadingsAndAnchors(t *testing.T) {
	site, log := Read(t, guide.Kind, "a.md", `<h1 align="center">Pots</h1>

<h2 class="wide" id="_own_">The <em>lid</em></h2>

<h3>No id</h3>

<a href="#_own_" name=spot>lid</a> [spot](#spot) [plain](#no-id)

~~~html

<h2 id="sample">Code</h2>
~~~
`)
	Equal(t, len(log.All()), 0)
	var got []string
	for _, entry := range site.Documents[0].Entries {
		got = append(got, entry.Anchor+" "+entry.Title)
	}
	Equal(t, strings.Join(got, ", "), "pots Pots, _own_ The lid, no-id No id")
	Equal(t, strings.Contains(Entry(t, site, "#no-id").Body.String(), `<span id="sample">`), false)
}

func TestNavigation(t *testing.T) {
	site := testkit.Load(t, `-- README.md --
# Manual
[Zebra](zebra.md) before [apple](apple.md).
-- apple.md --
-- zebra.md --
-- first.md --
---
weight: 1
---
-- hidden.md --
---
draft: true
---
-- How To/Café.md --
-- How To/cafe.md --
-- ops/README.md --
-- ops/index.md --
# Operating
`)
	var got []string
	orders := map[string]int{}
	for _, page := range site.Documents {
		got = append(got, page.URL+" "+page.Title+" < ("+cmp.Or(page.Parent, new(model.Document)).Title+")")
		orders[page.Title] = page.Order
	}
	Equal(t, strings.Join(got, "\n"), `guides/how-to/cafe.html Café < (How To)
guides/how-to/index.html How To < ()
guides/how-to/cafe-1.html Cafe < (How To)
guides/index.html Manual < ()
guides/apple.html Apple < ()
guides/first.html First < ()
guides/ops/readme.html README < (Operating)
guides/ops/index.html Operating < ()
guides/zebra.html Zebra < ()`)
	Equal(t, orders["First"] < orders["Zebra"] && orders["Zebra"] < orders["Apple"] && orders["Apple"] < orders["How To"], true)
}

func TestLinks(t *testing.T) {
	site := testkit.Load(t, `-- site.yaml --
sources: [docs, {path: CHANGELOG.md, project: app}, api]
-- CHANGELOG.md --
## [1.2.0] - 2024-05-01
- Something.
-- api/a.proto --
message Pot {}
-- docs/a.md --
[deep](sub/b%20c.md#part) [folder](sub/) [bare](/sub/b%20c) [log](../CHANGELOG.md) [release](../CHANGELOG.md#120---2024-05-01)
[type](../api/a.proto#Pot)
[gone](gone.md) [part](sub/b%20c.md#nothing)
![picture](gone.png)
-- docs/sub/b c.md --
## Part
`)
	Check(t, site.Site)
	Contains(t, Entry(t, site.Site, "a.html#top").Body.String(), `"../guides/sub/b-c.html#part">deep`, `"../guides/sub/index.html">folder`, `"../guides/sub/b-c.html">bare`,
		`"../app/index.html">log`, `"../app/1.2.0.html">release`, `"../reference/proto/a.html#Pot">type`, `</a> gone <a`, `"../guides/sub/b-c.html">part</a> picture`)
	var warnings []string
	for _, warning := range site.Log.All() {
		warnings = append(warnings, filepath.Base(warning.Pos.String())+" "+warning.Code)
	}
	slices.Sort(warnings)
	Equal(t, strings.Join(warnings, ", "), "a.md:3 broken-anchor, a.md:3 broken-link, a.md:4 broken-link")
}

func TestLinksToTopics(t *testing.T) {
	site := testkit.Load(t, "-- site.yaml --\nsources: [docs]\n-- topics/Safe Data.md --\n---\nany: backup\n---\n## Why\n-- docs/a.md --\n[why](../topics/Safe%20Data.md#why)\n")
	Contains(t, site.Entries[0].Body.String(), `"../topics/safe-data.html#why">why`)
	Equal(t, len(site.Log.All()), 0)
}

func TestOriginTakesOtherLinks(t *testing.T) {
	site := testkit.Load(t, "-- site.yaml --\nsources: [{path: docs, origin: 'https://example.com/repo/docs'}]\n-- docs/a.md --\n[code](../main.go#L3)\n")
	Contains(t, site.Entries[0].Body.String(), `href="https://example.com/repo/main.go#L3"`)
	Equal(t, len(site.Log.All()), 0)
}

func TestCopiesOnlyHarmlessFilesOfTheSource(t *testing.T) {
	dir := testkit.Unpack(t, `-- secret.png --
outside
-- docs/a.md --
![a](img/Dot.PNG) ![b](../secret.png) ![c](link.png) ![d](art.svg) [e](page.html) [f](.env) [g](run.js) [h](fake.pdf)
-- docs/b.md --
![a](./img/Dot.PNG)
-- docs/img/Dot.PNG --
dots
-- docs/art.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="10" viewBox="5 5 10 20" onload="alert(1)"><script>alert(1)</script></svg>
-- docs/page.html --
<script>alert(1)</script>
-- docs/fake.pdf --
<script>alert(2)</script>
-- docs/run.js --
alert(1)
-- docs/.env --
hidden
`)
	if err := os.Symlink("../secret.png", filepath.Join(dir, "docs", "link.png")); err != nil {
		t.Log("no symbolic links here:", err)
	}
	site := testkit.Open("", filepath.Join(dir, "docs")).Must(t)
	Check(t, site.Site)
	files := map[string]string{}
	for _, file := range site.Site.Files {
		files[path.Base(file.URL)] = string(file.Data)
	}
	Equal(t, strings.Join(slices.Sorted(maps.Keys(files)), " "), "art.svg dot.png fake_pdf.txt page_html.txt run_js.txt")
	Equal(t, len(site.Site.Files), len(files)+3) // a download has two addresses
	Equal(t, files["dot.png"], "dots\n")
	Contains(t, files["art.svg"], `width="10" viewBox="0 0 10 20"><image `)
	Equal(t, strings.Contains(files["art.svg"], "alert"), false)
}

func TestErrors(t *testing.T) {
	_, log := Read(t, guide.Kind, "a.md", "---\nweight: heavy\norder:\n---\n")
	Equal(t, len(log.All()), 1)
	Equal(t, log.Failed(), false)
	Refuses(t, guide.Kind, "# A\n\n## B\n\n"+strings.Repeat("&", 200_000), 3, "limit")
}

func FuzzRead(f *testing.F) {
	Fuzz(f, guide.Kind, page, "> # A\n# A {#a}\n[x](b.md#c) ![y](/z.png) <a id='fn:1'>\n## [l](#a)\n")
}

func TestTodaysAddressesStayWhereTheConfigPlacesNothing(t *testing.T) {
	files := testkit.Load(t, "-- docs/ops/Backup.md --\n---\nslug: saving\naliases: [/old/, ../../../../up]\n---\n# Backup\n").Files(t)
	Contains(t, string(files["guides/docs/ops/backup.html"]), "<h1")
	for _, former := range []string{"guides/docs/ops/saving.html", "old/index.html", "up/index.html"} {
		Contains(t, string(files[former]), `guides/docs/ops/backup.html">This page has moved`)
	}
}

func TestReStructuredTextIsNamedAsLeftOut(t *testing.T) {
	problems := testkit.Load(t, "-- index.md --\n# Lamp\n-- care.rst --\nCare\n====\n").Log.All()
	Equal(t, len(problems), 1)
	Contains(t, problems[0].Message, "reStructuredText")
}

func TestNullIsNoValue(t *testing.T) {
	site, _ := Read(t, guide.Kind, "a.md", "---\ntitle: null\ndescription: ~\n---\n# Start\n\nText.\n")
	Equal(t, site.Documents[0].Title+"|"+site.Documents[0].Description, "Start|Text.")
}
