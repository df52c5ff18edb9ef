package crosslink_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"almanac/internal/catalog"
	"almanac/internal/config"
	"almanac/internal/crosslink"
	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/symbol"
	"almanac/internal/testkit"
	"almanac/internal/version"
)

var siteLink = regexp.MustCompile(`<a (?:class="sym" )?href="\.\./([^"]*)">([^<]*)</a>`)

// links gives an entry's links within the site as "text=url".
func links(entry *model.Entry) string {
	var all []string
	for _, match := range siteLink.FindAllStringSubmatch(entry.Body.String(), -1) {
		all = append(all, match[2]+"="+match[1])
	}
	return strings.Join(all, " ")
}

const threeProjects = `-- site.yaml --
sources:
  - {path: ship.md, kind: changelog, project: ship}
  - {path: store.md, kind: changelog, project: store}
  - {path: lang.md, kind: changelog, project: lang}
links:
  - to: store
    topic: storage
    apart: [{title: Client, words: client, modules: example.org/store/client}]
  - {to: lang, names: [Lang, Langue], by_line: true}
-- topics/storage.md --
---
title: Storage
any: [store]
---
-- store.md --
## v3.5.2
- Three.
## v3.5.1
- Two.
## v3.5.0
- One.
-- lang.md --
## 1.8
- Loops.
-- ship.md --
`

func TestLinksInOneNote(t *testing.T) {
	const rest = "\n## v1.8.4\n- Update Resolver to v1.7.0.\n## v1.8.3\n- Old.\n"
	const patch, line, store = "=ship/v1.8.4.html", "=ship/line-1.8.html", "=store/v3.5.1.html"
	for note, want := range map[string]string{
		"Fix a crash introduced in v1.8.4.":            "v1.8.4" + patch,
		"Fix a 1.8 regression.":                        "1.8" + line,
		"Ship version `1.8.4` lost files.":             "1.8.4" + patch,
		"Wrong prior to v1.8.3, v1.8.4 and 1.8.":       "v1.8.3=ship/v1.8.3.html v1.8.4" + patch + " 1.8" + line,
		"New in v1.9.0, and gone in v7.0.0.":           "",
		"Bundle Proxy v1.8.4.":                         "",
		"Proxy: update to v1.8.4.":                     "",
		"Move Proxy from v1.8.3 to v1.8.4.":            "",
		"Avoid a Resolver bug that came in v1.8.4.":    "",
		"Avoid a bug in version 1.8.4 of the driver.":  "",
		"Start in 1.8 seconds, and fail in 1.8% less.": "",

		"Update the default store server to 3.5.1-0.": "3.5.1-0" + store,
		"Store: updated to `v3.5.1`.":                 "v3.5.1" + store,
		"Install version 3.5.1 of store.":             "3.5.1" + store,
		"Support store 3.5 and store 3.9.9.":          "3.5=store/line-3.5.html",
		"Keep the store. 3.5.1 is a number.":          "",
		"The store needs Proxy 3.5.1.":                "",
		"Built with Lang 1.8.4, or langue1.8.":        "1.8.4=lang/1.8.html langue1.8=lang/1.8.html",

		"Add `--fast=true`, which is fast.":                      "--fast=symbols/flags-f.html#--fast",
		"See [--fast](https://example.org/--fast) since v1.8.4.": "v1.8.4" + patch,
		"Run:\n\n  ```\n  ship --fast # since v1.8.4\n  ```":     "",
		"Fix cve-2020-1234 & <more>.":                            "cve-2020-1234=symbols/cves-2020.html#CVE-2020-1234",
	} {
		entry := testkit.Load(t, threeProjects+"## v1.9.0\n- "+note+rest).Entries[0]
		if got := links(entry); got != want {
			t.Errorf("%s\n got %q\nwant %q", note, got, want)
		}
	}
}

