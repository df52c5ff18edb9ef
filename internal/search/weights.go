package search

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// A word's weight in a result follows BM25: it grows with repeats and falls with the text's length.
const (
	saturation    = 0.8
	lengthEffect  = 0.75
	typicalLength = 24 // words

	otherListing = 0.6 // occurrences that a word counts as when only another listing has it

	// These weights do not depend on the text's length.
	weightTitle   = 2   // of a page, or of what a document defines
	weightHeading = 0.5 // of a passage in release notes, which only tells of a change
	weightPR      = 3
	weightAddress = 1
	weightAuthor  = 0.5
	weightContext = 0.1 // the project, component or document that the result belongs to
)

// hitsPerResult is a guess, for reserving memory.
const hitsPerResult = 24

// weigher adds up the weights of one result's words, then files the result under each.
type weigher struct {
	*senseTable
	synonyms *synonymTable // nil if the site has none
	wholes   map[string][]sense
	tallies  []tally // by term
	hits     []hit
	touched  []words.TermID
}

type tally struct{ count, fixed float32 }

// wordKeys gives the keys of all words, with the results that have them.
func wordKeys(site *model.Site, results []*result) []*key {
	w := weigher{senseTable: newSenseTable(site.Vocabulary), wholes: map[string][]sense{}}
	w.hits = make([]hit, 0, hitsPerResult*len(results))
	w.synonyms = newSynonymTable(site, w.senseTable)
	for _, r := range results {
		length := 0
		switch {
		case r.entry != nil && r.shelf == shelfRows:
			w.addRow(r.entry)
		case r.entry != nil:
			length = w.addEntry(r.entry)
		case r.kind == kindSymbol:
			w.fixWhole(r.title, weightTitle)
		case r.kind == kindTopic:
			w.fix(w.ofText(r.text), weightHeading)
			fallthrough
		default:
			w.fix(w.ofText(r.title), weightTitle)
		}
		if r.change != nil {
			w.addChange(r.change)
		}
		w.file(r.number, length)
	}
	return keysOf(w.hits, w.terms)
}

// addEntry tallies the wording that a result shows, and returns its length.
func (w *weigher) addEntry(entry *model.Entry) int {
	title := 0
	for range words.All(entry.Title) {
		title++
	}
	// The shorter a title, the more each of its words says.
	weight := min(1, 4/float32(max(title, 1))) * weightHeading
	if entry.Document != nil {
		weight *= weightTitle / weightHeading
		w.fix(w.ofText(entry.Document.Title), weightContext)
	}
	for i, id := range entry.Words {
		if i < title {
			w.fix(w.ofWord(id), weight)
		}
		for _, s := range w.ofWord(id) {
			w.touch(s.term).count += s.share
		}
	}
	if w.synonyms != nil {
		w.synonyms.each(entry.Words[:title], func(term words.TermID) { w.touch(term).fixed = weight })
		w.synonyms.each(entry.Words, func(term words.TermID) { w.touch(term).count += shareInner })
	}
	return len(entry.Words)
}

// addRow leaves out the numbers of a table's row, as in "IDEOGRAPH-2F800". Its range finds them with no key at all.
func (w *weigher) addRow(entry *model.Entry) {
	for _, id := range entry.Words {
		word := &w.vocabulary.Words[id]
		if !isCodePoint(word.Text[strings.LastIndexByte(word.Text, '-')+1:]) {
			w.fix(w.ofWord(id), weightTitle)
		} else if len(word.Parts) > 1 {
			w.touch(word.Parts[0]).fixed = weightTitle * sharePart
		}
	}
}

func isCodePoint(word string) bool {
	isHex := func(c byte) bool { return words.IsDigit(c) || c >= 'A' && c <= 'F' }
	return len(word) >= 4 && words.Span(word, isHex) == len(word) && words.Span(word, words.IsLetter[byte]) < len(word)
}

func (w *weigher) addChange(change *model.Change) {
	for _, entry := range change.Entries {
		if entry != change.Lead && !slices.Equal(entry.Words, change.Lead.Words) {
			for _, id := range entry.Words {
				for _, s := range w.ofWord(id) {
					t := w.touch(s.term)
					t.count = max(t.count, s.share*otherListing)
				}
			}
		}
		for _, ref := range entry.Refs {
			w.addAddress(ref.URL)
		}
		if entry == change.Lead || !slices.Equal(entry.Authors, change.Lead.Authors) {
			for _, author := range entry.Authors {
				w.fixWhole(author, weightAuthor)
			}
		}
	}
	for _, pr := range change.PRs {
		w.touch(w.term(strconv.Itoa(pr))).fixed = weightPR
	}
	for _, group := range change.Groups {
		if group.Facet.IsContext {
			w.fix(w.ofText(group.Title), weightContext)
		}
	}
	if change.Project != nil {
		w.fix(w.ofText(change.Project.Name), weightContext)
	}
}

// addAddress tallies the steps of a path that identify an issue, a proposal or an advisory:
// the "4008" of https://kep.k8s.io/4008. Pull requests have their own key, and commits are too many.
func (w *weigher) addAddress(url string) {
	if folder := url[:strings.LastIndexByte(url, '/')+1]; strings.HasSuffix(folder, "/pull/") || strings.HasSuffix(folder, "/commit/") {
		return
	}
	_, path, _ := strings.Cut(url, "//")
	_, path, _ = strings.Cut(path, "/")
	path, _, _ = strings.Cut(path, "#")
	for step := range strings.SplitSeq(path, "/") {
		if words.HasDigit(step) {
			w.fixWhole(step, weightAddress)
		}
	}
}

func (w *weigher) fix(senses []sense, weight float32) {
	for _, s := range senses {
		t := w.touch(s.term)
		t.fixed = max(t.fixed, s.share*weight)
	}
}

// fixWhole is for names that their parts should not find.
func (w *weigher) fixWhole(text string, weight float32) {
	senses, ok := w.wholes[text]
	if !ok {
		for word := range words.All(text) {
			senses = append(senses, sense{w.term(termOf(word)), shareWhole})
		}
		w.wholes[text] = senses
	}
	w.fix(senses, weight)
}

func (w *weigher) touch(term words.TermID) *tally {
	if int(term) >= len(w.tallies) {
		w.tallies = append(w.tallies, make([]tally, cap(w.terms)-len(w.tallies))...)
	}
	if w.tallies[term] == (tally{}) {
		w.touched = append(w.touched, term)
	}
	return &w.tallies[term]
}

func (w *weigher) file(number, length int) {
	// The conversions forbid fused arithmetic, which would round differently on some processors.
	damping := float32(saturation * (1 - lengthEffect + float32(lengthEffect/typicalLength*float32(length))))
	for _, term := range w.touched {
		t := w.tallies[term]
		weight := t.fixed + t.count*(saturation+1)/(t.count+damping)
		w.hits = append(w.hits, hit{term, uint32(number*levels + levelOf(weight))})
		w.tallies[term] = tally{}
	}
	w.touched = w.touched[:0]
}

// levelOf rounds a weight to a level. The browser reads level n as ((n+3)/10)².
func levelOf(weight float32) int {
	return min(max((int(math.Sqrt(float64(weight))*20)+1)/2-3, 0), levels-1)
}
