package search

import (
	"slices"
	"strconv"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// shelfRange tells the browser which block holds a result, and how much its matches count.
type shelfRange struct {
	Count    int     `json:"count"`
	PerBlock int     `json:"perBlock"`
	Weight   float64 `json:"weight"`
}

// cutBlocks writes what is shown of each result. All blocks of a shelf hold
// the same number of results, so index.js needs no table of them.
func cutBlocks(shelved [shelfCount][]*result) ([]file, []shelfRange) {
	var ranges []shelfRange
	var cuts [][]*result
	for s, results := range shelved {
		if len(results) > 0 {
			perBlock := max(1, shelves[s].blockSize*len(results)/roughSize(results))
			ranges = append(ranges, shelfRange{len(results), perBlock, shelves[s].weight})
			cuts = slices.AppendSeq(cuts, slices.Chunk(results, perBlock))
		}
	}
	blocks := make([]file, len(cuts))
	parallel.For(len(cuts), func(_, i int) {
		blocks[i] = jsonFile("r"+strconv.Itoa(i), lists.Map(cuts[i], (*result).row))
	})
	return blocks, ranges
}

func roughSize(results []*result) int {
	size := 0
	for _, r := range results {
		size += len(r.url) + len(r.title) + len(r.text) + 14*len(r.releases) + 7*len(r.prs) + 50
	}
	return size
}

// row is what the browser shows of a result. Fields that seldom change are side by side, where they compress as one.
func (r *result) row() []any {
	var project, document string
	if r.project != nil {
		project = r.project.Name
	}
	if r.entry != nil && r.entry.Document != nil {
		document = r.entry.Document.Title
	}
	versions := lists.Map(r.releases, func(release *model.Release) string { return release.Version.Raw })
	return []any{&r.url, &r.text, &r.title, &r.action, &r.kind, project, document, versions, append([]int{}, r.prs...)}
}

// codePointRanges gives three numbers for each row of a Unicode table: how far its result
// and its first code point are from those of the row before, and how far on its last code point is.
func codePointRanges(results []*result) []int {
	ranges := []int{}
	previous, last := 0, rune(0)
	for number, r := range results {
		if r.entry != nil && r.entry.Reference != nil && r.entry.Reference.Range != nil {
			span := r.entry.Reference.Range
			ranges = append(ranges, number-previous, int(span.First-last), int(span.Last-span.First))
			previous, last = number, span.Last
		}
	}
	return ranges
}