func TestUses(t *testing.T) {
	site := testkit.Load(t, threeProjects+`
## v1.1.2
- Downgrade store to 3.5.1.
## v1.1.1
- Update the store client to 3.5.0.
- Update store to 3.5.0 for old clusters.
## v1.1.0
- Update store from 3.5.0 to 3.5.2.
## v1.0.0
- Data was lost with store 3.5.1.
`)
	var namings, adopted, namedBy []string
	for _, n := range site.Topics[0].Uses[0].Namings {
		namings = append(namings, fmt.Sprint(n.Entry.Release.Version, ":", n.Version, n.Part, "/", n.Move))
	}
	for _, release := range site.Projects[0].Releases {
		for _, n := range release.Adopted {
			adopted = append(adopted, fmt.Sprint(release.Version, ":", n.Release.Version))
		}
	}
	for _, entry := range site.Projects[1].Releases[1].NamedBy {
		namedBy = append(namedBy, entry.Release.Version.Raw)
	}
	for want, got := range map[string][]string{
		"v1.0.0:3.5.1/0 v1.1.0:3.5.0/0 v1.1.0:3.5.2/1 v1.1.1:3.5.0Client/1 v1.1.1:3.5.0/1 v1.1.2:3.5.1/2": namings,
		"v1.1.2:v3.5.1 v1.1.1:v3.5.2 v1.1.0:v3.5.2":                                                       adopted,
		"v1.1.2 v1.0.0": namedBy,
	} {
		if got := strings.Join(got, " "); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

const schema = `-- api.proto --
syntax = "proto3";
message CargoHold { string loadLimit = 1; string name = 2; string sealedAt = 3; }
message Deck { string sealedAt = 1; }
`

func TestAPINames(t *testing.T) {
	site := testkit.Load(t, schema+"-- CHANGELOG.md --\n## 1.0.0\n- Check `spec.loadLimit` of a CargoHold.\n- A Deck has a name and sealedAt.\n- Fill `Deck.sealedAt`.\n")
	for i, want := range []int{2, 0, 1} {
		if got := links(site.Entries[i]); strings.Count(got, "=reference/") != want {
			t.Errorf("%s: got %q, want %d links", site.Entries[i].Text, got, want)
		}
	}
	for _, entry := range site.Documents[0].Entries {
		if mentions := entry.Reference.Mentions; strings.HasSuffix(entry.Title, "loadLimit") && (len(mentions) != 1 || mentions[0] != site.Entries[0]) {
			t.Errorf("loadLimit has the mentions %v", mentions)
		}
	}
}

func TestAFieldThatOtherTypesShareNeedsItsOwnNamed(t *testing.T) {
	site := testkit.Load(t, schema+"-- CHANGELOG.md --\n## 1.0.0\n- Cargo obeys loadLimit.\n"+strings.Repeat("- Cranes obey loadLimit.\n", 4))
	if own, other := links(site.Entries[0]), links(site.Entries[1]); own == "" || other != "" {
		t.Errorf("got %q and %q", own, other)
	}
}

func TestNamesakesStayPlain(t *testing.T) {
	for notes, wantLink := range map[string]bool{
		"- Check loadLimit.\n":                                                   true,
		"- Check the loadLimit of a GantryCrane.\n":                              false,
		"- A GantryCrane obeys the cargo's loadLimit.\n":                         true,
		"- Paint the GantryCrane. Check loadLimit.\n":                            true,
		"- Check loadLimit under the feature gate SafeLoads.\n":                  true,
		"- Add CargoHold.\n" + strings.Repeat("- Set CargoHold.LoadLimit.\n", 3): true,
		"- Add CargoHold.\n" + strings.Repeat("- Set CargoHold.Status.\n", 3):    false,
	} {
		site := testkit.Load(t, schema+"-- CHANGELOG.md --\n## 1.0.0\n"+notes)
		if got := links(site.Entries[0]); strings.Contains(got, "=reference/") != wantLink {
			t.Errorf("%s: got %q", notes, got)
		}
	}
}

func TestAPINamesStayWithTheirProject(t *testing.T) {
	for name, source := range map[string]string{"by the config": "{path: api.proto, project: ship}", "by the types that notes name": "api.proto"} {
		site := testkit.Load(t, schema+`-- site.yaml --
sources: [{path: ship.md, project: ship}, {path: lift.md, project: lift}, `+source+`]
-- ship.md --
## 1.0.0
- A CargoHold has a loadLimit.
-- lift.md --
## 1.0.0
- Raise loadLimit.
`)
		if own, other := links(site.Entries[0]), links(site.Entries[1]); !strings.Contains(own, "loadLimit=") || other != "" {
			t.Errorf("%s: got %q and %q", name, own, other)
		}
	}
}

func TestCorpusHasNoLinkWithinALink(t *testing.T) {
	for _, entry := range testkit.Corpus(t).Entries {
		for _, link := range strings.Split(entry.Body.String(), "<a ")[1:] {
			if strings.Count(link, "</a>") != 1 {
				t.Fatalf("%s: %s", entry.Source, entry.Body.String())
			}
		}
	}
}

// Whatever a note holds, linking adds whole links around words and changes nothing else.
func FuzzLinkKeepsTheNote(f *testing.F) {
	for _, seed := range []string{
		"Use `--fast` &amp; <b>--fine</b> since v1.0.0 <node> [--fast](https://example.org)",
		"feature gates: FastPath\n\n```\n--fast\n```\n\n| --a | CVE-2020-1234 |\n|-|-|\n| 1.0 | in 1.0.x |",
		"metric a_b_total{ in 1. --é 日本語 v1.0.0 of",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, markdown string) {
		entry, log := new(model.Entry), new(diag.Log)
		entry.Content = markup.Note(strings.ToValidUTF8(markdown, ""), &markup.Options{Log: log})
		want := entry.Body.String()
		v, _ := version.Parse("1.0.0")
		release := &model.Release{Version: v}
		site := catalog.Assemble(new(config.Site), []*source.Result{{
			File: &source.File{Source: new(config.Source), Project: &config.Project{Name: "ship"}}, Releases: []*model.Release{release}, Loose: []*model.Entry{entry},
		}}, log)
		symbol.Find(site)
		crosslink.Link(site, new(config.Site))
		if got := siteLink.ReplaceAllString(entry.Body.String(), "$2"); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	})
}
