package markup

import "slices"

// CloneSections gives a page for another file with the same text. Its links can be settled apart from the original's.
func CloneSections(sections []Section, file string) []Section {
	sections = slices.Clone(sections)
	for i := range sections {
		for _, content := range []*Content{&sections[i].Title, &sections[i].Content} {
			content.Body, content.Links = content.Body.clone(file), slices.Clip(content.Links)
		}
	}
	return sections
}

func (b Body) clone(file string) Body {
	b.slots = slices.Clone(b.slots)
	var open *Link // links do not nest, but an image may stand in one
	for i, slot := range b.slots {
		switch part := slot.part.(type) {
		case *Link:
			link := *part
			if b.slots[i].part = &link; !link.IsImage {
				open = &link
			}
		case linkEnd:
			b.slots[i].part = linkEnd{open}
		case *Embed:
			embed := *part
			embed.Source.File, b.slots[i].part = file, &embed
		}
	}
	return b
}
