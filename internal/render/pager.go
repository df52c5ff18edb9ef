package render

import "almanac/internal/model"

// pager leads to the pages before and after this one; a link without a URL is left out.
// The noun completes "Previous" and "Next".
func pager(noun string, previous, next model.Link) Fragment {
	if previous.URL == "" && next.URL == "" {
		return nil
	}
	return func(b *builder) {
		side := func(rel, word string, link model.Link) {
			if link.URL == "" {
				return
			}
			b.raw(`<a rel="`, rel, `" href="`)
			b.href(link.URL)
			b.raw(`"><small>`, word, " ", noun, "</small> ")
			b.text(link.Label)
			b.raw("</a>")
		}
		b.raw(`<nav class="pager" aria-label="Previous and next">`)
		side("prev", "Previous", previous)
		side("next", "Next", next)
		b.raw("</nav>")
	}
}
