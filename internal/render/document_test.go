package render_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/check"
	"almanac/internal/source/document/documenttest"
	"almanac/internal/testkit"
)

func TestDocumentPages(t *testing.T) {
	files := testkit.Load(t, `-- site.yaml --
sources:
  - {path: CHANGELOG.md, project: shop}
  - {path: api, project: shop, title: Shop API, origin: "https://example.com/api", licence: MIT}
  - docs
-- CHANGELOG.md --
## 1.0.0
- Check `+"`cupCount`"+` before brewing.
-- api/tea.proto --
message TeaOrder {
  // How many.
  // +optional
  int32 cupCount = 1;
  TeaOrder next = 2;
}
-- docs/README.md --
# Manual
Start with [brewing](brew.md).
-- docs/brew.md --
-- docs/care/descale.md --
`).Files(t)
	if broken := check.BrokenIn(files); len(broken) > 0 {
		t.Error(broken)
	}
	documenttest.Contains(t, string(files["reference/index.html"]), "<h2>Shop API</h2>", `proto/tea.html"`)
	documenttest.Contains(t, string(files["reference/proto/tea.html"]), `<li id="TeaOrder.cupCount">`, `<span class="badge">optional</span>`,
		`<a href="#TeaOrder">TeaOrder</a> = 2`, "Named in 1 note", "before brewing", `href="https://example.com/api/tea.proto"`, "Licence: MIT")
	documenttest.Contains(t, string(files["guides/care/index.html"]), `descale.html">Descale</a></li></ul></li>`, `rel="prev" href="../../guides/brew.html"`)
	_, list, _ := strings.Cut(string(files["guides/index.html"]), `<section class="shelf">`)
	list, _, _ = strings.Cut(list, "</section>")
	documenttest.Contains(t, list, "care/index.html")
	documenttest.Equal(t, strings.Contains(list, "brew.html"), false)
}

func TestContentsListMethodsAmongManyFields(t *testing.T) {
	var fields strings.Builder
	for i := range 100 {
		fmt.Fprintf(&fields, "string f%d = %d;\n", i, i+1)
	}
	files := buildFiles(t, "-- lamp.proto --\nsyntax = \"proto3\";\nservice Lamps { rpc Light(Lamp) returns (Lamp); }\nmessage Lamp {\n"+fields.String()+"}\n")
	contents, _, _ := strings.Cut(string(files["reference/proto/lamp.html"]), "<article")
	if !strings.Contains(contents, ">Light</a>") || strings.Contains(contents, ">f1</a>") {
		t.Errorf("the contents are %s", contents)
	}
}
