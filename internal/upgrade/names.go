package upgrade

import (
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/words"
)

// The page must do what this file does to text that only it sees. testdata/names.json holds assets/js/names.upgrade.js to the same.

var (
	comment    = words.Pattern(`(?m)(^|[ \t])#.*`)
	pastedWord = words.Pattern(`(/?)(--?[A-Za-z][\w.-]*\w|--?[A-Za-z]|\w[\w-]*)(["']?[ \t]*=|["']:|[ \t]*:(?:\s|$))?`)
	hump       = words.Pattern(`[a-z0-9][A-Z]|[A-Z][A-Z][a-z]|\w[-_.]\w`)
)

// PastedNames finds the names in a command line, a list of feature gates or a piece of configuration: flags, keys, words
// with a capital or an underscore, and words with a dash that are neither a program nor a value. Comments are passed over.
func PastedNames(pasted string) []string {
	found := pastedWord().FindAllStringSubmatch(comment().ReplaceAllString(pasted, ""), -1)
	isFlag := func(i int) bool { return i >= 0 && i < len(found) && found[i][2][0] == '-' }
	isKey := func(i int) bool { return i >= 0 && found[i][3] != "" }
	var names []string
	seen := map[string]bool{}
	for i, match := range found {
		word := match[2]
		isDashed := strings.Contains(word, "-") && match[1] == "" && !isKey(i-1) && !isFlag(i-1) && !isFlag(i+1)
		isName := isFlag(i) || isKey(i) || isDashed || strings.Contains(word, "_") || word != strings.ToLower(word)
		if key := NameKey(word); isName && strings.Trim(key, "0123456789") != "" && !seen[key] {
			seen[key] = true
			names = append(names, word)
		}
	}
	if len(names) == 1 {
		return names
	}
	// Whoever pastes feature gates asks about those, not about the flag that carries them. Every manifest has an apiVersion.
	return slices.DeleteFunc(names, func(name string) bool { return NameKey(name) == "featuregates" || name == "apiVersion" })
}

// NameKey is equal for "--enable-v2", "enableV2" and "ENABLE_V2".
func NameKey(name string) string { return strings.ToLower(withoutSeparators.Replace(name)) }

var withoutSeparators = strings.NewReplacer("-", "", "_", "", ".", "")

// maxPhrase is the most words of a note that can make up one name.
const maxPhrase = 6

// nameFinder finds some names in notes, however each is spelled there.
type nameFinder struct {
	// A name of one part is a common word too, so prose has it only with the capital that it was given.
	inCode    map[string][]string // by the key of a flag or identifier
	inProse   map[string][]string // by the key of up to maxPhrase words
	asWritten map[string][]string
}

func newNameFinder(names []string) *nameFinder {
	n := &nameFinder{inCode: map[string][]string{}, inProse: map[string][]string{}, asWritten: map[string][]string{}}
	for _, name := range names {
		spellings := []string{name}
		// An environment variable starts with its program's name.
		if _, rest, ok := strings.Cut(name, "_"); ok && name == strings.ToUpper(name) {
			spellings = append(spellings, "-"+rest)
		}
		for _, spelling := range spellings {
			key := NameKey(spelling)
			n.inCode[key] = append(n.inCode[key], name)
			if hump().MatchString(spelling) {
				n.inProse[key] = append(n.inProse[key], name)
				n.inProse[key+"s"] = append(n.inProse[key+"s"], name)
			} else if words.IsUpper(spelling[0]) {
				n.asWritten[spelling] = append(n.asWritten[spelling], name)
			}
		}
	}
	return n
}

// in gives those of the names that a note has, sorted.
func (n *nameFinder) in(entry *model.Entry) []string {
	text := strings.FieldsFunc(entry.TitleAndText(), func(r rune) bool { return r != '-' && r != '_' && !words.IsAlphanumeric(r) })
	keys := lists.Map(text, NameKey)
	var found []string
	var phrase []byte
	for i, word := range text {
		found = append(found, n.asWritten[word]...)
		if names := n.inCode[keys[i]]; names != nil && (word[0] == '-' || hump().MatchString(word)) {
			found = append(found, names...)
		}
		phrase = phrase[:0]
		for _, key := range keys[i:min(i+maxPhrase, len(keys))] {
			phrase = append(phrase, key...)
			found = append(found, n.inProse[string(phrase)]...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
