// Package markup turns Markdown and HTML from strangers into safe, balanced,
// minified HTML and into plain text, in one walk. No other package looks into that HTML:
// they ask a Body for its links, ids and words, and have it written for a Place.
//
// goldmark only parses. Everything that reaches a page goes through the writer
// in this package, which knows a fixed set of tags and URL schemes and shows
// whatever else it meets as text: "<node-name>" stays visible, "<script>" too.
package markup

import (
	"cmp"
	"html"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/slug"
	"almanac/internal/words"
)

// Options describe where a piece of markup comes from.
type Options struct {
	Source diag.Pos  // of its first line
	Log    *diag.Log // takes refusals of input that is past a limit

	Repository  git.Repository // makes #123 and @name links
	Base        string         // the address that relative links resolve against, where the site lacks their target
	Definitions Definitions    // link definitions from elsewhere in the file

	// Dialect, if set, parses a page in place of GitHub's Markdown.
	Dialect *Dialect
	Inserts Inserts // that the page's markers stand for
	Lines   []int   // the number in the file of each line, where the page is not the file's text as it stands

	DrawsDiagrams bool        // the site has Mermaid
	Highlights    *Highlights // if set, equal code is coloured once

	// Colour, if set, gives the function that writes the text of the n-th <pre> of HTML, from 0.
	Colour func(n int) func(code string) Body
}

// Content is rendered markup.
type Content struct {
	Body  Body
	Text  string   // plain
	Links []string // addresses outside the site, in order
}

// Section is a heading of a page with what follows it, up to the next heading.
type Section struct {
	Level int // 0 for what precedes the first heading
	Title Content
	ID    string // as GitHub gives it, unless the heading names its own
	Line  int
	Content
}

// Note renders Markdown that stands among other notes. Its headings become bold
// lines without ids, and a lone paragraph has no <p>.
func Note(markdown string, options *Options) Content {
	w := newWriter(options)
	defer w.release()
	if !w.simple(markdown) {
		w.markdown(markdown, noteDialect)
	}
	return w.take()
}

// Bulk is Note for what is never searched, such as tables of downloads. It keeps the <p> of a lone paragraph.
func Bulk(markdown string, options *Options) Body {
	w := newWriter(options)
	defer w.release()
	if !w.simpleTable(markdown) {
		w.clear()
		w.keepParagraph = true
		w.markdown(markdown, noteDialect)
	}
	w.closeTo(0)
	return Body{string(w.html), w.slots}
}

// Page renders a whole Markdown document, cut at its top-level headings. It adds
// footnotes, ids and "almanac" blocks to what a note may have. The first section is
// always the one before any heading, and may be empty.
func Page(markdown string, options *Options) []Section {
	w := newWriter(options)
	defer w.release()
	w.sections = append(make([]Section, 0, min(strings.Count(markdown, "\n#")+2, 256)), Section{Line: options.Source.Line})
	w.ids = slug.Set{"": 1}
	w.markdown(markdown, cmp.Or(options.Dialect, pageDialect))
	w.endTitle()
	w.sections[len(w.sections)-1].Content = w.take()
	// A heading keeps its id where an <a name> has the same.
	for _, anchor := range w.anchors {
		if w.ids[anchor.id]++; w.ids[anchor.id] > 1 {
			anchor.id = ""
		}
	}
	return w.sections
}

// HTML cleans a piece of an HTML document.
func HTML(source string, options *Options) Content {
	w := newWriter(options)
	defer w.release()
	w.source = []byte(source)
	w.rawHTML(w.source, true)
	return w.take()
}

// Escape makes text safe in HTML, within quoted attributes too.
func Escape(text string) string {
	if !escaped.In(text) {
		return text
	}
	return string(AppendEscaped(nil, text))
}

var (
	escapes = [256]string{'<': "&lt;", '>': "&gt;", '&': "&amp;", '"': "&quot;"}
	escaped = words.NewByteSet(func(c byte) bool { return escapes[c] != "" })
)

// AppendEscaped is Escape into a buffer. Attributes must be in double quotes.
func AppendEscaped[T string | []byte](out []byte, text T) []byte {
	for {
		plain := words.Before(text, escaped)
		if out = append(out, text[:plain]...); plain == len(text) {
			return out
		}
		out, text = append(out, escapes[text[plain]]...), text[plain+1:]
	}
}

var reference = words.Pattern(`^&(\w+|#\d{1,7}|#[xX][[:xdigit:]]{1,6})$`)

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
			if !closed || !reference().MatchString(name) {
				continue
			}
			// A result that keeps the semicolon means that only a prefix was known.
			if char := html.UnescapeString(name + ";"); char == ";" || !strings.HasSuffix(char, ";") {
				out, start = append(append(out, text[start:i]...), char...), i+len(name)+1
				i = start - 1
			}
		}
	}
	return append(out, text[start:]...)
}

func isPunctuation(c byte) bool { return c > ' ' && c < 0x7f && !words.IsAlphanumeric(c) }
