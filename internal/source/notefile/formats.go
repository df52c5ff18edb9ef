package notefile

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/date"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/changelog"
	"almanac/internal/source/history"
	"almanac/internal/source/note"
	"almanac/internal/textfile"
	"almanac/internal/words"
	"almanac/internal/yamlfile"
)

// format is one tool's files.
type format struct {
	is     func(*source.File) bool
	read   func(*noteFile)
	isKept bool // the tool does not delete a file at its release, so only git can tell what is out
}

var formats = []format{
	{is: isTowncrier, read: readTowncrier},
	{is: isChangeset, read: readChangeset},
	{is: hasKeys("releaseNotes upgradeNotes securityNotes", "kind area"), read: istio.read, isKept: true},
	{is: hasKeys("body", "kind time"), read: changie.read},
	{is: hasKeys("change_type", "note"), read: chloggen.read},
	{is: isEnvoy, read: readEnvoy},
	{is: isReno, read: readReno, isKept: true},
}

func formatOf(file *source.File) *format {
	if at := slices.IndexFunc(formats, func(f format) bool { return f.is(file) }); at >= 0 && !strings.HasPrefix(strings.ToLower(path.Base(file.Name)), "template.") {
		return &formats[at]
	}
	return nil
}

// mayHoldNotes reports whether the config or a folder's name says so, where a file's own looks are not enough.
func mayHoldNotes(file *source.File) bool {
	name := folderName(file)
	return file.Source.Kind == source.NoteFilesKind || toolFolder().MatchString(name) || source.IsNotesFolder(name) || strings.Contains(file.RealPath(), "releasenotes")
}

// towncrierName is like "12.bugfix.md", "12.feature.1" or "+lamp.doc.rst".
var towncrierName = words.Pattern(`(?i)^(\+.*?|[\w-]+)\.([a-z][a-z_-]+)(?:\.\d+)?(\.md|\.rst|\.txt)?$`)

// towncrierTypes are common, and no labels of a changelog.
var towncrierTypes = []string{"vendor", "trivial", "process", "packaging", "contrib"}

// towncrierParts gives the number or name, and the type. Only a number or a "+" allows a type of the project's own.
func towncrierParts(name string) (id, label string) {
	match := towncrierName().FindStringSubmatch(path.Base(name))
	if match == nil {
		return "", ""
	}
	isNumbered := match[1][0] == '+' || words.Span(match[1], words.IsDigit) == len(match[1])
	if match[3] != "" && (isNumbered || isTowncrierType(match[2])) || isNumbered && note.IsLabel(match[2]) {
		return match[1], match[2]
	}
	return "", ""
}

func isTowncrierName(name string) bool {
	id, _ := towncrierParts(name)
	return id != ""
}

// isTowncrier asks more of a file in a folder such as "notes", where "0.x-changes.md" and "01.intro.md" are at home too.
func isTowncrier(file *source.File) bool {
	_, label := towncrierParts(file.Name)
	if label == "" || file.Source.Kind == source.NoteFilesKind || toolFolder().MatchString(folderName(file)) {
		return label != ""
	}
	hasTitle := strings.HasPrefix(file.Text, "#") || strings.HasPrefix(file.Text, "---") || strings.Contains(file.Text, "\n## ")
	return isTowncrierType(label) && !hasTitle && mayHoldNotes(file)
}

func isTowncrierType(label string) bool {
	return note.IsLabel(label) || slices.Contains(towncrierTypes, label)
}

func readTowncrier(f *noteFile) {
	file := f.reader.File
	id, label := towncrierParts(file.Name)
	d := draft{Draft: note.Draft{Markdown: strings.TrimSpace(file.Text), Line: 1, Meaning: f.meaning(label)}}
	if !strings.EqualFold(path.Ext(file.Name), ".md") {
		d.Markdown = changelog.FromRST(d.Markdown)
	}
	if id[0] != '+' {
		d.number, _ = strconv.Atoi(strings.TrimPrefix(strings.ToLower(id), "gh-"))
	}
	f.add(d)
}

// onlyComments is a template that nobody filled in.
var onlyComments = words.Pattern(`\A(<!--([^-]|-[^-])*-->\s*)*\z`)

