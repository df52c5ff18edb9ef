package upgrade

import (
	"slices"
	"strconv"

	"almanac/internal/export"
	"almanac/internal/model"
)

// The bits of a note's marks, as in assets/js/upgrade.js.
const (
	markSecurity = 1 << iota
	markOnlyInPrereleases
	markCanBeLost
)

// lineWriter encodes the files of lines. They hold every note of the site once more, and encoding/json takes several times as long.
type lineWriter struct {
	table *nameTable
	out   []byte
	names []string
}

// line appends the rest of a line's file. The releases come oldest first.
func (w *lineWriter) line(releases []*model.Release, notices []notice) {
	w.raw(`{"notes":`)
	list(w, slices.DeleteFunc(listings(releases), func(e *model.Entry) bool { return e.Dependency != nil }), w.note)
	w.raw(`,"notices":`)
	list(w, notices, func(n notice) {
		w.raw("[")
		w.field(n.section)
		w.field(n.first.Version.Raw)
		w.field(n.last.Version.Raw)
		w.note(n.Entry)
		w.raw("]")
	})
	w.raw(`,"dependencies":`)
	list(w, releases, func(release *model.Release) {
		w.raw("[")
		w.field(release.Version.Raw)
		list(w, slices.Collect(dependenciesOf(release)), func(d model.Dependency) { list(w, []string{d.Module, d.Old, d.New}, w.text) })
		w.raw("]")
	})
	w.raw("})")
}

func (w *lineWriter) note(entry *model.Entry) {
	c, marks := entry.Change, 0
	if isSecurity(entry) {
		marks |= markSecurity
	}
	if c.OnlyInPrereleases() {
		marks |= markOnlyInPrereleases
	}
	if canBeLost(entry) {
		marks |= markCanBeLost
	}
	w.raw("[")
	w.field(c.ID)
	w.field(entry.Release.Version.Raw)
	w.field(entry.Anchor)
	w.field(section(entry))
	w.field(entry.Title)
	w.field(entry.HTML)
	w.number(marks)
	w.raw(",")
	list(w, entry.PRs, w.number)
	w.raw(",")
	list(w, c.Releases, func(release *model.Release) { w.text(release.Version.Raw) })
	w.raw(",")
	list(w, entry.Topics, func(topic *model.Topic) { w.text(topic.Slug) })
	w.names = w.table.appendNames(w.names[:0], c)
	for _, texts := range [][]string{c.Components, c.SIGs, w.names} {
		w.raw(",")
		list(w, texts, w.text)
	}
	w.raw("]")
}

func (w *lineWriter) raw(s string)   { w.out = append(w.out, s...) }
func (w *lineWriter) text(s string)  { w.out = export.AppendString(w.out, s) }
func (w *lineWriter) field(s string) { w.out = append(export.AppendString(w.out, s), ',') }
func (w *lineWriter) number(n int)   { w.out = strconv.AppendInt(w.out, int64(n), 10) }

func list[T any](w *lineWriter, items []T, write func(T)) {
	w.raw("[")
	for i, item := range items {
		if i > 0 {
			w.raw(",")
		}
		write(item)
	}
	w.raw("]")
}
