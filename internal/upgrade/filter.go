package upgrade

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/spelling"
)

// Filter narrows a report. A note must match one value of each list that is not empty.
type Filter struct {
	Topics     []string // slugs
	Components []string // titles
	SIGs       []string // titles
	Names      []string // see PastedNames
}

// NewFilter checks what a user asked for against the site, by slug or title.
func NewFilter(site *model.Site, topics, components, sigs []string, pasted string) (Filter, error) {
	var topicGroups []*model.Group
	for _, topic := range site.Topics {
		topicGroups = append(topicGroups, &topic.Group)
	}
	var problems []error
	find := func(what string, asked []string, groups []*model.Group, value func(*model.Group) string) (values []string) {
		for _, name := range asked {
			if group, err := findGroup(what, name, groups); err != nil {
				problems = append(problems, err)
			} else {
				values = append(values, value(group))
			}
		}
		return values
	}
	title := func(g *model.Group) string { return g.Title }
	filter := Filter{
		Topics:     find("topic", topics, topicGroups, func(g *model.Group) string { return g.Slug }),
		Components: find("component", components, site.Components, title),
		SIGs:       find("SIG", sigs, site.SIGs, title),
		Names:      PastedNames(pasted),
	}
	if len(filter.Names) == 0 && strings.TrimSpace(pasted) != "" {
		problems = append(problems, errors.New("the pasted text has no flag, feature gate or other name"))
	}
	return filter, errors.Join(problems...)
}

func findGroup(what, name string, groups []*model.Group) (*model.Group, error) {
	var slugs []string
	for _, group := range groups {
		if strings.EqualFold(group.Slug, name) || strings.EqualFold(group.Title, name) {
			return group, nil
		}
		slugs = append(slugs, group.Slug)
	}
	if len(slugs) == 0 {
		return nil, fmt.Errorf("there is no %s %q; the site has none", what, name)
	}
	return nil, fmt.Errorf("there is no %s %q; the nearest is %q", what, name, spelling.Nearest(name, slugs))
}

// PastedNames finds the names in a command line, a list of feature gates or a
// piece of configuration: flags and words with a capital or an underscore, or
// else words with a dash. The page does the same; testdata/names.json holds both to it.
func PastedNames(pasted string) []string {
	var names, dashed []string
	for word := range strings.FieldsFuncSeq(pasted, func(r rune) bool { return !strings.ContainsRune(notLetters, r) && (r|0x20 < 'a' || r|0x20 > 'z') }) {
		switch {
		case strings.Trim(word, notLetters) == "":
		case strings.HasPrefix(word, "--") || strings.Contains(word, "_") || word != strings.ToLower(word):
			names = append(names, word)
		case strings.Contains(word[1:], "-"):
			dashed = append(dashed, word)
		}
	}
	if len(names) == 0 {
		names = dashed
	}
	var distinct []string
	seen := map[string]bool{}
	for _, name := range names {
		// Whoever pastes feature gates asks about those, not about the flag that carries them.
		if key := nameKey(name); !seen[key] && (key != "feature-gates" || len(names) == 1) {
			seen[key], distinct = true, append(distinct, name)
		}
	}
	return distinct
}

// notLetters is what a name may have besides ASCII letters.
const notLetters = "-_0123456789"

func nameKey(name string) string { return strings.ToLower(strings.TrimLeft(name, "-")) }

// IsSet reports whether the filter leaves anything out.
func (f Filter) IsSet() bool { return len(f.Topics)+len(f.Components)+len(f.SIGs)+len(f.Names) > 0 }

func topicSlugs(entry *model.Entry) []string {
	return each(entry.Topics, func(topic *model.Topic) string { return topic.Slug })
}

func anyOf(wanted, have []string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(wanted, func(value string) bool { return slices.Contains(have, value) })
}

// applyFilter drops what the filter leaves out. A warning about the target concerns everyone, and stays.
func (r *Report) applyFilter(site *model.Site) {
	f := r.Filter
	if !f.IsSet() {
		return
	}
	table, named := newNameTable(site.Vocabulary), map[string]bool{}
	for _, name := range f.Names {
		named[nameKey(name)] = false
	}
	leavesOut := func(entry *model.Entry) bool {
		isNamed := len(f.Names) == 0
		for _, name := range table.appendNames(nil, entry.Change) {
			if _, wanted := named[name]; wanted && entry.Dependency == nil {
				named[name], isNamed = true, true
			}
		}
		if isNamed && anyOf(f.Topics, topicSlugs(entry)) && anyOf(f.Components, entry.Change.Components) && anyOf(f.SIGs, entry.Change.SIGs) {
			return false
		}
		if entry.Dependency == nil {
			r.Hidden++
		}
		return true
	}
	r.New, r.Already = slices.DeleteFunc(r.New, leavesOut), slices.DeleteFunc(r.Already, leavesOut)
	for key, entries := range r.Aside {
		if key != sectionWarnings {
			r.Aside[key] = slices.DeleteFunc(entries, leavesOut)
		}
	}
	r.Dependencies = nil
	r.Named = slices.DeleteFunc(slices.Clone(f.Names), func(name string) bool { return !named[nameKey(name)] })
}
