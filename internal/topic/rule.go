package topic

import (
	"fmt"
	"slices"

	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/slug"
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

// limit is a condition on what an entry is, not on what it says.
type limit struct {
	key    string
	wanted []*scalar
	names  func(*model.Entry) []string
}

// possibleLimits lists the cheapest and most telling first, which is the order they are tried in.
func (r *Rule) possibleLimits() []limit {
	placed := func(texts []string) (values []*scalar) {
		for _, text := range texts {
			values = append(values, &scalar{text, r.Pos})
		}
		return values
	}
	return []limit{
		{"project", r.Project, projectName},
		{"kind", placed(r.Kind), kindNames},
		{"action", placed(r.Action), func(e *model.Entry) []string { return []string{string(e.Action)} }},
		{"component", r.Component, func(e *model.Entry) []string { return e.Components }},
		{"sig", r.SIG, func(e *model.Entry) []string { return e.SIGs }},
		{"heading", r.Heading, func(e *model.Entry) []string { return []string{e.Section} }},
		{"topic", r.Topic, topicSlugs},
	}
}

func projectName(entry *model.Entry) []string {
	if entry.Project == nil {
		return nil
	}
	return []string{entry.Project.Name}
}

func kindNames(entry *model.Entry) []string {
	names := []string{string(entry.Kind)}
	for _, kind := range entry.MoreKinds {
		names = append(names, string(kind))
	}
	return names
}

func topicSlugs(entry *model.Entry) (slugs []string) {
	for _, topic := range entry.Topics {
		slugs = append(slugs, topic.Slug)
	}
	return slugs
}

// test returns a function that reports whether an entry has a wanted name, however it is capitalised or hyphenated.
func (l limit) test() func(*model.Entry) bool {
	var wanted []string
	for _, value := range l.wanted {
		wanted = append(wanted, slug.File(value.Text))
	}
	judged := map[string]bool{"": false}
	isWanted := func(name string) bool {
		verdict, known := judged[name]
		if !known {
			verdict = slices.Contains(wanted, slug.File(name))
			judged[name] = verdict
		}
		return verdict
	}
	return func(entry *model.Entry) bool { return slices.ContainsFunc(l.names(entry), isWanted) }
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
		clause.limits = slices.DeleteFunc(clause.possibleLimits(), func(l limit) bool { return len(l.wanted) == 0 })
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
