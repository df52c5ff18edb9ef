package markup

import (
	"strings"

	"almanac/internal/words"

	"golang.org/x/net/html"
)

// Markdown gives a body on one line, with its code and its links to other sites, for a ticket.
func (b Body) Markdown(onlyFirstParagraph bool) string {
	var out, code strings.Builder
	out.Grow(len(b.html))
	write := func(text string) {
		// Two code spans that touch would read as one fence.
		if strings.HasPrefix(text, "`") && strings.HasSuffix(out.String(), "`") {
			out.WriteByte(' ')
		}
		out.WriteString(text)
	}
	depth, target := 0, "" // of code elements; of the open link
	for t := range b.tokens {
		if onlyFirstParagraph && t.html == "</p>" {
			break
		}
		switch text, isCode := html.UnescapeString(t.html), t.tag == "code" || t.tag == "pre"; {
		case t.tag == "" && depth > 0:
			code.WriteString(text)
		case t.tag == "" && target != "":
			out.WriteString(EscapeMarkdown(text))
		case t.tag == "":
			write(TicketText(text))
		case isCode && !t.isEnd:
			depth++
		case isCode:
			if depth--; depth == 0 {
				write(CodeSpan(code.String()))
				code.Reset()
			}
		case depth > 0:
		case t.tag == "a" && !t.isEnd:
			if target = t.webAddress(); target != "" {
				out.WriteByte('[')
			}
		case t.tag == "a" && target != "":
			out.WriteString("](" + destinationEscaper.Replace(target) + ")")
			target = ""
		case t.tag == "li" && !t.isEnd:
			out.WriteString(" • ")
		case !t.isInline():
			out.WriteByte(' ')
		}
	}
	return words.OneLine(out.String())
}

func (t token) webAddress() string {
	if link, ok := t.part.(*Link); ok {
		return link.Outside
	}
	address, _, _ := strings.Cut(strings.TrimPrefix(t.html, `<a href="`), `"`)
	return WebURL(html.UnescapeString(address))
}

// MarkdownLink gives a link whose label is Markdown already.
func MarkdownLink(label, address string) string {
	return "[" + label + "](" + destinationEscaper.Replace(address) + ")"
}

var destinationEscaper = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", `\`, "%5C", "`", "%60")

// CodeSpan gives text as code, on one line.
func CodeSpan(code string) string {
	if code = words.OneLine(code); code == "" {
		return ""
	}
	if !strings.Contains(code, "`") {
		return "`" + code + "`"
	}
	fence := "``"
	for strings.Contains(code, fence) {
		fence += fence
	}
	return fence + " " + code + " " + fence
}

// trackerReferences matches what GitHub and GitLab turn into a ping, or a link into the ticket's own repository.
var trackerReferences = words.Pattern(`(?i)(?:\B@\w[\w/-]*|[\w./-]*#\d+\b|\B!\d+\b|\bGH-\d+\b)+`)

var referenceMarks = words.BytesOf("@#!")

// TicketText keeps text as it is in a ticket. Trackers find references behind a backslash too, but not in code.
func TicketText(text string) string {
	// Few texts have a reference, and the pattern is slow.
	if !referenceMarks.In(text) && !strings.Contains(text, "H-") && !strings.Contains(text, "h-") {
		return EscapeMarkdown(text)
	}
	var out strings.Builder
	start := 0
	for _, match := range trackerReferences().FindAllStringIndex(text, -1) {
		out.WriteString(EscapeMarkdown(text[start:match[0]]) + CodeSpan(text[match[0]:match[1]]))
		start = match[1]
	}
	return out.String() + EscapeMarkdown(text[start:])
}

var markdownMarks = words.BytesOf("\\`*_[]<>~&!")

// EscapeMarkdown keeps text from becoming markup. A final "!" would make an image of a link after it.
func EscapeMarkdown(text string) string {
	if !markdownMarks.In(text) {
		return text
	}
	var out strings.Builder
	for i, r := range text {
		if strings.ContainsRune("\\`*_[]<>~&", r) || r == '!' && i == len(text)-1 {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
