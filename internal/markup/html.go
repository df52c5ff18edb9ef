package markup

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"almanac/internal/words"

	"golang.org/x/net/html"
)

// tagRule says how an allowed tag may be used.
type tagRule struct {
	block, void bool
	dropped     bool     // harmless, but only its content is kept
	parents     []string // it stands directly in one of these, and ends an open sibling
	attributes  []string
}

var (
	rowParents = []string{"table", "thead", "tbody", "tfoot"}
	cell       = tagRule{block: true, parents: []string{"tr"}, attributes: []string{"colspan", "rowspan"}}
	rowGroup   = tagRule{block: true, parents: []string{"table"}}
	block      = tagRule{block: true}
)

// tags is the allow-list. Any other tag is shown as text.
var tags = map[string]tagRule{
	"a": {}, "abbr": {attributes: []string{"title"}}, "b": {}, "cite": {}, "code": {}, "del": {}, "dfn": {}, "em": {}, "i": {},
	"ins": {}, "kbd": {}, "mark": {}, "q": {}, "s": {}, "samp": {}, "small": {}, "strike": {}, "strong": {},
	"sub": {}, "sup": {}, "tt": {}, "u": {}, "var": {},
	"br": {block: true, void: true}, "hr": {block: true, void: true}, "img": {void: true},
	"figure": block, "figcaption": {block: true, parents: []string{"figure"}}, "picture": {dropped: true}, "source": {void: true, dropped: true}, "wbr": {void: true, dropped: true},
	"span": {dropped: true}, "font": {dropped: true}, "div": {block: true, dropped: true}, "center": {block: true, dropped: true},
	"p": block, "pre": block, "blockquote": block, "ul": block, "ol": {block: true, attributes: []string{"start"}}, "dl": block,
	"h1": block, "h2": block, "h3": block, "h4": block, "h5": block, "h6": block,
	"details": block, "summary": {block: true, parents: []string{"details"}},
	"li": {block: true, parents: []string{"ul", "ol"}},
	"dt": {block: true, parents: []string{"dl"}}, "dd": {block: true, parents: []string{"dl"}},
	"table": block, "caption": rowGroup, "thead": rowGroup, "tbody": rowGroup, "tfoot": rowGroup,
	"tr": {block: true, parents: rowParents}, "td": cell, "th": cell,
}

// rawHTML writes a block of HTML, or one tag from within a paragraph.
func (w *Writer) rawHTML(source []byte, isBlock bool) {
	if w.skipped != "" {
		source = w.skip(source)
	}
	tokens, write, passed := html.NewTokenizer(bytes.NewReader(source)), w.htmlText, 0
	for {
		kind := tokens.Next()
		raw := bytes.Clone(tokens.Raw())
		source = source[len(raw):]
		if isBlock && w.sections != nil && w.origin == fromSource {
			w.offset, passed = min(w.offset+passed, len(w.source)), len(raw)
		}
		switch kind {
		case html.ErrorToken:
			w.withInserts(raw, write)
			return
		case html.TextToken:
			w.withInserts(tokens.Text(), write)
		case html.StartTagToken, html.SelfClosingTagToken:
			tokens.NextIsNotRawText()
			token := tokens.Token()
			if (w.sections == nil || !w.foreignTag(token, isBlock)) && !w.startTag(token, isBlock) {
				w.withInserts(raw, write)
			}
			if w.skipped != "" {
				source = w.skip(source)
				tokens = html.NewTokenizer(bytes.NewReader(source))
			}
		case html.EndTagToken:
			if !w.endTag(tokens.Token().Data) {
				w.withInserts(raw, write)
			}
		default:
			if !bytes.HasPrefix(raw, []byte("<!--")) || !bytes.HasSuffix(raw, []byte("-->")) {
				w.withInserts(raw, write)
			}
		}
	}
}

func (w *Writer) htmlText(text []byte) {
	if w.inside("pre") {
		switch w.flush(); {
		case w.colour == nil:
			w.literal(text)
		case bytes.HasSuffix(w.html, []byte(`<pre tabindex="0">`)):
			w.write(w.colour(strings.TrimLeft(string(text), "\n")), string(text))
		default:
			w.write(w.colour(string(text)), string(text))
		}
		return
	}
	for _, c := range text {
		if c != ' ' && c != '\n' && c != '\t' {
			w.pending = append(w.pending, c)
		} else if len(w.pending) > 0 || len(w.text) > 0 && w.text[len(w.text)-1] != '\n' {
			w.space()
		}
	}
}

