package markup

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"almanac/internal/diag"
)

// The blocks that every docs tool has. Each has one form here, however a source spells it.

// Callout is a box that sets a remark apart.
type Callout struct {
	Kind     string // such as "warning"; it gives the colour, and the title if there is none
	Title    string // Markdown
	Untitled bool
	Folds    bool
	Open     bool // at first, if it folds
}

// tones gives the kinds of callout their class in the style sheet.
var tones = map[string]string{
	"note": "note", "info": "note", "abstract": "note", "summary": "note", "tldr": "note", "todo": "note", "seealso": "note", "primary": "note", "secondary": "note",
	"tip": "tip", "hint": "tip", "success": "tip", "check": "tip", "done": "tip", "question": "tip", "help": "tip", "faq": "tip",
	"important": "important", "example": "important", "warning": "warning", "warn": "warning", "attention": "warning",
	"caution": "caution", "danger": "caution", "error": "caution", "failure": "caution", "fail": "caution", "missing": "caution", "bug": "caution",
	"details": "plain", "quote": "plain", "cite": "plain",
}

// IsCallout reports whether a word names a kind of callout.
func IsCallout(kind string) bool { return tones[strings.ToLower(kind)] != "" }

// Callout writes a callout around its content.
func (w *Writer) Callout(c Callout, content func()) {
	kind := strings.ToLower(cmp.Or(c.Kind, "note"))
	class, depth := "alert "+cmp.Or(tones[kind], "note"), len(w.open)
	switch {
	case c.Folds && c.Open:
		w.push("details", "class", class, "open", "open")
		w.push("summary")
	case c.Folds:
		w.push("details", "class", class)
		w.push("summary")
	default:
		if w.push("blockquote", "class", class); !c.Untitled {
			w.push("p", "class", "heading")
		}
	}
	if len(w.open) > depth+1 {
		w.Phrase(cmp.Or(c.Title, strings.ToUpper(kind[:1])+kind[1:]))
		w.closeTo(depth + 1)
	}
	content()
	w.closeTo(depth)
}

// Tabs writes a set of tabs, which content fills with Tab. They stand below each other until a script shows one at a time.
func (w *Writer) Tabs(content func()) { w.Within(content, "div", "class", "tabset") }

// Tab writes one tab. Its label is Markdown.
func (w *Writer) Tab(label string, isDefault bool, content func()) {
	class := "tab"
	if isDefault {
		class += " default"
	}
	w.Within(func() {
		w.Within(func() { w.Phrase(cmp.Or(label, "Tab")) }, "p", "class", "heading")
		content()
	}, "div", "class", class)
}

// Image is a picture. An address that ends in #only-light or #only-dark ties it to that colour scheme.
type Image struct{ Address, Description, Title, Width, Height string }

// schemes holds the endings with which Material and GitHub tie an image to a colour scheme.
var schemes = map[string]string{"only-light": "only-light", "only-dark": "only-dark", "gh-light-mode-only": "only-light", "gh-dark-mode-only": "only-dark"}

// Image writes a picture.
func (w *Writer) Image(i Image) {
	_, ending, _ := strings.Cut(i.Address, "#")
	w.image(i.Address, w.restore(i.Description), "class", schemes[ending], "title", w.restore(i.Title), "width", w.restore(i.Width), "height", w.restore(i.Height))
}

// Figure writes content with a caption below it, which is Markdown.
func (w *Writer) Figure(caption string, content func()) {
	w.Within(func() {
		if content(); caption != "" {
			w.Within(func() { w.Phrase(caption) }, "figcaption")
		}
	}, "figure")
}

// Link writes content as a link.
func (w *Writer) Link(target string, content func()) {
	depth := w.openLink(target)
	content()
	w.closeTo(depth)
}

// Listing is a block of code.
type Listing struct {
	Code, Language, Title string

	Marked    [][2]int // the first and last of each run of lines that stand out, from 1
	FirstLine int      // if above 0, lines are numbered from it
}