func (f *noteFile) add(d draft) {
	if d.Markdown = strings.TrimSpace(d.Markdown); !onlyComments().MatchString(d.Markdown) {
		f.drafts = append(f.drafts, d)
	}
}

var changesetBump = words.Pattern(`(?im)^\s*["']?([@\w][^"'\s:]*)["']?\s*:\s*["']?(major|minor|patch|none)["']?\s*$`)

func isChangeset(file *source.File) bool {
	if !strings.HasPrefix(strings.ToLower(folderName(file)), ".changeset") && file.Source.Kind != source.NoteFilesKind {
		return false
	}
	return strings.EqualFold(path.Ext(file.Name), ".md") && strings.HasPrefix(strings.TrimSpace(file.Text), "---")
}

func readChangeset(f *noteFile) {
	matter, body, line := textfile.FrontMatter(strings.TrimSpace(f.reader.File.Text)+"\n", "---")
	bumps := changesetBump().FindAllStringSubmatch(matter, -1)
	if len(bumps) == 0 {
		f.add(draft{Draft: note.Draft{Markdown: body, Line: line}})
	}
	for _, bump := range bumps {
		f.add(draft{Draft: note.Draft{Markdown: body, Line: line, Meaning: f.meaning(bump[2])}, pkg: bump[1]})
	}
}

// maxNoteFile spares large YAML, such as a CRD, the search for keys.
const maxNoteFile = 1 << 20

// hasKeys makes a test for YAML that has, at its top, a key of each list.
func hasKeys(choices ...string) func(*source.File) bool {
	return func(file *source.File) bool {
		has := func(key string) bool {
			return strings.HasPrefix(file.Text, key+":") || strings.Contains(file.Text, "\n"+key+":")
		}
		lacksAll := func(keys string) bool { return !slices.ContainsFunc(strings.Fields(keys), has) }
		extension := strings.ToLower(path.Ext(file.Name))
		return (extension == ".yaml" || extension == ".yml") && len(file.Text) < maxNoteFile && !strings.Contains(file.Text, "\nspec:") && !slices.ContainsFunc(choices, lacksAll)
	}
}

// record is a YAML mapping, by its keys in lower case.
type record struct {
	keys   []*yaml.Node
	values map[string]*yaml.Node
}

func recordOf(node *yaml.Node) record {
	r := record{values: map[string]*yaml.Node{}}
	for i := 0; node != nil && node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		r.keys, r.values[strings.ToLower(node.Content[i].Value)] = append(r.keys, node.Content[i]), node.Content[i+1]
	}
	return r
}

// items gives the values of the keys, each of which may hold one or a list.
func (r record) items(keys string) (items []*yaml.Node) {
	for key := range strings.FieldsSeq(strings.ToLower(keys)) {
		if node := r.values[key]; node != nil && node.Kind == yaml.SequenceNode {
			items = append(items, node.Content...)
		} else if node != nil {
			items = append(items, node)
		}
	}
	return slices.DeleteFunc(items, func(node *yaml.Node) bool { return node.ShortTag() == "!!null" })
}

func (r record) texts(keys string) []string {
	return slices.DeleteFunc(lists.Map(r.items(keys), textOf), func(text string) bool { return text == "" })
}

func (r record) text(keys string) string { return strings.Join(r.texts(keys), "\n\n") }

// textOf also takes a sentence with a colon, which YAML reads as a mapping.
func textOf(node *yaml.Node) string {
	return strings.TrimSpace(cmp.Or(node.Value, strings.Join(lists.Map(node.Content, textOf), ": ")))
}

func (f *noteFile) records() []record {
	documents, _ := yamlfile.Parse(f.reader.File.Text, f.reader.File.Path, f.reader.File.Log)
	return lists.Map(documents, recordOf)
}

// fields names the keys of a format in which a file tells of one change. Each may be several, apart by spaces.
type fields struct {
	kind, component, issues, docs string
	more                          string            // goes on after the text
	texts                         map[string]string // the keys that hold notes, each with the label that it adds to the kind
	unshown                       string
}

