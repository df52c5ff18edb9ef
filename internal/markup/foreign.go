package markup

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// HTML that a page has beyond the allow-list: players, pictures for a colour scheme, and what other tools hand to the browser.

var (
	// players become links, because pages make no remote request and run no source's code.
	players = strings.Fields("iframe video audio embed")
	// wrappers give only their content.
	wrappers = strings.Fields("address article aside big body col colgroup fieldset footer form header hgroup html input label legend link main meta nav nobr noscript time section track button")
	// unshown elements hold no text for the reader.
	unshown = strings.Fields("script style svg textarea template select")
	voids   = strings.Fields("area base br col embed hr img input link meta source track wbr")
)

// htmlOrigin says who wrote the HTML being read.
type htmlOrigin int

const (
	fromSource htmlOrigin = iota
	fromOtherTool
	fromTheme
)

// ForeignHTML writes what another tool's template made. It is cleaned like a source's, but its controls and scripts are left out unsaid.
func (w *Writer) ForeignHTML(source string) { w.madeHTML(source, fromOtherTool) }

// ThemeHTML writes what the theme's template made, with all its tags and attributes.
func (w *Writer) ThemeHTML(source string) { w.madeHTML(source, fromTheme) }

func (w *Writer) madeHTML(source string, origin htmlOrigin) {
	outer, depth := w.reading, len(w.open)
	// A table around a block is there for the layout of the other tool's theme.
	w.origin, w.dropsTables, w.floor = origin, origin == fromOtherTool && HasBlock(source), depth
	w.rawHTML([]byte(source), true)
	w.closeTo(depth)
	w.reading = outer
}

func attribute(token html.Token, name string) string {
	if at := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == name }); at >= 0 {
		return token.Attr[at].Val
	}
	return ""
}

func (w *Writer) passesHTML() bool {
	return w.origin == fromOtherTool || w.Dialect != nil && w.Dialect.PassesHTML
}

func (w *Writer) dropsTag(tag string) bool {
	isTablePart := isTableFrame(tag) || tag == "td" || tag == "th"
	return w.dropsTables && isTablePart || w.passesHTML() && slices.Contains(wrappers, tag)
}

// foreignTag reports whether it dealt with a start tag of a page.
func (w *Writer) foreignTag(token html.Token, isBlock bool) bool {
	tag, address := token.Data, attribute(token, "src")
	switch {
	case w.origin == fromTheme:
		w.themeTag(token)
	case tag == "source" && strings.Contains(attribute(token, "media"), "prefers-color-scheme"):
		if candidates := strings.Fields(attribute(token, "srcset")); len(candidates) > 0 && strings.Contains(attribute(token, "media"), "dark") {
			w.darkImage = strings.TrimSuffix(candidates[0], ",")
		}
	case address != "" && (tag == "source" || slices.Contains(players, tag)):
		w.Link(address, func() { w.Text(cmp.Or(attribute(token, "title"), address)) })
	case slices.Contains(players, tag):
		return w.isClosed(tag)
	case w.origin == fromOtherTool && (tag == "button" && !w.inside("a") || slices.Contains(unshown, tag)):
		w.skipped = tag
	case w.passesHTML() && slices.Contains(unshown, tag) && w.isClosed(tag) && (isBlock || len(token.Attr) > 0):
		if w.skipped = tag; tag != "style" {
			w.Log.Warn(w.Pos(), "unknown-syntax", "the <"+tag+"> element is left out", "use an image file, or move it into a shortcode of the theme")
		}
	case w.dropsTag(tag) && (isBlock || len(token.Attr) > 0 || w.isClosed(tag)):
		w.Anchor(attribute(token, "id"))
		w.space()
	default:
		return false
	}
	if token.Type == html.SelfClosingTagToken {
		w.skipped = ""
	}
	return true
}

func (w *Writer) themeTag(token html.Token) {
	var attributes []string
	for _, a := range token.Attr {
		if a.Key != "href" && a.Key != "src" && a.Key != "alt" || token.Data != "a" && token.Data != "img" {
			attributes = append(attributes, a.Key, cmp.Or(w.restore(a.Val), " "))
		}
	}
	depth := len(w.open)
	switch {
	case token.Data == "a":
		w.openLink(attribute(token, "href"), attributes...)
	case token.Data == "img":
		w.image(attribute(token, "src"), w.restore(attribute(token, "alt")), attributes...)
	case slices.Contains(voids, token.Data):
		w.void(token.Data, attributes...)
	default:
		if w.push(token.Data, attributes...); token.Type == html.SelfClosingTagToken {
			w.closeTo(depth)
		}
	}
	if len(w.open) > depth {
		w.open[depth].raw = true
	}
}

// skip passes over the content of an element that is left out, and returns what follows it.
func (w *Writer) skip(source []byte) []byte {
	for at := range source {
		if rest := source[at:]; rest[0] == '<' && len(rest) > len(w.skipped)+2 && bytes.EqualFold(rest[:len(w.skipped)+2], []byte("</"+w.skipped)) {
			_, after, _ := bytes.Cut(rest, []byte{'>'})
			w.skipped = ""
			return after
		}
	}
	return nil
}

// picture writes an <img>, and before it the dark one that its <picture> named.
func (w *Writer) picture(image Image) {
	if w.darkImage != "" {
		dark := image
		dark.Address, image.Address, w.darkImage = w.darkImage+"#only-dark", image.Address+"#only-light", ""
		w.Image(dark)
	}
	w.Image(image)
}
