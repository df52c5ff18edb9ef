package upgrade

import (
	"slices"
	"strconv"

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
func (w *lineWriter) line(releases []*model.Release, notices []Notice) {
	w.raw(`{"notes":`)
	list(w, slices.DeleteFunc(listings(releases), func(e *model.Entry) bool { return e.Dependency != nil }), w.note)
	w.raw(`,"notices":`)
	list(w, notices, func(notice Notice) {
		w.raw("[")
		w.field(notice.section)
		w.field(notice.first.Version.Raw)
		w.field(notice.last.Version.Raw)
		w.note(notice.Entry)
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
func (w *lineWriter) text(s string)  { w.out = appendString(w.out, s) }
func (w *lineWriter) field(s string) { w.out = append(appendString(w.out, s), ',') }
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

var needsEscape = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' || c == '"' || c == '\\'
	}
	return table
}()

// appendString appends valid UTF-8 as a JSON string.
func appendString(out []byte, s string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	start := 0
	for i := range len(s) {
		switch c := s[i]; {
		case !needsEscape[c]:
		case c >= ' ':
			out, start = append(append(out, s[start:i]...), '\\'), i
		default:
			out, start = append(append(out, s[start:i]...), '\\', 'u', '0', '0', hex[c>>4], hex[c&15]), i+1
		}
	}
	return append(append(out, s[start:]...), '"')
}
