package htmldoc

import (
	"bytes"
	"strings"

	"almanac/internal/words"

	"golang.org/x/net/html"
)

// section is a heading and what follows it, as the source's own, unsafe HTML.
type section struct {
	level, line   int
	id            string
	heading, body []byte
	aliases       []string // the ids of its other elements
	blocks        []block  // its pre elements, in order
}

type block struct {
	class    string // its own and that of the code element in it
	text     []byte
	hasLinks bool
}

// parts is a document cut at its headings. The first section is what precedes them.
type parts struct {
	title    string
	sections []*section
}

// hidden elements are left out with their content: it is no part of the text.
var hidden = map[string]bool{"script": true, "style": true, "template": true, "nav": true, "svg": true, "iframe": true, "title": true, "button": true}

// frames are left out, but their content stays.
var frames = map[string]bool{
	"html": true, "head": true, "body": true, "meta": true, "link": true, "base": true, "main": true, "article": true, "section": true, "header": true,
	"footer": true, "aside": true, "figure": true, "figcaption": true, "hgroup": true, "address": true, "time": true, "wbr": true, "noscript": true,
	"colgroup": true, "col": true, "picture": true, "source": true, "big": true,
}

type splitter struct {
	parts
	*section // the one being filled
	tokens   *html.Tokenizer

	hiddenBy         string
	inHeading, inPre bool
	ids              []string // seen since the last text; they belong to the section where text follows
}

func split(text string, line int) parts {
	s := splitter{section: &section{line: line}, tokens: html.NewTokenizer(strings.NewReader(text))}
	s.sections = []*section{s.section}
	var raw []byte
	for ; ; line += bytes.Count(raw, []byte{'\n'}) {
		kind := s.tokens.Next()
		raw = append(raw[:0], s.tokens.Raw()...)
		switch kind {
		case html.ErrorToken:
			s.keep(raw)
			return s.parts
		case html.TextToken:
			s.text(raw)
		case html.StartTagToken, html.SelfClosingTagToken:
			s.start(raw, line, kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			s.end(raw)
		}
	}
}

func (s *splitter) keep(raw []byte) {
	switch {
	case s.hiddenBy != "":
	case s.inHeading:
		s.heading = append(s.heading, raw...)
	default:
		s.body = append(s.body, raw...)
	}
}

func (s *splitter) text(raw []byte) {
	if s.hiddenBy == "title" && s.title == "" {
		s.title = words.OneLine(string(s.tokens.Text()))
	}
	if s.inPre {
		last := &s.blocks[len(s.blocks)-1]
		last.text = append(last.text, s.tokens.Text()...)
	}
	if len(s.ids) > 0 && len(bytes.TrimSpace(raw)) > 0 {
		// <section id="x"><h2> and <h2><a name="x"> name the heading.
		if last := len(s.ids) - 1; s.inHeading && s.id == "" {
			s.id, s.ids = s.ids[last], s.ids[:last]
		}
		s.aliases, s.ids = append(s.aliases, s.ids...), nil
	}
	s.keep(raw)
}

func (s *splitter) start(raw []byte, line int, selfClosing bool) {
	tag, id, class := s.readTag()
	switch level := headingLevel(tag); {
	case s.hiddenBy != "":
		return
	case hidden[tag]:
		if !selfClosing {
			s.hiddenBy = tag
		}
		return
	case level > 0:
		s.section, s.inHeading, s.inPre = &section{level: level, line: line, id: id}, true, false
		s.sections = append(s.sections, s.section)
		return
	case tag == "pre" && !s.inHeading:
		s.blocks, s.inPre = append(s.blocks, block{class: class}), true
	case tag == "a" && s.inPre:
		s.blocks[len(s.blocks)-1].hasLinks = true
	case tag == "code" && s.inPre:
		s.blocks[len(s.blocks)-1].class += " " + class
	}
	if id != "" {
		s.ids = append(s.ids, id)
	}
	s.keepTag(tag, raw)
}

func (s *splitter) readTag() (tag, id, class string) {
	name, more := s.tokens.TagName()
	tag = string(name)
	for more {
		var key, value []byte
		switch key, value, more = s.tokens.TagAttr(); {
		case string(key) == "id" || string(key) == "name" && tag == "a" && id == "":
			id = string(value)
		case string(key) == "class":
			class = string(value)
		}
	}
	return tag, id, class
}

func (s *splitter) end(raw []byte) {
	name, _ := s.tokens.TagName()
	switch tag := string(name); {
	case tag == s.hiddenBy:
		s.hiddenBy = ""
	case s.hiddenBy != "":
	case headingLevel(tag) > 0:
		s.inHeading = false
	default:
		s.inPre = s.inPre && tag != "pre"
		s.keepTag(tag, raw)
	}
}

func (s *splitter) keepTag(tag string, raw []byte) {
	if !frames[tag] {
		s.keep(raw)
	} else if !s.inPre && tag != "wbr" {
		s.keep([]byte{' '})
	}
}

func headingLevel(tag string) int {
	if len(tag) == 2 && tag[0] == 'h' && tag[1] >= '1' && tag[1] <= '6' {
		return int(tag[1] - '0')
	}
	return 0
}
