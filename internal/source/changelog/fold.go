package changelog

import (
	"sync"

	"almanac/internal/markup"
	"almanac/internal/model"
)

var foldBuffers = sync.Pool{New: func() any { return new([]byte) }}

// fold adds a block to the release's bulk of the given title.
func (w *walker) fold(title string, current *section, b block) {
	w.flushProse()
	if n := len(w.folded); n == 0 || w.folded[n-1].Title != title {
		w.finishFolded()
		w.folded, w.foldedHTML = append(w.folded, model.Folded{Title: title}), foldBuffers.Get().(*[]byte)
	}
	html := *w.foldedHTML
	if current.title != "" && current.own.layout != downloads && !current.shown {
		html, current.shown = append(html, `<p class="heading">`+markup.Escape(current.title)+"</p>"...), true
	}
	*w.foldedHTML = markup.AppendBlocks(html, w.text(b), w.options(b.start))
}

// finishFolded stores what has been gathered for the last folded part.
func (w *walker) finishFolded() {
	if buffer := w.foldedHTML; buffer != nil {
		w.folded[len(w.folded)-1].HTML, *buffer, w.foldedHTML = string(*buffer), (*buffer)[:0], nil
		foldBuffers.Put(buffer)
	}
}
