package topic_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/testkit"
	"almanac/internal/topic"
)

var sources = `
-- site.yaml --
projects:
  - {name: vault, repository: "https://github.com/acme/vault"}
  - {name: agent, repository: "https://github.com/acme/agent"}
sources:
  - {path: vault.md, project: vault, kind: changelog}
  - {path: agent.md, project: agent, kind: changelog}
  - manual.html
  - {path: guides, kind: guide, optional: true, ignore: missing-source}
-- vault.md --
# v2.0.0

## Themes

` + strings.Repeat("This release is large. ", 15) + `It also touches backups.

## Action Required

- Backups need a key. (#1, @ann) [SIG Data Safety]

## Features

- Server: rotate the key of a backup. (#2, @ann)
- Server: keys are stored in backups. (#3, @bob)
- Server: list the keys that were made last week for a backup. (#4, @bob)

## Bug Fixes

- Restoring works again. (#5, @bob)

## Dependencies

### Changed

- example.com/backup: v1.0.0 → v1.1.0

## Contributors

- Backup Bot

# v1.0.1

## Bug Fixes

- Restoring a snapshot works again. (#5, @bob)
-- agent.md --
# v1.0.0

## Bug Fixes

- The agent finds its backup. (#2, @cy)
-- manual.html --
<!DOCTYPE html>
<title>Manual</title>
<h2 id="Backups">Backups</h2><p>One a day.</p>
<h3 id="Keys">Backup keys</h3><p>Keep them apart.</p>
<h2 id="Logs">Logs</h2><p>Plain text.</p>
`

func withTopic(matter, body string) string {
	return sources + "-- topics/t.md --\n---\n" + matter + "\n---\n" + body + "\n"
}

// names lists changes by project and pull request or kind, and reference entries by anchor.
func names(changes []*model.Change, references []*model.Entry) string {
	var list []string
	for _, change := range changes {
		if len(change.PRs) > 0 {
			list = append(list, fmt.Sprint(change.Project.Name[:1], change.PRs[0]))
		} else {
			list = append(list, string(change.Lead.Kind))
		}
	}
	slices.Sort(list)
	for _, entry := range references {
		list = append(list, entry.Anchor)
	}
	return strings.Join(list, " ")
}

func TestRules(t *testing.T) {
	for rule, want := range map[string]string{
		"any: backup":                                    "a2 v1 v2 v3 v4",
		"all: [backup, key]\nnone: rotate":               "v1 v3 v4",
		"any: backup\nignore: stored in backup":          "a2 v1 v2 v4",
		"any: [{any: key, ignore: key}, restore]":        "v5",
		"near: [backup, key]\nwithin: 2":                 "v1 v2",
		"any: backup\nproject: Agent":                    "a2",
		"kind: fix":                                      "a2 v5",
		"component: server\nnone: {any: [list, rotate]}": "v3",
		"sig: data-safety":                               "v1",
		"action: marked":                                 "v1",
		"heading: Bug fixes\nproject: vault":             "v5",
		"any: snapshot":                                  "v5",
		"any: large":                                     "prose",
		"any: backup\nkind: dependency":                  "dependency",
		"any: backup\nkind: reference":                   "Backups Keys",
		"any: [backup, {kind: reference, any: logs}]":    "a2 v1 v2 v3 v4 Logs",
		"any: bot":       "",
		"title: No rule": "",
		`pin: [5, "#1", agent#2, reference/manual/Logs]`:  "a2 v1 v5 Logs",
		"pin: https://github.com/acme/vault/pull/2":       "v2",
		"kind: fix\npin: 5\nexclude: vault/v1.0.1/pr-5":   "a2",
		"FORMAT: 1\nAny: [rotate]\npin: []\ndescription:": "v2",
	} {
		got := testkit.Load(t, withTopic(rule, "")).Topics[0]
		if got := names(got.Changes, got.References); got != want {
			t.Errorf("%s\n got %q\nwant %q", rule, got, want)
		}
	}
}

