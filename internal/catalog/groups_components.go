package catalog

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/words"
)

var components = model.FacetNamed("component")

const (
	// minSubjectNotes is how many different notes must have a subject before it counts as a component.
	minSubjectNotes = 3
	// minLines is how long a history must be to show that a heading was used only once.
	minLines = 5
)

// subject is what the notes show of one name in their prefixes and headings.
type subject struct {
	spellings []string
	texts     []string // of different notes, up to minSubjectNotes
	lines     []*model.Line
	project   *model.Project
}

// promoteSubjects makes components of the subjects that recur. It returns those that recur but name no part of the software.
func promoteSubjects(site *model.Site) (refused []string) {
	byKey, bySpelling := map[string]*subject{}, map[string]*subject{}
	for _, entry := range site.Entries {
		for _, name := range entry.Subjects {
			if bySpelling[name] == nil {
				key := GroupKey(components, name)
				if byKey[key] == nil {
					byKey[key] = &subject{project: entry.Project}
				}
				bySpelling[name] = byKey[key]
			}
			bySpelling[name].add(name, entry)
		}
	}
	isComponent := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(bySpelling)) {
		switch s := bySpelling[name]; {
		case len(s.texts) < minSubjectNotes:
		case s.namesNoPart():
			refused = append(refused, name)
		default:
			isComponent[name] = true
		}
	}
	for _, entry := range site.Entries {
		for _, name := range entry.Subjects {
			if isComponent[name] && entry.Role != model.RoleBoilerplate {
				entry.Components = lists.Union(entry.Components, []string{name})
			}
		}
	}
	return refused
}

func (s *subject) add(spelling string, entry *model.Entry) {
	s.spellings = lists.Union(s.spellings, []string{spelling})
	if len(s.texts) < minSubjectNotes {
		s.texts = lists.Union(s.texts, []string{strings.ToLower(entry.Text)})
	}
	if entry.Release != nil {
		s.lines = lists.Union(s.lines, []*model.Line{entry.Release.Line})
	}
}

// noPart matches what can head a list of notes without being a part of the software:
// a phrase such as "with kube-up" or "bump the image", a ticket such as "kep-3619", and a word that any project could use.
var noPart = words.Pattern(`^((with|without|in|on|to|from|by|when|before|after|using|add|bump|fix|update|upgrade|remove) .*` +
	`|(kep|rfc|pep|issue|bug|gh)[- ]\d+|(major|minor|patch) releases?|defaults|details|examples?|summary|todo|warning)$`)

func (s *subject) namesNoPart() bool {
	// In a long history, a phrase that only one line uses is that release's outline, as "Printing and output" is.
	isOutline := len(s.lines) == 1 && len(s.project.Lines) >= minLines && !slices.ContainsFunc(s.spellings, func(name string) bool {
		return !strings.Contains(name, " ") || strings.HasPrefix(name, s.project.Name+" ")
	})
	return isOutline || noPart().MatchString(s.spellings[0])
}

// endings turns the forms of one word into the same text. The first row that fits counts.
var endings = []struct {
	form *regexp.Regexp
	base string
}{
	{regexp.MustCompile(`^(windows|news|canvas|cors|nats)$`), "$1"}, // no plurals
	{regexp.MustCompile(`(\w{3})ies$`), "${1}y"},                    // policies
	{regexp.MustCompile(`(ss|x)es$`), "$1"},                         // ingresses
	{regexp.MustCompile(`(\w[aeiou]\w*[^isu])s$`), "$1"},            // pods, but not https or status
	{regexp.MustCompile(`(\w{6})ing$`), "$1"},                       // networking, but not string
}

func withoutEnding(name string) string {
	for _, ending := range endings {
		if ending.form.MatchString(name) {
			return ending.form.ReplaceAllString(name, ending.base)
		}
	}
	return name
}
