package htmldoc

import (
	"go/doc"
	"go/scanner"
	"go/token"
	"iter"
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/slug"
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

func (r *reader) highlighter(block block, in *section) func(code string) markup.Body {
	switch {
	case block.isGrammar() && !block.hasLinks:
		return func(code string) markup.Body { return r.grammar.colour(code, in, false) }
	case block.class == "" && r.published() != "" && isGo(string(block.text)):
		return func(code string) markup.Body { return grammar{}.colour(code, in, true) }
	}
	return func(code string) markup.Body { return markup.Highlight(code, block.language()) }
}

// word is a token of Go, or of EBNF, which is written with Go's names, strings and comments.
type word struct {
	kind       token.Token
	start, end int
}

// scan uses Go's own scanner, which is far faster than chroma's lexer and also takes the EBNF that Go's documents write.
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

var wordClasses = map[token.Token]string{token.COMMENT: "hl-comment", token.STRING: "hl-string", token.CHAR: "hl-string", token.INT: "hl-number", token.FLOAT: "hl-number"}

// colour gives a section's Go, or its EBNF, in which each production's name links to its definition.
func (g grammar) colour(code string, in *section, isGo bool) markup.Body {
	var parts []markup.Body
	written := 0
	for word := range scan(code) {
		if word.start < written {
			continue
		}
		text := code[word.start:word.end]
		part, class := markup.Text(text), wordClasses[word.kind]
		if isGo && word.kind.IsKeyword() {
			class = "hl-keyword"
		} else if isGo && doc.IsPredeclared(text) {
			class = "hl-type"
		}
		switch production := g[text]; {
		case class != "":
			part = markup.Element(`span class="`+class+`"`, part)
		case production == nil:
		case production.section == in && !production.marked && word.defines(code):
			production.marked, part = true, markup.Named("dfn", production.anchor, part)
		default:
			part = markup.Linked(markup.Link{Anchor: production.anchor}, text)
		}
		parts, written = append(parts, markup.Text(code[written:word.start]), part), word.end
	}
	return markup.Join(append(parts, markup.Text(code[written:]))...)
}
