package history

import (
	"testing"

	"almanac/internal/markup"
)

func TestATitleStaysText(t *testing.T) {
	for _, title := range []string{
		"handle __init__.py and _x_", "remove <img> from <p>, <br> and <!-- comments -->", `C:\dir\_x`, "[ref]: http://example.org/a_b_", "# one", "- two", "> three",
		"match *.go and *.js", "keep &amp; and ~~this~~", "call items[0](x)", "snake_case_name (#12)",
	} {
		if got := markup.Note(titleMarkdown(title), new(markup.Options)).Text; got != title {
			t.Errorf("%q becomes %q", title, got)
		}
	}
	if title := "fix `a_*_b` at https://example.org/_a"; titleMarkdown(title) != title {
		t.Errorf("code or an address is changed: %q", titleMarkdown(title))
	}
}
