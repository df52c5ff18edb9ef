package document

import (
	"strconv"

	"almanac/internal/model"
)

// pieceSize is the size, in bytes of HTML, past which a long section is cut at the next good place.
const pieceSize = 60_000

// divideLong spreads each section that could crowd a page over several entries.
func divideLong(entries []*model.Entry) []*model.Entry {
	divided := make([]*model.Entry, 0, len(entries))
	for _, entry := range entries {
		if entry.Body.Size() <= 3*pieceSize {
			divided = append(divided, entry)
			continue
		}
		for i, piece := range entry.Body.Cut(pieceSize) {
			part := *entry
			if i > 0 {
				// Anchor never leaves a tilde, so this one is free.
				part.Anchor, part.Links = entry.Anchor+"~"+strconv.Itoa(i+1), nil
				part.Reference = &model.Reference{Form: model.FormMore, Depth: entry.Reference.Depth + 1}
			}
			part.Body, part.Text = piece.Body, piece.Text
			divided = append(divided, &part)
		}
	}
	return divided
}
