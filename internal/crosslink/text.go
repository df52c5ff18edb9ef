package crosslink

import (
	"iter"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/words"
)

// text is an entry's HTML cut into words. It relies on package markup's
// promise that "<" and "&" start a tag and an entity wherever they stand.
type text struct {
	html     string
	words    []word
	links    int
	versions []versionWord
	buffer   []byte
}

// versionWord is a word such as "v1.2" or "go1.22", as splitVersion cuts it.
type versionWord struct {
	index        int
	sentence     int // its number in the text
	name, number string
}

type word struct {
	text     string
	start    int
	before   marks // between it and the word before
	isLocked bool  // by a link or code block around it
	isTaken  bool  // by a rule
	isSymbol bool
	style    style
	url      string
}

// marks is a set of sorts of punctuation.
type marks uint8

const (
	stop marks = 1 << iota // ends a sentence or block
	comma
	colon
	dash
	other
	comparison
)

var marksOf = [256]marks{
	'.': stop, ';': stop, '!': stop, '?': stop, ',': comma, ':': colon, '-': dash, '(': other, ')': other,
	'=': other, '@': other, '%': other, '/': other, '^': other, '$': other,
}

type style uint8

const (
	plainLink style = iota
	quietLink       // for names, of which a note may have many
)

var linkStarts = [...]string{plainLink: `<a href="` + model.Up, quietLink: `<a class="sym" href="` + model.Up}

func (t *text) read(html string) {
	t.html, t.words, t.links = html, t.words[:0], 0
	pending, locks := stop, 0
	for at := 0; at < len(html); {
		switch html[at] {
		case '<':
			tag, _, _ := strings.Cut(html[at+1:], ">")
			at += len(tag) + len("<>")
			name, _, _ := strings.Cut(tag, " ")
			switch name {
			case "a", "pre":
				locks++
			case "/a", "/pre":
				locks--
			}
			if !isInline(strings.TrimPrefix(name, "/")) {
				pending |= stop
			}
		case '&':
			entity, _, _ := strings.Cut(html[at:], ";")
			at += len(entity) + 1
			if entity == "&lt" || entity == "&gt" {
				pending |= comparison
			}
		default:
			end := at
			for end < len(html) && html[end] != '<' && html[end] != '&' {
				end++
			}
			pending, at = t.readRun(at, end, pending, locks > 0), end
		}
	}
}

func isInline(tag string) bool {
	switch tag {
	case "a", "code", "em", "strong", "b", "i", "span":
		return true
	}
	return false
}

// readRun adds the words of a run of plain text, and returns the marks after the last.
func (t *text) readRun(from, to int, pending marks, isLocked bool) marks {
	run := t.html[from:to]
	for at := 0; ; {
		start, end := words.Next(run, at)
		for ; at < start; at++ {
			pending |= marksOf[run[at]]
		}
		if start == len(run) {
			return pending
		}
		t.words = append(t.words, word{text: run[start:end], start: from + start, before: pending, isLocked: isLocked})
		pending, at = 0, end
	}
}

func (t *text) findVersions() {
	t.versions = t.versions[:0]
	sentence := 0
	for i := range t.words {
		sentence += int(t.words[i].before & stop)
		if name, number := splitVersion(t.words[i].text); number != "" {
			t.versions = append(t.versions, versionWord{i, sentence, name, number})
		}
	}
}

// link gives the i-th word to the first rule that asks. Without a URL, the word stays plain.
func (t *text) link(i int, url string, style style) {
	word := &t.words[i]
	if !word.isTaken && !word.isLocked && url != "" {
		word.url, word.style = url, style
		t.links++
	}
	word.isTaken = true
}

// previous returns the word before the i-th in lower case, or "" at the start of a sentence.
func (t *text) previous(i int) string {
	if i <= 0 || t.words[i].before&stop != 0 {
		return ""
	}
	return strings.ToLower(t.words[i-1].text)
}

// next returns the word after the i-th in lower case, or "" if punctuation comes first.
func (t *text) next(i int) string {
	if i+1 >= len(t.words) || t.words[i+1].before != 0 {
		return ""
	}
	return strings.ToLower(t.words[i+1].text)
}

// around yields i and the places of the words within reach in its sentence, the nearest first.
func (t *text) around(i, reach int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if !yield(i) {
			return
		}
		back, on := true, true
		for step := 1; step <= reach; step++ {
			back = back && i-step >= 0 && t.words[i-step+1].before&stop == 0
			on = on && i+step < len(t.words) && t.words[i+step].before&stop == 0
			if back && !yield(i-step) || on && !yield(i+step) {
				return
			}
		}
	}
}

// String gives the HTML with its new links.
func (t *text) String() string {
	if t.links == 0 {
		return t.html
	}
	out, written := t.buffer[:0], 0
	for i := range t.words {
		if word := &t.words[i]; word.url != "" {
			out = append(append(out, t.html[written:word.start]...), linkStarts[word.style]...)
			out = append(markup.AppendEscaped(out, word.url), `">`...)
			out = append(append(out, word.text...), "</a>"...)
			written = word.start + len(word.text)
		}
	}
	t.buffer = out
	return string(out) + t.html[written:]
}
