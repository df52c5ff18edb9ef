package markup

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"almanac/internal/diag"
	"almanac/internal/git"
)

// agree checks that the direct path, if it takes the text, gives what goldmark gives.
func agree(t *testing.T, markdown string) (taken bool) {
	t.Helper()
	options := &Options{Log: new(diag.Log), Repository: git.RepositoryAt("https://example.com/o/r"), Definitions: Definitions{"x": "https://example.com/x"}}
	direct, parsed := newWriter(options), newWriter(options)
	if !direct.simple(markdown) {
		return false
	}
	parsed.markdown(markdown, noteDialect)
	if got, want := direct.take(), parsed.take(); !reflect.DeepEqual(got, want) {
		t.Fatalf("%q\n got %+v\nwant %+v", markdown, got, want)
	}
	return true
}

var simpleSamples = []string{
	"Fixed `--a_b` in [the `x` docs](https://example.com/a_b#c) & more, see #12 by @ann.",
	"Wrapped over\n  two lines with a snake_case name.",
	"file | hash\n---- | ----\n[a.tgz](https://example.com/a.tgz) | `0f0f`",
}

func TestCommonNotesSkipTheParser(t *testing.T) {
	for _, sample := range simpleSamples {
		if !agree(t, sample) {
			t.Errorf("%q went to the parser", sample)
		}
	}
}

func TestDirectPathAgreesOnRandomText(t *testing.T) {
	pieces := []string{"a", "b c", " ", "`", "`k`", "[", "]", "(", ")", "[x]", "](https://e.com/p)", "_", "\n", "|", "\n--|--\n", "a|b", "!", "&", "<", "#1", ":", "é", "1.", "-"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		var text strings.Builder
		for range 1 + random.IntN(9) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		agree(t, text.String())
	}
}

func FuzzDirectPath(f *testing.F) {
	for _, sample := range simpleSamples {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, markdown string) {
		if utf8.ValidString(markdown) {
			agree(t, markdown)
		}
	})
}
