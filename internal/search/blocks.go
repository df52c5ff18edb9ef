package search

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"almanac/internal/export"
	"almanac/internal/model"
)

// blocksPerList is how many blocks a list has room for.
const blocksPerList = 48

type (
	block     = []*result
	blockList = []block
)

// shelfFiles tells the browser which block holds a result, and how much its matches count.
type shelfFiles struct {
	PerBlock int     `json:"perBlock"`
	Weight   float64 `json:"weight"`
	Lists    string  `json:"lists"`
}

// numberResults cuts each shelf into lists of blocks, and numbers the results by their place in
// them. Room that a block or list leaves empty keeps its numbers, so a new result renumbers only its neighbours.
func numberResults(shelved [shelfCount][]*result) (layout [shelfCount][]blockList) {
	first := 0
	for s, results := range shelved {
		perBlock := shelves[s].perBlock
		blocks := cut(results, perBlock*2/3, perBlock, (*result).room, func(_, r *result) uint64 { return r.rank() })
		for _, list := range cutByCount(blocks, blocksPerList, func(b block) uint64 { return b[0].rank() }) {
			for b, block := range list {
				for i, r := range block {
					r.number = first + b*perBlock + i
				}
			}
			layout[s], first = append(layout[s], list), first+blocksPerList*perBlock
		}
	}
	return layout
}

// room is how many places of a block a result takes. It is coarse, so that an edit seldom changes it.
func (r *result) room() int { return 1 + len(r.text)/1500 }

// rank is an arbitrary number for cut that an edit of the result's text leaves as it is.
func (r *result) rank() uint64 {
	switch {
	case len(r.prs) > 0:
		return xxhash.Sum64String(strconv.Itoa(r.prs[0]))
	case r.entry != nil:
		return xxhash.Sum64String(r.entry.PageURL() + strconv.Itoa(r.placeOnPage))
	}
	return xxhash.Sum64String(r.url)
}

// writeBlocks writes what is shown of each result, and the lists of those files.
func (w writer) writeBlocks(layout [shelfCount][]blockList) []shelfFiles {
	written := []shelfFiles{}
	for s, shelf := range layout {
		var listNames []string
		for _, list := range shelf {
			names := w.putEach(len(list), func(out []byte, i int) []byte { return export.AppendList(out, list[i], appendRow) })
			listNames = append(listNames, w.put(jsonFile(strings.Join(names, " "))))
		}
		if len(shelf) > 0 {
			written = append(written, shelfFiles{shelves[s].perBlock, shelves[s].weight, strings.Join(listNames, " ")})
		}
	}
	return written
}

// appendRow adds what the browser shows of a result. Fields that seldom change are side by side, where they compress as one.
func appendRow(out []byte, r *result) []byte {
	var project, document string
	if r.project != nil {
		project = r.project.Name
	}
	if r.entry != nil && r.entry.Document != nil {
		document = r.entry.Document.Title
	}
	versions := r.versions()
	out = export.AppendFields(append(out, '['), r.url, r.text, r.title, string(r.action), r.kind, project, document)
	out = append(export.AppendList(out, versions, export.AppendString), ',')
	out = export.AppendList(out, r.prs, export.AppendNumber)
	for _, listing := range r.listings() {
		url := listing.URL
		if listing == r.entry {
			url = ""
		}
		out = append(export.AppendString(append(out, ",["...), url), ',')
		out = export.AppendNumber(out, slices.Index(versions, versionOf(listing)))
		if len(r.prs) > 1 {
			for _, pr := range listing.PRs {
				out = export.AppendNumber(append(out, ','), pr)
			}
		}
		out = append(out, ']')
	}
	return append(out, ']')
}

// listings gives the places that a result can open, if there is a choice.
func (r *result) listings() []*model.Entry {
	entries := r.copies
	if r.change != nil {
		entries = r.change.Entries
	}
	if len(entries) < 2 {
		return nil
	}
	return entries
}

// codePointRanges gives three numbers for each row of a Unicode table: how far its result
// and its first code point are from those of the row before, and how far on its last code point is.
func codePointRanges(results []*result) (ranges []int) {
	previous, last := 0, rune(0)
	for _, r := range slices.Backward(results) {
		if r.entry != nil && r.entry.Reference != nil && r.entry.Reference.Range != nil {
			span := r.entry.Reference.Range
			ranges = append(ranges, r.number-previous, int(span.First-last), int(span.Last-span.First))
			previous, last = r.number, span.Last
		}
	}
	return ranges
}
