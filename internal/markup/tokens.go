package markup

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"almanac/internal/words"
)

// token is a tag, a run of escaped text or a part of a body.
type token struct {
	html  string
	start int
	part  part

	tag   string // the name, if it is a tag or stands for one
	isEnd bool
}

// tokens relies on the writer, which escapes every "<" that starts no tag.
func (b Body) tokens(yield func(token) bool) {
	slots := b.slots
	for at := 0; at < len(b.html) || len(slots) > 0; {
		t, end := token{start: at}, len(b.html)
		if len(slots) > 0 {
			end = slots[0].at
		}
		switch rest := b.html[at:end]; {
		case rest == "":
			t.part, slots = slots[0].part, slots[1:]
			switch part := t.part.(type) {
			case *Link:
				if t.tag = "a"; part.IsImage {
					t.tag = "img"
				}
			case linkEnd:
				t.tag, t.isEnd = "a", true
			case *namedTag:
				t.tag = part.tag
			case *Embed:
				t.tag = "hr"
			}
		case rest[0] == '<':
			t.html, t.isEnd = rest[:strings.IndexByte(rest, '>')+1], rest[1] == '/'
			t.tag, _, _ = strings.Cut(strings.Trim(t.html, "</>"), " ")
		default:
			t.html, _, _ = strings.Cut(rest, "<")
		}
		if at += len(t.html); !yield(t) {
			return
		}
	}
}

func (t token) opens() bool { return t.tag != "" && !t.isEnd && !slices.Contains(voids, t.tag) }

// isInline reports whether the words on both sides of the token are in one sentence.
func (t token) isInline() bool {
	switch t.tag {
	case "", "a", "code", "em", "strong", "b", "i", "span", "dfn", "del", "sub", "sup", "kbd":
		return true
	}
	return false
}

// ReadInto appends the body's words to a passage. Those in links and code blocks are locked.
func (b Body) ReadInto(passage *words.Passage) {
	locks := 0
	for t := range b.tokens {
		if t.tag == "a" || t.tag == "pre" {
			if locks++; t.isEnd {
				locks -= 2
			}
		}
		if !t.isInline() {
			passage.Mark(words.Stop)
		}
		for rest := t.html; rest != "" && t.tag == ""; {
			run, entity, _ := strings.Cut(rest, "&")
			passage.Add(run, t.start+len(t.html)-len(rest), locks > 0)
			if entity, rest, _ = strings.Cut(entity, ";"); entity == "lt" || entity == "gt" {
				passage.Mark(words.Comparison)
			}
		}
	}
}

// Cut divides a body into balanced pieces of at least the given size and at most about three times that. It cuts between
// blocks if it can, else after a row, item or line, else after any word; what is open there is opened again.
func (b Body) Cut(size int) []Content {
	var pieces []Content
	var piece []Body
	var text strings.Builder
	var open []token
	length := 0
	add := func(t token) {
		next := Body{html: t.html}
		if t.part != nil {
			next.slots = []slot{{0, t.part}}
		}
		piece, length = append(piece, next), length+next.Size()
	}
	finish := func() {
		for _, t := range slices.Backward(open) {
			if link, ok := t.part.(*Link); ok {
				add(token{part: linkEnd{link}})
			} else {
				add(token{html: "</" + t.tag + ">"})
			}
		}
		pieces = append(pieces, Content{Body: Join(piece...), Text: strings.TrimSpace(html.UnescapeString(text.String()))})
		piece, text, length = piece[:0], strings.Builder{}, 0
		for _, t := range open {
			// An id stands only once, and with long tags each piece could be little else.
			if _, isNamed := t.part.(*namedTag); isNamed || len(t.html) > 1000 {
				t = token{html: "<" + t.tag + ">"}
			}
			add(t)
		}
	}
	isFull := false
	for t := range b.tokens {
		for rest, first := t.html, true; rest != "" || first; first = false {
			if isFull {
				finish()
			}
			if t.html = rest; t.tag == "" {
				t.html = rest[:cmp.Or(strings.IndexAny(rest, " \n")+1, len(rest))]
				text.WriteString(t.html)
			}
			rest = rest[len(t.html):]
			if add(t); t.opens() {
				open = append(open, t)
			} else if t.isEnd {
				open = open[:len(open)-1]
			}
			if t.isEnd && !t.isInline() {
				text.WriteByte('\n')
			}
			endsLine := t.html == "</tr>" || t.html == "</li>" || strings.HasSuffix(t.html, "\n")
			isFull = length >= 3*size || length >= size && len(open) == 0 || length >= 2*size && endsLine
		}
	}
	finish()
	return pieces
}

// Scan calls back with each id and each address of a finished page, which a theme may have written.
func Scan(page []byte, id, address func(value []byte)) {
	tokens := html.NewTokenizer(bytes.NewReader(page))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		// The address of a <base> is no link.
		isBase := bytes.HasPrefix(tokens.Raw(), []byte("<base "))
		for more := !isBase && (kind == html.StartTagToken || kind == html.SelfClosingTagToken); more; {
			var key, value []byte
			switch key, value, more = tokens.TagAttr(); string(key) {
			case "id":
				id(value)
			case "href", "src", "action":
				address(value)
			}
		}
	}
}
