package link_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/testkit"
)

func TestEveryKindOfTextLinksAlike(t *testing.T) {
	const links = "[a](%[1]sCHANGELOG.md#version-120-may-1-2025) [b](%[1]sCHANGELOG.md#1110---2025-04-01) [c](%[1]sCHANGELOG.md#fixed) " +
		"[d](%[1]sdocs/backup.md#Restore) [e](%[1]stopics/safety.md) [f](%[1]snotes/v2.0.0.md) ![g](dot.png)"
	site := testkit.Load(t, `
-- site.yaml --
sources: [CHANGELOG.md, notes, docs]
-- CHANGELOG.md --
## 1.11.0 - 2025-07-01
- `+fmt.Sprintf(links, "")+` [secret](keys.yaml)
## Version 1.2.0 (May 1, 2025)
### Fixed
- B
## 1.1.10 - 2025-04-01
- A
-- notes/v2.0.0.md --
- C
-- docs/backup.md --
`+fmt.Sprintf(links, "../")+`
## Restore
[soon](../CHANGELOG.md#990---2030-01-01)
-- topics/safety.md --
---
any: [a]
---
`+fmt.Sprintf(links, "../")+`
-- keys.yaml --
-- dot.png --
-- docs/dot.png --
-- topics/dot.png --
`)
	want := []string{"demo/1.2.0.html", "demo/1.1.10.html", "demo/1.2.0.html", "guides/backup.html#restore", "topics/safety.html", "demo/v2.0.0.html", site.Site.Files[0].URL}
	for _, entry := range []*model.Entry{site.Projects[0].Releases[1].Entries[0], site.Documents[0].Entries[0], site.Topics[0].Intro} {
		if got := lists.Map(entry.SiteLinks(), func(l *markup.Link) string { return l.URL }); !slices.Equal(got[:len(want)], want) {
			t.Errorf("%s: got %q", entry.Source, got)
		}
	}
	if problems := site.Log.All(); len(site.Site.Files) != 1 || len(problems) != 1 || !strings.Contains(problems[0].Message, "#990") {
		t.Errorf("got %d files and %v", len(site.Site.Files), problems)
	}
}

func TestAliasThatIsAFileOfTheSite(t *testing.T) {
	for _, alias := range []string{"/robots.txt", "/llms.txt", "/static.txt"} {
		site := testkit.Try(t, "-- site.yaml --\nbase_url: https://example.org/\nsources: [{path: docs, kind: guide, static: [static]}]\n"+
			"-- static/static.txt --\nText\n-- docs/a.md --\n---\ntitle: A\naliases: [/old.txt, "+alias+"]\n---\nText\n")
		if all := site.Log.All(); len(all) != 1 || all[0].Code != "collision" || !strings.HasSuffix(all[0].File, "a.md") || all[0].Line != 3 {
			t.Errorf("%s: got %v", alias, all)
		}
	}
}
