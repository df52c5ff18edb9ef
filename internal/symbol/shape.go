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
func (s shape) needsEvidence() bool {
	return s == dashShape || s == camelShape || s == snakeShape || s == pathShape
}

// candidates holds what is known of each word, by words.ID.
type candidates []word

type word struct {
	text  string
	parts int // of an identifier
	shape shape
	cue   cue

	hasOtherSense bool // some note uses it as an API type or a label
	isPlaceholder bool // an example uses it as a gate

	// Numbers of notes.
	uses     int
	inTopic  int // that also speak of the word's class
	vouchers int

	countedIn *model.Entry // so that a note counts once
}

func newCandidates(vocabulary *words.Vocabulary) candidates {
	candidates := make(candidates, len(vocabulary.Words))
	cueOf := cues.ByWord(vocabulary)
	flags := map[string]bool{}
	for id, known := range vocabulary.Words {
		candidates[id] = word{text: known.Text, parts: len(known.Parts), shape: shapeOf(known), cue: cueOf[id]}
		if candidates[id].shape == flagShape && strings.Contains(known.Text[2:], "-") {
			flags[known.Text[2:]] = true
		}
	}
	for id := range candidates {
		if word := &candidates[id]; word.shape == plain && word.cue == 0 && word.parts > 1 && flags[word.text] {
			word.shape = dashShape
		}
	}
	return candidates
}

func shapeOf(word words.Word) shape {
	text, isCompound := word.Text, len(word.Parts) > 1
	first, last := text[0], text[len(text)-1]
	switch {
	case len(text) > maxName:
		return plain
	case len(cvesIn(text)) > 0:
		return cveShape
	case isFlag(text):
		return flagShape
	case words.IsUpper(first) && consistsOf(text, ""):
		return capitalisedShape(text, isCompound)
	case !words.IsLower(first):
		return plain
	case isCompound && last != '_' && consistsOf(text, "_") && !strings.ContainsFunc(text, words.IsUpper):
		return snakeShape
	case strings.Contains(text, "/"):
		return pathShape
	}
	return plain
}

func isFlag(text string) bool {
	name, hasDashes := strings.CutPrefix(text, "--")
	return hasDashes && words.IsLetter(name[0]) && !strings.HasSuffix(name, "_") && consistsOf(name, "-_.")
}

func capitalisedShape(text string, isCompound bool) shape {
	startsWithAcronym := len(text) > 3 && words.IsUpper(text[1]) && strings.ContainsFunc(text, words.IsLower) // KMSv2
	switch {
	case len(text) <= 2:
		return plain
	case isCompound || startsWithAcronym:
		return camelShape
	}
	return titleShape
}

// maxName is far above any real name.
const maxName = 200

var shapeClasses = [...]model.Class{
	flagShape: model.ClassFlag, dashShape: model.ClassFlag, camelShape: model.ClassGate, titleShape: model.ClassGate,
	snakeShape: model.ClassMetric, pathShape: model.ClassModule,
}

func (w *word) class() model.Class { return shapeClasses[w.shape] }

func (w *word) name() string {
	if w.shape == dashShape {
		return "--" + w.text
	}
	return w.text
}

// distinctiveParts is how many parts make a name too particular to be an everyday term.
const distinctiveParts = 3

// countsEverywhere reports whether the word is a symbol also in notes that do not vouch for it.
func (w *word) countsEverywhere() bool {
	switch w.shape {
	case pathShape:
		return w.vouchers > 0
	case camelShape, snakeShape:
		// A short name that mostly stands in notes on other things, as CoreDNS does, is more than a gate.
		return w.vouchers > 0 && !w.hasOtherSense && (w.parts >= distinctiveParts || 2*w.inTopic >= w.uses)
	}
	return false
}

var cveID = words.Pattern(`(?i)(?:^|[^a-z\d])(cve-\d{4}-\d{4,})([a-z]?)`)

// cvesIn returns the CVE ids in a word, which may be an address or "CVE-2019-9512/CVE-2019-9514".
func cvesIn(text string) (names []string) {
	if !strings.Contains(text, "-19") && !strings.Contains(text, "-20") {
		return nil // which spares nearly all words the search
	}
	for _, match := range cveID().FindAllStringSubmatch(text, -1) {
		if id, letterAfter := match[1], match[2]; letterAfter == "" {
			names = append(names, strings.ToUpper(id))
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
