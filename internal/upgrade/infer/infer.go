// Package infer reads a note's words for what its source does not mark: removals, deprecations, changed
// defaults and behaviour, security fixes and reverts. It reads English only.
//
// Removals need a little grammar: words.go gives words their roles, and removals.go judges each sentence by those.
// The rest is phrases: wordings.go lists them, and phrases.go finds them.
package infer

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/words"
)

// Reader judges the entries of one site. It is safe for concurrent use.
type Reader struct {
	*tables
	vocabulary *words.Vocabulary
	numberOf   []wordNumber // by word
}

// NewReader looks up each word of the site once.
func NewReader(vocabulary *words.Vocabulary) *Reader {
	r := &Reader{wordings(), vocabulary, make([]wordNumber, len(vocabulary.Words))}
	byTerm := make([]wordNumber, len(vocabulary.Terms))
	for word, number := range r.book {
		if term, ok := vocabulary.Term(word); ok {
			byTerm[term] = number
		}
	}
	for id, word := range vocabulary.Words {
		r.numberOf[id] = byTerm[word.Whole]
	}
	return r
}

func (r *Reader) passage(entry *model.Entry) *passage {
	p := &passage{numbers: make([]wordNumber, 0, len(entry.Words))}
	p.reset(entry, r.numberOf)
	return p
}

// Mark gives each note its Impact, and the action and kinds that follow from its words.
func Mark(site *model.Site) {
	if len(site.Projects) == 0 {
		return
	}
	m := marker{NewReader(site.Vocabulary), roles.ByWord(site.Vocabulary), advisoryWords(site.Vocabulary), programs(site)}
	passages := make([]passage, parallel.Workers())
	parallel.For(len(site.Entries), func(worker, i int) {
		switch entry := site.Entries[i]; {
		case entry.Document != nil:
		case entry.IsAboutSoftware():
			passages[worker].reset(entry, m.numberOf)
			m.markNote(&passages[worker])
		case entry.Kind == model.KindProse && entry.Role == "" && entry.Release != nil:
			passages[worker].reset(entry, m.numberOf)
			m.markProse(&passages[worker])
		}
	})
}

type marker struct {
	*Reader
	roleOf        []role // by word
	namesAdvisory []bool // by word
	isProgram     map[*model.Project]bool
}

func (m marker) markProse(p *passage) {
	// An essay may touch on security in passing, and a lead-in announces nothing itself.
	const shortProse = 600
	entry := p.entry
	if len(entry.Text) < shortProse && m.isSecurity(p) && p.has(m.mentionsFix) && !strings.HasSuffix(words.Summary(entry.Text), ":") {
		addKind(entry, model.KindSecurity)
	}
	if announcesRemoval(entry.Title) {
		setImpact(entry, model.Impact{Effect: model.Removes, Cue: entry.Title})
	}
}

func (m marker) isSecurity(p *passage) bool {
	return slices.ContainsFunc(p.entry.Words, func(word words.ID) bool { return m.namesAdvisory[word] }) || p.has(m.security)
}

func (m marker) markNote(p *passage) {
	entry := p.entry
	if m.isSecurity(p) {
		addKind(entry, model.KindSecurity)
	}
	if entry.Role != "" || entry.Kind == model.KindDependency {
		return
	}
	var impact model.Impact
	isWaived := false
	if entry.Is(model.KindRemoval) || entry.Is(model.KindDeprecation) ||
		slices.ContainsFunc(entry.Words, func(word words.ID) bool { return m.roleOf[word]&(removes|deprecates|longer|action) != 0 }) {
		impact, isWaived = readRemoval(entry)
	}
	if impact.Effect != 0 {
		entry.Action = cmp.Or(entry.Action, model.ActionInferred)
	}
	if impact.Effect != model.Removes && !isWaived && entry.Kind != model.KindDocs {
		impact = cmp.Or(m.readChange(p, impact.Effect == model.Deprecates), impact)
	}
	if impact.Effect != 0 || entry.Action != "" {
		impact.ForDevelopers = m.isForDevelopers(p)
		setImpact(entry, impact)
	}
}

