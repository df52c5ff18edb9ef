package render

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
)

// minFiltered is the length of the shortest list that gets filters.
const minFiltered = 4

var facetNames = strings.Join(lists.Map(model.Facets, func(f *model.Facet) string { return f.Name }), " ")

// filter is what assets/js/filter.js needs for one list. Notes that have the
// same labels share a set, and each note names its set by number.
type filter struct {
	sets  [][]*label
	setOf map[*model.Entry]int
}

// newFilter returns nil if the list is too short, or too uniform, to need one.
func (r *renderer) newFilter(entries []*model.Entry, where setting) *filter {
	if len(entries) < minFiltered {
		return nil
	}
	f := &filter{setOf: make(map[*model.Entry]int, len(entries))}
	numbers := map[string]int{}
	var set []*label
	var key []byte
	for _, entry := range entries {
		set, key = r.labels.appendAll(set[:0], entry, where), key[:0]
		for _, label := range set {
			key = binary.AppendUvarint(key, uint64(label.rank))
		}
		number, ok := numbers[string(key)]
		if !ok {
			number = len(f.sets)
			numbers[string(key)] = number
			f.sets = append(f.sets, slices.Clone(set))
		}
		f.setOf[entry] = number
	}
	if len(f.sets) == 1 {
		return nil
	}
	return f
}

// numberOf gives the number of a note's set, if the note is subject to the filter.
func (f *filter) numberOf(entry *model.Entry) (number int, ok bool) {
	if f != nil {
		number, ok = f.setOf[entry]
	}
	return number, ok
}

// scripts names the bundles that a page with this filter needs.
func (f *filter) scripts() []string {
	if f == nil {
		return nil
	}
	return []string{"filter"}
}

// form gives the element that the script fills with menus. The noun names what the list holds.
//
//	data-facets the names of all facets, also of those that this list lacks
//	data-menus  [[name, title, value, title, value, title, ...], ...], a list for each facet
//	data-sets   "0 2,1 2 3": for each set its labels, counted through all menus
func (f *filter) form(noun string) Fragment {
	if f == nil {
		return nil
	}
	var used []*label
	places := map[*label]int{}
	for _, set := range f.sets {
		for _, label := range set {
			if _, ok := places[label]; !ok {
				places[label] = 0 // until they are sorted
				used = append(used, label)
			}
		}
	}
	slices.SortFunc(used, func(a, b *label) int { return a.rank - b.rank })
	var menus [][]string
	for i, label := range used {
		if i == 0 || label.facet != used[i-1].facet {
			menus = append(menus, []string{label.facet.Name, label.facet.Title})
		}
		places[label] = i
		menus[len(menus)-1] = append(menus[len(menus)-1], label.value, label.title)
	}
	var sets []byte
	for _, set := range f.sets {
		for _, label := range set {
			sets = append(strconv.AppendInt(sets, int64(places[label]), 10), ' ')
		}
		sets[len(sets)-1] = ','
	}
	// JSON has escaped & < and >. Single quotes around it spare escaping its many double ones.
	encoded, _ := json.Marshal(menus) // strings cannot fail
	encoded = bytes.ReplaceAll(encoded, []byte("'"), []byte("&#39;"))
	html := `<form class="filters needs-js" aria-label="Filters" data-noun="` + noun + `" data-facets="` + facetNames + `" data-menus='` + string(encoded) +
		`' data-sets="` + string(sets[:len(sets)-1]) + `"></form>`
	return func(b *builder) { b.raw(html) }
}

// tally lists the entries' sets, so that the script can count notes that are on another page.
func (f *filter) tally(entries []*model.Entry) string {
	var list []byte
	for _, entry := range entries {
		list = strconv.AppendInt(append(list, ' '), int64(f.setOf[entry]), 10)
	}
	return string(list[1:])
}
