package render_test

import (
	"cmp"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"almanac/internal/export"
	"almanac/internal/testkit"
)

var lineHeading = regexp.MustCompile(`<section id="([^"_]+)(?:_\d+)?"><h2>.*?<span class="count">([\d,]+)</span></h2>`)

// countsByLine reads the counts in the headings of all pages of a list.
func countsByLine(files map[string][]byte, list string) map[string]int {
	counts := map[string]int{}
	for url, page := range files {
		if url == list+".html" || strings.HasPrefix(url, list+"~") {
			for _, match := range lineHeading.FindAllStringSubmatch(string(page), -1) {
				count, _ := strconv.Atoi(strings.ReplaceAll(match[2], ",", ""))
				counts[match[1]] += count
			}
		}
	}
	return counts
}

func TestEveryLineShowsWhatItCarries(t *testing.T) {
	files := testkit.Load(t, `-- CHANGELOG.md --
## 1.2.0
- fix(engine): Close the door. (#2)
## 1.2.0-rc.1
- fix(engine): Close the door. (#2)
## 1.1.1
- fix(engine): Shut the door. (#2)
- fix(engine): Oil the hinge. (#3)
`).Files(t)
	if got, want := countsByLine(files, "components/engine"), map[string]int{"demo-1.2": 1, "demo-1.1": 2}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, want := range []string{"2 changes", "makes 3 notes", "Shut the door", `class="place" href="../demo/1.2.0.html#pr-2"`} {
		if !strings.Contains(string(files["components/engine.html"]), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestCorpusTopicsCountWhatExportGives(t *testing.T) {
	site := testkit.Corpus(t)
	files, line := site.Files(t), regexp.MustCompile(`\d+\.\d+`)
	want, seen := map[string]map[string]int{}, map[[3]string]bool{}
	for _, entry := range site.Entries {
		record := export.NewEntry(entry)
		id := record.Project + "-" + cmp.Or(line.FindString(record.Version), "unreleased")
		for _, topic := range record.Topics {
			if want[topic] == nil {
				want[topic] = map[string]int{}
			}
			if key := [3]string{topic, id, record.Change}; entry.Release != nil && !seen[key] {
				seen[key] = true
				want[topic][id]++
			}
		}
	}
	for topic, want := range want {
		got := countsByLine(files, "topics/"+topic)
		maps.DeleteFunc(got, func(id string, _ int) bool { return strings.HasSuffix(id, "-unversioned") })
		if !maps.Equal(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", topic, got, want)
		}
	}
	if want["security"]["kubernetes-1.11"] == 0 {
		t.Error("1.11 has no security fix")
	}
}

func TestALongListAnswersUnderEachLine(t *testing.T) {
	var changelog strings.Builder
	changelog.WriteString("-- CHANGELOG.md --\n")
	for line := range 8 {
		changelog.WriteString("## 1." + strconv.Itoa(line) + ".0\n- fix(engine): part " + strconv.Itoa(line) + strings.Repeat(" long", 20_000) + "\n")
	}
	files := testkit.Load(t, changelog.String()).Files(t)
	wantSound(t, files)
	for line := range 7 {
		id := "demo-1." + strconv.Itoa(line)
		if page := string(files["components/engine~"+id+".html"]); !strings.Contains(page, "#"+id+`"`) {
			t.Errorf("no page or redirect leads to %s", id)
		}
	}
}

func TestBoilerplateIsFoldedOnTheProjectsPage(t *testing.T) {
	const top = "\nPrevious change logs can be found at [CHANGELOG-1.%s](https://example.org).\n\n"
	page := string(testkit.Load(t, "-- CHANGELOG-1.1.md --"+strings.Replace(top, "%s", "0", 1)+"## 1.1.0\n- One.\n"+
		"-- CHANGELOG-1.2.md --"+strings.Replace(top, "%s", "1", 1)+"## 1.2.0\n- Two.\n").Files(t)["demo/index.html"])
	if before, folded, _ := strings.Cut(page, `<details class="pointers">`); strings.Contains(before, "Previous change") || strings.Count(folded, "Previous change") != 2 {
		t.Error(page)
	}
}

func TestATopicThatTakesNothingSaysSo(t *testing.T) {
	files := buildFiles(t, "-- site.yaml --\nsources: [{path: CHANGELOG.md}]\ntopics: topics\n-- CHANGELOG.md --\n## 1.0.0\n\n- A crane.\n"+
		"-- topics/tides.md --\n---\ntitle: Tides\nany: [tide]\n---\n")
	if page := string(files["topics/tides.html"]); !strings.Contains(page, "No note in this site’s sources matches.") {
		t.Errorf("the page is %s", page)
	}
}
