package changelog

import (
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/source/note"
	"almanac/internal/words"
)

var advisoryTitle = words.Pattern(`^\W*(CVE-\d{4}-\d+|GHSA-\w{4}-)`)

var advisoryParts = []string{"detection", "impact", "mitigation", "mitigations", "workaround", "workarounds", "affected versions", "fixed versions", "additional details"}

// advisory makes one entry of a heading that names a vulnerability and all that explains it.
func (w *walker) advisory(blocks []block) int {
	first, n := blocks[0], 1
	for ; n < len(blocks); n++ {
		b := blocks[n]
		if b.kind != heading || b.level > first.level && !advisoryTitle().MatchString(b.title) {
			continue
		}
		// "Am I vulnerable?" goes on with the advisory even at its level.
		if b.level < first.level || !strings.HasSuffix(b.title, "?") && !slices.Contains(advisoryParts, note.LabelKey(b.title)) {
			break
		}
	}
	entry := &model.Entry{Kind: model.KindSecurity, Role: model.RoleAdvisory, Section: w.section().title, Source: w.pos(first.start)}
	entry.Title = w.render(first.title, first.start).Text
	if n > 1 {
		entry.Content = w.render(w.text(block{start: blocks[1].start, end: blocks[n-1].end}), blocks[1].start)
	}
	w.entries = append(w.entries, entry)
	return n
}