// readChange finds a changed default or behaviour.
func (m marker) readChange(p *passage, isDeprecation bool) model.Impact {
	find := func(strong, weak wording, takesWeak bool) string {
		if cue := p.find(strong); cue != "" || !takesWeak {
			return cue
		}
		if cue := p.find(weak); cue != "" && !p.has(m.additions) && !p.has(m.fixes) {
			return cue
		}
		return ""
	}
	if cue := find(m.defaults, m.weakDefaults, !isDeprecation); cue != "" {
		return model.Impact{Effect: model.ChangesDefault, Cue: cue}
	}
	// Every fix says what "no longer" happens.
	if cue := find(m.behaviour, m.weakBehaviour, !isDeprecation && p.entry.Kind != model.KindFix); cue != "" {
		return model.Impact{Effect: model.ChangesBehaviour, Cue: cue}
	}
	return model.Impact{}
}

// isForDevelopers reports whether a note is about tests, builds or the code of a program. A library's code is its users' concern.
func (m marker) isForDevelopers(p *passage) bool {
	if p.has(m.developers) {
		return true
	}
	if !m.isProgram[p.entry.Project] || p.has(m.operated) {
		return false
	}
	// What the source marks is set aside only on better evidence than a word.
	isCode := p.entry.Action != model.ActionMarked && p.has(m.code) || strings.HasPrefix(strings.ToLower(p.entry.Section), "package ")
	for _, id := range p.entry.Words {
		word := m.vocabulary.Words[id].Text
		if strings.HasPrefix(word, "--") {
			return false
		}
		isCode = isCode || strings.HasPrefix(word, "pkg/") || strings.Contains(word, "/pkg/")
	}
	return isCode
}

func setImpact(entry *model.Entry, impact model.Impact) {
	entry.Impact = impact
	if impact.Effect == model.Removes {
		entry.Action = cmp.Or(entry.Action, model.ActionInferred)
		addKind(entry, model.KindRemoval)
	}
}

func addKind(entry *model.Entry, kind model.Kind) {
	if !entry.Is(kind) {
		entry.MoreKinds = append(slices.Clip(entry.MoreKinds), kind)
	}
}

// advisoryWords finds the words that hold an advisory's ID.
func advisoryWords(vocabulary *words.Vocabulary) []bool {
	var databases []words.TermID
	for name := range strings.FieldsSeq("cve cves ghsa rustsec pysec") {
		if term, ok := vocabulary.Term(name); ok {
			databases = append(databases, term)
		}
	}
	found := make([]bool, len(vocabulary.Words))
	for id, word := range vocabulary.Words {
		found[id] = slices.ContainsFunc(word.Parts, func(part words.TermID) bool { return slices.Contains(databases, part) }) ||
			strings.Contains(word.Text, "GO-20")
	}
	return found
}

// programs tells the projects that people run from those that they import, by how many of their notes name a flag.
func programs(site *model.Site) map[*model.Project]bool {
	const fewest, oneIn = 20, 33
	isFlag := make([]bool, len(site.Vocabulary.Words))
	for id, word := range site.Vocabulary.Words {
		isFlag[id] = strings.HasPrefix(word.Text, "--")
	}
	isProgram := map[*model.Project]bool{}
	for _, project := range site.Projects {
		notes, withFlags := 0, 0
		for _, release := range project.Releases {
			for _, entry := range release.Entries {
				if entry.IsAboutSoftware() {
					notes++
					if slices.ContainsFunc(entry.Words, func(word words.ID) bool { return isFlag[word] }) {
						withFlags++
					}
				}
			}
		}
		isProgram[project] = withFlags >= fewest && withFlags*oneIn >= notes
	}
	return isProgram
}

// IsUpkeep reports whether a note tells only of dependencies, images, documentation, tests or CI.
func (r *Reader) IsUpkeep(entry *model.Entry) bool {
	if entry.Change.Is(model.KindSecurity) || entry.Change.Action != "" {
		return false
	}
	return entry.Kind == model.KindDependency || entry.Kind == model.KindDocs || r.passage(entry).has(r.upkeep)
}

// DataFault reports whether an entry tells of lost or corrupt data, and whether only as a possibility.
func (r *Reader) DataFault(entry *model.Entry) (isFault, isHedged bool) {
	p := r.passage(entry)
	if !p.has(r.dataFaults) || entry.IsAboutSoftware() && !entry.Is(model.KindFix) && !p.has(r.fixes) {
		return false, false
	}
	return true, p.has(r.hedges)
}
