package search

import (
	"strings"

	"almanac/internal/model"
	"almanac/internal/version"
)

// labeller files results under their names and under the values that filters ask for.
type labeller struct {
	keys     []*key
	byText   map[string]*key
	kinds    map[string]*key
	projects map[*model.Project]*key
	groups   map[*model.Group]*key
	manuals  map[*model.Manual]*key
	releases map[*model.Release]*key
}

// labelKeys gives the keys of names and filters, with the results that have them.
func labelKeys(results []*result) []*key {
	l := labeller{
		byText: make(map[string]*key, len(results)/4), kinds: map[string]*key{}, projects: map[*model.Project]*key{},
		groups: map[*model.Group]*key{}, releases: map[*model.Release]*key{}, manuals: map[*model.Manual]*key{},
	}
	for _, r := range results {
		for _, name := range r.names {
			if text := termsOf(name, nameMark); text != "" && len(text) <= maxTermLength {
				l.key(text+nameMark).add(r.number, r.place)
			}
		}
		l.addFilters(r)
		if r.loss != 0 {
			l.key(filterMark+"gone").add(r.number, int(r.loss))
		}
		if r.copies != nil {
			l.addCopies(r)
		}
	}
	return l.keys
}

// addFilters files a result under the filters that it passes.
func (l *labeller) addFilters(r *result) {
	addKind := func(kind string) { file(r, l.kinds, kind, func() *key { return l.filter("kind", kind) }) }
	addGroup := func(g *model.Group) { file(r, l.groups, g, func() *key { return l.filter(g.Facet.Name, g.Value()) }) }
	addKind(r.kind)
	if r.project != nil {
		file(r, l.projects, r.project, func() *key { return l.filter("project", r.project.Name) })
	}
	for _, release := range r.releases {
		file(r, l.releases, release, func() *key { return l.key(filterMark + "version" + filterMark + sortableVersion(release.Version)) })
	}
	if r.action != "" {
		l.filter("action", string(r.action)).add(r.number, 0)
		l.filter("action", "any").add(r.number, 0)
	}
	if r.change == nil {
		if r.entry != nil {
			for _, topic := range r.entry.Topics {
				addGroup(&topic.Group)
			}
		}
		return
	}
	for _, entry := range r.change.Entries {
		// A backport is often filed under no kind, which says nothing about the change.
		if entry.Kind != model.KindOther && string(entry.Kind) != r.kind {
			addKind(string(entry.Kind))
		}
		for _, kind := range entry.MoreKinds {
			addKind(string(kind))
		}
	}
	for _, group := range r.change.Groups {
		addGroup(group)
	}
}

// file adds a result to the key of a value, which is spelled only once.
func file[V comparable](r *result, keys map[V]*key, value V, spell func() *key) {
	k := keys[value]
	if k == nil {
		k = spell()
		keys[value] = k
	}
	k.add(r.number, 0)
}

func (l *labeller) filter(facet, value string) *key {
	return l.key(filterMark + facet + filterMark + termsOf(value, "-"))
}

func (l *labeller) key(text string) *key {
	if l.byText[text] == nil {
		l.byText[text] = &key{text: text}
		if !unwritable.In(text) {
			l.keys = append(l.keys, l.byText[text])
		}
	}
	return l.byText[text]
}

// sortableVersion spells a version so that a range of versions is a range of
// keys, and a line is a prefix. Each number follows a letter for its length:
// 1.27.0-rc.1 is "A1B27A0-rcA1." and comes before 1.27.0, which is "A1B27A0.".
func sortableVersion(v version.Version) string {
	v.Package, v.Build = "", ""
	isDigit := func(c byte) bool { return c >= '0' && c <= '9' }
	var out []byte
	for field := range strings.FieldsFuncSeq(v.Key(), func(r rune) bool { return strings.ContainsRune(".-+", r) }) {
		if isDigit(field[0]) {
			field = strings.TrimLeft(field[:len(field)-1], "0") + field[len(field)-1:]
			out = append(out, 'A'+byte(min(len(field), 26)-1))
		} else {
			out = append(out, '-')
		}
		out = append(out, field...)
	}
	return string(out) + "."
}