// Listing writes a block of code, or the diagram or embed that it describes.
func (w *Writer) Listing(l Listing) {
	if l.Code = strings.TrimSuffix(w.restore(l.Code), "\n"); w.sections == nil {
		l.Code = strings.TrimRight(l.Code, "\n")
	}
	if l.Language == "almanac" && w.sections != nil {
		w.add(&Embed{Spec: l.Code, Source: diag.Pos{File: w.Source.File, Line: w.line()}})
		return
	}
	if strings.TrimSpace(l.Code) == "" && w.sections == nil {
		return
	}
	depth, class := len(w.open), ""
	if l.Title != "" {
		w.push("figure", "class", "listing")
		w.Within(func() { w.literal([]byte(w.restore(l.Title))) }, "figcaption")
	}
	if l.Language == "mermaid" && w.sections != nil {
		if class = "diagram"; !w.DrawsDiagrams {
			w.Log.Warn(w.Pos(), "no-mermaid", "the diagram is shown as code", "save mermaid.min.js from the npm package mermaid in the project, and name it as theme.mermaid in the config")
		}
	}
	w.push("pre", "class", class, "tabindex", "0")
	w.push("code")
	code := w.Highlights.get(l.Code, l.Language)
	if len(l.Marked) > 0 || l.FirstLine > 0 {
		code = l.markLines(code)
	}
	w.write(code, l.Code)
	w.closeTo(depth)
}

// markLines puts each line of highlighted code into an element. Its coloured spans never nest, but may hold several lines.
func (l Listing) markLines(code Body) Body {
	var out []byte
	number, openSpan := 0, ""
	for line := range strings.Lines(code.html) {
		number++
		class, shown := "line", ""
		for _, run := range l.Marked {
			if run[0] <= number && number <= run[1] {
				class = "line marked"
			}
		}
		if l.FirstLine > 0 {
			shown = strconv.Itoa(l.FirstLine + number - 1)
		}
		line, openSpan = openSpan+line, ""
		if at := strings.LastIndexByte(line, '<'); at >= 0 && line[at+1] != '/' {
			line, openSpan = line+"</span>", line[at:at+strings.IndexByte(line[at:], '>')+1]
		}
		out = append(appendAttributes(append(out, "<span"...), []string{"class", class, "data-line", shown}), ">"+line+"</span>"...)
	}
	return Body{html: string(out)}
}

var alerts = map[string]bool{"note": true, "tip": true, "important": true, "warning": true, "caution": true}

// quote writes a quotation, or GitHub's "> [!NOTE]". In a page, Hugo's "> [!info]- Title" is a callout too.
func (w *Writer) quote(node *ast.Blockquote) {
	first, _ := node.FirstChild().(*ast.Paragraph)
	if first == nil || first.Lines().Len() == 0 {
		w.Wrap(node, "blockquote")
		return
	}
	line := first.Lines().At(0)
	marker, opens := strings.CutPrefix(strings.TrimSpace(string(line.Value(w.source))), "[!")
	kind, rest, closes := strings.Cut(marker, "]")
	if isAlert := alerts[strings.ToLower(kind)] && rest == ""; !opens || !closes || !isAlert && (w.sections == nil || !IsCallout(kind)) {
		w.Wrap(node, "blockquote")
		return
	}
	for ended := false; !ended && first.HasChildren(); {
		text, isText := first.FirstChild().(*ast.Text)
		ended = isText && (text.SoftLineBreak() || text.HardLineBreak())
		first.RemoveChild(first, first.FirstChild())
	}
	callout := Callout{Kind: kind, Open: strings.HasPrefix(rest, "+")}
	if callout.Folds = callout.Open || strings.HasPrefix(rest, "-"); callout.Folds {
		rest = rest[1:]
	}
	callout.Title = strings.TrimSpace(rest)
	w.Callout(callout, func() { w.Children(node) })
}
