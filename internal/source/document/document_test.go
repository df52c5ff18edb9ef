package document_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/crd"
	. "almanac/internal/source/document/documenttest"
	"almanac/internal/source/guide"
	"almanac/internal/source/htmldoc"
	"almanac/internal/source/proto"
	"almanac/internal/source/ucd"
	"almanac/internal/testkit"
	"almanac/internal/words"
)

func TestComments(t *testing.T) {
	for comment, want := range map[string]string{
		`a*b*c, __proto__, ~x~ and [a-z]\.`:    `a*b*c, __proto__, ~x~ and [a-z]\.`,
		"**Note**: `a*b\\.` stays":             `<strong>Note</strong>: <code>a*b\.</code> stays`,
		"One\n---\nTwo":                        "<p>One</p><hr><p>Two</p>",
		"Modes:\n\n    * on\n    * off":        "<p>Modes:</p><ul><li>on</li><li>off</li></ul>",
		"Like:\n\n    a_b * c\n    d\n\nDone":  "<p>Like:</p><pre tabindex=\"0\"><code>a_b * c\nd</code></pre><p>Done</p>",
		"```\n+keep_it\n```":                   `<pre tabindex="0"><code>+keep_it</code></pre>`,
		"Sum\n+optional\n+1 for #2 by @nobody": "Sum +1 for #2 by @nobody",
	} {
		site, _ := Read(t, proto.Kind, "a.proto", "// "+strings.ReplaceAll(comment, "\n", "\n// ")+"\nmessage A {}")
		Equal(t, Entry(t, site, "#A").Body.String(), want)
	}
}

func TestSummary(t *testing.T) {
	Equal(t, words.Summary("Takes a unit, e.g. a cup. More.\nAnd more."), "Takes a unit, e.g. a cup.")
	Equal(t, words.Shorten("ééé", 3), "é…")
}

func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, (i+n/2)%n)
	}
	return text.String()
}

const definition = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Pot, plural: pots}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
`

func TestNoPageIsOverAMegabyte(t *testing.T) {
	filler := strings.Repeat(`"&" `, 40)
	site := testkit.Load(t, "-- a.proto --\n"+repeat(2500, "// "+filler+"\nmessage M%d { optional M%d next = 1; }\n")+
		"-- b.yaml --\n"+definition+repeat(4000, "              f%d: {properties: {g%d: {enum: [a]}}}\n")+
		"-- c.html --\n"+repeat(2500, `<h2 id="s%d">S</h2><a href="#s%d">`+filler+"</a>\n")+
		"-- d.md --\n"+repeat(2500, "## S%d\n[far](#s%d) "+filler+"\n")+
		"-- site.yaml --\nsources: [e.txt, {path: ., exclude: e.txt}]\n-- e.txt --\n"+repeat(700, "0041; %d %d"+strings.Repeat(filler, 5)+" # 1.1 A\n")+
		repeat(200, "-- many/%d.md --\n---\ntitle: Page %d "+filler+"\ndescription: A "+filler+filler+"\n---\n"))
	Check(t, site.Site)
	Equal(t, len(site.Log.All()), 0)
	files := site.Files(t)
	for url, data := range files {
		if strings.HasSuffix(url, ".html") && len(data) > 1_000_000 {
			t.Errorf("%s has %d bytes", url, len(data))
		}
	}
	for _, url := range []string{"reference/proto/a--2.html", "reference/crd/pot.example.com--2.html", "reference/c--2.html", "guides/d--2.html", "guides/many/index--list-2.html"} {
		Equal(t, files[url] != nil, true)
	}
	for _, entry := range site.Entries {
		page, _, _ := strings.Cut(entry.URL, "#")
		if entry.Index%50 == 0 && !strings.Contains(string(files[page]), ` id="`+entry.Anchor+`"`) {
			t.Errorf("%s is not on its page", entry.URL)
		}
	}
}

func TestLongSectionsLoseNoText(t *testing.T) {
	const lines = 40_000
	for name, text := range map[string]string{
		"paragraphs": repeat(lines, "word%d and %d\n\n"),
		"table":      "| a | b |\n|---|---|\n" + repeat(lines, "| word%d | %d |\n"),
		"code":       "```\n" + repeat(lines, "word%d >> \"%d\" && done\n") + "```\n",
	} {
		site, log := Read(t, guide.Kind, "long.md", text)
		if site == nil {
			t.Fatal(log.All())
		}
		inText, inHTML := 0, 0
		for _, entry := range site.Entries {
			inText, inHTML = inText+strings.Count(entry.Text, "word"), inHTML+strings.Count(entry.Body.String(), "word")
		}
		if inText != lines || inHTML != lines || len(site.Documents) < 2 {
			t.Errorf("%s: %d words in text and %d in HTML, on %d pages", name, inText, inHTML, len(site.Documents))
		}
	}
}

func TestSavedFormsGiveTheSameEntries(t *testing.T) {
	samples := []struct {
		kind source.Kind
		text string
	}{
		{guide.Kind, "---\ntitle: Café\n---\n## One two\n\n- a\n- b\n"},
		{htmldoc.Kind, "<!--{\n\"Title\": \"Café\"\n}-->\n<h2 id=a>One two</h2>\n<pre>a\nb</pre>\n"},
		{crd.Kind, definition + "              lid:\n                description: |\n                  Café\n\n                  Two\n"},
		{proto.Kind, "// Café\n//\n// Two\nmessage A {\n  int32 b = 1; // One\n}\n"},
		{ucd.Kind, "# Café\n0041; a # 1.1 ONE TWO\n"},
	}
	forms := map[string]func(string) string{
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"BOM":              func(s string) string { return "\ufeff" + s },
		"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"no-break spaces":  func(s string) string { return strings.ReplaceAll(s, " ", "\u00a0") },
		"UTF-16": func(s string) string {
			data := []byte{0xff, 0xfe}
			for _, unit := range utf16.Encode([]rune(s)) {
				data = append(data, byte(unit), byte(unit>>8))
			}
			return string(data)
		},
	}
	same := func(a, b *model.Entry) bool {
		return a.URL == b.URL && a.Title == b.Title && a.Body.String() == b.Body.String() && a.Source == b.Source
	}
	for _, sample := range samples {
		clean, _ := Read(t, sample.kind, "sample", sample.text)
		for name, save := range forms {
			if saved, log := Read(t, sample.kind, "sample", save(sample.text)); saved == nil || !slices.EqualFunc(clean.Entries, saved.Entries, same) {
				t.Errorf("%s with %s differs: %v", sample.kind.Name, name, log.All())
			}
		}
	}
}
