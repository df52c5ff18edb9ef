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
	byFirst    [][]synonym // by the term of their first part
	parts      []words.TermID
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
	for _, entry := range site.Entries {
		eachAbbreviation(entry.Title, add)
		eachAbbreviation(entry.Text, add)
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
			senses.keys[term].stem = words.Stem(word)
			byStem[stems[0]] = append(byStem[stems[0]], synonym{stems, term})
			if joined := words.Stem(strings.Join(meanings[text], "")); len(stems) > 1 {
				byStem[joined] = append(byStem[joined], synonym{[]string{joined}, term})
			}
		}
	}
	return &synonymTable{
		vocabulary: site.Vocabulary,
		byFirst:    lists.Map(site.Vocabulary.Terms, func(term words.Term) []synonym { return byStem[term.Stem] }),
	}
}

// each visits the key of every meaning in a text.
func (t *synonymTable) each(text []words.ID, visit func(words.TermID)) {
	t.parts = t.parts[:0]
	for _, id := range text {
		t.parts = append(t.parts, t.vocabulary.Words[id].Parts...)
	}
	hasStem := func(part words.TermID, stem string) bool { return t.vocabulary.Terms[part].Stem == stem }
	for i, part := range t.parts {
		for _, s := range t.byFirst[part] {
			if end := i + len(s.stems); end <= len(t.parts) && slices.EqualFunc(t.parts[i+1:end], s.stems[1:], hasStem) {
				visit(s.term)
			}
		}
	}
}

// maxMeaning is how far before an abbreviation its meaning may start, in bytes.
const maxMeaning = 100

// eachAbbreviation visits what a text spells out, as in "PodSecurityPolicy (PSP)" or "custom resources (CRs)".
func eachAbbreviation(text string, visit func(short, meaning string)) {
	for {
		before, after, found := strings.Cut(text, " (")
		if !found {
			return
		}
		text = after
		short := after[:words.Span(after, words.IsUpper[byte])]
		if len(short) < 2 || !strings.HasPrefix(strings.TrimPrefix(after[len(short):], "s"), ")") {
			continue
		}
		if meaning := spelledOut(partsOfText(before[max(0, len(before)-maxMeaning):]), strings.ToLower(short)); meaning != "" {
			visit(short, meaning)
		}
	}
}

// spelledOut gives the last parts if the letters are their initials. Words such as "and" may stand between.
func spelledOut(parts []string, letters string) string {
	for i := len(parts) - 1; i >= 0; i-- {
		if parts[i][0] == letters[len(letters)-1] {
			if letters = letters[:len(letters)-1]; letters == "" {
				return strings.Join(parts[i:], " ")
			}
		} else if i == len(parts)-1 || !slices.Contains([]string{"and", "of", "for", "the"}, parts[i]) {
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
