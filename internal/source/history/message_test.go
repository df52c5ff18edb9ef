package history

import (
	"testing"
	"unicode/utf8"

	"almanac/internal/git"
)

var merges = []string{
	"Merge pull request #12 from ann/hum\n\nStop the hum",
	"Merge pull request 'Stop the hum' (#12) from hum into main",
	"Merge branch 'hum' into 'main'\n\nStop the hum\n\nSee merge request acme/lamp!12",
	"Merged in hum (pull request #12)\n\nStop the hum",
	"Merged PR 12: Stop the hum",
	"Auto merge of #12 - ann:hum, r=bo\n\nStop the hum",
	"Stop the\nhum (#12)",
	"Stop the hum\n\nPR-URL: https://github.com/acme/lamp/pull/12",
}

func TestEachHostsMerge(t *testing.T) {
	for _, text := range merges {
		if m := parse(git.Commit{Message: text, Parents: []string{"a", "b"}}); m.title != "Stop the hum" || m.pr != 12 {
			t.Errorf("%q gives %+v", text, m)
		}
	}
}

func FuzzMessage(f *testing.F) {
	for _, text := range append(merges, "a@b.org\xff", "a@b.o\x10rg", `Revert "a"`, "a\n\nBREAKING CHANGE: b@c.de") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m := parse(git.Commit{Message: text, Parents: []string{"a", "b"}})
		for _, shown := range []string{m.title, m.block, m.breaking, m.revertedTitle()} {
			if !utf8.ValidString(shown) || mailAddress().MatchString(shown) {
				t.Fatalf("%q shows %q", text, shown)
			}
		}
	})
}
