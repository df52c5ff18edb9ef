package symbol

import (
	"cmp"
	"slices"
	"strings"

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

const gateWord = `(feature.?(gate|flag)s?|<gate>|<other>)`

// The stages, in the order of a gate's life.
const (
	alpha = iota
	beta
	ga
	removed
)

// stageRules holds what a sentence in lower case says of each stage.
var stageRules = [...]struct {
	name string
	says words.Clued
}{
	alpha: {"Alpha", words.NewClued("alpha", `^ alpha\b|\b(new|add|adds|added|introduc\w+|implement\w*)( \S+){0,4} alpha\b|`+reaching+`(an )?alpha\b`)},
	beta:  {"Beta", words.NewClued(" beta", reaching+`beta\b|\b(new|(add|introduc)\w* (an?|the)) beta\b`)},
	ga:    {"GA", words.NewClued(" ga | stable| general", reaching+`(ga|stable|generally available|general availability)\b`)},
	removed: {"Removed", words.NewClued("remove|drop|delete", `\b(removed?|removes|drop|dropped|deleted?)\b( \S+){0,5}? `+gateWord+
		`|`+gateWord+`( (and|is|are|was|were|has|have|been|now|also|can|unconditionally|enabled))* (removed|dropped|deleted)\b`)},
}

// rewordings leave, of a sentence, what it says of the present.
var rewordings = []struct {
	phrase words.Clued
	with   string
}{
	{words.NewClued("no longer", `no longer (be specified|available)`), "removed"},
	// A clause between the gate and what is done to it.
	{words.NewClued(" that | which ", gateWord+` (that|which) (\S+ ){1,16}?(has|have) been `), "$1 have been "},
	// The past: "that graduated to GA", "GA since v1.17", "formerly alpha". The note's own line is "<line>" by now.
	{words.NewClued(" that | which ", ` (that|which) (\w+ ){1,4}(beta|ga|stable)( (in|since) \S+)?\b`), ""},
	{words.NewClued(" since |a in |stable in ", ` (alpha|beta|ga|stable) (in|since) v?\d[\d.]*`), ""},
	{words.NewClued(" alpha", ` (formerly|previous\w*|from|back to) alpha`), ""},
}

// turns lists the words with which a sentence turns to the future, to a condition or to something else that has stages.
var turns = strings.Split(" will , would , until , once , before , when , if , to be , planned , scheduled , not , no longer , prepar,"+
	" given that , related to , metric , metrics ", ",")

var takesBack = words.NewClued("revert|demot|back to", `(?i)\b(revert|demot)|back to (alpha|beta)`)

// Stages infers the stages of a gate from its mentions in one project. A stage that no note announces is left out,
// and so is one in doubt. It runs after listings are merged into changes.
func Stages(gate *model.Symbol, mentions []*model.Entry) []Stage {
	mentions = slices.DeleteFunc(slices.Clone(mentions), func(note *model.Entry) bool {
		return note.Release == nil || note.Change.OnlyInPrereleases() && isFinished(note.Release)
	})
	var firstLine *model.Line // whose opening release names the gate
	hasRevert := map[*model.Line]bool{}
	for _, note := range mentions {
		if note.Release.Version.OpensLine() {
			firstLine = cmp.Or(firstLine, note.Release.Line)
		}
		if len(note.Text) <= maxWholeNote && takesBack.Matches(note.Text) {
			hasRevert[note.Release.Line] = true
		}
	}
	var notes [len(stageRules)]*model.Entry // the first to announce each stage
	read := map[string]bool{}
	for _, note := range mentions {
		if read[note.Text] || hasRevert[note.Release.Line] {
			continue
		}
		read[note.Text] = true
		// Any note may call a feature alpha, so only those that come first can be its start.
		canBeStart := note.Release.Line == firstLine && note.Release.Version.OpensLine() &&
			!note.Is(model.KindFix) && !note.Is(model.KindDeprecation) && !note.Is(model.KindRemoval)
		if stage, ok := stageIn(gate, note); ok && notes[stage] == nil && (stage != alpha || canBeStart) {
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
	sentences := slices.DeleteFunc(sentencesOn(gate, note), mayMeanAnother)
	for stage, rule := range slices.Backward(stageRules[:]) {
		if slices.ContainsFunc(sentences, rule.says.Matches) {
			return stage, true
		}
	}
	return 0, false
}

// mayMeanAnother recognises "<other> goes to GA and <gate> to beta" and "<other> goes to beta, and <gate> is turned on".
func mayMeanAnother(sentence string) bool {
	other := strings.Index(sentence, "<other>")
	if other < 0 {
		return false
	}
	toBeta, toGA := stageRules[beta].says.Matches(sentence), stageRules[ga].says.Matches(sentence)
	between := sentence[other:max(other, strings.Index(sentence, "<gate>"))]
	return toBeta && toGA || stageRules[beta].says.Matches(between) || stageRules[ga].says.Matches(between)
}

// maxWholeNote is the length of the longest note that is taken to be about one feature.
const maxWholeNote = 600

// sentencesOn returns what a note says of a gate's present: words in lower case between spaces.
// A short note that names no other gate counts in full. A list's lead-in counts for each gate in the list.
func sentencesOn(gate *model.Symbol, note *model.Entry) (found []string) {
	gates := slices.DeleteFunc(slices.Clone(note.Symbols), func(s *model.Symbol) bool { return s.Class != model.ClassGate })
	own := note.Release.Version.Line()
	marks := map[string]string{own: "<line>", own + ".0": "<line>", "v" + own: "<line>", "v" + own + ".0": "<line>"}
	for _, other := range gates {
		marks[other.Name] = "<other>"
	}
	marks[gate.Name] = "<gate>"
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
				found = append(found, inPresent(plainWords(sentence, marks)))
			}
		}
	}
	return found
}

// plainWords puts a mark in the place of each word that has one.
func plainWords(sentence string, marks map[string]string) string {
	var plain strings.Builder
	for word := range words.All(sentence) {
		plain.WriteByte(' ')
		plain.WriteString(cmp.Or(marks[word], word))
	}
	return strings.ToLower(plain.String()) + " "
}

func inPresent(sentence string) string {
	for _, rewording := range rewordings {
		sentence = rewording.phrase.Replace(sentence, rewording.with)
	}
	for _, turn := range turns {
		if at := strings.Index(sentence, turn); at >= 0 {
			sentence = sentence[:at+1]
		}
	}
	return sentence
}
