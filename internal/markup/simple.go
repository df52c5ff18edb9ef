package markup

import (
	"strings"

	"almanac/internal/words"
)

// Nine notes in ten are a sentence with a few code spans and links, and a third of
// Kubernetes' changelogs is tables of the same. Building a syntax tree for those
// costs more than all else in a build, so this file writes them directly. It
// gives up at the first character that could mean anything more, and a fuzz test
// holds its output equal to goldmark's.

// simple writes a plain paragraph or table and reports whether it could. If not, it leaves the writer empty.
func (w *Writer) simple(markdown string) bool {
	if w.simpleParagraph(markdown) {
		return true
	}
	w.clear()
	if w.simpleTable(markdown) {
		return true
	}
	w.clear()
	return false
}

func (w *Writer) simpleParagraph(markdown string) bool {
	for {
		line, rest, more := strings.Cut(markdown, "\n")
		if !opensParagraph(line) || more && strings.HasSuffix(line, "  ") || !w.simpleInline(strings.TrimRight(line, " ")) {
			return false
		}
		if !more {
			return true
		}
		w.space()
		markdown = strings.TrimLeft(rest, " ")
	}
}

// opensParagraph reports whether a line can start nothing else.
func opensParagraph(line string) bool {
	return line != "" && len(line) < MaxMarks && (words.IsAlphanumeric(line[0]) && !words.IsDigit(line[0]) || strings.IndexByte("`[(\"'", line[0]) >= 0)
}

var special = words.NewByteSet(func(c byte) bool { return c < ' ' || strings.IndexByte("`[]_*<~\\&", c) >= 0 })

var specialInAddress = words.NewByteSet(func(c byte) bool { return c <= ' ' || c == '(' || c == '\\' || c == '&' })

func (w *Writer) simpleInline(text string) bool {
	start := 0
	for i := words.Before(text, special); i < len(text); i += 1 + words.Before(text[i+1:], special) {
		c := text[i]
		if i > 0 && i+1 < len(text) && isHarmless(text[i-1], c, text[i+1]) {
			continue
		}
		w.pending = append(w.pending, text[start:i]...)
		length := 0
		if c == '`' {
			length = w.simpleCode(text[i:])
		} else if c == '[' && (i == 0 || text[i-1] != '!') {
			length = w.simpleLink(text[i:])
		}
		if length == 0 {
			return false
		}
		start = i + length
		i = start - 1
	}
	w.pending = append(w.pending, text[start:]...)
	return true
}

// isHarmless reports whether its neighbours make a special character plain: "a_b", "a & b", "a < b".
func isHarmless(before, c, after byte) bool {
	if c == '_' {
		return words.IsAlphanumeric(before) && words.IsAlphanumeric(after)
	}
	return (c == '&' || c == '<') && after == ' '
}

// simpleCode writes the code span that text starts with and returns its length, or 0.
func (w *Writer) simpleCode(text string) int {
	code, rest, closed := strings.Cut(text[1:], "`")
	if !closed || code == "" || code[0] <= ' ' || strings.HasPrefix(rest, "`") {
		return 0
	}
	depth := w.push("code")
	w.html, w.text = AppendEscaped(w.html, code), append(w.text, code...)
	w.closeTo(depth)
	return len(code) + len("``")
}

// simpleLink writes the link that text starts with and returns its length, or 0.
func (w *Writer) simpleLink(text string) int {
	label, rest, _ := strings.Cut(text[1:], "]")
	address, _, closed := strings.Cut(rest, ")")
	if !closed || !strings.HasPrefix(address, "(http") || strings.Contains(label, "[") || specialInAddress.In(address[1:]) {
		return 0
	}
	depth := w.openLink(address[1:])
	if !w.simpleInline(label) {
		return 0
	}
	w.closeTo(depth)
	return len(label) + len(address) + len("[])")
}

// simpleTable takes a table with no outer bars, no alignment and no empty cell.
func (w *Writer) simpleTable(markdown string) bool {
	header, rest, _ := strings.Cut(markdown, "\n")
	rule, rows, _ := strings.Cut(rest, "\n")
	bars := strings.Count(rule, "|")
	if bars == 0 || !strings.HasPrefix(rule, "--") || strings.Count(markdown, "|") > MaxTableCells/2 {
		return false
	}
	for cell := range strings.SplitSeq(rule, "|") {
		if cell = strings.Trim(cell, " "); cell == "" || strings.Trim(cell, "-") != "" {
			return false
		}
	}
	depth := w.push("table", "tabindex", "0")
	if !w.simpleRow(header, "th", bars) {
		return false
	}
	for row := range strings.Lines(rows) {
		if !w.simpleRow(strings.TrimSuffix(row, "\n"), "td", bars) {
			return false
		}
	}
	w.closeTo(depth)
	return true
}

func (w *Writer) simpleRow(row, tag string, bars int) bool {
	if !opensParagraph(row) || strings.Count(row, "|") != bars {
		return false
	}
	depth := w.push("tr")
	for cell := range strings.SplitSeq(row, "|") {
		w.push(tag)
		if cell = strings.Trim(cell, " "); cell == "" || !w.simpleInline(cell) {
			return false
		}
		w.closeTo(depth + 1)
	}
	w.closeTo(depth)
	return true
}
