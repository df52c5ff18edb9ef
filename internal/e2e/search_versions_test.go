package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/testkit"
)

func TestSearchShowsASectionOnce(t *testing.T) {
	roots := publish(t, testkit.Load(t, `-- site.yaml --
sources: [{path: "docs/{version}", kind: guide, latest: v3}]
-- docs/v1/care.md --
# Care
## Oiling
Oil the winch with tallow.
## Ropes
Coil them beside the winch.
-- docs/v2/care.md --
# Care
## Oiling
Oil the winch daily.
-- docs/v3/upkeep.md --
# Care
## Oiling
Oil the winch daily.
-- docs/v4/upkeep.md --
# Care
## Oiling
Oil the winch hourly.
`))
	b := newTab(t)
	for _, c := range [][3]string{
		{"search.html", "winch", "Oiling v3 [v3 v2], Ropes v1 [v1]"},
		{"search.html", "tallow", "Oiling v1 [v1]"},
		{"search.html?reading=v4", "oil", "Oiling v4 [v4]"},
		{"guides/v2/care.html", "oil", "Oiling v2 [v3 v2]"},
		{"guides/v1/care.html", "how do I oil a winch", "Oiling v1 [v1]"},
	} {
		b.open(roots["disk"] + c[0])
		var got []string
		for _, result := range searchFor(b, c[1], 10, 0).Results {
			got = append(got, fmt.Sprint(result.Title, " ", result.Version, " ", result.Versions))
			if result.Version != "v3" && !strings.Contains(result.URL, "/"+result.Version+"/") {
				t.Errorf("%s of %s opens %s", result.Title, result.Version, result.URL)
			}
		}
		if strings.Join(got, ", ") != c[2] {
			t.Errorf("on %s, %s gives %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
