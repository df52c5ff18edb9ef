package crosslink

import (
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/words"
)

// text is an entry's words, and the links that they are about to get.
type text struct {
	words.Passage
	claims   []claim // by word
	versions []versionWord
	links    map[string]*markup.Link // by URL, since many notes share one
}

// versionWord is a word such as "v1.2" or "go1.22", as splitVersion cuts it.
type versionWord struct {
	index        int
	sentence     int // its number in the text
	name, number string
}

type claim struct {
	isTaken  bool // by a rule
	isSymbol bool
	link     *markup.Link
}

// The classes of links. Names get a quiet one, since a note may have many.
const (
	plainLink = ""
	quietLink = "sym"
)

// read cuts an entry into words. Its title is read for what it names, but cannot hold links.
func (t *text) read(entry *model.Entry) {
	t.Reset()
	t.Add(entry.Title, 0, true)
	t.Mark(words.Stop)
	entry.Body.ReadInto(&t.Passage)
	t.claims = append(t.claims[:0], make([]claim, len(t.Tokens))...)
}

func (t *text) findVersions() {
	t.versions = t.versions[:0]
	sentence := 0
	for i, word := range t.Tokens {
		if word.Before&words.Stop != 0 {
			sentence++
		}
		if name, number := splitVersion(word.Text); number != "" {
			t.versions = append(t.versions, versionWord{i, sentence, name, number})
		}
	}
}

// link gives the i-th word to the first rule that asks. Without a URL, the word stays plain.
func (t *text) link(i int, url, class string) {
	if !t.claims[i].isTaken && !t.Tokens[i].IsLocked && url != "" {
		t.claims[i].link = t.linkTo(url, class)
	}
	t.claims[i].isTaken = true
}

func (t *text) linkTo(url, class string) *markup.Link {
	if t.links[url] == nil {
		t.links[url] = &markup.Link{URL: url, Class: class}
	}
	return t.links[url]
}

// apply puts the new links into the entry.
func (t *text) apply(entry *model.Entry) {
	var spans []markup.Span
	for i, claim := range t.claims {
		if word := t.Tokens[i]; claim.link != nil {
			spans = append(spans, markup.Span{Start: word.Start, End: word.Start + len(word.Text), Link: claim.link})
		}
	}
	entry.Body = entry.Body.WithLinks(spans...)
}
