package search

import (
	"slices"

	"almanac/internal/lists"
	"almanac/internal/model"
)

// The bits of a level under the key ":copy".
const (
	levelVariant = 1 << iota // the next result is a newer wording of the same section
	levelLatest              // the latest version has this wording
)

// hasCopies reports whether an entry is in a guide that has versions.
func hasCopies(entry *model.Entry) bool {
	return entry.Document != nil && entry.Document.Manual != nil && entry.Document.Manual.Versions != nil
}

// sectionResults gives one result for each wording of each section. Those of one
// section are side by side: first that of the latest version, then from newest to oldest.
func sectionResults(entries []*model.Entry) (results []*result) {
	age := func(e *model.Entry) int {
		if !e.Document.IsOtherVersion() {
			return -1
		}
		return slices.Index(e.Document.Manual.Versions, e.Document.Manual)
	}
	slices.SortStableFunc(entries, func(a, b *model.Entry) int { return age(a) - age(b) })

	// A section is known by its place, or if its page has moved, by its words.
	type place struct{ collection, page, anchor string }
	type wording struct{ collection, title, text string }
	type section struct{ wordings []*result }
	var sections []*section
	byPlace, byWording := map[place]*section{}, map[wording]*section{}
	for _, entry := range entries {
		at := place{entry.Document.Collection, entry.Document.Key, entry.Anchor}
		words := wording{entry.Document.Collection, entry.Title, entry.Text}
		s := byPlace[at]
		if moved := byWording[words]; s == nil && moved != nil && entry.Text != "" && !inVersionOf(moved.wordings, entry) {
			s = moved
		} else if s == nil {
			s = &section{}
			sections = append(sections, s)
		}
		byPlace[at] = s
		if byWording[words] == nil {
			byWording[words] = s
		}
		i := slices.IndexFunc(s.wordings, func(r *result) bool { return r.title == entry.Title && r.text == entry.Text })
		if i < 0 {
			i, s.wordings = len(s.wordings), append(s.wordings, entryResult(entry))
			s.wordings[i].isVariant = i > 0
		}
		s.wordings[i].copies = append(s.wordings[i].copies, entry)
	}
	return slices.Concat(lists.Map(sections, func(s *section) []*result { return s.wordings })...)
}

func inVersionOf(results []*result, entry *model.Entry) bool {
	return slices.ContainsFunc(results, func(r *result) bool {
		return slices.ContainsFunc(r.copies, func(e *model.Entry) bool { return e.Document.Manual == entry.Document.Manual })
	})
}

// addCopies files a section under the keys by which the browser picks one of its wordings.
func (l *labeller) addCopies(r *result) {
	level := 0
	if r.isVariant {
		level |= levelVariant
	}
	if !r.entry.Document.IsOtherVersion() {
		level |= levelLatest
	}
	l.key(filterMark+"copy").add(r.number, level)
	for _, entry := range r.copies {
		manual := entry.Document.Manual
		file(r, l.manuals, manual, func() *key { return l.filter("copy", manual.Version) })
	}
}
