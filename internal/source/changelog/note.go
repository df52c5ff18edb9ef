package changelog

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
)

// addNote makes an entry of a note's Markdown.
func (w *walker) addNote(markdown string, index int, in *section) {
	entry := &model.Entry{Kind: in.kind, Role: in.role, Section: in.title, Source: w.pos(index)}
	if in.action {
		entry.Action = model.ActionMarked
	}
	switch {
	case in.role == model.RoleContributor:
		entry.Kind, entry.Action = model.KindOther, ""
		w.render(markdown, index).Into(entry)
	case in.kind == model.KindDependency && readDependency(markdown, entry):
	default:
		w.readNote(markdown, index, entry)
	}
	if entry.HTML == "" && len(entry.Refs) == 0 {
		w.skips = append(w.skips, Skip{index + 1, index + 1 + strings.Count(markdown, "\n"), SkipNothing})
		return
	}
	entry.Kind, in.shown = cmp.Or(entry.Kind, model.KindOther), true
	if len(entry.SIGs) == 0 {
		entry.SIGs = in.sigs
	}
	entry.Subjects = append(entry.Subjects, in.subjects...)
	w.entries = append(w.entries, entry)
}

func (d *document) readNote(markdown string, index int, entry *model.Entry) {
	refs := references{document: d, entry: entry}
	text := refs.cutTrailers(refs.cutLeader(d.cutTags(markdown, entry)))
	if strings.Trim(text, " .\n") == "" {
		text = markdown
	}
	d.render(text, index).Into(entry)
	if len(entry.PRs) == 0 {
		refs.takeFromText(text)
	}
	d.readOpening(text, entry)
}

// ReadNote reads one note from Markdown that another format carries.
func ReadNote(file *source.File, markdown string, pos diag.Pos) *model.Entry {
	d := document{file: file, repository: file.Identity.Repository, base: file.Origin().URL, fixedLine: pos.Line}
	entry := &model.Entry{Source: pos}
	d.render(markdown, 0).Into(entry)
	d.readOpening(markdown, entry)
	return entry
}

// LabelKind gives the kind that a label such as "bug" stands for.
func LabelKind(label string) model.Kind { return cmp.Or(labels[labelKey(label)].kind, model.KindOther) }

// readDependency reads a line of a generated module list: "example.com/mod: [v1.0.0 → v1.1.0](address)".
func readDependency(markdown string, entry *model.Entry) bool {
	module, versions, ok := strings.Cut(strings.TrimSpace(markdown), ": ")
	if !ok || !strings.Contains(module, ".") || strings.ContainsAny(module, " *`[<") {
		return false
	}
	address := ""
	if link, n := parseLink(versions, nil); n == len(versions) {
		versions, address = link.Label, markup.WebURL(link.URL)
	}
	from, to, changed := strings.Cut(versions, " → ")
	if versions == "" || strings.ContainsAny(from+to, " \n*`[<") {
		return false
	}
	switch {
	case changed:
	case labels[labelKey(entry.Section)].kind == model.KindRemoval:
		to = ""
	default:
		from, to = "", from
	}
	entry.Dependency = &model.Dependency{Module: module, Old: from, New: to}
	entry.Text = module + ": " + versions
	if address == "" {
		entry.HTML = markup.Escape(entry.Text)
	} else {
		entry.HTML = markup.Escape(module) + `: <a href="` + markup.Escape(address) + `">` + markup.Escape(versions) + "</a>"
		entry.Links = []string{address}
	}
	return true
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
