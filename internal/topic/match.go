package topic

import (
	"slices"
	"sort"

	"almanac/internal/words"
)

// matcher applies the rules at one depth of nesting. It is cheap to copy, and serves one goroutine.
type matcher struct {
	*index
	cache      map[*term]candidates
	ignored    []*term // by this rule and those around it
	hasIgnored set     // the entries that may have an ignored term; nil when there are no such terms
}

func (x *index) matcher() matcher { return matcher{index: x, cache: map[*term]candidates{}} }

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

// inside returns the matcher for the conditions of a rule, which may ignore further terms.
func (m matcher) inside(r *Rule) matcher {
	if len(r.ignore) == 0 {
		return m
	}
	return m.ignoring(slices.Concat(m.ignored, r.ignore))
}

func (m matcher) ignoring(terms []*term) matcher {
	m.ignored = terms
	m.hasIgnored = nil
	if len(terms) > 0 {
		m.hasIgnored = make(set, len(m.all))
	}
	for _, t := range terms {
		m.hasIgnored.addAll(m.candidatesFor(t).entries)
	}
	return m
}

func (m matcher) candidatesFor(t *term) candidates {
	if _, known := m.cache[t]; !known {
		m.cache[t] = m.findCandidates(t)
	}
	return m.cache[t]
}

// match returns a new set of the members of among for which the rule holds.
// Each condition narrows what the next has to look at.
func (m matcher) match(r *Rule, among set) set {
	if among.isEmpty() {
		return among.clone()
	}
	if r.term != nil {
		return m.matchTerm(r.term, among)
	}
	m = m.inside(r)
	held := among.clone()
	for _, l := range r.limits {
		held.keepOnly(m.passing(l))
	}
	if len(r.near) > 0 {
		for _, t := range r.near {
			held.keepOnly(m.candidatesFor(t).entries)
		}
		held.removeFunc(func(i int) bool { return m.findNear(r, i) == nil })
	}
	for _, child := range r.All {
		held = m.match(child, held)
	}
	if len(r.Any) > 0 {
		held.removeAll(m.matchNone(r.Any, held))
	}
	return m.matchNone(r.None, held)
}

// matchNone returns the members of among for which none of the rules holds.
func (m matcher) matchNone(rules []*Rule, among set) set {
	left := among.clone()
	for _, r := range rules {
		left.removeAll(m.match(r, left))
	}
	return left
}

func (m matcher) matchTerm(t *term, among set) set {
	held := among.clone()
	held.keepOnly(m.candidatesFor(t).entries)
	// For a single word the index has the answer, unless that word may be ignored.
	held.removeFunc(func(i int) bool {
		needsReading := len(t.slots) > 1 || m.hasIgnored != nil && m.hasIgnored.has(i)
		return needsReading && len(m.findIn(t, m.text(i))) == 0
	})
	return held
}

// text is what the rule reads of an entry: its words, with the ignored ones blanked out.
func (m matcher) text(entry int) []words.ID {
	if m.hasIgnored == nil || !m.hasIgnored.has(entry) {
		return m.texts[entry]
	}
	var places []span
	for _, t := range m.ignored {
		if m.candidatesFor(t).entries.has(entry) {
			places = append(places, m.findIn(t, m.texts[entry])...)
		}
	}
	text := slices.Clone(m.texts[entry])
	for _, place := range places {
		for i := place.start; i < place.end; i++ {
			text[i] = blank
		}
	}
	return text
}

// findIn returns the places where a term occurs, in order.
func (m matcher) findIn(t *term, text []words.ID) (places []span) {
	firstWords := m.candidatesFor(t).firstWords
	for i, id := range text {
		if id != blank && firstWords.has(int(id)) {
			if place, ok := t.spanAt(m.site.Vocabulary, text, i); ok {
				places = append(places, place)
			}
		}
	}
	return places
}

// findNear returns a place of the first term that has each of the others close by, and their places.
func (m matcher) findNear(r *Rule, entry int) []span {
	text := m.text(entry)
	places := make([][]span, len(r.near))
	for i, t := range r.near {
		places[i] = m.findIn(t, text)
	}
	for _, first := range places[0] {
		found := []span{first}
		for _, others := range places[1:] {
			// The first place that does not end too far before.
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
