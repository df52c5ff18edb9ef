package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/slug"
)

// minSubjectNotes is how many different notes must have a subject before it counts as a component.
const minSubjectNotes = 3

// nameGroups settles each entry's components and SIGs, with one spelling for each name.
func nameGroups(entries []*model.Entry) {
	promoteSubjects(entries)
	respell(entries, func(e *model.Entry) *[]string { return &e.Components })
	respell(entries, func(e *model.Entry) *[]string { return &e.SIGs })
}

func promoteSubjects(entries []*model.Entry) {
	notes := map[string][]string{}
	for _, entry := range entries {
		for _, subject := range entry.Subjects {
			if texts := notes[subject]; len(texts) < minSubjectNotes {
				notes[subject] = union(texts, []string{strings.ToLower(entry.Text)})
			}
		}
	}
	for _, entry := range entries {
		for _, subject := range entry.Subjects {
			if len(notes[subject]) >= minSubjectNotes {
				entry.Components = union(entry.Components, []string{subject})
			}
		}
	}
}

// respell replaces the names in one field of the entries by the commonest of those that differ only in case and marks.
func respell(entries []*model.Entry, field func(*model.Entry) *[]string) {
	uses := map[string]int{}
	for _, entry := range entries {
		for _, name := range *field(entry) {
			uses[name]++
		}
	}
	slugs, best := make(map[string]string, len(uses)), map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		slugs[name] = strings.ReplaceAll(groupSlug(name), "-", "")
		if other, ok := best[slugs[name]]; !ok || uses[name] > uses[other] {
			best[slugs[name]] = name
		}
	}
	for _, entry := range entries {
		names := field(entry)
		if slices.ContainsFunc(*names, func(name string) bool { return best[slugs[name]] != name }) {
			var spelled []string
			for _, name := range *names {
				spelled = union(spelled, []string{best[slugs[name]]})
			}
			*names = spelled
		}
	}
}

func groupSlug(name string) string {
	if s := slug.File(name); s != "index" {
		return s
	}
	return "_index"
}

// Group lists the changes of each component and SIG. Every name that an entry has is the title of a group.
func Group(site *model.Site) {
	site.Components = groups(site.Changes, "components/", func(c *model.Change) []string { return c.Components })
	site.SIGs = groups(site.Changes, "sigs/", func(c *model.Change) []string { return c.SIGs })
}

func groups(changes []*model.Change, folder string, names func(*model.Change) []string) []*model.Group {
	byName := map[string]*model.Group{}
	for _, change := range changes {
		for _, name := range names(change) {
			group := byName[name]
			if group == nil {
				group = &model.Group{Title: name, Slug: groupSlug(name)}
				group.URL, byName[name] = folder+group.Slug+".html", group
			}
			group.Changes = append(group.Changes, change)
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *model.Group) int { return cmp.Compare(a.Slug, b.Slug) })
}
