package render

func (b *builder) section(section Section, where setting, filter *filter) {
	end := "</section>"
	if section.Folded {
		b.raw(`<details class="fold" id="`, section.ID, `"><summary>`)
		b.sectionTitle(section)
		b.raw("</summary>")
		end = "</details>"
	} else {
		b.raw(`<section id="`, section.ID, `"`)
		if section.Tone != "" {
			b.attribute("class", "urgent "+section.Tone)
		}
		b.raw(">")
		b.sectionTitle(section)
	}
	if section.Hint != "" {
		b.raw(`<p class="hint">`, section.Hint, "</p>")
	}
	for _, part := range section.subsections() {
		b.raw("<section>")
		if part.title != "" {
			b.element("h3", part.title)
		}
		b.notes(part.entries, where|section.where, filter)
		b.raw("</section>")
	}
	b.raw(end)
}

func (b *builder) sectionTitle(section Section) {
	b.raw("<h2>")
	b.text(section.Title)
	b.count(len(section.Entries))
	b.raw("</h2>")
}

func (b *builder) contents(sections []Section) {
	b.raw(`<nav class="sidebar wide-only" aria-label="On this page"><h2>On this page</h2><ul class="toc">`)
	for _, section := range sections {
		b.raw(`<li><a href="#`, section.ID, `">`)
		b.text(section.Title)
		b.count(len(section.Entries))
		b.raw("</a></li>")
	}
	b.raw("</ul></nav>")
}
