package markup

import (
	"html"
	"regexp"
	"strings"
	"testing"
)

func TestShellColours(t *testing.T) {
	short := strings.NewReplacer(`<span class="hl-`, "«", `">`, ":", "</span>", "»", "&quot;", `"`)
	for code, want := range map[string]string{
		"$ get a#b # why\nexport A=$B/${C}":  "$ get a#b «comment:# why»\n«keyword:export» A=«function:$B»/«function:${C}»",
		`if a "b\"" 'c'; then echo done; fi`: `«keyword:if» a «string:"b\""» «string:'c'»; «keyword:then» echo done; «keyword:fi»`,
		"can't \\\" open\nwon't":             "can't \\\" open\nwon't",
	} {
		if got := short.Replace(Highlight(code, "sh").String()); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func FuzzShellKeepsItsText(f *testing.F) {
	for _, seed := range []string{`"a\`, "${", "$", "'é\n<b>", `\é`} {
		f.Add(seed)
	}
	spans := regexp.MustCompile(`</?span[^>]*>`)
	f.Fuzz(func(t *testing.T, code string) {
		if got := html.UnescapeString(spans.ReplaceAllString(Highlight(code, "sh").String(), "")); got != code {
			t.Errorf("%q became %q", code, got)
		}
	})
}
