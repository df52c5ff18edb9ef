package changelog

import (
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
)

// bulk is a model.Folded in the making.
type bulk struct {
	title string
	parts []string
}

// fold adds a block to the release's bulk of the given title.
func (w *walker) fold(title string, current *section, b block) {
	w.flushProse()
	if n := len(w.folded); n == 0 || w.folded[n-1].title != title {
		w.folded = append(w.folded, bulk{title: title})
	}
	last := &w.folded[len(w.folded)-1]
	if current.title != "" && current.own.layout != downloads && !current.shown {
		last.parts, current.shown = append(last.parts, `<p class="heading">`+markup.Escape(current.title)+"</p>"), true
	}
	last.parts = append(last.parts, asBlock(w.render(w.text(b), b.start).HTML, b.kind))
}

// asBlock puts back the <p> that a lone paragraph is rendered without.
func asBlock(html string, kind blockKind) string {
	if kind != paragraph || strings.HasPrefix(html, "<p") || strings.HasPrefix(html, "<blockquote") || strings.HasPrefix(html, "<table") {
		return html
	}
	return "<p>" + html + "</p>"
}

func (w *walker) foldedParts() []model.Folded {
	var folded []model.Folded
	for _, b := range w.folded {
		folded = append(folded, model.Folded{Title: b.title, HTML: strings.Join(b.parts, "")})
	}
	return folded
}
