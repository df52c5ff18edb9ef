package upgrade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// Filter narrows a report. A note must be in one of the groups of each facet that has any, and have one of the names.
type Filter struct {
	Groups []*model.Group
	Names  []string // see PastedNames
}

// NewFilter checks what a user asked for, by facet, against the slugs and titles of the site's groups.
func NewFilter(site *model.Site, asked map[string][]string, pasted string) (Filter, error) {
	filter := Filter{Names: PastedNames(pasted)}
	var problems []error
	for _, facet := range model.GroupFacets {
		for _, name := range asked[facet.Name] {
			if group, err := findGroup(cmp.Or(strings.TrimSpace(facet.Prefix), facet.Name), name, site.Groups[facet]); err != nil {
				problems = append(problems, err)
			} else {
				filter.Groups = append(filter.Groups, group)
			}
		}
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
	return nil, fmt.Errorf("there is no %s %q; the nearest is %q", what, name, words.Nearest(name, slugs))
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
func (f Filter) IsSet() bool { return len(f.Groups)+len(f.Names) > 0 }

func (f Filter) admits(c *model.Change) bool {
	return !slices.ContainsFunc(f.Groups, func(wanted *model.Group) bool {
		return !slices.ContainsFunc(c.Groups, func(own *model.Group) bool { return own.Facet == wanted.Facet && slices.Contains(f.Groups, own) })
	})
}

// applyFilter drops what the filter leaves out. A warning about the target concerns everyone, and stays.
func (r *Report) applyFilter(site *model.Site) {
	f := r.Filter
	if !f.IsSet() {
		return
	}
	table, named := NewNameTable(site.Vocabulary), map[string]bool{}
	for _, name := range f.Names {
		named[nameKey(name)] = false
	}
	leavesOut := func(entry *model.Entry) bool {
		isNamed := len(f.Names) == 0
		for _, name := range table.AppendNames(nil, entry.Change) {
			if _, wanted := named[name]; wanted && entry.Dependency == nil {
				named[name], isNamed = true, true
			}
		}
		if isNamed && f.admits(entry.Change) {
			return false
		}
		if entry.Dependency == nil {
			r.Hidden++
		}
		return true
	}
	r.New, r.Already = slices.DeleteFunc(r.New, leavesOut), slices.DeleteFunc(r.Already, leavesOut)
	for key, entries := range r.Aside {
		if key != SectionWarnings {
			r.Aside[key] = slices.DeleteFunc(entries, leavesOut)
		}
	}
	r.Dependencies = nil
	r.Named = slices.DeleteFunc(slices.Clone(f.Names), func(name string) bool { return !named[nameKey(name)] })
}
