package topic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/slug"
)

// explainer writes an account of one topic. Its verdicts come from the matcher that builds the site.
type explainer struct {
	matcher
	*definition
	out strings.Builder
}

// Explain says what a topic of a loaded site takes, and why. Given the name of
// a pull request or an entry, it says clause by clause why that is in or out.
func Explain(site *model.Site, settings *config.Site, topicName, entryName string) (string, error) {
	var slugs []string
	for _, d := range readFolder(settings.Topics, new(diag.Log)) {
		at := slices.IndexFunc(site.Topics, func(t *model.Topic) bool { return t.Slug == d.topic.Slug })
		if at < 0 {
			continue
		}
		d.topic = site.Topics[at]
		if d.topic.Slug != slug.File(topicName) && !strings.EqualFold(d.topic.Title, topicName) {
			slugs = append(slugs, d.topic.Slug)
			continue
		}
		e := &explainer{matcher: newIndex(site).matcher(), definition: d}
		if entryName == "" {
			e.overview()
		} else if err := e.verdicts(entryName); err != nil {
			return "", err
		}
		return e.out.String(), nil
	}
	return "", fmt.Errorf("there is no topic %q; %s", topicName, nearestTopic(topicName, slugs))
}

func (e *explainer) line(depth int, format string, args ...any) {
	e.out.WriteString(strings.Repeat("  ", depth) + fmt.Sprintf(format, args...) + "\n")
}

// overview counts what each clause matches, then lists what the topic holds.
func (e *explainer) overview() {
	e.line(0, "%s (%s)", e.topic.Title, e.topic.Source.File)
	e.line(0, "Changes: %d. Reference entries: %d.", len(e.topic.Changes), len(e.topic.References))
	if !e.isEmpty() {
		e.line(0, "\nThe changes that each clause matches by itself:")
		e.outline(e.matcher, &e.Rule, 0, func(m matcher, clause *Rule) (string, string) {
			return fmt.Sprintf("%6d", len(changesOf(e.site, m.takes(clause)))), ""
		})
	}
	for _, unmatched := range e.topic.Unmatched {
		e.line(0, "%s: %s %s matches nothing", unmatched.Source, unmatched.Key, unmatched.Value)
	}
	members := lists.Map(e.topic.Changes, func(c *model.Change) *model.Entry { return c.Lead })
	taken := e.takes(&e.Rule)
	for _, entry := range append(members, e.topic.References...) {
		reason := "pinned or embedded"
		if entry = takenListing(entry, taken); taken.has(entry.Index) {
			reason = cmp.Or(strings.Join(e.reasons(e.matcher, &e.Rule, entry), ", "), "nothing rules it out")
		}
		e.line(0, "\n%s: %s", entry.ID, reason)
		e.line(1, "%s", excerpt(entry, shortExcerpt))
	}
}

// takenListing returns the first listing of an entry's change that a rule takes, or else the entry.
func takenListing(entry *model.Entry, taken set) *model.Entry {
	for _, listing := range listings(entry) {
		if taken.has(listing.Index) {
			return listing
		}
	}
	return entry
}

// reasons lists the words and limits through which a rule holds for an entry.
func (e *explainer) reasons(m matcher, r *Rule, entry *model.Entry) (found []string) {
	m = m.inside(r)
	for _, c := range r.conditions() {
		switch {
		case len(c.rule.limits) > 0:
			found = append(found, c.label)
		case c.rule.term != nil || len(c.rule.near) > 0:
			found = append(found, m.evidence(c.rule, entry))
		}
	}
	for _, child := range r.All {
		found = append(found, e.reasons(m, child, entry)...)
	}
	if at := slices.IndexFunc(r.Any, func(child *Rule) bool { return m.holds(child, entry) }); at >= 0 {
		found = append(found, e.reasons(m, r.Any[at], entry)...)
	}
	return found
}

// verdicts says, for each change that a name stands for, why it is in or out.
func (e *explainer) verdicts(name string) error {
	entries := lookUp(e.site, name)
	if len(entries) == 0 {
		return fmt.Errorf("no entry has the pull request or id %q; \"almanac export\" lists them", name)
	}
	taken := e.takes(&e.Rule)
	var done []*model.Entry
	for _, entry := range entries {
		if slices.Contains(done, entry) {
			continue
		}
		if len(done) > 0 {
			e.line(0, "")
		}
		done = append(done, listings(entry)...)
		if !taken.has(entry.Index) {
			entry = takenListing(entry, taken)
		}
		e.verdict(entry, taken.has(entry.Index))
	}
	return nil
}

func (e *explainer) verdict(entry *model.Entry, taken bool) {
	side := "is not in"
	if slices.Contains(entry.Topics, e.topic) {
		side = "is in"
	}
	e.line(0, "%s %s %s: %s.", entry.ID, side, e.topic.Slug, e.cause(entry, taken))
	e.line(1, "%s", excerpt(entry, longExcerpt))
	if others := len(listings(entry)) - 1; others > 0 {
		e.line(1, "The change has %d listings. It is enough that the rule holds for one.", others+1)
	}
	if e.all.has(entry.Index) && len(e.texts[entry.Index]) < len(entry.Words) {
		e.line(1, "Rules read the first %d words of prose.", proseOpening)
	}
	e.line(0, "")
	e.outline(e.matcher, &e.Rule, 0, func(m matcher, clause *Rule) (string, string) {
		if m.holds(clause, entry) {
			return "  yes", m.evidence(clause, entry)
		}
		return "  no ", m.ignoredEvidence(clause, entry)
	})
}

func (e *explainer) cause(entry *model.Entry, taken bool) string {
	naming := func(names []*scalar) int {
		return slices.IndexFunc(names, func(name *scalar) bool {
			return slices.ContainsFunc(lookUp(e.site, name.Text), func(named *model.Entry) bool { return slices.Contains(listings(entry), named) })
		})
	}
	switch excluded, pinned := naming(e.Exclude), naming(e.Pin); {
	case excluded >= 0:
		return "it is excluded at " + e.Exclude[excluded].Pos.String()
	case pinned >= 0:
		return "it is pinned at " + e.Pin[pinned].Pos.String()
	case taken:
		return "the rule holds"
	case slices.Contains(embedded(e.topic), entry):
		return "the introduction embeds it"
	case e.isEmpty():
		return "the topic has no rule"
	case !e.all.has(entry.Index):
		return "no rule takes boilerplate or lists of contributors"
	case e.holds(&e.Rule, entry):
		return fmt.Sprintf("only a clause with \"kind: %s\" takes such an entry", entry.Kind)
	}
	return "the rule does not hold"
}

// outline prints a rule one condition to a line, with what the judge says before and after each.
func (e *explainer) outline(m matcher, r *Rule, depth int, judge func(matcher, *Rule) (mark, remark string)) {
	show := func(m matcher, clause *Rule, depth int, label string) {
		mark, remark := judge(m, clause)
		if remark != "" {
			label += "  (" + remark + ")"
		}
		e.line(0, "%s  %s%s", mark, strings.Repeat("  ", depth), label)
	}
	conditions := r.conditions()
	if len(conditions) > 1 {
		show(m, r, depth, "each of:")
		depth++
	}
	m = m.inside(r)
	for _, c := range conditions {
		show(m, c.rule, depth, c.label)
		for _, child := range slices.Concat(c.rule.Any, c.rule.All, c.rule.None) {
			e.outline(m, child, depth+1, judge)
		}
	}
}
