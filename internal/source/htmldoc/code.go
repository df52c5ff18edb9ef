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
	anchor  string
	section *section // that defines it
	marked  bool     // its definition has been written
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
					productions[name] = &production{anchor: anchors.Unique(name), section: section}
				}
			}
		}
	}
	return productions
}

// colourBlocks highlights the pre elements of a section's cleaned HTML.
func (r *reader) colourBlocks(cleaned string, in *section) string {
	const open, closing = `<pre tabindex="0">`, "</pre>"
	pieces := strings.Split(cleaned, open)
	if len(pieces) != len(in.blocks)+1 {
		return cleaned
	}
	for i, block := range in.blocks {
		if inner, after, closed := strings.Cut(pieces[i+1], closing); closed {
			pieces[i+1] = colourBetweenTags(strings.Trim(inner, "\n"), r.highlighter(block, in, inner)) + closing + after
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

func (r *reader) highlighter(block block, in *section, cleaned string) func(code string) string {
	switch {
	case block.isGrammar() && !strings.Contains(cleaned, "<a "):
		return func(code string) string { return r.grammar.colour(code, in) }
	case block.class == "" && r.published() != "" && isGo(string(block.text)):
		return func(code string) string { return markup.Highlight(code, "go") }
	}
	return func(code string) string { return markup.Highlight(code, block.language()) }
}

// word is a token of Go, or of EBNF, which is written with Go's names, strings and comments.
type word struct {
	kind       token.Token
	start, end int
}

// scan uses Go's own scanner, since chroma's lexer fails on some of the EBNF that Go's documents write.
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

var wordClasses = map[token.Token]string{token.COMMENT: "hl-comment", token.STRING: "hl-string", token.CHAR: "hl-string"}

// colour gives the HTML of a section's EBNF, in which each production's name links to its definition.
func (g grammar) colour(code string, in *section) string {
	var out []byte
	written := 0
	for word := range scan(code) {
		if word.start < written {
			continue
		}
		out, written = markup.AppendEscaped(out, code[written:word.start]), word.end
		text := code[word.start:word.end]
		switch production := g[text]; {
		case production == nil:
			out = append(out, span(wordClasses[word.kind], text)...)
		case production.section == in && !production.marked && word.defines(code):
			production.marked = true
			out = append(out, `<dfn id="`+production.anchor+`">`+text+"</dfn>"...)
		default:
			out = append(out, document.Target{Anchor: production.anchor}.Link(text)...)
		}
	}
	return string(markup.AppendEscaped(out, code[written:]))
}

func span(class, text string) string {
	if class == "" {
		return markup.Escape(text)
	}
	return `<span class="` + class + `">` + markup.Escape(text) + "</span>"
}
