package symbol

import (
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/version"
	"almanac/internal/words"
)

// cue is the set of roles that a common word plays beside a name.
type cue uint32

const (
	cueFeature     cue = 1 << iota
	cueGate            // a gate if "feature" precedes it
	cueFeatureGate     // in one word
	cueFlag
	cueMetric
	cueLabel
	cueStage // may stand between a name and its class: "the Foo alpha feature gate"
	cueList
	cueBoolean
	cueTowards // leads to a version
	cueFollowing
	cueType // follows the name of an API type
)

var cues = words.NewRoles(map[cue]string{
	cueFeature:     "feature features",
	cueGate:        "gate gates flag flags",
	cueFeatureGate: "feature-gate feature-gates featuregate featuregates --feature-gates --feature-gate feature-flag feature-flags",
	cueFlag:        "flag flags",
	cueMetric:      "metric metrics gauge gauges histogram histograms counter counters",
	cueLabel:       "label labels dimension dimensions field fields tag tags sysctl sysctls value values",
	cueStage:       "alpha beta ga gaed stable deprecated experimental named called prometheus",
	cueList:        "and or",
	cueBoolean:     "true false",
	cueTowards:     "to from version",
	cueType:        "api object objects resource",
	cueFollowing:   "following these",
})

// units end the names of metrics, by the conventions of Prometheus.
var units = []string{"total", "seconds", "bytes", "milliseconds", "microseconds", "count", "ratio", "sum", "bucket"}

// weigh counts, for each word that could be a symbol, the notes that use it and those that vouch for it.
func (f *finder) weigh(notes []*model.Entry) {
	f.vouched = map[*model.Entry][]words.ID{}
	var p passage
	section, isOnMetrics := "", false
	for _, note := range notes {
		if note.Dependency != nil {
			if at := slices.IndexFunc(note.Words, func(id words.ID) bool { return f.candidates[id].text == note.Dependency.Module }); at >= 0 {
				f.candidates[note.Words[at]].vouchAsModule()
			}
			continue
		}
		p = passage{candidates: f.candidates, entry: note, text: p.text}
		p.text.Reset()
		for _, id := range note.Words {
			p.cues |= f.candidates[id].cue
		}
		if note.Section != section {
			section, isOnMetrics = note.Section, strings.Contains(strings.ToLower(note.Section), "metric")
		}
		if isOnMetrics {
			p.cues |= cueMetric
		}
		for i, id := range note.Words {
			word := &f.candidates[id]
			if !word.shape.needsEvidence() && word.cue&(cueGate|cueFeatureGate) == 0 {
				continue
			}
			if word.countedIn != note {
				word.countedIn = note
				word.uses++
				if p.isInTopic(word) {
					word.inTopic++
				}
			}
			p.read(i)
		}
		for _, id := range p.vouched {
			f.candidates[id].vouchers++
		}
		if len(p.vouched) > 0 {
			slices.Sort(p.vouched)
			f.vouched[note] = p.vouched
		}
	}
}

func (w *word) vouchAsModule() {
	if w.shape == pathShape {
		w.vouchers++
	}
}

// passage is a note being read for evidence.
type passage struct {
	candidates candidates
	entry      *model.Entry
	cues       cue           // of all its words
	text       words.Passage // cut when first needed
	vouched    []words.ID
	listed     bool // its list of gates was read
}

// isInTopic reports whether the note speaks of metrics or of features, whichever the word could be.
func (p *passage) isInTopic(word *word) bool {
	if word.shape == snakeShape {
		return p.cues&cueMetric != 0 || hasUnit(word.text)
	}
	return p.cues&(cueFeature|cueFeatureGate) != 0
}

// read notes what the i-th word says about itself or its neighbours.
func (p *passage) read(i int) {
	word := p.word(i)
	switch {
	case word.cue&cueFeatureGate != 0:
		p.readGates(i, i)
	case word.cue&cueGate != 0 && p.word(i-1).cue&cueFeature != 0:
		p.readGates(i-1, i)
	case word.shape == camelShape && p.word(i+1).cue&cueType != 0,
		word.shape == snakeShape && p.cues&cueMetric != 0 && p.isLabel(i):
		word.hasOtherSense = true
	case word.shape == dashShape && (p.isBeside(i, -1, cueFlag) || p.isBeside(i, 1, cueFlag)),
		word.shape == snakeShape && p.isMetric(i),
		word.shape == pathShape && p.isFollowedByVersion(i) && isGoModule(word.text):
		p.vouch(i)
	}
}

// readGates takes the names on either side of the words "feature gate", which span first to last.
func (p *passage) readGates(first, last int) {
	start := len(p.vouched)
	p.readList(last, 1)
	after := len(p.vouched)
	p.readList(first, -1)
	// In "the Pod feature gate Foo" and "the Pod feature gates", Pod is the subject and not a name.
	hasNameAfter, isPlural := after > start && p.gap(last+1) == " ", strings.HasSuffix(p.word(last).text, "s")
	if hasOneBefore := len(p.vouched) == after+1; hasOneBefore && (hasNameAfter || isPlural) {
		p.vouched = p.vouched[:after]
	}
	announcesList := (p.word(first-1).cue|p.word(first-2).cue)&cueFollowing != 0 || strings.HasPrefix(p.gap(last+1), ":\n")
	if p.listed || !announcesList {
		return
	}
	p.listed = true
	for i := last + 1; i < len(p.entry.Words); i++ {
		if strings.ContainsAny(p.gap(i), ":\n") && p.word(i).shape == camelShape {
			p.vouch(i)
			i = max(i, p.readList(i, 1)-1)
		}
	}
}

