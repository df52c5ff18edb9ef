package topic

import (
	"slices"
	"sort"

	"almanac/internal/words"
)

// matcher applies the rules at one depth of nesting. It is cheap to copy.
type matcher struct {
	*index
	ignored []*term // by this rule and those around it
}

func (x *index) matcher() matcher { return matcher{index: x} }

// takes returns the entries that a whole rule takes.
func (m matcher) takes(r *Rule) set {
	if r.isEmpty() {
		return make(set, len(m.all))
	}
	special := m.all.clone()
	special.removeAll(m.ordinary)
	taken := m.match(r, m.ordinary)
	taken.addAll(m.match(r, m.askedFor(r, special)))
	return taken
}

// askedFor returns the members of among that match a clause which names their kind or topic.
// Reference entries and dependency lines come by the thousand, so a word alone never takes them.
func (m matcher) askedFor(r *Rule, among set) set {
	if len(r.Kind)+len(r.Topic) > 0 {
		return m.match(r, among)
	}
	asked := make(set, len(among))
	for _, child := range slices.Concat(r.Any, r.All) {
		if child.term == nil {
			asked.addAll(m.inside(r).askedFor(child, among))
		}
	}
	return asked
}

func (m matcher) inside(r *Rule) matcher {
	return matcher{m.index, slices.Concat(m.ignored, r.ignore)}
}

// match returns a new set of the members of among for which the rule holds.
// Each condition narrows what the next has to look at, so those that use the index come first.
func (m matcher) match(r *Rule, among set) set {
	if among.isEmpty() {
		return among.clone()
	}
	if r.term != nil {
		return m.candidates(r.term, among).filter(func(i int) bool { return len(m.find(r.term, i)) > 0 })
	}
	m, held := m.inside(r), among.clone()
	if len(r.near) > 0 {
		for _, t := range r.near {
			held = m.candidates(t, held)
		}
		held = held.filter(func(i int) bool { return m.findNear(r, i) != nil })
	}
	for _, child := range r.All {
		held = m.match(child, held)
	}
	if len(r.Any) > 0 {
		held.removeAll(m.matchNone(r.Any, held))
	}
	for _, l := range r.limits {
		passes := l.test()
		held = held.filter(func(i int) bool { return passes(m.site.Entries[i]) })
	}
	return m.matchNone(r.None, held)
}

func (m matcher) matchNone(rules []*Rule, among set) set {
	left := among.clone()
	for _, r := range rules {
		left.removeAll(m.match(r, left))
	}
	return left
}

// text is what the rule reads of an entry.
func (m matcher) text(entry int) []words.ID {
	return without(m.ignored, m.site.Vocabulary, m.texts[entry])
}

func (m matcher) find(t *term, entry int) []span {
	return t.find(nil, m.site.Vocabulary, m.text(entry))
}

// findNear returns a place of the first term that has each of the others close by, and their places.
func (m matcher) findNear(r *Rule, entry int) []span {
	text := m.text(entry)
	places := make([][]span, len(r.near))
	for i, t := range r.near {
		places[i] = t.find(nil, m.site.Vocabulary, text)
	}
	for _, first := range places[0] {
		found := []span{first}
		for _, others := range places[1:] {
			next := sort.Search(len(others), func(i int) bool { return first.start-others[i].end <= r.Within })
			if next < len(others) && others[next].start-first.end <= r.Within {
				found = append(found, others[next])
			}
		}
		if len(found) == len(places) {
			return found
		}
	}
	return nil
}
