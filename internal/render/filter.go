package render

import (
	"encoding/binary"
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
	offered []*label        // by the menus, in their order
	sets    []string        // the ranks of each one's labels, as varints
	setOf   map[int32]int32 // by Entry.Index
	inPart  []int32         // on a further page: for each set of the whole list, its number here
}

// newFilter returns nil if the list is too short, or too uniform, to need one.
func (r *renderer) newFilter(entries []*model.Entry, where setting) *filter {
	if len(entries) < minFiltered {
		return nil
	}
	f := &filter{setOf: make(map[int32]int32, len(entries))}
	numbers, byRank := map[string]int32{}, make([]*label, r.labels.count)
	var set []*label
	var key []byte
	for _, entry := range entries {
		set, key = r.labels.appendAll(set[:0], entry, where), key[:0]
		for _, label := range set {
			key, byRank[label.rank] = binary.AppendUvarint(key, uint64(label.rank)), label
		}
		number, ok := numbers[string(key)]
		if !ok {
			number = int32(len(f.sets))
			f.sets = append(f.sets, string(key))
			numbers[f.sets[number]] = number
		}
		f.setOf[int32(entry.Index)] = number
	}
	if len(f.sets) == 1 {
		return nil
	}
	f.offered = slices.DeleteFunc(byRank, func(l *label) bool { return l == nil })
	return f
}

// part gives the filter for a further page of a list. It has the list's menus, so that a choice
// carries from page to page, and only its own sets, so that a new note elsewhere leaves it as it is.
func (f *filter) part(runs []*run) *filter {
	if f == nil {
		return nil
	}
	part := &filter{offered: f.offered, setOf: f.setOf, inPart: slices.Repeat([]int32{-1}, len(f.sets))}
	for _, run := range runs {
		for _, entry := range run.entries {
			if number := f.setOf[int32(entry.Index)]; part.inPart[number] < 0 {
				part.inPart[number], part.sets = int32(len(part.sets)), append(part.sets, f.sets[number])
			}
		}
	}
	return part
}

// numberOf gives the number of a note's set, if the note is subject to the filter.
func (f *filter) numberOf(entry *model.Entry) (int, bool) {
	if f == nil {
		return 0, false
	}
	number, ok := f.setOf[int32(entry.Index)]
	if f.inPart != nil {
		number = f.inPart[number]
	}
	return int(number), ok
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
//	data-part   on a further page, whose sets are only its own
func (f *filter) form(noun string) Fragment {
	if f == nil {
		return nil
	}
	return func(b *builder) {
		b.raw(`<form class="filters needs-js" aria-label="Filters" data-noun="`, noun, `" data-facets="`, facetNames, `" data-menus='`)
		places, opening := make([]int32, b.labels.count), "[["
		for i, label := range f.offered {
			if i == 0 || label.facet != f.offered[i-1].facet {
				b.raw(opening, `"`, label.facet.Name, `","`, label.facet.Title, `"`)
			}
			b.raw(",", label.inMenu)
			places[label.rank], opening = int32(i), "],["
		}
		b.raw(`]]' data-sets="`)
		for _, set := range f.sets {
			for ranks := []byte(set); len(ranks) > 0; {
				rank, size := binary.Uvarint(ranks)
				b.html, ranks = append(strconv.AppendInt(b.html, int64(places[rank]), 10), ' '), ranks[size:]
			}
			b.html[len(b.html)-1] = ','
		}
		if b.html[len(b.html)-1] = '"'; f.inPart != nil {
			b.raw(" data-part")
		}
		b.raw("></form>")
	}
}

// tally lists the entries' sets, so that the script can count notes that are on another page.
func (f *filter) tally(entries []*model.Entry) string {
	if f == nil {
		return ""
	}
	var list []byte
	for _, entry := range entries {
		list = strconv.AppendInt(append(list, ' '), int64(f.setOf[int32(entry.Index)]), 10)
	}
	return string(list[1:])
}
