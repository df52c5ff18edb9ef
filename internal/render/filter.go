package render

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"almanac/internal/model"
)

// minFiltered is the length of the shortest list that gets filters.
const minFiltered = 4

type facet int

const (
	byProject facet = iota
	byKind
	byAction
	byTopic
	byComponent
	bySIG
)

// facets gives each facet its name in URLs and its title.
var facets = [...]struct{ name, title string }{
	byProject: {"project", "Project"}, byKind: {"kind", "Kind"}, byAction: {"action", "Action"},
	byTopic: {"topic", "Topic"}, byComponent: {"component", "Component"}, bySIG: {"sig", "SIG"},
}

var actionTitles = map[model.Action]string{model.ActionMarked: "Action required", model.ActionInferred: "Action inferred"}

// option is one checkbox.
type option struct {
	facet facet
	value string
	title string
	count int
}

// filter is what assets/js/filter.js needs for one list. Notes that have the
// same options share a set, so that a note only names its set by number.
type filter struct {
	options []option
	sets    [][]int // of indexes into options
	setOf   map[*model.Entry]int

	indexes [len(facets)]map[string]int // of options, by value
	set     []int                       // of the note being added
}

// newFilter returns nil if the list is too short, or too uniform, to need one.
func (r *renderer) newFilter(entries []*model.Entry, where setting) *filter {
	if len(entries) < minFiltered {
		return nil
	}
	f := &filter{setOf: make(map[*model.Entry]int, len(entries))}
	for i := range f.indexes {
		f.indexes[i] = map[string]int{}
	}
	numbers := map[string]int{}
	var key []byte
	for _, entry := range entries {
		f.set, key = f.set[:0], key[:0]
		f.addOptions(entry, where, r.labels)
		for _, index := range f.set {
			key = binary.AppendUvarint(key, uint64(index))
		}
		number, ok := numbers[string(key)]
		if !ok {
			number, numbers[string(key)], f.sets = len(f.sets), len(f.sets), append(f.sets, slices.Clone(f.set))
		}
		f.setOf[entry] = number
	}
	if len(f.sets) == 1 {
		return nil
	}
	return f
}

func (f *filter) addOptions(entry *model.Entry, where setting, labels labels) {
	f.add(byProject, entry.Project.Name, entry.Project.Title)
	f.add(byKind, string(entry.Kind), entry.Kind.Title())
	for _, kind := range entry.MoreKinds {
		f.add(byKind, string(kind), kind.Title())
	}
	if action := actionOf(entry, where); action != "" {
		f.add(byAction, string(action), actionTitles[action])
	}
	for _, topic := range entry.Topics {
		f.add(byTopic, topic.Slug, topic.Title)
	}
	if entry.Change == nil {
		return
	}
	for _, name := range entry.Change.Components {
		f.add(byComponent, labels.components[name].Slug, name)
	}
	for _, name := range entry.Change.SIGs {
		f.add(bySIG, labels.sigs[name].Slug, name)
	}
}

func (f *filter) add(facet facet, value, title string) {
	index, ok := f.indexes[facet][value]
	if !ok {
		index, f.indexes[facet][value] = len(f.options), len(f.options)
		f.options = append(f.options, option{facet: facet, value: value, title: title})
	}
	if !slices.Contains(f.set, index) {
		f.options[index].count++
		f.set = append(f.set, index)
	}
}

// scripts names the bundles that a page with this filter needs.
func (f *filter) scripts() []string {
	if f == nil {
		return nil
	}
	return []string{"filter"}
}

// form shows the controls. The noun names what the list holds.
func (f *filter) form(noun string) Fragment {
	if f == nil {
		return nil
	}
	return func(b *builder) {
		b.raw(`<form class="filters needs-js" aria-label="Filters" autocomplete="off" data-noun="`, noun, `" data-sets="`)
		for i, set := range f.sets {
			if i > 0 {
				b.raw(",")
			}
			b.numbers(set)
		}
		b.raw(`">`)
		for facet := range facets {
			f.menu(b, facet)
		}
		b.raw(`<p role="status"></p></form>`)
	}
}

// menu appends a facet's checkboxes. A facet that parts nothing is hidden, but still answers to the URL.
func (f *filter) menu(b *builder, facet int) {
	indexes := slices.SortedFunc(maps.Values(f.indexes[facet]), func(i, j int) int { return compareOptions(f.options[i], f.options[j]) })
	if len(indexes) == 0 {
		return
	}
	b.raw(`<details name="facet"`)
	if !slices.ContainsFunc(indexes, func(i int) bool { return f.options[i].count < len(f.setOf) }) {
		b.raw(" hidden")
	}
	b.raw("><summary>", facets[facet].title, `</summary><div>`)
	for _, i := range indexes {
		b.raw(`<label><input type="checkbox" name="`, facets[facet].name, `" data-option="`)
		b.number(i)
		b.raw(`"`)
		b.attribute("value", f.options[i].value)
		b.raw("><span>")
		b.text(f.options[i].title)
		b.raw("</span>")
		b.count(f.options[i].count)
		b.raw("</label>")
	}
	b.raw("</div></details>")
}

func compareOptions(a, b option) int {
	switch a.facet {
	case byKind:
		return slices.Index(model.Kinds, model.Kind(a.value)) - slices.Index(model.Kinds, model.Kind(b.value))
	case byAction:
		return strings.Compare(b.value, a.value)
	}
	return cmp.Or(strings.Compare(strings.ToLower(a.title), strings.ToLower(b.title)), strings.Compare(a.value, b.value))
}

// tally appends how many of the entries each set has, for a link to notes that may be on another page.
func (f *filter) tally(b *builder, entries []*model.Entry) {
	counts := map[int]int{}
	for _, entry := range entries {
		counts[f.setOf[entry]]++
	}
	for i, set := range slices.Sorted(maps.Keys(counts)) {
		if i > 0 {
			b.raw(",")
		}
		b.numbers([]int{set, counts[set]})
	}
}

func (b *builder) numbers(list []int) {
	for i, n := range list {
		if i > 0 {
			b.raw(" ")
		}
		b.number(n)
	}
}
