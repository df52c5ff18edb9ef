package crosslink

import (
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// A site seldom has a project's whole API, so a name with one definition here may have a namesake
// elsewhere. These are the amounts of evidence for that.
const (
	typeReach   = 8 // words between a field and the type that it belongs to
	enoughUses  = 4 // changes that name a field, of which half must name its type; in a large site, fewer count too
	enoughPaths = 3 // changes that give a type a field that it lacks
)

// mayMeanNamesake judges the i-th word, which has this definition. A field belongs to the nearest type in its sentence.
func (n *apiNames) mayMeanNamesake(t *text, i int, entry, definition *model.Entry) bool {
	subject := subjectOf(definition)
	if subject == "" {
		return n.borrowed[definition]
	}
	for at := range t.Around(i, typeReach) {
		switch word := t.Tokens[at]; {
		case !t.claims[at].isSymbol && n.isUnknownType(word.Text):
			return true
		case len(word.Text) >= len(subject) && strings.EqualFold(word.Text[:len(subject)], subject):
			return false
		}
	}
	return n.borrowed[definition] && !says(entry, subject)
}

// subjectOf gives the word by which notes speak of a field's type, "Pod" for "PodSpec.initContainers", and "" for a type or method.
func subjectOf(definition *model.Entry) string {
	first, _, _ := strings.Cut(definition.Title, " ")
	if parts := words.Parts(first); len(parts) > 0 && !isType(definition.Reference.Names[0]) {
		return parts[0]
	}
	return ""
}

func (n *apiNames) isUnknownType(word string) bool {
	return len(word) > 1 && word[1] >= 'a' && isType(word) && !strings.ContainsAny(word, "-/0123456789") && isDistinctive(word) &&
		!n.isDefined(word) && !n.isDefined(strings.TrimSuffix(word, "s"))
}

// isDefined also takes a field as Go spells it: "HostNetwork".
func (n *apiNames) isDefined(word string) bool {
	return n.definitions[word] != nil || n.definitions[strings.ToLower(word[:1])+word[1:]] != nil
}

// typeField is a field's name, as fieldKey gives it, within a type.
type typeField struct {
	definition *model.Entry
	name       string
}

// fieldKey is equal for "watch_id" and "WatchID".
func fieldKey(field string) string { return strings.ToLower(strings.ReplaceAll(field, "_", "")) }

// lacking returns the type that a path such as "Claim.status" starts with, if it has no such field.
func (n *apiNames) lacking(path string) *model.Entry {
	name, rest, isPath := strings.Cut(path, ".")
	if !isPath || len(n.definitions[name]) != 1 || !isType(name) {
		return nil
	}
	field, _, _ := strings.Cut(rest, ".")
	definition := n.definitions[name][0]
	if n.fields[typeField{definition, fieldKey(field)}] {
		return nil
	}
	return definition
}

// findBorrowed finds the definitions whose notes mostly mean a namesake: fields whose notes
// seldom speak of their type, and types to which notes give fields that they lack.
func (n *apiNames) findBorrowed(site *model.Site) map[*model.Entry]bool {
	uses, withType, paths := map[*model.Entry]int{}, map[*model.Entry]int{}, map[string]int{}
	borrowed := map[*model.Entry]bool{}
	for _, note := range n.notes {
		if note != note.Change.Lead {
			continue
		}
		names := slices.DeleteFunc(slices.Clone(note.Words), func(id words.ID) bool { return !n.isName[id] })
		slices.Sort(names)
		for _, id := range slices.Compact(names) {
			word := site.Vocabulary.Words[id].Text
			if definition := n.lacking(word); definition != nil {
				path := strings.Join(strings.Split(strings.ToLower(word), ".")[:2], ".")
				paths[path]++
				borrowed[definition] = borrowed[definition] || paths[path] >= enoughPaths
			}
			if field := n.choose(word, note); field != nil && subjectOf(field) != "" {
				uses[field]++
				if says(note, subjectOf(field)) {
					withType[field]++
				}
			}
		}
	}
	for field, count := range uses {
		borrowed[field] = 2*withType[field] < count && (count >= enoughUses || len(site.Changes) >= provenAfter)
	}
	return borrowed
}
