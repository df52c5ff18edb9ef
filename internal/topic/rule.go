package topic

import (
	"fmt"
	"slices"

	"almanac/internal/diag"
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

	Project   []*scalar `yaml:"project"`
	Kind      []string  `yaml:"kind" enum:"feature,fix,api,deprecation,removal,security,dependency,docs,other,prose,reference"`
	Component []*scalar `yaml:"component"`
	SIG       []*scalar `yaml:"sig"`
	Heading   []*scalar `yaml:"heading"`
	Action    []string  `yaml:"action" enum:"marked,inferred"`
	Topic     []*scalar `yaml:"topic"`

	Pos diag.Pos

	// By compile.
	term         *term
	near, ignore []*term
	limits       []limit
}

// scalar is a value with its place.
type scalar struct {
	Text string `short:"true"`
	Pos  diag.Pos
}

// defaultWithin is how many words may stand between those of a near condition.
const defaultWithin = 8

func (r *Rule) givenLimits() []limit {
	placed := func(texts []string) (values []*scalar) {
		for _, text := range texts {
			values = append(values, &scalar{text, r.Pos})
		}
		return values
	}
	return slices.DeleteFunc([]limit{
		{"project", r.Project}, {"kind", placed(r.Kind)}, {"action", placed(r.Action)},
		{"component", r.Component}, {"sig", r.SIG}, {"heading", r.Heading}, {"topic", r.Topic},
	}, func(l limit) bool { return len(l.wanted) == 0 })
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
