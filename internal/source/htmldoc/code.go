package htmldoc

import (
	"go/scanner"
	"go/token"
	"html"
	"iter"
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/slug"
	"almanac/internal/source/document"
)

// grammar holds the productions that a document defines in EBNF.
type grammar map[string]*production

type production struct {
	anchor string
	marked bool // its definition has been written
}

func (b block) isGrammar() bool { return slices.Contains(strings.Fields(b.class), "ebnf") }

// language is the one that the block's classes name, or "".
func (b block) language() string {
	for class := range strings.FieldsSeq(b.class) {
		if prefix, language, _ := strings.Cut(class, "-"); prefix == "language" || prefix == "lang" {
			return language
		}
	}
	return ""
}

func findProductions(sections []*section, anchors slug.Set) grammar {
	productions := grammar{}
	for _, section := range sections {
		for _, block := range section.blocks {
			if !block.isGrammar() {
				continue
			}
			code := string(block.text)
			for word := range scan(code) {
				if name := code[word.start:word.end]; word.defines(code) && productions[name] == nil {
					productions[name] = &production{anchor: anchors.Unique(name)}
				}
			}
		}
	}
	return productions
}

// colourBlocks highlights the pre elements of a section's cleaned HTML.
func (r *reader) colourBlocks(cleaned string, blocks []block) string {
	const open, closing = `<pre tabindex="0">`, "</pre>"
	pieces := strings.Split(cleaned, open)
	if len(pieces) != len(blocks)+1 {
		return cleaned
	}
	for i, block := range blocks {
		if inner, after, closed := strings.Cut(pieces[i+1], closing); closed {
			pieces[i+1] = colourBetweenTags(strings.Trim(inner, "\n"), r.highlighter(block, inner)) + closing + after
		}
	}
	return strings.Join(pieces, open)
}

func colourBetweenTags(cleaned string, colour func(code string) string) string {
	var out strings.Builder
	for cleaned != "" {
		text, rest, hasTag := strings.Cut(cleaned, "<")
		out.WriteString(colour(html.UnescapeString(text)))
		var tag string
		if tag, cleaned, _ = strings.Cut(rest, ">"); hasTag {
			out.WriteString("<" + tag + ">")
		}
	}
	return out.String()
}

func (r *reader) highlighter(block block, cleaned string) func(code string) string {
	switch {
	case block.isGrammar() && !strings.Contains(cleaned, "<a "):
		return func(code string) string { return colourWords(code, r.grammar.word) }
	case block.class == "" && r.published() != "" && isGo(string(block.text)):
		return func(code string) string { return colourWords(code, goWord) }
	}
	return func(code string) string { return markup.Highlight(code, block.language()) }
}

// word is a token of Go, or of EBNF, which is written with Go's names, strings and comments.
type word struct {
	kind       token.Token
	start, end int
}

// scan uses Go's own scanner, which is many times faster than a general highlighter.
func scan(code string) iter.Seq[word] {
	return func(yield func(word) bool) {
		var s scanner.Scanner
		file := token.NewFileSet().AddFile("", -1, len(code))
		s.Init(file, []byte(code), nil, scanner.ScanComments)
		for {
			pos, kind, text := s.Scan()
			start := file.Offset(pos)
			if kind == token.EOF || text != "" && kind != token.SEMICOLON && strings.HasPrefix(code[start:], text) && !yield(word{kind, start, start + len(text)}) {
				return
			}
		}
	}
}

// isGo tells Go from the shell sessions and assembly that stand in unmarked blocks too.
func isGo(code string) bool {
	for word := range scan(code) {
		if word.kind == token.ILLEGAL && strings.ContainsAny(code[word.start:word.end], "$#·") {
			return false
		}
	}
	return true
}

func (w word) defines(code string) bool {
	return w.kind == token.IDENT && strings.HasPrefix(strings.TrimLeft(code[w.end:], " \t"), "=")
}

// colourWords escapes the code, and lets mark give the HTML of each word.
func colourWords(code string, mark func(code string, w word) string) string {
	var out []byte
	written := 0
	for word := range scan(code) {
		if word.start >= written {
			out = append(markup.AppendEscaped(out, code[written:word.start]), mark(code, word)...)
			written = word.end
		}
	}
	return string(markup.AppendEscaped(out, code[written:]))
}

var wordClasses = map[token.Token]string{
	token.COMMENT: "hl-comment", token.STRING: "hl-string", token.CHAR: "hl-string",
	token.INT: "hl-number", token.FLOAT: "hl-number", token.IMAG: "hl-number",
}

func goWord(code string, w word) string {
	text, class := code[w.start:w.end], wordClasses[w.kind]
	if w.kind.IsKeyword() {
		class = "hl-keyword"
	} else if slices.Contains(predeclared, text) {
		class = "hl-type"
	}
	return span(class, text)
}

var predeclared = strings.Fields(`any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64
	rune string uint uint8 uint16 uint32 uint64 uintptr true false iota nil`)

// word links a production's name to its definition.
func (g grammar) word(code string, w word) string {
	text := code[w.start:w.end]
	switch production := g[text]; {
	case production == nil:
		return span(wordClasses[w.kind], text)
	case w.defines(code) && !production.marked:
		production.marked = true
		return `<dfn id="` + production.anchor + `">` + text + "</dfn>"
	default:
		return document.Target{Anchor: production.anchor}.Link(text)
	}
}

func span(class, text string) string {
	if class == "" {
		return markup.Escape(text)
	}
	return `<span class="` + class + `">` + markup.Escape(text) + "</span>"
}
