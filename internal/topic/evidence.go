package topic

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/words"
)

// condition is one key of a rule, as a rule of its own.
type condition struct {
	label string
	rule  *Rule
}

func (r *Rule) conditions() (list []condition) {
	if r.term != nil {
		return []condition{{r.Term, r}}
	}
	joined := func(values []*scalar) string {
		return strings.Join(lists.Map(values, func(value *scalar) string { return value.Text }), ", ")
	}
	for _, l := range r.limits {
		list = append(list, condition{l.key + ": " + joined(l.wanted), &Rule{limits: []limit{l}}})
	}
	list = append(list,
		condition{fmt.Sprintf("near: %s within %d", joined(r.Near), r.Within), &Rule{near: r.near, Within: r.Within}},
		condition{"all:", &Rule{All: r.All}},
		condition{"any:", &Rule{Any: r.Any}},
		condition{"none:", &Rule{None: r.None}},
	)
	return slices.DeleteFunc(list, func(c condition) bool { return c.rule.isEmpty() })
}

func (m matcher) holds(r *Rule, entry *model.Entry) bool {
	one := newSet(len(m.site.Entries))
	one.add(entry.Index)
	return m.match(r, one).has(entry.Index)
}

// evidence quotes the words that a term or a near condition matched.
func (m matcher) evidence(r *Rule, entry *model.Entry) string {
	var places []span
	if r.term != nil {
		places = m.findIn(r.term, m.text(entry.Index))[:1]
	} else if len(r.near) > 0 {
		places = m.inside(r).findNear(r, entry.Index)
	}
	var quotes []string
	for _, place := range places {
		quotes = append(quotes, `"`+spell(m.site.Vocabulary, entry.Words[place.start:place.end])+`"`)
	}
	return strings.Join(quotes, " near ")
}

// ignoredEvidence quotes the ignored words that keep a term or a near condition from holding, if any do.
func (m matcher) ignoredEvidence(r *Rule, entry *model.Entry) string {
	if r.term == nil && len(r.near) == 0 || !m.ignoring(nil).holds(r, entry) {
		return ""
	}
	for i, ignored := range m.ignored {
		if !m.ignoring(m.ignored[:i+1]).holds(r, entry) {
			return "ignored: " + m.ignoring(nil).evidence(&Rule{term: ignored}, entry)
		}
	}
	return ""
}

func spell(v *words.Vocabulary, ids []words.ID) string {
	return strings.Join(lists.Map(ids, func(id words.ID) string { return v.Words[id].Text }), " ")
}

// How many characters of an entry are shown in a list, and alone.
const (
	shortExcerpt = 160
	longExcerpt  = 1000
)

func excerpt(entry *model.Entry, length int) string {
	return words.Excerpt(entry.Title+" "+entry.Text, length)
}
