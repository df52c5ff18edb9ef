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
	byValue  map[[2]string]*key
	releases map[*model.Release]*key
}

// labelKeys gives the keys of names and filters, with the results that have them.
func labelKeys(results []*result) []*key {
	l := labeller{byText: map[string]*key{}, byValue: map[[2]string]*key{}, releases: map[*model.Release]*key{}}
	for _, r := range results {
		number := r.number
		for _, name := range r.names {
			if text := termsOf(name, nameMark); text != "" && len(text) <= maxTermLength {
				l.key(text+nameMark).add(number, r.place)
			}
		}
		for _, release := range r.releases {
			if l.releases[release] == nil {
				l.releases[release] = l.key(filterMark + "version" + filterMark + sortableVersion(release.Version))
			}
			l.releases[release].add(number, 0)
		}
		eachValue(r, func(facet, value string) {
			pair := [2]string{facet, value}
			if l.byValue[pair] == nil {
				l.byValue[pair] = l.key(filterMark + facet + filterMark + termsOf(value, "-"))
			}
			l.byValue[pair].add(number, 0)
		})
	}
	return l.keys
}

func (l *labeller) key(text string) *key {
	if l.byText[text] == nil {
		l.byText[text] = &key{text: text}
		if !strings.ContainsFunc(text, isUnwritable) {
			l.keys = append(l.keys, l.byText[text])
		}
	}
	return l.byText[text]
}

// eachValue visits the filters that a result passes, versions apart.
func eachValue(r *result, visit func(facet, value string)) {
	visit("kind", r.kind)
	if r.project != nil {
		visit("project", r.project.Name)
	}
	if r.action != "" {
		visit("action", string(r.action))
		visit("action", "any")
	}
	if r.entry != nil {
		for _, topic := range r.entry.Topics {
			visit("topic", topic.Slug)
		}
	}
	if r.change == nil {
		return
	}
	for _, entry := range r.change.Entries {
		// A backport is often filed under no kind, which says nothing about the change.
		if entry.Kind != model.KindOther {
			visit("kind", string(entry.Kind))
		}
		for _, kind := range entry.MoreKinds {
			visit("kind", string(kind))
		}
	}
	for _, group := range r.change.Groups {
		visit(group.Facet.Name, group.Value())
	}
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