var (
	istio = fields{kind: "kind", component: "area", issues: "issue issues", docs: "docs", unshown: "apiVersion",
		texts: map[string]string{"releasenotes": "", "upgradenotes": "breaking", "upgradenote": "breaking", "securitynotes": "security"}}
	changie  = fields{kind: "kind", component: "component", texts: map[string]string{"body": ""}, unshown: "time custom project"}
	chloggen = fields{kind: "change_type", component: "component", issues: "issues", more: "subtext", texts: map[string]string{"note": ""}, unshown: "change_logs"}
)

func (s fields) read(f *noteFile) {
	known := strings.Fields(strings.ToLower(strings.Join([]string{s.kind, s.component, s.issues, s.docs, s.more, s.unshown}, " ")))
	for _, r := range f.records() {
		custom := recordOf(r.values["custom"])
		like := draft{components: r.texts(s.component), issues: append(r.texts(s.issues), custom.texts("issue")...), docs: r.texts(s.docs), pkg: r.text("project")}
		like.number, _ = strconv.Atoi(custom.text("pr"))
		for _, key := range r.keys {
			label, holdsNotes := s.texts[strings.ToLower(key.Value)]
			if !holdsNotes {
				if !slices.Contains(known, strings.ToLower(key.Value)) && strings.Contains(r.text(key.Value), " ") {
					f.reader.File.Log.Warn(f.reader.File.Pos(key.Line), "unknown-field", fmt.Sprintf("note files have no field %q, so its text is left out", key.Value), "correct its name")
				}
				continue
			}
			for _, item := range r.items(key.Value) {
				d := like
				d.Draft = note.Draft{Markdown: textOf(item) + "\n\n" + r.text(s.more), Line: item.Line, Meaning: f.meaning(r.text(s.kind)).Within(f.meaning(label))}
				if titled := recordOf(item); titled.values["title"] != nil || titled.values["content"] != nil {
					d.title, d.Markdown = titled.text("title"), titled.text("content")
				}
				if d.Markdown == "" {
					d.title, d.Markdown = "", d.title
				}
				f.add(d)
			}
		}
	}
}

var hasRenoKeys = hasKeys("prelude features issues upgrade deprecations critical security fixes other api")

func isReno(file *source.File) bool { return hasRenoKeys(file) && mayHoldNotes(file) }

// readReno takes every key for a section, since projects add their own.
func readReno(f *noteFile) {
	for _, r := range f.records() {
		for _, key := range r.keys {
			m := f.meaning(key.Value)
			if first, _, ok := strings.Cut(key.Value, "_"); ok && m == (note.Meaning{}) {
				m = f.meaning(first) // "upgrade_api"
			}
			if key.Value == "prelude" {
				m.Kind = model.KindProse
			}
			for _, item := range r.items(key.Value) {
				f.add(draft{Draft: note.Draft{Markdown: changelog.FromRST(textOf(item)), Line: item.Line, Meaning: m}})
			}
		}
	}
}

var hasEnvoyKeys = hasKeys("date", "behavior_changes minor_behavior_changes bug_fixes new_features removed_config_or_runtime deprecated changes")

func isEnvoy(file *source.File) bool {
	if !hasEnvoyKeys(file) {
		return false
	}
	_, isVersion := source.VersionInName(file.Name)
	return isVersion || strings.HasPrefix(path.Base(file.Name), "current.")
}

func readEnvoy(f *noteFile) {
	file := f.reader.File
	release := history.Unreleased("").Release(file)
	release.Follows, release.Source, f.Releases = nil, file.Pos(1), []*model.Release{release}
	for _, r := range f.records() {
		if v, ok := source.VersionInName(file.Name); ok {
			if release.Version, release.Date = v, date.Find(r.text("date"), file.Project.DateOrder).ISO; !strings.EqualFold(r.text("date"), "pending") {
				release.Status = model.StatusOf(v)
			}
		}
		for _, key := range r.keys {
			section := strings.ReplaceAll(key.Value, "_", " ")
			for _, item := range r.items(key.Value) {
				change := recordOf(item)
				f.add(draft{components: change.texts("area"), Draft: note.Draft{
					Markdown: changelog.FromRST(change.text("change")), Line: item.Line, Meaning: f.meaning(key.Value), Section: strings.ToUpper(section[:1]) + section[1:],
				}})
			}
		}
	}
}
