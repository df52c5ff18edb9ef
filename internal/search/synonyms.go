package search

import (
	"maps"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/textfile"
	"almanac/internal/words"
	"almanac/internal/yamlfile"
)

// ReadSynonyms reads the file in which a site says what else a word finds.
func ReadSynonyms(settings *config.Site, log *diag.Log) map[string][]string {
	if settings.Synonyms == "" {
		return nil
	}
	text, ok := textfile.ReadPath(settings.Synonyms, log)
	var synonyms map[string][]string
	if !ok || !yamlfile.Load(text, settings.Synonyms, &synonyms, log) {
		return nil
	}
	roots, _ := yamlfile.Parse(text, settings.Synonyms, log)
	for _, root := range roots {
		for pair := range slices.Chunk(root.Content, 2) {
			if word := pair[0].Value; !slices.Equal(slices.Collect(words.All(word)), []string{word}) {
				log.Error(yamlfile.Pos(settings.Synonyms, pair[0]), "bad-synonym", "\""+word+"\" is not one word",
					"put the word that people type first, as in \"psp: pod security policy\"")
			}
		}
	}
	return synonyms
}

// synonym is one meaning of a word.
type synonym struct {
	stems []string // of the meaning's parts
	term  words.TermID
}

// synonymTable finds the meanings in a text, however their parts are joined or inflected:
// "pod security policy" is also in "PodSecurityPolicies" and "--pod-security-policy".
type synonymTable struct {
	vocabulary *words.Vocabulary
	byWord     [][]synonym // the meanings that start in each word, with the stems that must follow it
}

// newSynonymTable gives each meaning a key such as "psp=pod+security+policy", in the family of the word.
func newSynonymTable(site *model.Site, senses *senseTable) *synonymTable {
	meanings := map[string][]string{}
	add := func(word, meaning string) {
		parts := partsOfText(meaning)
		if text := termOf(word) + synonymMark + strings.Join(parts, nameMark); len(parts) > 0 {
			meanings[text] = parts
		}
	}
	for word, list := range site.Synonyms {
		for _, meaning := range list {
			add(word, meaning)
		}
	}
	for _, document := range site.Documents {
		for _, short := range shortNames(document) {
			add(short, document.Title)
		}
	}
	for _, entry := range site.Entries {
		if entry.Change == nil || entry == entry.Change.Lead {
			eachAbbreviation(entry.Title, add)
			eachAbbreviation(entry.Text, add)
		}
	}
	if len(meanings) == 0 {
		return nil
	}
	byStem := map[string][]synonym{}
	seen := map[string]bool{}
	for _, text := range slices.Sorted(maps.Keys(meanings)) {
		word, _, _ := strings.Cut(text, synonymMark)
		stems := lists.Map(meanings[text], words.Stem)
		// The singular and the plural are one meaning.
		if stemmed := word + synonymMark + strings.Join(stems, nameMark); !seen[stemmed] {
			seen[stemmed] = true
			term := senses.term(text)
			senses.terms[term].Stem = words.Stem(word)
			byStem[stems[0]] = append(byStem[stems[0]], synonym{stems, term})
			if joined := words.Stem(strings.Join(meanings[text], "")); len(stems) > 1 {
				byStem[joined] = append(byStem[joined], synonym{[]string{joined}, term})
			}
		}
	}
	t := &synonymTable{vocabulary: site.Vocabulary, byWord: make([][]synonym, len(site.Vocabulary.Words))}
	byTerm := lists.Map(site.Vocabulary.Terms, func(term words.Term) []synonym { return byStem[term.Stem] })
	for id, word := range site.Vocabulary.Words {
		for i, part := range word.Parts {
			for _, s := range byTerm[part] {
				if rest, ok := t.cutStems(s.stems, word.Parts[i:]); ok {
					t.byWord[id] = append(t.byWord[id], synonym{rest, s.term})
				}
			}
		}
	}
	return t
}

// cutStems reports whether stems and parts agree until either ends, and gives the stems that are left.
func (t *synonymTable) cutStems(stems []string, parts []words.TermID) (rest []string, ok bool) {
	count := min(len(stems), len(parts))
	hasStem := func(part words.TermID, stem string) bool { return t.vocabulary.Terms[part].Stem == stem }
	return stems[count:], slices.EqualFunc(parts[:count], stems[:count], hasStem)
}

// each visits the key of every meaning in a text.
func (t *synonymTable) each(text []words.ID, visit func(words.TermID)) {
	for i, id := range text {
		for _, s := range t.byWord[id] {
			rest, ok := s.stems, true
			for next := i + 1; ok && len(rest) > 0 && next < len(text); next++ {
				rest, ok = t.cutStems(rest, t.vocabulary.Words[text[next]].Parts)
			}
			if ok && len(rest) == 0 {
				visit(s.term)
			}
		}
	}
}

// shortNames gives those of a custom resource.
func shortNames(document *model.Document) []string {
	for _, fact := range document.Facts {
		if fact.Name == "Short names" {
			return slices.Collect(words.All(fact.Value))
		}
	}
	return nil
}

// maxMeaning is how far before an abbreviation its meaning may start, in bytes.
const maxMeaning = 100

// eachAbbreviation visits what a text spells out, as in "PodSecurityPolicy (PSP)" or "custom resources (CRs)".
func eachAbbreviation(text string, visit func(short, meaning string)) {
	for {
		before, after, found := strings.Cut(text, "(")
		if !found {
			return
		}
		text = after
		short := after[:words.Span(after, words.IsUpper[byte])]
		if len(short) < 2 || !strings.HasSuffix(before, " ") || !strings.HasPrefix(strings.TrimPrefix(after[len(short):], "s"), ")") {
			continue
		}
		if meaning := spelledOut(partsOfText(before[max(0, len(before)-maxMeaning):]), strings.ToLower(short)); meaning != "" {
			visit(short, meaning)
		}
	}
}

// spelledOut gives the last parts if the letters are their initials. Words such as "and" may stand between.
func spelledOut(parts []string, letters string) string {
	for i, part := range slices.Backward(parts) {
		if part[0] == letters[len(letters)-1] {
			if letters = letters[:len(letters)-1]; letters == "" {
				return strings.Join(parts[i:], " ")
			}
		} else if i == len(parts)-1 || !slices.Contains([]string{"and", "of", "for", "the"}, part) {
			break
		}
	}
	return ""
}

// partsOfText gives the folded parts of a text's words.
func partsOfText(text string) (parts []string) {
	for word := range words.All(text) {
		for _, part := range words.Parts(word) {
			if part = words.Fold(part); part != "" {
				parts = append(parts, part)
			}
		}
	}
	return parts
}
