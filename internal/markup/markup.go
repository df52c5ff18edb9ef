// Package markup turns Markdown and HTML from strangers into safe, balanced,
// minified HTML and into plain text, in one walk.
//
// goldmark only parses. Everything that reaches a page goes through the writer
// in this package, which knows a fixed set of tags and URL schemes and shows
// whatever else it meets as text: "<node-name>" stays visible, "<script>" too.
package markup

import (
	"bytes"
	"html"
	"strings"

	"almanac/internal/ascii"
	"almanac/internal/diag"
	"almanac/internal/model"
)

// Options describe where a piece of markup comes from.
type Options struct {
	Source diag.Pos  // of its first line
	Log    *diag.Log // takes refusals of input that is past a limit

	Repository  model.Repository // makes #123 and @name links
	Base        string           // the address that relative links resolve against; without one they become text
	Definitions Definitions      // link definitions from elsewhere in the file

	// Resolve, if set, is asked first about each relative link or image. It returns
	// an anchor ("#top") or a URL that starts with model.Up, or "" to decline.
	Resolve func(target string, image bool, line int) string
}

// Body is rendered markup.
type Body struct {
	HTML   string
	Text   string
	Links  []string // addresses outside the site, in order
	Embeds []*model.Embed
}

// Into stores the body in an entry.
func (b Body) Into(entry *model.Entry) {
	entry.HTML, entry.Text, entry.Links, entry.Embeds = b.HTML, b.Text, b.Links, b.Embeds
}

// Section is a heading of a page with what follows it, up to the next heading.
type Section struct {
	Level int // 0 for what precedes the first heading
	Title Body
	ID    string // as GitHub gives it
	Line  int
	Body
}

// Note renders Markdown that stands among other notes. Its headings become bold
// lines without ids, and a lone paragraph has no <p>.
func Note(markdown string, options *Options) Body {
	w := newWriter(options)
	defer w.release()
	if !w.simple(markdown) {
		w.markdown(markdown, noteParser())
	}
	return w.take()
}

// AppendBlocks is Note for bulk that is never searched: it appends HTML only, and keeps the <p> of a lone paragraph.
func AppendBlocks(out []byte, markdown string, options *Options) []byte {
	w := newWriter(options)
	defer w.release()
	if !w.simpleTable(markdown) {
		w.clear()
		w.keepParagraph = true
		w.markdown(markdown, noteParser())
	}
	w.closeTo(0)
	return append(out, w.html...)
}

// Page renders a whole Markdown document, cut at its top-level headings. It adds
// footnotes and "almanac" blocks to what a note may have. The first section is
// always the one before any heading, and may be empty.
func Page(markdown string, options *Options) []Section {
	w := newWriter(options)
	defer w.release()
	w.sections = []Section{{Line: options.Source.Line}}
	w.markdown(markdown, pageParser())
	w.sections[len(w.sections)-1].Body = w.take()
	return w.sections
}

// HTML cleans a piece of an HTML document.
func HTML(source string, options *Options) Body {
	w := newWriter(options)
	defer w.release()
	w.source = []byte(source)
	w.rawHTML(w.source, true)
	return w.take()
}

// Escape makes text safe in HTML, within quoted attributes too.
func Escape(text string) string {
	if !strings.ContainsAny(text, `<>&"`) {
		return text
	}
	return string(AppendEscaped(nil, text))
}

var escapes = [256]string{'<': "&lt;", '>': "&gt;", '&': "&amp;", '"': "&quot;"}

// AppendEscaped is Escape into a buffer. Attributes must be in double quotes.
func AppendEscaped[T string | []byte](out []byte, text T) []byte {
	// Most text needs no escape, and copying and then searching it beats a loop over its bytes.
	before := len(out)
	if out = append(out, text...); !hasAnyByte(out[before:], `<>&"`) {
		return out
	}
	out = out[:before]
	start := 0
	for i := range len(text) {
		if c := text[i]; c <= '>' && escapes[c] != "" {
			out = append(append(out, text[start:i]...), escapes[c]...)
			start = i + 1
		}
	}
	return append(out, text[start:]...)
}

// hasAnyByte is bytes.ContainsAny with a vectorised search for each byte.
func hasAnyByte(text []byte, set string) bool {
	for i := range len(set) {
		if bytes.IndexByte(text, set[i]) >= 0 {
			return true
		}
	}
	return false
}

// appendUnescaped resolves Markdown's backslash escapes and character references.
func appendUnescaped(out, text []byte) []byte {
	start := 0
	for i := 0; i < len(text)-1; i++ {
		switch text[i] {
		case '\\':
			if isPunctuation(text[i+1]) {
				out, start = append(out, text[start:i]...), i+1
				i++
			}
		case '&':
			name, _, closed := strings.Cut(string(text[i:min(len(text), i+34)]), ";")
			// A result that keeps the semicolon means that only a prefix was known.
			if char := html.UnescapeString(name + ";"); closed && !strings.ContainsAny(name[1:], " &") && (char == ";" || !strings.HasSuffix(char, ";")) {
				out, start = append(append(out, text[start:i]...), char...), i+len(name)+1
				i = start - 1
			}
		}
	}
	return append(out, text[start:]...)
}

func isPunctuation(c byte) bool { return c > ' ' && c < 0x7f && !ascii.IsAlphanumeric(c) }

func byteTable(is func(byte) bool) (table [256]bool) {
	for c := range table {
		table[c] = is(byte(c))
	}
	return table
}
