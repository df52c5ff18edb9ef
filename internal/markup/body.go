package markup

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"almanac/internal/diag"
)

// Body is safe, balanced and minified HTML. Whatever depends on the rest of the site, or on the page
// that shows it, is kept apart as typed parts: links into the site, images, ids and embeds.
// A Body is never changed, except that package link settles its Links.
type Body struct {
	html  string
	slots []slot // in order
}

// slot is the place of a part in the HTML.
type slot struct {
	at   int
	part part
}

// part is one of *Link, linkEnd, *namedTag, *anchor and *Embed.
type part interface {
	appendTo(out []byte, place *Place) []byte
}

// Place describes where a body is shown.
type Place struct {
	Root       string // leads from there to the site's root
	Page       string // links to anchors of this URL are reduced to the anchor
	Marked     string // names that link to this URL are highlighted instead
	WithoutIDs bool   // the body is shown a second time

	Embed func(out []byte, embed *Embed) []byte
}

// Link is a link or an image whose target is in the site, or may be.
type Link struct {
	// Where it leads, in terms of the sources.
	Path    string // with slashes, from the file that links; "" for that file itself
	Query   string
	Anchor  string
	Version string // it leads to this release of the file's project
	Line    int
	IsImage bool

	// URL is from the site's root. While it is "", the link leads to Outside, or is text without that.
	URL     string
	Outside string
	Settled bool // package link has no more to do

	Class      string
	attributes string // further ones, as HTML
	label      string // of an image
}

type linkEnd struct{ *Link }

// namedTag is a start tag with an id.
type namedTag struct{ tag, id string }

// anchor is an id with no element of its own. Without an id it is nothing.
type anchor struct{ id string }

// Embed is an "almanac" code block, which package topic fills.
type Embed struct {
	Spec   string   // the block's YAML
	Source diag.Pos // of the YAML's first line
}

func (l *Link) appendTo(out []byte, place *Place) []byte {
	switch {
	case l.IsImage && l.URL != "":
		out = AppendEscaped(append(append(out, `<img src="`...), place.Root...), l.URL)
		return append(out, `" alt="`+Escape(l.label)+`"`+l.attributes+` loading="lazy">`...)
	case l.IsImage && l.Outside != "":
		// Pages make no remote request.
		return append(out, `<a href="`+Escape(l.Outside)+`">`+Escape(cmp.Or(l.label, "image"))+"</a>"...)
	case l.IsImage:
		return AppendEscaped(out, cmp.Or(l.label, "image"))
	case l.isText():
		return out
	case l.isMarked(place):
		return append(out, "<mark>"...)
	}
	if out = append(out, "<a"...); l.Class != "" {
		out = append(append(append(out, ` class="`...), l.Class...), '"')
	}
	out = append(out, ` href="`...)
	if rest, ok := strings.CutPrefix(l.URL, place.Page); ok && strings.HasPrefix(rest, "#") {
		out = AppendEscaped(out, rest)
	} else if l.URL != "" {
		out = AppendEscaped(append(out, place.Root...), l.URL)
	} else {
		out = AppendEscaped(out, l.Outside)
	}
	return append(append(append(out, '"'), l.attributes...), '>')
}

func (l *Link) isText() bool               { return l.URL == "" && l.Outside == "" }
func (l *Link) isMarked(place *Place) bool { return l.Class != "" && l.URL == place.Marked }

func (l linkEnd) appendTo(out []byte, place *Place) []byte {
	switch {
	case l.isText():
		return out
	case l.isMarked(place):
		return append(out, "</mark>"...)
	}
	return append(out, "</a>"...)
}

func (n *namedTag) appendTo(out []byte, place *Place) []byte {
	if place.WithoutIDs {
		return append(out, "<"+n.tag+">"...)
	}
	return append(out, "<"+n.tag+` id="`+Escape(n.id)+`">`...)
}

func (a *anchor) appendTo(out []byte, place *Place) []byte {
	if place.WithoutIDs || a.id == "" {
		return out
	}
	return append(out, `<span id="`+Escape(a.id)+`"></span>`...)
}

func (e *Embed) appendTo(out []byte, place *Place) []byte {
	if place.Embed == nil {
		return out
	}
	return place.Embed(out, e)
}

// Append writes the body for a place.
func (b Body) Append(out []byte, place *Place) []byte {
	written := 0
	for _, slot := range b.slots {
		out, written = slot.part.appendTo(append(out, b.html[written:slot.at]...), place), slot.at
	}
	return append(out, b.html[written:]...)
}

// String gives the HTML for a page one folder deep, where nearly all pages are.
func (b Body) String() string { return string(b.Append(nil, &Place{Root: "../"})) }

// IsEmpty reports whether the body shows nothing.
func (b Body) IsEmpty() bool { return b.html == "" && len(b.slots) == 0 }

// linkAllowance is added for a link that a source wrote. Long pages are cut by Size, so changing it moves published anchors.
const linkAllowance = 6

// Size estimates the bytes of the body's HTML. It is the same before and after links are settled.
func (b Body) Size() int {
	size := len(b.html)
	for _, slot := range b.slots {
		switch part := slot.part.(type) {
		case *Link:
			size += len(`<a href="../"></a>`) + len(part.label) + len(part.attributes)
			switch {
			case part.Path != "" || part.Anchor != "":
				size += len(part.Path) + len(part.Anchor) + len(part.Outside) + linkAllowance
			case part.Class != "":
				size += len(part.URL) + len(` class=""`) + len(part.Class)
			default:
				size += len(part.URL)
			}
		case *namedTag, *anchor:
			size += len(part.appendTo(nil, &Place{}))
		}
	}
	return size
}

func partsOf[P part](b Body) iter.Seq[P] {
	return func(yield func(P) bool) {
		for _, slot := range b.slots {
			if part, ok := slot.part.(P); ok && !yield(part) {
				return
			}
		}
	}
}

// Links yields the links and images that are not plainly outside the site.
func (b Body) Links() iter.Seq[*Link] { return partsOf[*Link](b) }

// Embeds yields the "almanac" blocks.
func (b Body) Embeds() iter.Seq[*Embed] { return partsOf[*Embed](b) }

// IDs lists the anchors within the body.
func (b Body) IDs() (ids []string) {
	for tag := range partsOf[*namedTag](b) {
		ids = append(ids, tag.id)
	}
	for anchor := range partsOf[*anchor](b) {
		if anchor.id != "" {
			ids = append(ids, anchor.id)
		}
	}
	return ids
}

// LinksTo reports whether the body has a link to a URL of the site.
func (b Body) LinksTo(url string) bool {
	return slices.ContainsFunc(b.slots, func(s slot) bool {
		link, ok := s.part.(*Link)
		return ok && link.URL == url
	})
}

// HasCode reports whether a word stands alone as code.
func (b Body) HasCode(word string) bool {
	return strings.Contains(b.html, "<code>"+Escape(word)+"</code>")
}

// Span is a stretch of a body's text, by the offsets that ReadInto gives, with the link that it gets.
type Span struct {
	Start, End int
	Link       *Link
}

// WithLinks returns the body with more links. The spans are in order, and hold no part.
func (b Body) WithLinks(spans ...Span) Body {
	if len(spans) == 0 {
		return b
	}
	slots, old := make([]slot, 0, len(b.slots)+2*len(spans)), b.slots
	for _, span := range spans {
		for len(old) > 0 && old[0].at <= span.Start {
			slots, old = append(slots, old[0]), old[1:]
		}
		slots = append(slots, slot{span.Start, span.Link}, slot{span.End, linkEnd{span.Link}})
	}
	return Body{b.html, append(slots, old...)}
}
