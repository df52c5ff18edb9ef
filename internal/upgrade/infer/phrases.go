package infer

import (
	"strconv"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// wording is a set of phrases. In a phrase, "a|b" is either word, "$name" any word of that list in classes,
// "~3" up to three words of the same sentence, and "^" the start of a sentence or what follows a colon.
type wording struct {
	any    *phrases
	except *phrases // where one of these overlaps a match, the match does not count
}

// phrases holds each phrase under the numbers of the words that it can start with.
type phrases [maxWords][]phrase

// maxWords is room for the distinct words of all phrases.
const maxWords = 768

type phrase struct {
	opens bool
	steps []step
}

type step struct {
	gap   int // how many words may stand before it
	words *[maxWords]bool
}

// wordNumber stands for a word that some phrase has. All other words are 0.
type wordNumber uint16

// phrasebook numbers the words of the phrases that it compiles.
type phrasebook map[string]wordNumber

// wording takes lists of phrases with commas between them.
func (b phrasebook) wording(list, except string) wording {
	return wording{b.compile(list), b.compile(except)}
}

func (b phrasebook) compile(list string) *phrases {
	all := new(phrases)
	for text := range strings.SplitSeq(list, ",") {
		var p phrase
		gap := 0
		for field := range strings.FieldsSeq(text) {
			switch field[0] {
			case '^':
				p.opens = true
			case '~':
				gap, _ = strconv.Atoi(field[1:])
			default:
				p.steps = append(p.steps, step{gap, b.numbers(field)})
				gap = 0
			}
		}
		if len(p.steps) > 0 {
			for first, isFirst := range p.steps[0].words {
				if isFirst {
					all[first] = append(all[first], p)
				}
			}
		}
	}
	return all
}

func (b phrasebook) numbers(alternatives string) *[maxWords]bool {
	numbers := new([maxWords]bool)
	for choice := range strings.SplitSeq(alternatives, "|") {
		if choice[0] == '$' {
			choice = classes[choice[1:]]
		}
		for word := range strings.FieldsSeq(choice) {
			if b[word] == 0 {
				b[word] = wordNumber(len(b) + 1)
			}
			numbers[b[word]] = true
		}
	}
	return numbers
}

// passage is an entry's title and text, as phrases see it.
type passage struct {
	entry   *model.Entry
	numbers []wordNumber
	text    string
	places  []place // filled only once a phrase seems to match, which is rare
}

type place struct {
	start, end int
	sentence   int
	opens      bool
}

func (p *passage) reset(entry *model.Entry, numberOf []wordNumber) {
	p.entry, p.numbers, p.places = entry, p.numbers[:0], p.places[:0]
	for _, word := range entry.Words {
		p.numbers = append(p.numbers, numberOf[word])
	}
}

func (p *passage) locate() {
	if len(p.places) > 0 {
		return
	}
	p.text = p.entry.TitleAndText()
	sentence, last := 0, 0
	for start, end := words.Next(p.text, 0); start < end; start, end = words.Next(p.text, end) {
		gap := p.text[last:start]
		isNew := len(gap) > 1 && (strings.Contains(gap, ". ") || strings.Contains(gap, "; ")) || strings.Contains(gap, "\n")
		if isNew {
			sentence++
		}
		p.places = append(p.places, place{start, end, sentence, last == 0 || isNew || strings.ContainsAny(gap, ":]")})
		last = end
	}
}

// find gives the words of the first match, or "".
func (p *passage) find(w wording) string {
	for first, number := range p.numbers {
		if w.any[number] == nil {
			continue
		}
		if last := p.longest(w.any, first); last >= 0 && !p.overlaps(w.except, first, last) {
			return p.text[p.places[first].start:p.places[last].end]
		}
	}
	return ""
}

func (p *passage) has(w wording) bool { return p.find(w) != "" }

func (p *passage) overlaps(except *phrases, first, last int) bool {
	for i := last; i >= 0 && p.places[i].sentence == p.places[first].sentence; i-- {
		if p.longest(except, i) >= first {
			return true
		}
	}
	return false
}

// longest gives the last word of the longest phrase that starts at a word, or -1.
func (p *passage) longest(all *phrases, first int) int {
	found := -1
	for _, phrase := range all[p.numbers[first]] {
		if last := p.follow(phrase.steps[1:], first); last > found {
			p.locate()
			if p.places[first].sentence == p.places[last].sentence && (!phrase.opens || p.places[first].opens) {
				found = last
			}
		}
	}
	return found
}

// follow gives the word at which the steps end, if they follow the word at i, and else -1.
func (p *passage) follow(steps []step, i int) int {
	if len(steps) == 0 {
		return i
	}
	for next := i + 1; next <= i+1+steps[0].gap && next < len(p.numbers); next++ {
		if steps[0].words[p.numbers[next]] {
			if last := p.follow(steps[1:], next); last >= 0 {
				return last
			}
		}
	}
	return -1
}