// readList takes "A, B=true and C" from after the word at i (step 1) or before it (-1), and returns where it stopped.
func (p *passage) readList(i, step int) int {
	names, joined := 0, true // joined: "and" or "or" has announced another name
	for i += step; p.continues(i, step); i += step {
		word, gap := p.word(i), p.gap(max(i, i-step))
		switch {
		case word.cue&cueList != 0 && names > 0:
			joined = true
		case word.cue&cueStage != 0 && names == 0, word.cue&cueBoolean != 0 && strings.Contains(p.gap(i), "="):
		case names == 0 && strings.Contains(gap, ",") && step < 0, !joined && !strings.Contains(gap, ","):
			return i
		case word.shape == camelShape || word.shape == titleShape && p.isSetOff(i):
			p.vouch(i)
			names++
			joined = false
		default:
			return i
		}
	}
	return i
}

// isSetOff tells a gate whose name is one word from any other word with a capital.
func (p *passage) isSetOff(i int) bool {
	return strings.HasPrefix(p.gap(i+1), "=") || len(p.entry.Text) <= maxCarefulText && p.entry.Body.HasCode(p.word(i).text)
}

// isMetric judges a snake-case word: the fewer parts it has, the nearer the word "metric" must be.
func (p *passage) isMetric(i int) bool {
	name := p.word(i).text
	parts := strings.Count(name, "_") + 1
	switch {
	case p.cues&cueMetric == 0:
		return parts > 2 && strings.HasSuffix(name, "_total")
	case strings.HasPrefix(p.gap(i+1), "[") || strings.HasSuffix(p.gap(i), "*"):
		return false // part of a pattern
	}
	if parts == 3 && (strings.Contains(p.gap(i), "\n") || p.isNear(i, cueMetric)) {
		return true
	}
	return parts > 3 || hasUnit(name) || p.isBeside(i, 1, cueMetric) || p.isBeside(i, -1, cueMetric)
}

// isLabel recognises "the pod_name label", "labels a_b and c_d" and "name{pod_name=…}".
func (p *passage) isLabel(i int) bool {
	if strings.HasSuffix(p.gap(i), "{") || strings.HasPrefix(p.gap(i+1), "=") || strings.HasPrefix(p.gap(i+1), "}") {
		return true
	}
	name := p.word(i).text
	if hasUnit(name) || strings.Count(name, "_") > 2 {
		return false
	}
	if p.word(i+1).cue&cueMetric != 0 {
		return p.word(i+2).cue&cueLabel != 0
	}
	return p.isBeside(i, 1, cueLabel) || p.isBeside(i, -1, cueLabel)
}

// isNear reports whether a word with the cue is among the few before the i-th, in the same sentence.
func (p *passage) isNear(i int, want cue) bool {
	const reach = 5
	for at := i - 1; at >= i-reach && p.continues(at, -1); at-- {
		if p.word(at).cue&want != 0 {
			return true
		}
	}
	return false
}

func hasUnit(name string) bool {
	return slices.Contains(units, name[strings.LastIndexByte(name, '_')+1:])
}

// maxList is how far isBeside looks along a list of names.
const maxList = 12

// isBeside reports whether a word with the cue follows (step 1) or precedes (-1) the list of like names that holds the i-th word.
func (p *passage) isBeside(i, step int, want cue) bool {
	shape := p.word(i).shape
	for range maxList {
		i += step
		word := p.word(i)
		if word.cue&want != 0 || word.shape != shape && word.cue&(cueList|cueStage) == 0 {
			return word.cue&want != 0 && p.continues(i, step)
		}
	}
	return false
}

func (p *passage) isFollowedByVersion(i int) bool {
	if p.word(i+1).cue&cueTowards != 0 {
		i++
	}
	text := p.word(i + 1).text
	if !strings.Contains(text, ".") {
		return false
	}
	v, ok := version.Parse(text)
	return ok && v.Package == ""
}

// placeholder matches the names that examples use for any gate, as in --feature-gates=FooBar=true.
var placeholder = words.Pattern(`^(Foo|Bar|Baz|Qux|My|Your|Some|Example|Feature|Gate|Name)+[A-Z\d]?$`)

func (p *passage) vouch(i int) {
	if word := p.word(i); placeholder().MatchString(word.text) {
		word.isPlaceholder = true
	} else {
		p.vouched = append(p.vouched, p.entry.Words[i])
	}
}

var noWord word

func (p *passage) word(i int) *word {
	if i < 0 || i >= len(p.entry.Words) {
		return &noWord
	}
	return &p.candidates[p.entry.Words[i]]
}

// continues reports whether the i-th word exists and is in the same sentence as the one a step back.
func (p *passage) continues(i, step int) bool {
	return i >= 0 && i < len(p.entry.Words) && !strings.ContainsAny(p.gap(max(i, i-step)), ".;\n")
}

// gap returns what stands between the i-th word and the one before it.
func (p *passage) gap(i int) string {
	if len(p.text.Tokens) == 0 {
		p.text.Add(p.entry.TitleAndText(), 0, false)
	}
	return p.text.Gap(i)
}
