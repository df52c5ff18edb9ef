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
			} else if !slices.Contains(filter.Groups, group) {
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

// IsSet reports whether the filter leaves anything out.
func (f Filter) IsSet() bool { return len(f.Groups)+len(f.Names) > 0 }

func (f Filter) admits(c *model.Change) bool {
	return !slices.ContainsFunc(f.Groups, func(wanted *model.Group) bool {
		return !slices.ContainsFunc(c.Groups, func(own *model.Group) bool { return own.Facet == wanted.Facet && slices.Contains(f.Groups, own) })
	})
}

// applyFilter drops the notes that the filter leaves out. Facts and warnings about the target concern everyone, and stay.
func (r *Report) applyFilter() {
	f := r.Filter
	if !f.IsSet() {
		return
	}
	names, named := newNameFinder(f.Names), map[string]bool{}
	isTask := TaskSections()
	shown := map[*model.Entry]bool{}
	r.eachNote(func(key string, entry *model.Entry) {
		if key == SectionWarnings {
			return
		}
		var found []string
		if len(f.Names) > 0 {
			found = names.in(r.Wording(entry))
		}
		for _, name := range found {
			named[name] = true
		}
		if (len(f.Names) == 0 || len(found) > 0) && f.admits(entry.Change) {
			shown[entry] = true
			return
		}
		r.Hidden++
		if isTask[key] {
			r.HiddenTasks++
		}
	})
	isHidden := func(entry *model.Entry) bool { return !shown[entry] }
	r.New, r.Already = slices.DeleteFunc(r.New, isHidden), slices.DeleteFunc(r.Already, isHidden)
	for key, entries := range r.Aside {
		if key != SectionWarnings {
			r.Aside[key] = slices.DeleteFunc(entries, isHidden)
		}
	}
	r.Dependencies = nil
	r.Named = slices.DeleteFunc(slices.Clone(f.Names), func(name string) bool { return !named[name] })
}
