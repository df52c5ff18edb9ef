package symbol

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/words"
)

// Stage is a step in the life of a feature gate, with the note from which it is inferred.
type Stage struct {
	Name string
	Note *model.Entry
}

// reaching leads up to the word for a stage where a note says that a feature gets there.
// It does not match "X, a beta feature, is fixed", which could be said at any later time.
const reaching = `\b(to|into|now|now in|now a|is|is in|are|as|goes|reached|(graduat|promot)\w+)( the)? `

const gateWord = `(feature.?(gate|flag)s?|<gate>)`

// pattern is a regular expression with clues, one of which every match contains. Looking for those first is much faster.
type pattern struct {
	clues []string
	*regexp.Regexp
}

func newPattern(clues, expression string) pattern {
	return pattern{strings.Split(clues, "|"), regexp.MustCompile(expression)}
}

func (p pattern) hasClue(text string) bool {
	return slices.ContainsFunc(p.clues, func(clue string) bool { return strings.Contains(text, clue) })
}

func (p pattern) matches(text string) bool { return p.hasClue(text) && p.MatchString(text) }

// stageRules lists the stages in the order of a gate's life, with what a sentence in lower case says of each.
var stageRules = []struct {
	name string
	says pattern
}{
	{"Alpha", newPattern("alpha", `\balpha\b`)},
	{"Beta", newPattern(" beta", reaching+`beta\b|\b(new|(add|introduc)\w* (an?|the)) beta\b`)},
	{"GA", newPattern(" ga | stable| general", reaching+`(ga|stable|generally available|general availability)\b`)},
	{"Removed", newPattern("remove|drop|delete", `\b(removed?|removes|drop|dropped|deleted?)\b( \S+){0,5}? `+gateWord+
		`|`+gateWord+`( (and|is|are|was|were|has|have|been|now|also|can|unconditionally|enabled))* (removed|dropped|deleted)\b`)},
}

// rewordings leave, of a sentence, what it says of the present.
var rewordings = []struct {
	phrase pattern
	with   string
}{
	{newPattern("no longer", `no longer (be specified|available)`), "removed"},
	// The past: "that graduated to GA in v1.25", "GA since v1.17", "formerly alpha".
	{newPattern(" that | which ", ` (that|which) (\w+ ){1,4}(beta|ga|stable) (in|since) v?[\d.]+`), ""},
	{newPattern(" since ", ` (beta|ga|stable) since v?[\d.]+`), ""},
	{newPattern(" alpha", ` (formerly|previous\w*|from|back to) alpha`), ""},
}

// notYet lists the words with which a sentence turns to the future or to a condition.
var notYet = strings.Split(" will , would , until , once , before , when , if , to be , planned , scheduled , not , no longer , prepar, given that ", ",")

// Stages infers the stages of a gate from its mentions in one project. A stage that no note announces is left out.
// It runs after listings are merged into changes.
func Stages(gate *model.Symbol, mentions []*model.Entry) []Stage {
	notes := make([]*model.Entry, len(stageRules)) // the first to announce each stage
	var firstLine *model.Line                      // whose opening release names the gate
	read := map[string]bool{}
	for _, note := range mentions {
		if note.Release == nil || note.Change.OnlyInPrereleases() && isFinished(note.Release) {
			continue
		}
		if note.Release.Version.OpensLine() {
			firstLine = cmp.Or(firstLine, note.Release.Line)
		}
		if read[note.Text] {
			continue
		}
		read[note.Text] = true
		stage, ok := stageIn(gate, note)
		// Any note may call a feature alpha, so only those that come first can be its start.
		isLateAlpha := stage == 0 && (note.Is(model.KindFix) || note.Is(model.KindDeprecation) || firstLine != nil && firstLine != note.Release.Line)
		if ok && notes[stage] == nil && !isLateAlpha {
			notes[stage] = finalListing(note)
		}
	}
	var stages []Stage
	for i, note := range notes {
		// Stages that contradict their order are misread.
		if note != nil && (len(stages) == 0 || stages[len(stages)-1].Note.Release.Order < note.Release.Order) {
			stages = append(stages, Stage{stageRules[i].name, note})
		}
	}
	return stages
}

// isFinished reports whether the site has the final release of a pre-release.
func isFinished(release *model.Release) bool {
	return release.Project.Release(release.Version.Final()) != nil
}

// finalListing returns the listing of a pre-release's note in its final release, if there is one.
func finalListing(note *model.Entry) *model.Entry {
	for _, other := range slices.Backward(note.Change.Entries) {
		if other.Release != nil && other.Release.Line == note.Release.Line && !other.Release.Version.IsPrerelease() {
			return other
		}
	}
	return note
}

// stageIn returns the row of stageRules that a note announces for a gate. Of "promoted from alpha to beta" it is the later.
func stageIn(gate *model.Symbol, note *model.Entry) (stage int, ok bool) {
	sentences := sentencesOn(gate, note)
	for stage, rule := range slices.Backward(stageRules) {
		if slices.ContainsFunc(sentences, rule.says.matches) {
			return stage, true
		}
	}
	return 0, false
}

// maxWholeNote is the length of the longest note that is taken to be about one feature.
const maxWholeNote = 600

// sentencesOn returns what a note says of a gate's present: words in lower case between spaces, with "<gate>" for each gate's name.
// A short note that names no other gate counts in full. A list's lead-in counts for each gate in the list.
func sentencesOn(gate *model.Symbol, note *model.Entry) (found []string) {
	gates := slices.DeleteFunc(slices.Clone(note.Symbols), func(s *model.Symbol) bool { return s.Class != model.ClassGate })
	names := lists.Map(gates, func(s *model.Symbol) string { return s.Name })
	isWhole := len(gates) == 1 && len(note.Text) <= maxWholeNote
	leadIn := ""
	for line := range strings.Lines(note.Text[:min(len(note.Text), maxCarefulText)]) {
		if strings.HasPrefix(line, gate.Name) {
			line = leadIn + line
		} else if text, isLeadIn := strings.CutSuffix(line, ":\n"); isLeadIn {
			leadIn = text + " "
		}
		for sentence := range words.Sentences(line) {
			if isWhole || strings.Contains(sentence, gate.Name) {
				found = append(found, inPresent(plainWords(sentence, names)))
			}
		}
	}
	return found
}

func plainWords(sentence string, gates []string) string {
	var plain strings.Builder
	for word := range words.All(sentence) {
		if slices.Contains(gates, word) {
			word = "<gate>"
		}
		plain.WriteByte(' ')
		plain.WriteString(word)
	}
	return strings.ToLower(plain.String()) + " "
}

func inPresent(sentence string) string {
	for _, rewording := range rewordings {
		if rewording.phrase.hasClue(sentence) {
			sentence = rewording.phrase.ReplaceAllString(sentence, rewording.with)
		}
	}
	for _, turn := range notYet {
		if at := strings.Index(sentence, turn); at >= 0 {
			sentence = sentence[:at+1]
		}
	}
	return sentence
}
