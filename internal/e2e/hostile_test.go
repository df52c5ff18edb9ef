package e2e_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"almanac/internal/testkit"
)

// Each @X@ becomes text that would run if it were taken as HTML, in an element, an attribute or a script.
const hostileSources = `
-- site.yaml --
base_url: https://lamp.example/
sources: [lamp, json]
-- lamp/CHANGELOG.md --
---
title: @X@
---
# @X@

Intro @X@ <script>hit()</script>

## 1.2.0 @X@ - 2024-03-28

### @X@

- poison <script>hit()</script> <svg onload=hit()> <b onmouseover=hit() style="color:red">b</b> <iframe srcdoc="@X@"></iframe>
- poison [a](javascript:hit()) [b](JaVa&#x53;cript:hit()) <a href=" java&#9;script:hit()">c</a> ![d](data:text/html,x) <javascript:hit()> [e][evil]
- poison <style>*{display:none}</style> <base href="https://evil.example/"> <meta http-equiv=refresh content=0> <form action=x><table><tr><td><details open ontoggle=hit()>
- **@X@:** poison ([#1](https://github.com/acme/lamp/pull/1"onfocus="hit), [@@X@](javascript:hit())) [SIG @X@]
- fix(@X@)!: poison ([#2](javascript:hit()), [@ann](javascript:hit())) [SIG @X@ and Light]
- poison removed the '--@X@' flag ([a"onfocus="hit/b#3])
- poison <!-- never closed
- poison
  ~~~@X@
  </code></pre>@X@
  ~~~

### CVE-2030-1234: @X@

poison @X@

### Dependencies

- evil.example/"onfocus="hit: [v1"onfocus="hit → v2](javascript:hit())

### Downloads

@X@ | b
--- | ---
[@X@](javascript:hit()) | @X@

## 1.1.0-"onfocus="hit

### Action required

- poison @X@

## 1.0.0

- First.

[evil]: javascript:hit()//.
-- lamp/a&b'onfocus='hit #.txt --
- poison @X@
-- json/release-notes-1.3.0.json --
{"4": {"text": "poison @J@", "author": "@J@", "pr_number": 4, "pr_url": "https://github.com/acme/\"onfocus=\"hit/pull/4", "sigs": ["@J@"], "kinds": ["@J@"],
  "areas": ["@J@"], "action_required": true, "documentation": [{"url": "javascript:hit()", "type": "@J@"}]},
 "5": {"text": "embargoed", "pr_number": 5, "do_not_publish": true}}
-- json/releases.json --
[{"tag_name": "v1.1.0", "name": "@J@", "body": "- poison @J@", "html_url": "javascript:hit()//releases/", "published_at": "@J@"},
 {"tag_name": "@J@", "body": "- poison"}, {"tag_name": "v1.4.0", "body": "- embargoed", "draft": true}]
`

func hostileSite(t *testing.T) testkit.Site {
	t.Helper()
	const payload = `"'></script></title><img src=x onerror=hit()> &lt;img src=x onerror=hit()&gt;`
	quoted, _ := json.Marshal(payload)
	return testkit.Load(t, strings.NewReplacer("@X@", payload, "@J@", string(quoted[1:len(quoted)-1]), "'--", "`--", "' flag", "` flag").Replace(hostileSources))
}

// The pages' security policy would stop most of this too, so the test looks at the elements, not only at what ran.
const activeContent = `[...document.querySelectorAll("*")].filter((element) =>
	element.matches("iframe, object, embed, style, [style], img[src=x], script:not([src]), body base, body meta") ||
	element.getAttributeNames().some((name) => name.startsWith("on")) ||
	element.matches("a[href]") && !/^(https?|file):$/.test(element.protocol)
).map((element) => element.outerHTML)`

func TestHostileSourcesRunNothing(t *testing.T) {
	site := hostileSite(t)
	root := publish(t, site)["disk"]
	b := newTab(t)
	inspect := func(place string) {
		t.Helper()
		if found := eval[[]string](b, activeContent); len(found) > 0 {
			t.Errorf("%s has %q", place, found)
		}
	}
	for _, project := range site.Projects {
		for _, release := range project.Releases {
			b.open(root + release.URL)
			inspect(release.URL)
		}
		oldest, newest := project.Releases[len(project.Releases)-1], project.Releases[0]
		report := b.openReport(root, fmt.Sprintf("project=%s&from=%s&to=%s", project.Folder, oldest.Version.Raw, newest.Version.Raw))
		if !strings.Contains(report, "onerror=hit()") {
			t.Errorf("the report of %s does not show the text: %s", project.Name, report)
		}
		b.shownFacts()
		inspect("the report of " + project.Name)
	}
	for _, query := range []string{"poison", "onerror", "%3Cimg+src%3Dx+onerror%3Dhit()%3E"} {
		b.open(root + "search.html?q=" + query)
		b.waitFor(`document.querySelector("main mark")`)
		inspect("the search for " + query)
	}
}

func TestHostileSourcesStayTextInEveryFile(t *testing.T) {
	site := hostileSite(t)
	for name, data := range site.Files(t) {
		for _, secret := range []string{"embargoed", filepath.Base(filepath.Dir(filepath.Dir(filepath.Dir(site.Settings.File))))} {
			if bytes.Contains(data, []byte(secret)) {
				t.Errorf("%s holds %q", name, secret)
			}
		}
		if !strings.HasSuffix(name, ".html") && !strings.HasSuffix(name, ".xml") {
			continue
		}
		for tokens := html.NewTokenizer(bytes.NewReader(data)); tokens.Next() != html.ErrorToken; {
			if token := tokens.Token(); slices.ContainsFunc(token.Attr, isActive) {
				t.Errorf("%s has %s", name, token)
			}
		}
	}
}

func isActive(attribute html.Attribute) bool {
	return strings.HasPrefix(attribute.Key, "on") || attribute.Key == "style" || strings.HasPrefix(strings.ToLower(attribute.Val), "javascript:")
}
