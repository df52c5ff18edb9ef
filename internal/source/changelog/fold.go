package changelog

import (
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source/note"
)

// fold adds a block to the release's bulk of the given title.
func (w *walker) fold(title string, current *section, b block) {
	w.flushProse()
	if n := len(w.folded); n == 0 || w.folded[n-1].Title != title {
		w.folded = append(w.folded, model.Folded{Title: title})
	}
	last := &w.folded[len(w.folded)-1]
	if current.title != "" && current.own.Layout != note.Downloads && !current.shown {
		last.Blocks, current.shown = append(last.Blocks, markup.Element(`p class="heading"`, markup.Text(current.title))), true
	}
	last.Blocks = append(last.Blocks, markup.Bulk(w.text(b), w.Options(w.pos(b.start).Line)))
}
