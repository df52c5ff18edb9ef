package changelog_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/source"
	"almanac/internal/source/changelog"
	"almanac/internal/source/hosted"
	"almanac/internal/source/krel"
	"almanac/internal/testkit"
	"almanac/internal/textfile"
)

const clean = `## 1.1.0 - 28 March 2024

### Fixed

- Stop the café's hum (#12)
    - Also at night.

## 1.0.0 - 2024-01-02

- First.
`

func load(t *testing.T, content string) testkit.Site {
	t.Helper()
	name := filepath.Join(testkit.Unpack(t, "-- my lämp/x --\n"), "my lämp", "CHANGELOG.md")
	if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return testkit.Open("", name)
}

func TestSavedFormsGiveOneResult(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return text
	}
	want := strings.ToLower(describe(load(t, clean)))
	for name, content := range map[string]string{
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"), "BOM": "\ufeff" + clean,
		"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian), "no final newline": strings.TrimSpace(clean),
		"tabs": strings.NewReplacer("    -", "\t-", "- S", "-\tS", "# ", "#\t").Replace(clean), "no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"front matter": "---\ntitle: Changelog\n---\n" + clean, "title": "# Release Notes\n\n" + clean, "underlined title": "Changes\n=======\n" + clean,
		"title of its own": "# What happened to the lamp\n\n" + clean, "plain title": "Changelog\n\n" + clean,
		"capitals": strings.NewReplacer("Fixed", "FIXED", "March", "MARCH").Replace(clean), "trailing spaces": strings.ReplaceAll(clean, "\n", " \n"),
	} {
		if got := strings.ToLower(describe(load(t, content))); got != want {
			t.Errorf("%s gives\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const head = "## 1.0.0\n\n"
	for name, c := range map[string]struct{ content, want string }{
		"Latin-1":    {head + "- caf\xe9\n", "error CHANGELOG.md:3 encoding"},
		"zero byte":  {head + "- a\x00\n", "error CHANGELOG.md:3 encoding"},
		"long line":  {head + strings.Repeat("a", textfile.MaxLine+1), "error CHANGELOG.md:3 limit"},
		"many lines": {strings.Repeat("a\n", textfile.MaxLines+1), "error CHANGELOG.md:1 limit"},
		"nesting":    {head + strings.Repeat("> ", 1000) + "a", "error CHANGELOG.md:3 limit"},
		"marks":      {head + "- " + strings.Repeat("[a*", 10_000), "error CHANGELOG.md:3 limit"},
		"cells":      {head + strings.Repeat("a|", 1000) + "\n" + strings.Repeat("-|", 1000) + "\n" + strings.Repeat("b|\n", 1000), "error CHANGELOG.md:203 limit"},
	} {
		if got := describe(load(t, c.content)); strings.TrimSpace(got) != c.want {
			t.Errorf("%s gives %q, want %q", name, got, c.want)
		}
	}
}

func read(kind source.Kind, name, text string) *source.Result {
	file := &source.File{Path: name, Name: name, FS: fstest.MapFS{}, Text: text, Source: &config.Source{},
		Project: &config.Project{}, Identity: source.Identity{Repository: git.RepositoryAt("https://example.com/o/r")}, Log: new(diag.Log)}
	kind.Match(file)
	result := kind.Read(file)
	if result != nil {
		result.File = file
	}
	return result
}

// However the pieces of a changelog are shuffled, each one's words come out.
func TestShuffledPiecesLoseNoText(t *testing.T) {
	pieces := []string{"## 1.%[2]d.0", "### %s", "- %s", "  - %s (#%d, @ann)", " - %s ([#%d](https://example.com/o/r/pull/1))", "%s", "%s:", "", "", "---",
		"```", "  ```", "    %s", "> %s", "* [FIX] %s #%d", "a | %s\n--|--", "### Downloads", "### CVE-2030-1: %s", "<b>%s"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		var lines, words []string
		for i := range 1 + random.IntN(12) {
			piece, word := pieces[random.IntN(len(pieces))], "word"+string(rune('a'+i))
			line, _, _ := strings.Cut(fmt.Sprintf(piece, word, i+1), "%!")
			if lines = append(lines, line); strings.Contains(line, word) {
				words = append(words, word)
			}
		}
		text := "## 9.0.0\n" + strings.Join(lines, "\n")
		for _, kind := range []source.Kind{changelog.Kind, changelog.Fragments} {
			for _, lost := range lostLines(read(kind, "CHANGELOG.md", text)) {
				if strings.Contains(lost, "word") {
					t.Fatalf("%s loses %s of %v in\n%s", kind.Name, lost, words, text)
				}
			}
		}
	}
}

// Each of these once took quadratic time, and would hold the tests up for minutes.
func TestLongRepetitions(t *testing.T) {
	const n = 50_000
	for name, c := range map[string]struct {
		line  string
		notes int
	}{
		"bullets indented by one space": {" - note %d\n", n + 1},
		"trailers in one note":          {"  more (#%d)\n", 1},
		"signatures in one note":        {"  more (#%d, @ann)\n", 1},
	} {
		var text strings.Builder
		text.WriteString("## 1.0.0\n- First\n")
		for i := range n {
			fmt.Fprintf(&text, c.line, i+1)
		}
		notes := read(changelog.Kind, "CHANGELOG.md", text.String()).Releases[0].Entries
		if len(notes) != c.notes || !strings.Contains(notes[len(notes)-1].Text, fmt.Sprint(n)) {
			t.Errorf("%s give %d notes, want %d with all their text", name, len(notes), c.notes)
		}
	}
}

func FuzzReaders(f *testing.F) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		archive, _ := txtar.ParseFile(name)
		for _, file := range archive.Files[:len(archive.Files)-1] {
			f.Add(file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, ok := textfile.Decode(data, "fuzz", new(diag.Log))
		if !ok {
			return
		}
		for _, kind := range []source.Kind{changelog.Kind, changelog.Fragments, krel.Kind, hosted.GitHub} {
			result := read(kind, []string{"notes 1.2.3 of it.md", "notes 1.2.3 of it.rst", "v1.2.md", "CHANGES.adoc", "NEWS"}[len(text)%5], text)
			if result == nil {
				continue
			}
			entries := slices.Concat(result.Intro, result.Loose)
			for _, release := range result.Releases {
				entries = append(entries, release.Entries...)
			}
			for _, entry := range entries {
				if entry.Kind == "" || entry.Source.Line < 1 || entry.Source.Line > strings.Count(text, "\n")+1 || strings.Contains(strings.ToLower(entry.Body.String()), "<script") {
					t.Fatalf("%s gives %+v", kind.Name, entry)
				}
				for _, ref := range entry.Refs {
					if ref.URL != "" && !strings.HasPrefix(strings.ToLower(ref.URL), "http") {
						t.Fatalf("%s links to %q", kind.Name, ref.URL)
					}
				}
			}
		}
	})
}

func TestAnOutlineMayHaveALineOfWideSpace(t *testing.T) {
	site := testkit.Try(t, "-- NEWS --\n* Changes in 1.2\n\n    lamp --on\n\n  \u3000\n\n  It glows.\n").Must(t)
	if text := entriesText(site.Entries); !strings.Contains(text, "It glows.") {
		t.Errorf("got %q", text)
	}
}