// startTag reports whether it took the token as markup.
func (w *Writer) startTag(token html.Token, isBlock bool) bool {
	tag := token.Data
	rule, allowed := tags[tag]
	// Within a sentence, a tag that nothing closes is a placeholder: "kubectl get <table>".
	needsEnd := !isBlock && !rule.void && rule.parents == nil
	if !allowed || needsEnd && !w.isClosed(tag) && (tag != "a" || len(token.Attr) == 0) || len(w.open) >= MaxNesting {
		return false
	}
	value := func(name string) string { return w.restore(attribute(token, name)) }
	id := value("id")
	if tag == "a" {
		id = cmp.Or(id, value("name"))
	}
	if isHeading(tag) && isBlock && w.sections != nil && len(w.open) == 0 {
		w.endTitle()
		w.startTitle(int(tag[1]-'0'), id)
		return true
	}
	if !rule.dropped && !w.makeRoom(tag, rule) {
		return false
	}
	if rule.parents == nil {
		w.Anchor(id)
	}
	depth := len(w.open)
	switch {
	case rule.dropped:
		w.dropTag(rule)
	case tag == "img":
		w.picture(Image{value("src"), value("alt"), value("title"), value("width"), value("height")})
	case rule.void:
		w.void(tag)
	case tag == "a":
		w.openLink(value("href"), "title", value("title"))
	case tag == "pre" || tag == "table":
		if w.push(tag, "tabindex", "0"); tag == "pre" && w.Colour != nil {
			w.colour, w.blocks = w.Colour(w.blocks), w.blocks+1
		}
	case tag == "details" && slices.ContainsFunc(token.Attr, func(a html.Attribute) bool { return a.Key == "open" }) && w.sections != nil:
		w.push(tag, "open", "open")
	case isHeading(tag):
		w.push("p", "class", "heading")
	default:
		var attributes []string
		for _, name := range rule.attributes {
			attributes = append(attributes, name, value(name))
		}
		w.push(tag, attributes...)
	}
	if len(w.open) > depth {
		w.open[depth].raw = true
	}
	return true
}

func (w *Writer) dropTag(rule tagRule) {
	if !rule.block {
		return
	}
	// In a page, what two blocks hold stays on separate lines.
	if w.sections != nil && !w.inTitle && (len(w.open) == 0 || tags[w.parent()].block && w.parent() != "p" && w.parent() != "pre") {
		if w.flush(); len(bytes.TrimRight(w.text, " ")) > 0 && !bytes.HasSuffix(bytes.TrimRight(w.text, " "), []byte{'\n'}) && !isTableFrame(w.parent()) && !bytes.HasSuffix(w.html, []byte("<td>")) {
			w.closeTo(w.push("div"))
		}
		return
	}
	w.space()
}

func isHeading(tag string) bool { return len(tag) == 2 && tag[0] == 'h' && words.IsDigit(tag[1]) }

// makeRoom closes what a browser would close before the tag, and reports whether the tag may stand here.
func (w *Writer) makeRoom(tag string, rule tagRule) bool {
	// Code gets links of its own, so a link that was left open must end before it.
	if at := w.findRaw(func(open string) bool { return tag == "pre" && open == "a" }); at >= 0 {
		w.closeTo(at)
	}
	if rule.parents == nil {
		if rule.block && tag != "br" {
			if at := w.findRaw(func(open string) bool { return open == "p" }); at >= 0 {
				w.closeTo(at)
			}
		}
		return !isTableFrame(w.parent())
	}
	at := w.findRaw(func(open string) bool { return slices.Contains(rule.parents, open) || open == "table" })
	if at < 0 || !slices.Contains(rule.parents, w.open[at].tag) {
		return false
	}
	w.closeTo(at + 1)
	return true
}

func isTableFrame(tag string) bool { return tag == "tr" || slices.Contains(rowParents, tag) }

// leaveTableFrame closes an HTML table before a Markdown block that stands in none of its cells.
func (w *Writer) leaveTableFrame(isHTML bool) {
	for !isHTML && isTableFrame(w.parent()) && w.open[len(w.open)-1].raw {
		w.closeTo(len(w.open) - 1)
	}
}

func (w *Writer) endTag(tag string) bool {
	rule, allowed := tags[tag]
	if tag == "br" && w.sections != nil {
		w.void(tag) // as browsers take "</br>"
	}
	if w.sections != nil && w.origin != fromTheme && (w.dropsTag(tag) || slices.Contains(players, tag)) {
		return true
	}
	if isHeading(tag) && w.origin != fromTheme {
		w.endTitle()
		tag = "p"
	}
	if tag == "pre" && w.colour != nil {
		w.trimEnd("\n")
	}
	if at := w.findRaw(func(open string) bool { return open == tag }); at >= 0 {
		w.closeTo(at)
	} else if rule.dropped {
		w.dropTag(rule)
	}
	return allowed || w.origin == fromTheme
}

// findRaw finds the innermost matching element that a tag may close. Those that Markdown opened are out of its reach.
func (w *Writer) findRaw(matches func(tag string) bool) int {
	for at := len(w.open) - 1; at >= w.floor && w.open[at].raw; at-- {
		if matches(w.open[at].tag) {
			return at
		}
	}
	return -1
}

var endTagName = words.Pattern(`</([A-Za-z][A-Za-z0-9]*)\s*>`)

func (w *Writer) isClosed(tag string) bool {
	if w.closed == nil {
		w.closed = map[string]bool{}
		for _, match := range endTagName().FindAllSubmatch(w.source, -1) {
			w.closed[strings.ToLower(string(match[1]))] = true
		}
	}
	return w.closed[tag]
}
