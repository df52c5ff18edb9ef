package ucd

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	"almanac/internal/model"
	"almanac/internal/source/document"
	"almanac/internal/words"
)

// pageRows is the most rows on a page.
const pageRows = 600

// pages gives the landing page, which holds a short table itself, and the pages below it.
func (t *table) pages(landing *model.Document) []*model.Document {
	layout := t.layout()
	entries := t.entries(layout)
	landing.Columns = layout.columns
	pages := []*model.Document{landing}
	add := func(group, name, title string, rows []*model.Entry) *model.Document {
		page := &model.Document{Title: title, URL: document.Stem(landing.URL) + "/" + name + ".html", Group: group, Parent: landing,
			Description: words.Count(len(rows), "row"), Columns: layout.columns, Source: rows[0].Source, Origin: landing.Origin}
		pages = append(pages, page)
		return page
	}
	switch {
	case len(entries) <= pageRows:
		landing.Entries = append(landing.Entries, entries...)
	case t.isCoded:
		for _, part := range cutByCodePoint(t.rows, 0, 0, 1<<21) {
			first, last := t.rows[part.start].span.First, t.rows[part.end-1].span.Last
			rows := entries[part.start:part.end:part.end]
			add("By code point", fmt.Sprintf("%04x", part.from), fmt.Sprintf("U+%04X to U+%04X", first, last), rows).Entries = rows
		}
	default:
		for i, rows := range slices.Collect(slices.Chunk(entries, pageRows)) {
			add("Pages", strconv.Itoa(i+1), rows[0].Reference.Cells[0]+" to "+rows[len(rows)-1].Reference.Cells[0], rows).Entries = rows
		}
	}
	byVersion := map[string][]*model.Entry{}
	for i, r := range t.rows {
		if r.version != "" {
			byVersion[r.version] = append(byVersion[r.version], entries[i])
		}
	}
	for _, version := range slices.SortedFunc(maps.Keys(byVersion), newestFirst) {
		name, title := "unicode-"+version, "Unicode "+version
		if version == unassigned {
			name, title = "unassigned", "Unassigned"
		}
		parts := cutBySize(byVersion[version], landing.URL)
		for i, rows := range parts {
			page := add("By Unicode version", name, title, rows)
			if page.Rows = rows; len(parts) > 1 {
				page.Title += fmt.Sprintf(", %d of %d", i+1, len(parts))
			}
		}
	}
	return pages
}

func newestFirst(a, b string) int {
	rank := func(version string) int {
		tenths, _ := strconv.Atoi(strings.Replace(version, ".", "", 1))
		return tenths
	}
	return cmp.Or(rank(b)-rank(a), strings.Compare(a, b))
}

// part is the rows from start to before end, which begin at or after the code point from.
type part struct {
	start, end int
	from       rune
}

// cutByCodePoint halves a span of code points until its rows fit a page, then
// joins neighbours that fit together. Pages so start at round numbers, and most
// keep their address when a new version of Unicode adds rows.
func cutByCodePoint(rows []row, offset int, from, width rune) []part {
	if len(rows) == 0 {
		return nil
	}
	if len(rows) <= pageRows || width == 1 {
		return []part{{offset, offset + len(rows), from}}
	}
	middle := from + width/2
	at := sort.Search(len(rows), func(i int) bool { return rows[i].span.First >= middle })
	low, high := cutByCodePoint(rows[:at], offset, from, width/2), cutByCodePoint(rows[at:], offset+at, middle, width/2)
	if len(low) > 0 && len(high) > 0 && high[0].end-low[len(low)-1].start <= pageRows {
		low[len(low)-1].end, high = high[0].end, high[1:]
	}
	return append(low, high...)
}

// cutBySize divides rows that stand on other pages, which document.Settle does not cut.
func cutBySize(rows []*model.Entry, url string) [][]*model.Entry {
	var parts [][]*model.Entry
	start, size := 0, 0
	for i, row := range rows {
		own := document.Size(row, url) + len(url)
		if size += own; i-start == pageRows || size > document.MaxPage {
			parts, start, size = append(parts, rows[start:i]), i, own
		}
	}
	return append(parts, rows[start:])
}
