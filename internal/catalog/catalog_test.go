package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/model"
	"almanac/internal/testkit"
)

func addresses(site testkit.Site) map[string]string {
	urls := map[string]string{}
	for _, entry := range site.Entries {
		urls[entry.Text] = entry.URL
	}
	return urls
}

// People have shared these addresses.
func TestAddressesOutliveNewNotes(t *testing.T) {
	const old = "- Hum less. (#12)\n- Glow. (#12)\n- Stand straight.\n"
	before := addresses(testkit.Load(t, "-- CHANGELOG.md --\n## v1.0.0\n"+old))
	after := addresses(testkit.Load(t, "-- CHANGELOG.md --\n## v1.1.0\n- New.\n## v1.0.0\n- Inserted.\n"+old))
	if got := fmt.Sprint(before); got != "map[Glow.:demo/v1.0.0.html#pr-12-ccc15b28 Hum less.:demo/v1.0.0.html#pr-12 Stand straight.:demo/v1.0.0.html#n-0234fd77]" {
		t.Errorf("got %s", got)
	}
	for text, url := range before {
		if after[text] != url {
			t.Errorf("%q moved from %s to %s", text, url, after[text])
		}
	}
}

func TestProjectsKeepOutOfEachOthersFolders(t *testing.T) {
	site := testkit.Load(t, `
-- site.yaml --
sources: [{path: a.md, project: Lamp}, {path: b.md, project: lamp}, {path: c.md, project: search}, {path: d.md, project: ../nul}]
`+strings.NewReplacer("X", "\n## 1.0.0\n").Replace("-- a.md --X-- b.md --X-- c.md --X-- d.md --X"))
	var folders []string
	for _, project := range site.Projects {
		folders = append(folders, project.Folder)
	}
	if got := fmt.Sprint(folders); got != "[lamp lamp-1 search-1 _nul]" {
		t.Errorf("got %s", got)
	}
}

func TestPrefixesThatRecurAreComponents(t *testing.T) {
	site := testkit.Load(t, "-- CHANGELOG.md --\n## 1.0.0\n- Dimmer: a\n- dimmer: b\n- `dimmer`: c\n- Beware: d\n")
	if len(site.Groups[model.FacetNamed("component")]) != 1 || site.Groups[model.FacetNamed("component")][0].URL != "components/dimmer.html" || len(site.Groups[model.FacetNamed("component")][0].Changes) != 3 {
		t.Errorf("got %+v", site.Groups[model.FacetNamed("component")])
	}
}

func TestDatesFile(t *testing.T) {
	const files = `
-- site.yaml --
projects: [{name: lamp, dates: dates.yaml}]
sources: [CHANGELOG.md]
-- CHANGELOG.md --
## v1.20.0
## v1.2.0 - 2020-01-01
-- dates.yaml --
1.20: 28 March 2024
v1.2.0: 2021-01-01
`
	releases := testkit.Load(t, files).Projects[0].Releases
	if got := releases[0].Date + " " + releases[1].Date; got != "2024-03-28 2020-01-01" {
		t.Errorf("got %s", got)
	}
	if problems := testkit.Try(t, files+"v1.3.0: 03/04/2024\n").Log.All(); len(problems) != 1 || problems[0].Line != 3 {
		t.Errorf("got %v", problems)
	}
}
