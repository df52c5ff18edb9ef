package symbol

import (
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

// stageRules lists the stages in the order of a gate's life, with what a sentence in lower case says of each.
var stageRules = []struct {
	name string
	says *regexp.Regexp
}{
	{"Alpha", regexp.MustCompile(`\balpha\b`)},
	{"Beta", regexp.MustCompile(reaching + `beta\b|\b(new|(add|introduc)\w* (an?|the)) beta\b`)},
	{"GA", regexp.MustCompile(reaching + `(ga|stable|generally available|general availability)\b`)},
	{"Removed", regexp.MustCompile(`\b(removed?|removes|drop|dropped|deleted?)\b( \S+){0,5}? (feature.?)?(gates?|flags?|<gate>)` +
		`|(gates?|flags?|<gate>)\S*( (and|<gate>\S*))* ((is|are|was|were|has|have|been|now|also) )*(removed|dropped|deleted)\b`)},
}

// notYet matches from where a sentence turns to the future or to a condition, up to its end.
var notYet = regexp.MustCompile(`\b(will|would|until|once|before|when|if|to be|planned|scheduled|not|no longer|prepar\w+)\b.*`)

// Stages infers the stages of a gate from its mentions in one project. A stage that no note announces is left out.
// It runs after listings are merged into changes.
func Stages(gate *model.Symbol, mentions []*model.Entry) []Stage {
	notes := make([]*model.Entry, len(stageRules)) // the first to announce each stage
	for _, note := range mentions {
		if note.Release == nil || note.Change.OnlyInPrereleases() && isFinished(note.Release) {
			continue
		}
		stage, ok := stageIn(gate, note)
		if ok && notes[stage] == nil && (stage > 0 || note.Release.Line == mentions[0].Release.Line) {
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
		if slices.ContainsFunc(sentences, rule.says.MatchString) {
			return stage, true
		}
	}
	return 0, false
}

// maxWholeNote is the length of the longest note that is taken to be about one feature.
const maxWholeNote = 600

// sentencesOn returns what a note says of a gate's present, in lower case and with "<gate>" for each gate's name.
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
			if !isWhole && !strings.Contains(sentence, gate.Name) {
				continue
			}
			plain := slices.Collect(words.All(sentence))
			for i, word := range plain {
				if slices.Contains(names, word) {
					plain[i] = "<gate>"
				}
			}
			found = append(found, notYet.ReplaceAllString(strings.ToLower(strings.Join(plain, " ")), ""))
		}
	}
	return found
}