func TestAllListingsOfAChangeHaveItsTopics(t *testing.T) {
	site := testkit.Load(t, withTopic("title: Zebra\nany: snapshot", "")+"-- topics/more/Also v1.2.md --\n---\nany: restore\n---\n-- topics/README.md --\nNo topic.\n")
	var got []string
	for _, entry := range site.Entries {
		for _, topic := range entry.Topics {
			got = append(got, entry.Release.Version.Raw+" "+topic.URL)
		}
	}
	want := []string{"v2.0.0 topics/also-v1-2.html", "v2.0.0 topics/t.html", "v1.0.1 topics/also-v1-2.html", "v1.0.1 topics/t.html"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNamesThatMatchNothingAreRecorded(t *testing.T) {
	site := testkit.Load(t, withTopic("pin: [1, 99]\nexclude: agent#1\nany: [{project: other}, {component: Server}, {sig: Nobody}]", ""))
	var got []string
	for _, unmatched := range site.Topics[0].Unmatched {
		got = append(got, fmt.Sprint(unmatched.Source.Line, " ", unmatched.Key, " ", unmatched.Value))
	}
	if slices.Sort(got); !slices.Equal(got, []string{"2 pin 99", "3 exclude agent#1", "4 project other", "4 sig Nobody"}) {
		t.Errorf("got %q", got)
	}
	if len(site.Log.All()) > 0 {
		t.Error(site.Log.All())
	}
}

func block(yaml string) string { return "```almanac\n" + yaml + "\n```\n" }

func TestProblems(t *testing.T) {
	for _, test := range []struct{ archive, want string }{
		{withTopic("anny: x", ""), `t.md:2:1: error: unknown key "anny"; the nearest valid key is "any"`},
		{withTopic("any: [x, c++]", ""), `t.md:2:10: error: cannot use the term "c++"`},
		{withTopic("kind: bug", ""), `t.md:2:7: error: "bug" is not valid here`},
		{withTopic("any: x\nnone: []", ""), "t.md:3:7: error: a value is missing"},
		{withTopic("pin:\n  - #12", ""), "error: a value is missing"},
		{withTopic("any: [{ignore: x}]", ""), "t.md:2:7: error: this rule has no condition"},
		{withTopic("near: x", ""), "error: near needs at least two terms"},
		{withTopic("any: x\nwithin: 3", ""), "error: within has no near"},
		{withTopic("topic: t", ""), "t.md:2:8: error: a topic cannot be limited to another topic"},
		{withTopic("any: ["+strings.Repeat("x,", 5000)+"]", ""), "error: the rule has more than 5000"},
		{withTopic("format: 2", ""), "error: the file has format 2"},
		{withTopic("pin: 2", ""), "t.md:2:6: error: both vault and agent have a pull request 2; say which, as in vault#2"},
		{sources + "-- topics/t.md --\nany: x\n", "error: the topic has no front matter"},
		{sources + "-- topics/Index.md --\n---\nany: x\n---\n", "would both be the page topics/index.html"},
		{withTopic("any: x", "") + "-- topics/old/T.md --\n---\nany: x\n---\n", "would both be the page topics/t.html"},
		{withTopic("any: x", "[a](gone.md)"), `t.md:4:1: warning: "gone.md" is not among`},
		{withTopic("any: x", block("any: x\nlimt: 2")), `t.md:6:1: error: unknown key "limt"`},
		{withTopic("any: x", strings.Repeat(block("any: x"), 201)), "error: the page passes the limit of 200 almanac blocks"},
		{withTopic("any: x", block("limit: 2")), "needs either section or a rule"},
		{withTopic("any: x", block("topic: u")), `t.md:5:8: error: there is no topic "u"`},
		{withTopic("any: x", block("section: manual.html#Log")), `t.md:5:10: warning: manual.html has no section "Log"; the nearest is "Logs"`},
	} {
		if got := fmt.Sprint(testkit.Try(t, test.archive).Log.All()); !strings.Contains(got, test.want) {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

func TestIntroduction(t *testing.T) {
	site := testkit.Load(t, withTopic("any: x", "# Safe data\n\n[a](t.md#more) [b](../manual.html#Logs) [c](../upgrade.html?from=1) <script>\n\n# More"))
	got := site.Topics[0]
	want := `<p><a href="../topics/t.html#more">a</a> <a href="../reference/manual.html#Logs">b</a> <a href="../upgrade.html?from=1">c</a> &lt;script&gt;</p><h2 id="more">More</h2>`
	if got.Title != "Safe data" || got.Intro.Body.String() != want {
		t.Errorf("got %q and %s", got.Title, got.Intro.Body.String())
	}
}

func TestEmbeds(t *testing.T) {
	site := testkit.Load(t, withTopic("any: key", block("section: [manual.html#Backups, absent.html#A, absent.html#B]"))+
		"-- guides/a.md --\n# A guide\n\n"+block("topic: t\nnone: {action: marked}\nlimit: 2")+block("section: reference/manual.html#backup keys"))
	sections := site.Topics[0].Intro.Embeds[0]
	if got := names(nil, sections.Sections); got != "Backups Keys" || len(sections.Missing) != 2 || sections.IsList {
		t.Errorf("got %q, missing %q", got, sections.Missing)
	}
	if got := names(nil, site.Topics[0].References); got != "Backups Keys" {
		t.Errorf("the topic has the references %q", got)
	}
	if all := site.Log.All(); len(all) != 1 || all[0].Severity != diag.Warning {
		t.Errorf("want one warning for the absent file, got %v", all)
	}
	inGuide := site.Documents[1].Entries[0].Embeds
	if list := inGuide[0]; !list.IsList || list.Total != 3 || len(list.Changes) != 2 {
		t.Errorf("got %d of %d changes", len(list.Changes), list.Total)
	}
	if got := names(nil, inGuide[1].Sections); got != "Keys" {
		t.Errorf("by title: got %q", got)
	}
}

func TestSavedForms(t *testing.T) {
	const clean = "---\ntitle: Clés\nany: [rotate the key]\n---\nAbout keys.\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"clean":               clean,
		"CRLF":                strings.ReplaceAll(clean, "\n", "\r\n"),
		"BOM":                 "\ufeff" + clean,
		"UTF-16":              string(wide),
		"no final newline":    strings.TrimSpace(clean),
		"blank lines on top":  "\n\n" + clean,
		"trailing spaces":     strings.ReplaceAll(clean, "\n", " \n"),
		"non-breaking spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"capitals":            strings.Replace(clean, "any: [rotate", "ANY: [Rotate", 1),
		"title repeated":      strings.Replace(clean, "About", "# Clés\n\nAbout", 1),
		"title on top":        "# Clés\n\n" + strings.Replace(clean, "title: Clés\n", "", 1),
	} {
		dir := testkit.Unpack(t, withTopic("", ""))
		if err := os.WriteFile(filepath.Join(dir, "topics", "t.md"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		got := testkit.Open(filepath.Join(dir, "site.yaml")).Must(t).Topics[0]
		if got.Title != "Clés" || got.Intro.Body.String() != "<p>About keys.</p>" || names(got.Changes, nil) != "v2" {
			t.Errorf("%s: got %q, %q, %q", name, got.Title, got.Intro.Body.String(), names(got.Changes, nil))
		}
	}
}

func TestExplain(t *testing.T) {
	site := testkit.Load(t, withTopic("any: [backup, {near: [restore, snapshot]}]\nignore: stored in backup\nnone: list\npin: 99\nexclude: 1", ""))
	for name, want := range map[string]string{
		"":                      "Changes: 3.",
		"vault#2":               "pr-2 is in t: the rule holds.",
		"2":                     "agent/v1.0.0/pr-2 is in t",
		"1":                     "is not in t: it is excluded at",
		"#3":                    `no       backup  (ignored: "stored in backups")`,
		"4":                     "no     none:\n  yes      list  (\"list\")",
		"vault/v2.0.0/pr-5":     `yes      near: restore, snapshot within 8  ("Restoring" near "snapshot")`,
		"reference/manual/Keys": `only a clause with "kind: reference" takes`,
		"404":                   "no entry has",
	} {
		got, err := topic.Explain(site.Site, site.Settings, "t", name)
		if got += fmt.Sprint(err); !strings.Contains(got, want) {
			t.Errorf("%q: want %s in\n%s", name, want, got)
		}
	}
	overview, _ := topic.Explain(site.Site, site.Settings, "T", "")
	for _, want := range []string{"     4      backup\n", "pin 99 matches nothing", `vault/v1.0.1/pr-5: "Restoring" near "snapshot"`} {
		if !strings.Contains(overview, want) {
			t.Errorf("want %s in\n%s", want, overview)
		}
	}
	if _, err := topic.Explain(site.Site, site.Settings, "u", ""); err == nil || !strings.Contains(err.Error(), `the nearest is "t"`) {
		t.Errorf("got %v", err)
	}
}
