package topic

import (
	"fmt"
	"slices"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
)

// Rule is a term, or a mapping of conditions that must all hold.
type Rule struct {
	Term string `short:"true"`

	Any    []*Rule   `yaml:"any"`
	All    []*Rule   `yaml:"all"`
	None   []*Rule   `yaml:"none"`
	Near   []*scalar `yaml:"near"`
	Within int       `yaml:"within"`
	Ignore []*scalar `yaml:"ignore"`

	Names   facetLimits
	Kind    []string  `yaml:"kind" enum:"feature,fix,api,deprecation,removal,security,dependency,docs,other,prose,reference"`
	Heading []*scalar `yaml:"heading"`
	Action  []string  `yaml:"action" enum:"marked,inferred"`
	Topic   []*scalar `yaml:"topic"`

	Pos diag.Pos

	// By compile.
	term         *term
	near, ignore []*term
	limits       []limit
}

// facetLimits holds the limits that name projects, components and the like.
type facetLimits map[string][]*scalar

// Keys tells package yamlfile which keys of a rule these are.
func (facetLimits) Keys() []string {
	keys := []string{"project"}
	for _, facet := range model.NamedFacets {
		keys = append(keys, facet.Name)
	}
	return keys
}

// scalar is a value with its place.
type scalar struct {
	Text string `short:"true"`
	Pos  diag.Pos
}

// defaultWithin is how many words may stand between those of a near condition.
const defaultWithin = 8

func (r *Rule) givenLimits() []limit {
	placed := func(texts []string) []*scalar {
		return lists.Map(texts, func(text string) *scalar { return &scalar{text, r.Pos} })
	}
	limits := []limit{{"kind", placed(r.Kind)}, {"action", placed(r.Action)}, {"heading", r.Heading}, {"topic", r.Topic}}
	for _, key := range r.Names.Keys() {
		limits = append(limits, limit{key, r.Names[key]})
	}
	return slices.DeleteFunc(limits, func(l limit) bool { return len(l.wanted) == 0 })
}

// isEmpty reports whether a compiled rule has no condition. Such a rule takes nothing.
func (r *Rule) isEmpty() bool {
	return r.term == nil && len(r.Any)+len(r.All)+len(r.None)+len(r.near)+len(r.limits) == 0
}

// walk visits the rule and every rule within it.
func (r *Rule) walk(visit func(*Rule)) {
	visit(r)
	for _, child := range slices.Concat(r.Any, r.All, r.None) {
		child.walk(visit)
	}
}

// compile makes the rule ready for use, and reports whether all was well.
func (r *Rule) compile(log *diag.Log) bool {
	ok := true
	fail := func(pos diag.Pos, message, remedy string) {
		ok = false
		log.Error(pos, "bad-rule", message, remedy)
	}
	parse := func(values ...*scalar) (terms []*term) {
		for _, value := range values {
			parsed, err := parseTerm(value.Text)
			if err != nil {
				fail(value.Pos, fmt.Sprintf("cannot use the term %q: %v", value.Text, err),
					"write words and identifiers with spaces for other punctuation, as in: client|serving cert*")
			}
			terms = append(terms, parsed)
		}
		return terms
	}
	r.walk(func(clause *Rule) {
		if clause.Term != "" {
			clause.term = parse(&scalar{clause.Term, clause.Pos})[0]
			return
		}
		clause.near, clause.ignore = parse(clause.Near...), parse(clause.Ignore...)
		clause.limits = clause.givenLimits()
		switch {
		case clause.isEmpty() && clause != r:
			fail(clause.Pos, "this rule has no condition", "add any, all, none, near or a limit such as kind")
		case len(clause.near) == 1:
			fail(clause.Pos, "near needs at least two terms", "write it as near: [first, second]")
		case clause.Within != 0 && len(clause.near) == 0:
			fail(clause.Pos, "within has no near beside it", "indent it like the near that it belongs to")
		case clause.Within < 0:
			fail(clause.Pos, "within is less than 1", "give the most words that may stand between the terms")
		case clause.Within == 0:
			clause.Within = defaultWithin
		}
	})
	return ok
}
