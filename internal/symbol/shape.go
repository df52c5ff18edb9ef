package symbol

import (
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// shape is what a word could be, judged by its spelling.
type shape uint8

const (
	plain      shape = iota
	titleShape       // Sysctls
	flagShape        // --cert-dir
	cveShape         // CVE-2023-2728, also within a longer word
	dashShape        // cert-dir, where --cert-dir is a word too
	camelShape       // SidecarContainers
	snakeShape       // etcd_requests_total
	pathShape        // golang.org/x/net
)

// needsEvidence reports whether the words of the shape are worth weighing. Those with just a capital are too many.
func (s shape) needsEvidence() bool { return s >= dashShape }

// candidates holds what is known of each word, by words.ID.
type candidates []word

type word struct {
	text  string
	shape shape
	cue   cue

	hasOtherSense bool // some note uses it as an API type or a label

	// Numbers of notes.
	uses     int32
	inTopic  int32 // that also speak of the word's class
	vouchers int32
	lastNote int32 // that was counted, from 1
}

func newCandidates(vocabulary *words.Vocabulary) candidates {
	candidates := make(candidates, len(vocabulary.Words))
	cueOf := cues.ByWord(vocabulary)
	flags := map[string]bool{}
	for id, known := range vocabulary.Words {
		candidates[id] = word{text: known.Text, shape: shapeOf(known), cue: cueOf[id]}
		if candidates[id].shape == flagShape && strings.Contains(known.Text[2:], "-") {
			flags[known.Text[2:]] = true
		}
	}
	for id := range candidates {
		if word := &candidates[id]; word.shape == plain && word.cue == 0 && len(vocabulary.Words[id].Parts) > 1 && flags[word.text] {
			word.shape = dashShape
		}
	}
	return candidates
}

func shapeOf(word words.Word) shape {
	text := word.Text
	switch first := rune(text[0]); {
	case len(text) > maxName:
		return plain
	case len(cvesIn(text)) > 0:
		return cveShape
	case first == '-' && !words.IsDigit(text[2]) && words.IsAlphanumeric(text[2]) && text[len(text)-1] != '_' && consistsOf(text, "-_."):
		return flagShape
	case words.IsUpper(first) && consistsOf(text, "") && (len(word.Parts) > 1 || len(text) > 3 && words.IsUpper(text[1]) && strings.ContainsFunc(text, words.IsLower)):
		return camelShape
	case words.IsUpper(first) && consistsOf(text, "") && len(text) > 2:
		return titleShape
	case words.IsLower(first) && len(word.Parts) > 1 && text[len(text)-1] != '_' && consistsOf(text, "_") && !strings.ContainsFunc(text, words.IsUpper):
		return snakeShape
	case words.IsLower(first) && strings.Contains(text, "/"):
		return pathShape
	}
	return plain
}

// maxName is far above any real name.
const maxName = 200

var shapeClasses = [...]model.Class{
	dashShape: model.ClassFlag, camelShape: model.ClassGate, titleShape: model.ClassGate, snakeShape: model.ClassMetric, pathShape: model.ClassModule,
}

func (w *word) class() model.Class { return shapeClasses[w.shape] }

func (w *word) name() string {
	if w.shape == dashShape {
		return "--" + w.text
	}
	return w.text
}

// countsEverywhere reports whether the word is a symbol also in notes that do not vouch for it.
func (w *word) countsEverywhere() bool {
	switch w.shape {
	case pathShape:
		return w.vouchers > 0
	case camelShape, snakeShape:
		return w.vouchers > 0 && !w.hasOtherSense && 2*w.inTopic >= w.uses
	}
	return false
}

// cvesIn returns the CVE ids in a word, which may be an address or "CVE-2019-9512/CVE-2019-9514".
func cvesIn(text string) []string {
	const prefix, shortest = len("CVE-2006-"), len("CVE-2006-0001")
	var names []string
	for i := 0; i+shortest <= len(text); i++ {
		if text[i]|0x20 != 'c' || !strings.EqualFold(text[i:i+4], "CVE-") || i > 0 && words.IsAlphanumeric(text[i-1]) {
			continue
		}
		end := i + prefix + words.Span(text[i+prefix:], words.IsDigit)
		if words.Span(text[i+4:], words.IsDigit) == 4 && text[i+prefix-1] == '-' && end-i >= shortest && (end == len(text) || !words.IsAlphanumeric(text[end])) {
			names = append(names, "CVE"+text[i+3:end])
		}
	}
	return names
}

// isFlagIn rules out what only looks like a flag: the stem of "--tls-*", and a CSS property.
func isFlagIn(entry *model.Entry, flag string) bool {
	if len(entry.Text) > maxCarefulText {
		return true
	}
	if strings.Contains(entry.Text, "var(--") || strings.Contains(entry.Text, "CSS ") && strings.Contains(entry.Text, "variable") {
		return false
	}
	for rest := entry.Text; ; {
		var found bool
		if _, rest, found = strings.Cut(rest, flag); !found {
			return strings.Contains(entry.Title, flag)
		}
		if rest == "" || rest[0] != '-' && rest[0] != '*' && !words.IsAlphanumeric(rest[0]) {
			return true
		}
	}
}

// maxCarefulText bounds the searches that isFlagIn makes for each flag of a note.
const maxCarefulText = 8 << 10

// forges hold many owners' modules, each as host/owner/name.
var forges = []string{"github.com", "gitlab.com", "bitbucket.org", "codeberg.org"}

// isGoModule reports whether a path is on a host that serves Go modules rather than images or API groups.
func isGoModule(path string) bool {
	host, rest, _ := strings.Cut(path, "/")
	if slices.Contains(forges, host) {
		return strings.Count(rest, "/") == 1
	}
	return host == "gopkg.in" || strings.HasSuffix(host, "golang.org") || strings.HasPrefix(host, "go.") && strings.Count(host, ".") > 1
}

// consistsOf reports whether text has only ASCII letters, digits and the marks.
func consistsOf(text, marks string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !words.IsAlphanumeric(r) && !strings.ContainsRune(marks, r) })
}
