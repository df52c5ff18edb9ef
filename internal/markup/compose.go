package markup

import "strings"

// Readers make bodies of their own from these. Tags come from code, never from a source.

// Text gives plain text as a body.
func Text(text string) Body { return Body{html: Escape(text)} }

// Join puts bodies one after another.
func Join(bodies ...Body) Body {
	var html strings.Builder
	var slots []slot
	size := 0
	for _, body := range bodies {
		size += len(body.html)
	}
	html.Grow(size)
	for _, body := range bodies {
		for _, s := range body.slots {
			slots = append(slots, slot{html.Len() + s.at, s.part})
		}
		html.WriteString(body.html)
	}
	return Body{html.String(), slots}
}

// Element wraps bodies in a tag, which may have attributes: `p class="labels"`.
func Element(tag string, children ...Body) Body {
	name, _, _ := strings.Cut(tag, " ")
	if tags[name].void {
		return Body{html: "<" + tag + ">"}
	}
	return Join(Body{html: "<" + tag + ">"}, Join(children...), Body{html: "</" + name + ">"})
}

// Named is Element with an id.
func Named(tag, id string, child Body) Body {
	return Join(Body{slots: []slot{{0, &namedTag{tag, id}}}}, child, Body{html: "</" + tag + ">"})
}

// Anchor gives an id to link to, and shows nothing.
func Anchor(id string) Body { return Body{slots: []slot{{0, &anchor{id}}}} }

// Linked gives a link within the site.
func Linked(link Link, label string) Body {
	text := Text(label)
	return text.WithLinks(Span{End: len(text.html), Link: &link})
}

// Outward gives a link to an address that WebURL has passed.
func Outward(address, label string) Body {
	return Body{html: `<a href="` + Escape(address) + `">` + Escape(label) + "</a>"}
}

// Code gives text as code.
func Code(text string) Body { return Body{html: "<code>" + Escape(text) + "</code>"} }

// Folded keeps plain text, such as a licence notice, out of the way. It is empty for no text.
func Folded(title, text string) Body {
	if text = strings.Trim(text, "\n"); text == "" {
		return Body{}
	}
	return Element(`details class="fold"`, Element("summary", Text(title)), Element(`pre tabindex="0"`, Text(text)))
}
