package main

import (
	"testing"

	"almanac/internal/testkit"
)

func TestTenfoldInputHasTenTimesTheReleasesAndChanges(t *testing.T) {
	input := notes{"demo/CHANGELOG-1.md": `# v1.1.1

- Fixed a crash when the cache folder is missing at start ([#12](https://github.com/o/r/pull/12), [@a](https://github.com/a))

# v1.1.0

- Go on (#7, @b)
- Faster

# v1.0.1

- Fixed a crash when the cache folder is missing at start ([#12](https://github.com/o/r/pull/12), [@a](https://github.com/a))
`}.timesTen()
	projects, err := input.write(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	site := testkit.Open("", projects...).Must(t)
	got := [4]int{len(input), len(site.Projects[0].Releases), len(site.Entries), len(site.Changes)}
	if want := [4]int{copies, 3 * copies, 4 * copies, 3 * copies}; got != want {
		t.Errorf("files, releases, entries and changes: %v, want %v", got, want)
	}
}
