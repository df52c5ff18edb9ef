package words

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
)

// Passage is a text cut into words, with the punctuation between them. The zero value is empty.
type Passage struct {
	Tokens []Token

	tail    string // the text after the last word
	pending Marks  // likewise
}

// Token is one word of a passage.
type Token struct {
	Text     string
	Start    int   // in whatever the caller reads
	Before   Marks // between it and the word before
	IsLocked bool  // it cannot become a link
	gap      string
}

// Marks is a set of sorts of punctuation.
type Marks uint8

// The sorts.
const (
	Stop Marks = 1 << iota // ends a sentence or block
	Comma
	Colon
	Dash
	Comparison
	otherMark
)

var marksOf = [256]Marks{
	'.': Stop, ';': Stop, '!': Stop, '?': Stop, ',': Comma, ':': Colon, '-': Dash, '(': otherMark, ')': otherMark,
	'=': otherMark, '@': otherMark, '%': otherMark, '/': otherMark, '^': otherMark, '$': otherMark,
}

// Reset empties the passage and keeps its memory.
func (p *Passage) Reset() { *p = Passage{Tokens: p.Tokens[:0], pending: Stop} }

// Mark notes punctuation that is not in the text, such as the end of a paragraph.
func (p *Passage) Mark(marks Marks) { p.pending |= marks }

// Add appends a run of plain text that starts at an offset.
func (p *Passage) Add(run string, offset int, isLocked bool) {
	for at := 0; ; {
		start, end := Next(run, at)
		p.tail = cmp.Or(p.tail, run[at:start])
		for ; at < start; at++ {
			p.pending |= marksOf[run[at]]
		}
		if start == len(run) {
			return
		}
		p.Tokens = append(p.Tokens, Token{run[start:end], offset + start, p.pending, isLocked, p.tail})
		p.pending, p.tail, at = 0, "", end
	}
}

// Gap returns what stands before the i-th word, or after the last.
func (p *Passage) Gap(i int) string {
	if i < len(p.Tokens) {
		return p.Tokens[i].gap
	}
	return p.tail
}

// Previous returns the word before the i-th in lower case, or "" at the start of a sentence.
func (p *Passage) Previous(i int) string {
	if i <= 0 || p.Tokens[i].Before&Stop != 0 {
		return ""
	}
	return strings.ToLower(p.Tokens[i-1].Text)
}

// Next returns the word after the i-th in lower case, or "" if punctuation comes first.
func (p *Passage) Next(i int) string {
	if i+1 >= len(p.Tokens) || p.Tokens[i+1].Before != 0 {
		return ""
	}
	return strings.ToLower(p.Tokens[i+1].Text)
}

// Around yields i and the places of the words within reach in its sentence, the nearest first.
func (p *Passage) Around(i, reach int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if !yield(i) {
			return
		}
		back, on := true, true
		for step := 1; step <= reach; step++ {
			back = back && i-step >= 0 && p.Tokens[i-step+1].Before&Stop == 0
			on = on && i+step < len(p.Tokens) && p.Tokens[i+step].Before&Stop == 0
			if back && !yield(i-step) || on && !yield(i+step) {
				return
			}
		}
	}
}

// Sentences cuts a text at line ends, and at full stops, colons and semicolons before a space.
func Sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := range len(text) {
			c := text[i]
			if c == '\n' || (c == '.' || c == ':' || c == ';') && strings.HasPrefix(text[i+1:], " ") {
				if !yield(text[start:i]) {
					return
				}
				start = i + 1
			}
		}
		yield(text[start:])
	}
}

// All yields the words of a text.
func All(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start, end := Next(text, 0); start < end && yield(text[start:end]); {
			start, end = Next(text, end)
		}
	}
}

// Plain gives the runs of letters and digits in a text, in lower case.
func Plain(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !IsLetterOrDigit(r) })
}

// IsLetterOrDigit reports that of any script.
func IsLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// HasDigit reports whether a text holds any of 0 to 9.
func HasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
