package ancestry_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/ancestry"
	"almanac/internal/model"
	"almanac/internal/testkit"
)

// load makes a project from lines of "version date PR...", where "-" is no date.
func load(t *testing.T, history, releases string) *model.Project {
	t.Helper()
	archive := []byte("-- site.yaml --\nsources: [{path: CHANGELOG.md, project: demo}]\n")
	if history != "" {
		archive = fmt.Appendf(archive, "projects: [{name: demo, history: %s}]\n", history)
	}
	archive = append(archive, "-- CHANGELOG.md --\n"...)
	for release := range strings.SplitSeq(releases, ",") {
		fields := strings.Fields(release)
		archive = fmt.Appendf(archive, "\n## %s %s\n\n", fields[0], strings.TrimPrefix(fields[1], "-"))
		for _, pr := range fields[2:] {
			archive = fmt.Appendf(archive, "- Mend part %s (#%[1]s)\n", pr)
		}
	}
	return testkit.Load(t, string(archive)).Projects[0]
}

func TestWhereALineStarts(t *testing.T) {
	const backported = "1.1.0 2024-03-01 2, 1.1.0-rc.1 2024-02-15 2, 1.0.2 2024-04-01 3, 1.0.1 2024-02-01 2, 1.0.0 2024-01-01 1"
	for _, test := range []struct {
		name, history, releases, want string
		branched                      bool
	}{
		{"backports", "", backported, "1.0.0", true},
		{"backports without dates", "", "1.1.0 - 2, 1.0.1 - 2, 1.0.0 - 1", "1.0.0", true},
		{"straight", "", "1.1.0 2024-03-01 3, 1.0.1 2024-02-01 2, 1.0.0 2024-01-01 1", "1.0.1", false},
		{"straight without dates", "", "1.1.0 - 3, 1.0.1 - 2, 1.0.0 - 1", "1.0.1", false},
		{"straight with one late patch", "", "1.1.0 2024-03-01 3, 1.0.2 2024-04-01 4, 1.0.1 2024-02-01 2, 1.0.0 2024-01-01 1", "1.0.1", false},
		{"a patch on the same day", "", "1.1.0 2024-03-01 3, 1.0.1 2024-03-01 2, 1.0.0 2024-01-01 1", "1.0.1", false},
		{"a mistyped year", "", "1.1.0 2023-03-01 3, 1.0.1 2024-02-01 2, 1.0.0 2024-01-01 1", "1.0.1", false},
		{"an old series goes on", "", "2.0.0 2024-03-01 3, 1.2.0 2024-05-01 4, 1.1.0 2024-02-01 2, 1.0.0 2024-01-01 1", "1.1.0", false},
		{"an undated late backport", "", "1.1.1 - 4, 1.1.0 - 3, 1.0.2 - 4, 1.0.1 - 2, 1.0.0 - 1", "1.0.1", false},
		{"dates for versions", "", "2024-02-03 - 2, 2024-01-20 - 2, 2024-01-05 - 1", "2024-01-20", false},
		{"the config says linear", "linear", backported, "1.0.2", false},
		{"the config says branched", "branched", "1.1.0 - 3, 1.0.1 - 2, 1.0.0 - 1", "1.0.0", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			project := load(t, test.history, test.releases)
			line := project.Lines[0].Releases
			if got := line[len(line)-1].Parent.Version.Raw; got != test.want || project.Branched != test.branched {
				t.Errorf("starts at %s, branched %t; want %s, %t", got, project.Branched, test.want, test.branched)
			}
		})
	}
}

func TestOneLateBackportLeavesAHistoryStraight(t *testing.T) {
	for _, releases := range []string{
		"2.1.0 2024-06-01 6, 2.0.1 2024-05-01 5, 2.0.0 2024-04-01 4, 1.5.2 2024-05-01 5, 1.5.1 2024-02-01 2, 1.5.0 2024-01-01 1",
		"2.1.0 - 6, 2.0.1 - 5, 2.0.0 - 4, 1.5.2 - 5, 1.5.1 - 2, 1.5.0 - 1",
	} {
		var history []string
		for _, release := range ancestry.Between(nil, load(t, "", releases).Releases[0]) {
			history = append(history, release.Version.Raw)
		}
		if got := strings.Join(history, " "); got != "1.5.0 1.5.1 2.0.0 2.0.1 2.1.0" {
			t.Errorf("%s: got %s", releases, got)
		}
	}
}

func TestContainsAndBetweenFollowParents(t *testing.T) {
	project := load(t, "branched", "2.0.0 - 9, 1.2.1 - 8, 1.2.0 - 7, 1.2.0-rc.1 - 6, 1.1.2 - 5, 1.1.1 - 4, 1.0.1 - 2, 1.0.0 - 1")
	chain := func(release *model.Release) (all []*model.Release) {
		for ; release != nil; release = release.Parent {
			all = slices.Insert(all, 0, release)
		}
		return all
	}
	for _, a := range project.Releases {
		for _, b := range project.Releases {
			if got := ancestry.Contains(a, b); got != slices.Contains(chain(a), b) {
				t.Errorf("Contains(%s, %s) = %t", a.Version, b.Version, got)
			}
			want := slices.DeleteFunc(chain(b), func(r *model.Release) bool { return slices.Contains(chain(a), r) })
			if !slices.Equal(ancestry.Between(a, b), want) {
				t.Errorf("Between(%s, %s) is not the difference of their histories", a.Version, b.Version)
			}
		}
	}
}

func TestSkipped(t *testing.T) {
	for releases, want := range map[string]string{
		"v1.2.4 - 2, v1.2.0 - 1":        "v1.2.1 to v1.2.3",
		"1.5.1 - 2, 1.2.0 - 1":          "1.3.0 to 1.4.0, 1.5.0",
		"1.3.0 - 2, 1.2.0-rc.1 - 1":     "1.2.0",
		"2.0.0 - 2, 1.2.0 - 1":          "",
		"2024.06.1 - 2, 2024.01.15 - 1": "",
	} {
		if got := strings.Join(ancestry.Skipped(load(t, "", releases).Releases[0]), ", "); got != want {
			t.Errorf("%s: got %q, want %q", releases, got, want)
		}
	}
}

func TestRealStraightHistories(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "changelogs"), "*", "CHANGELOG.md"))
	if len(files) == 0 {
		t.Fatal("no changelogs")
	}
	for _, file := range files {
		for _, project := range testkit.Open("", file).Must(t).Projects {
			for _, release := range project.Releases {
				if older := release.Older; release.Parent != older && (project.Branched || !ancestry.Later(older, ancestry.Opening(release.Line))) {
					t.Errorf("%s %s does not contain the earlier %s", project.Name, release.Version, older.Version)
				}
			}
		}
	}
}
