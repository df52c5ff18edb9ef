package markup

import (
	"cmp"
	"strings"

	"almanac/internal/words"

	"golang.org/x/net/html"
)

// inlineMarks are the tags that Markdown has marks for.
var inlineMarks = map[string]string{"strong": "**", "b": "**", "em": "*", "i": "*", "del": "~~"}

// opensBlock matches the start of a line of text that Markdown would take for a heading, list or underline.
var opensBlock = words.Pattern(`(?m)^(\d*)((?:#+|[-+.)])(?: |$)|[-=]+$)`)

// openTag is an open tag with the Markdown that it holds so far.
type openTag struct {
	token
	inner []byte
}

// BlockMarkdown gives a body as GitHub's Markdown, with its paragraphs, lists and code. Tables stay HTML.
// Links within the site start with baseURL, and are text without one.
func (b Body) BlockMarkdown(baseURL string) string {
	open := []*openTag{{}}
	inCode, inTable := 0, 0
	for t := range b.tokens {
		top, step := open[len(open)-1], 1
		if t.isEnd {
			step = -1
		}
		isCode := t.tag == "code" || t.tag == "pre"
		if isCode && inTable == 0 {
			inCode += step
		}
		switch {
		case t.tag == "table" || inTable > 0:
			if t.tag == "table" {
				inTable += step
			}
			if top.inner = append(top.inner, strings.ReplaceAll(t.html, "\n", "&#10;")...); inTable == 0 {
				top.inner = append(top.inner, "\n\n"...)
			}
		case t.tag == "" && inCode > 0:
			top.inner = append(top.inner, html.UnescapeString(t.html)...)
		case t.tag == "":
			// A release's page shows each line end as a break.
			text := strings.ReplaceAll(EscapeMarkdown(html.UnescapeString(t.html)), "\n", " ")
			if len(top.inner) == 0 || top.inner[len(top.inner)-1] == '\n' {
				text = opensBlock().ReplaceAllString(strings.TrimLeft(text, " "), `$1\$2`)
			}
			top.inner = append(top.inner, text...)
		case inCode > 1 || inCode == 1 && (!isCode || t.isEnd):
		case t.opens():
			open = append(open, &openTag{token: t})
		case t.isEnd && len(open) > 1:
			open = open[:len(open)-1]
			top.closeInto(open[len(open)-1], baseURL)
		case t.tag == "br":
			top.inner = append(top.inner, "\\\n"...)
		case t.tag == "img":
			if link, ok := t.part.(*Link); ok && t.address(baseURL) != "" {
				top.inner = append(top.inner, "!"+MarkdownLink(EscapeMarkdown(link.label), t.address(baseURL))...)
			}
		}
	}
	return strings.TrimSpace(string(open[0].inner))
}

func (t token) address(baseURL string) string {
	if link, ok := t.part.(*Link); ok && link.URL != "" && link.Class == "" && baseURL != "" {
		return cmp.Or(link.Outside, baseURL+link.URL)
	}
	return t.webAddress()
}

func (e *openTag) closeInto(parent *openTag, baseURL string) {
	text, gap := string(e.inner), "\n\n"
	switch trimmed := strings.TrimSpace(text); {
	case e.tag == "code":
		text, gap = CodeSpan(text), ""
	case e.tag == "a" && e.address(baseURL) != "":
		text, gap = MarkdownLink(text, e.address(baseURL)), ""
	case inlineMarks[e.tag] != "" && trimmed != "":
		text, gap = strings.Replace(text, trimmed, inlineMarks[e.tag]+trimmed+inlineMarks[e.tag], 1), ""
	case !tags[e.tag].block:
		gap = ""
	case e.tag == "pre":
		fence := "```"
		for strings.Contains(text, fence) {
			fence += "`"
		}
		text = fence + "\n" + strings.Trim(text, "\n") + "\n" + fence
	case e.tag == "li" && parent.tag == "ol":
		text, gap = Item("1. ", trimmed), "\n"
	case e.tag == "li":
		text, gap = Item("- ", trimmed), "\n"
	case e.tag == "blockquote":
		text = "> " + strings.ReplaceAll(trimmed, "\n", "\n> ")
	default:
		text = trimmed
	}
	if before := strings.TrimRight(string(parent.inner[max(0, len(parent.inner)-len(gap)):]), "\n"); before != "" {
		parent.inner = append(parent.inner, gap...)
	}
	parent.inner = append(parent.inner, text+gap...)
}

// Item gives Markdown as an item of a list.
func Item(marker, markdown string) string {
	indent := strings.Repeat(" ", len(marker))
	return marker + strings.ReplaceAll(strings.ReplaceAll(markdown, "\n", "\n"+indent), "\n"+indent+"\n", "\n\n")
}
