package changelog_test

import (
	"encoding/json"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/changelog"
	"almanac/internal/testkit"
)

func readAll(t testing.TB, paths ...string) []*source.Result {
	t.Helper()
	log := new(diag.Log)
	results, _ := source.ReadAll(config.Resolve("", paths, log), []source.Kind{changelog.Kind, changelog.Fragments}, log)
	if log.Failed() {
		t.Fatal(log.All())
	}
	return results
}

func readJSON[T any](t *testing.T, name string) (value T) {
	t.Helper()
	data, err := os.ReadFile(testkit.Shared(t, name))
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestEveryLineIsShownOrSkippedByARule(t *testing.T) {
	others, _ := filepath.Glob(testkit.Shared(t, "changelogs") + "/*/CHANGE*")
	for _, result := range readAll(t, append(others, testkit.Upstream(t, "kubernetes"), testkit.Upstream(t, "etcd"), testkit.Shared(t, "excerpts"))...) {
		for _, problem := range lostLines(result) {
			t.Errorf("%s:%s", result.File.Path, problem)
		}
	}
}

var (
	word = regexp.MustCompile(`\p{Han}|[a-zA-Z]{3,}`)
	// What is markup rather than text, and the words that join references in a trailer.
	notText = regexp.MustCompile("(?s)<!--.*?-->|\\]\\([^)\\n]*\\)|\\]\\[[^\\]\\n]*\\]|https?://\\S+|</?[a-z][^>\\n]*>|&\\w+;|``` ?[{\\w]+|\\[bot\\]|\\bSIG\\b|(?i)\\b(and|thanks|issues?|prs)\\b")
	tags    = regexp.MustCompile(`<[^>]*>`)
)

// lostLines lists the lines with a word that is nowhere in what was made of that part of the file.
func lostLines(result *source.Result) []string {
	text := notText.ReplaceAllStringFunc(result.File.Text, func(match string) string { return " " + strings.Repeat("\n", strings.Count(match, "\n")) })
	lines := strings.Split(text, "\n")
	for _, skip := range result.Skips {
		clear(lines[skip.First-1 : skip.Last])
	}
	shown := entriesText(result.Intro) + entriesText(result.Loose)
	var lost []string
	outside, current, next := strings.ToLower(shown), "", 0
	for i, line := range lines {
		if next < len(result.Releases) && result.Releases[next].Source.Line == i+1 {
			release := result.Releases[next]
			current, next = entriesText(release.Entries), next+1
			for _, folded := range release.Folded {
				current += " " + folded.Title + " " + html.UnescapeString(tags.ReplaceAllString(markup.Join(folded.Blocks...).String(), ""))
			}
			current = strings.ToLower(current)
			continue
		}
		for _, w := range word.FindAllString(strings.ToLower(line), -1) {
			if !strings.Contains(current, w) && !strings.Contains(outside, w) {
				lost = append(lost, strconv.Itoa(i+1)+": "+w)
				break
			}
		}
	}
	return lost
}

func entriesText(entries []*model.Entry) string {
	var parts []string
	for _, entry := range entries {
		parts = append(append(append(parts, entry.Title, entry.Section, entry.Text), entry.Authors...), entry.SIGs...)
		for _, ref := range entry.Refs {
			parts = append(parts, ref.Label)
		}
	}
	return strings.Join(parts, " ")
}

func TestKubernetesListsItsPullRequests(t *testing.T) {
	want := readJSON[map[string]struct{ Required, Allowed []int }](t, "expected/kubernetes-releases.json")
	pairs, extra := 0, 0
	for _, release := range testkit.Open("", testkit.Upstream(t, "kubernetes")).Must(t).Projects[0].Releases {
		expected, known := want[release.Version.Raw]
		delete(want, release.Version.Raw)
		listed := map[int]bool{}
		for _, entry := range release.Entries {
			for _, pr := range entry.PRs {
				if listed[pr] = true; known && !slices.Contains(expected.Required, pr) && !slices.Contains(expected.Allowed, pr) {
					extra++
				}
			}
		}
		for _, pr := range expected.Required {
			if pairs++; !listed[pr] {
				t.Errorf("%s lacks #%d", release.Version, pr)
			}
		}
	}
	if len(want) > 0 || extra > pairs/1000 {
		t.Errorf("the releases %v are missing, and %d pull requests are listed that should not be", want, extra)
	}
}

func TestEtcdDates(t *testing.T) {
	want := readJSON[map[string]struct{ Date string }](t, "expected/etcd-releases.json")
	releases := testkit.Open("", testkit.Upstream(t, "etcd")).Must(t).Projects[0].Releases
	if len(releases) != len(want) {
		t.Errorf("got %d releases, want %d", len(releases), len(want))
	}
	for _, release := range releases {
		if date := want[release.Version.Raw].Date; release.Date != date && len(release.Date) != len("2021-06") {
			t.Errorf("%s has the date %q, want %q", release.Version, release.Date, date)
		}
	}
}

func TestOtherProjects(t *testing.T) {
	type project struct {
		Versions, Withdrawn []string
		Dates               map[string]string
		Items               map[string]int `json:"top_level_items"`
	}
	for name, want := range readJSON[map[string]project](t, "changelogs/expected.json") {
		files, _ := filepath.Glob(testkit.Shared(t, "changelogs/"+name) + "/CHANGE*")
		var versions []string
		for _, release := range readAll(t, files...)[0].Releases {
			v := strings.TrimPrefix(release.Version.Raw, "v")
			if release.Status != model.Unreleased {
				versions = append(versions, v)
			}
			notes := slices.DeleteFunc(release.Entries, func(e *model.Entry) bool { return e.Kind == model.KindProse })
			if items, ok := want.Items[v]; ok && items != len(notes) || release.Date != want.Dates[v] || (release.Status == model.Withdrawn) != slices.Contains(want.Withdrawn, v) {
				t.Errorf("%s %s: got %d notes, date %q, status %s", name, v, len(notes), release.Date, release.Status)
			}
		}
		if !slices.Equal(versions, want.Versions) {
			t.Errorf("%s: got versions %v, want %v", name, versions, want.Versions)
		}
	}
}

func BenchmarkCorpus(b *testing.B) {
	kubernetes, etcd := testkit.Upstream(b, "kubernetes"), testkit.Upstream(b, "etcd")
	b.ReportAllocs()
	for b.Loop() {
		readAll(b, kubernetes, etcd)
	}
}
