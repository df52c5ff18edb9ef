package notefile

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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

// field gives the value of a key in any letter case, or nil.
func field(record *yaml.Node, name string) *yaml.Node {
	for key, value := range yamlfile.Pairs(record) {
		if strings.EqualFold(key.Value, name) {
			return value
		}
	}
	return nil
}

// items takes a list, or one value for a list of one.
func items(value *yaml.Node) []*yaml.Node {
	list := []*yaml.Node{value}
	if value != nil && value.Kind == yaml.SequenceNode {
		list = slices.Clone(value.Content)
	}
	return slices.DeleteFunc(list, func(item *yaml.Node) bool { return item == nil || item.ShortTag() == "!!null" })
}

// texts gives what some fields hold. Their names stand apart by spaces.
func texts(record *yaml.Node, names string) (all []string) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, lists.Map(items(field(record, name)), textOf)...)
	}
	return slices.DeleteFunc(all, func(text string) bool { return text == "" })
}

func text(record *yaml.Node, name string) string { return strings.Join(texts(record, name), "\n\n") }

// textOf also takes a sentence with a colon, which YAML reads as a mapping.
func textOf(node *yaml.Node) string {
	return strings.TrimSpace(cmp.Or(node.Value, strings.Join(lists.Map(node.Content, textOf), ": ")))
}

func (f *noteFile) records() []*yaml.Node {
	documents, _ := yamlfile.Parse(f.reader.File.Text, f.reader.File.Path, f.reader.File.Log)
	return documents
}

// fields names the keys of a format in which a file tells of one change. Each may be several, apart by spaces.
type fields struct {
	kind, component, issues, docs string
	more                          string            // goes on after the text
	texts                         map[string]string // the keys that hold notes, each with the label that it adds to the kind
	unshown                       string            // not warned of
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
		custom := field(r, "custom")
		common := draft{components: texts(r, s.component), issues: append(texts(r, s.issues), texts(custom, "issue")...), docs: texts(r, s.docs), pkg: text(r, "project")}
		common.number, _ = strconv.Atoi(text(custom, "pr"))
		for key, value := range yamlfile.Pairs(r) {
			label, holdsNotes := s.texts[strings.ToLower(key.Value)]
			if !holdsNotes {
				isProse := func(item *yaml.Node) bool { return strings.Contains(textOf(item), " ") }
				if !slices.Contains(known, strings.ToLower(key.Value)) && slices.ContainsFunc(items(value), isProse) {
					f.reader.File.Log.Warn(f.reader.File.Pos(key.Line), "unknown-field", fmt.Sprintf("note files have no field %q, so its text is left out", key.Value), "correct its name")
				}
				continue
			}
			for _, item := range items(value) {
				d := common
				d.Draft = note.Draft{Markdown: textOf(item) + "\n\n" + text(r, s.more), Line: item.Line, Meaning: f.meaning(text(r, s.kind)).Within(f.meaning(label))}
				if field(item, "title") != nil || field(item, "content") != nil {
					d.title, d.Markdown = text(item, "title"), text(item, "content")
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
		for key, value := range yamlfile.Pairs(r) {
			m := f.meaning(key.Value)
			if first, _, ok := strings.Cut(key.Value, "_"); ok && m == (note.Meaning{}) {
				m = f.meaning(first) // "upgrade_api"
			}
			if key.Value == "prelude" {
				m.Kind = model.KindProse
			}
			for _, item := range items(value) {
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
	release.Follows, release.Source = nil, file.Pos(1)
	f.Releases = []*model.Release{release}
	for _, r := range f.records() {
		if v, ok := source.VersionInName(file.Name); ok {
			release.Version, release.Date = v, date.Find(text(r, "date"), file.Project.DateOrder).ISO
			if !strings.EqualFold(text(r, "date"), "pending") {
				release.Status = model.StatusOf(v)
			}
		}
		for key, value := range yamlfile.Pairs(r) {
			section := strings.ReplaceAll(key.Value, "_", " ")
			_, initial := utf8.DecodeRuneInString(section)
			for _, item := range items(value) {
				f.add(draft{components: texts(item, "area"), Draft: note.Draft{
					Markdown: changelog.FromRST(text(item, "change")), Line: item.Line, Meaning: f.meaning(key.Value), Section: strings.ToUpper(section[:initial]) + section[initial:],
				}})
			}
		}
	}
}
