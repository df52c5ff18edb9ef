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
		w.finishFolded()
		w.folded = append(w.folded, model.Folded{Title: title})
	}
	if current.title != "" && current.own.Layout != note.Downloads && !current.shown {
		w.bulk, current.shown = append(w.bulk, markup.Element(`p class="heading"`, markup.Text(current.title))), true
	}
	w.bulk = append(w.bulk, markup.Bulk(w.text(b), w.Options(w.pos(b.start).Line)))
}

// finishFolded stores what has been gathered for the last folded part.
func (w *walker) finishFolded() {
	if len(w.bulk) > 0 {
		w.folded[len(w.folded)-1].Body, w.bulk = markup.Join(w.bulk...), nil
	}
}
