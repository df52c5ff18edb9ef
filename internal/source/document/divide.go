package document

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/model"
)

// pieceSize is the size, in bytes of HTML, past which a long section is cut at the next good place.
const pieceSize = 60_000

// divideLong spreads each section that could crowd a page over several entries.
func divideLong(entries []*model.Entry) []*model.Entry {
	isLong := func(entry *model.Entry) bool { return len(entry.HTML) > 3*pieceSize }
	if !slices.ContainsFunc(entries, isLong) {
		return entries
	}
	var divided []*model.Entry
	for _, entry := range entries {
		if !isLong(entry) {
			divided = append(divided, entry)
			continue
		}
		embeds := entry.Embeds
		for i, piece := range cut(entry.HTML) {
			part := *entry
			if i > 0 {
				// Anchor never leaves a tilde, so this one is free.
				part.Anchor, part.Links = entry.Anchor+"~"+strconv.Itoa(i+1), nil
				part.Reference = &model.Reference{Form: model.FormMore, Depth: entry.Reference.Depth + 1}
			}
			slots := strings.Count(piece.html, model.EmbedSlot)
			part.HTML, part.Text, part.Embeds, embeds = piece.html, piece.text, embeds[:slots], embeds[slots:]
			divided = append(divided, &part)
		}
	}
	return divided
}

type piece struct{ html, text string }

// cut divides the model's HTML into balanced pieces. It cuts between blocks if it can,
// else after a row, item or line, else after any word; what is open there is opened again.
func cut(whole string) []piece {
	var pieces []piece
	var out, text strings.Builder
	var open []string // start tags
	for whole != "" {
		token := nextToken(whole)
		whole = whole[len(token):]
		out.WriteString(token)
		switch name := tagName(token); {
		case token[0] != '<':
			text.WriteString(token)
		case token[1] == '/':
			open = open[:len(open)-1]
			if !slices.Contains(inlineTags, name) {
				text.WriteByte('\n')
			}
		case !slices.Contains(voidTags, name) && token != model.EmbedSlot:
			if strings.Contains(token, ` id="`) {
				token = "<" + name + ">"
			}
			open = append(open, token)
		}
		endsLine := token == "</tr>" || token == "</li>" || strings.HasSuffix(token, "\n")
		if size := out.Len(); whole != "" && size < 3*pieceSize && (size < pieceSize || len(open) > 0) && (size < 2*pieceSize || !endsLine) {
			continue
		}
		for _, tag := range slices.Backward(open) {
			out.WriteString("</" + tagName(tag) + ">")
		}
		pieces = append(pieces, piece{out.String(), strings.TrimSpace(html.UnescapeString(text.String()))})
		out, text = strings.Builder{}, strings.Builder{}
		for _, tag := range open {
			if len(tag) > MaxName {
				tag = "<" + tagName(tag) + ">" // or each piece could be little but these
			}
			out.WriteString(tag)
		}
	}
	return pieces
}

var (
	voidTags   = []string{"br", "hr", "img", "input"}
	inlineTags = []string{"a", "b", "code", "dfn", "em", "i", "span", "strong", "sub", "sup"}
)

// nextToken gives the tag or the word that html starts with.
func nextToken(html string) string {
	if html[0] == '<' {
		return html[:strings.IndexByte(html, '>')+1]
	}
	end := strings.IndexAny(html, "< \n")
	switch {
	case end < 0:
		return html
	case html[end] == '<':
		return html[:end]
	}
	return html[:end+1]
}

func tagName(tag string) string {
	name, _, _ := strings.Cut(strings.Trim(tag, "</>"), " ")
	return name
}
