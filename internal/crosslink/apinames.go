package crosslink

import (
	"slices"
	"strings"

	"almanac/internal/api"
	"almanac/internal/model"
	"almanac/internal/words"
)

// apiNames links names such as "initContainers" to their definitions.
type apiNames struct {
	isName      []bool         // by words.ID
	areIn       []bool         // by Entry.Index
	notes       []*model.Entry // that have a name
	definitions map[string][]*model.Entry
	owners      map[string]*model.Project // by the file of a definition
	borrowed    map[*model.Entry]bool     // see findBorrowed
	fields      map[typeField]bool
	rules       []*rule
}

func newAPINames(site *model.Site, rules []*rule) *apiNames {
	n := &apiNames{definitions: map[string][]*model.Entry{}, fields: map[typeField]bool{}, rules: rules}
	for _, document := range site.Documents {
		for _, entry := range document.Entries {
			if entry.Reference == nil {
				continue
			}
			if names := entry.Reference.Names; len(names) > 0 && isType(names[0]) {
				for _, field := range entry.Reference.Subsections {
					n.fields[typeField{entry, fieldKey(field.Reference.Name)}] = true
				}
			}
			for _, name := range entry.Reference.Names {
				if isDistinctive(name) {
					n.definitions[name] = append(n.definitions[name], entry)
				}
			}
		}
	}
	if n.areIn = make([]bool, len(site.Entries)); len(n.definitions) == 0 {
		return n
	}
	n.isName = make([]bool, len(site.Vocabulary.Words))
	for id, word := range site.Vocabulary.Words {
		n.isName[id] = len(word.Parts) > 1 && (n.lookUp(word.Text) != nil || n.lacking(word.Text) != nil)
	}
	for i, entry := range site.Entries {
		n.areIn[i] = isLinked(entry) && entry.Dependency == nil && slices.ContainsFunc(entry.Words, func(id words.ID) bool { return n.isName[id] })
		if n.areIn[i] && entry.Document == nil {
			n.notes = append(n.notes, entry)
		}
	}
	n.owners = n.findOwners(site)
	n.borrowed = n.findBorrowed(site)
	return n
}

// isDistinctive tells "initContainers" and "Pod.spec" from "name", "Gateway" and "HTTP", which are also just words.
func isDistinctive(name string) bool { return len(words.Parts(name)) > 1 }

// lookUp returns the definitions of a word, or of the last step of a path such as "spec.initContainers".
func (n *apiNames) lookUp(word string) []*model.Entry {
	if definitions := n.definitions[word]; definitions != nil {
		return definitions
	}
	if dot := strings.LastIndexByte(word, '.'); dot > 0 && !strings.Contains(word, "/") {
		return n.definitions[word[dot+1:]]
	}
	return nil
}

// link links the names in an entry and returns their definitions.
func (n *apiNames) link(t *text, entry *model.Entry) []*model.Entry {
	var named []*model.Entry
	for i, word := range t.Tokens {
		if t.claims[i].isTaken {
			continue
		}
		if definition := n.choose(word.Text, entry); definition != nil && !n.mayMeanNamesake(t, i, entry, definition) {
			t.link(i, definition.URL, quietLink)
			named = append(named, definition)
		}
	}
	return named
}

// choose returns the only definition of a word that the entry can mean, or nil.
func (n *apiNames) choose(word string, entry *model.Entry) *model.Entry {
	// A project may describe its API twice, as protobuf and as OpenAPI. The description with a history is the better target.
	for _, hasVersions := range []bool{true, false} {
		var chosen *model.Entry
		for _, definition := range n.lookUp(word) {
			if api.IsSet(definition.Document.Version) != hasVersions || !n.isWithinReach(definition, word, entry) {
				continue
			}
			if chosen != nil && chosen != definition {
				return nil
			}
			chosen = definition
		}
		if chosen != nil {
			return chosen
		}
	}
	return nil
}

// isWithinReach keeps a note from linking to another product's field that merely shares a name.
func (n *apiNames) isWithinReach(definition *model.Entry, word string, entry *model.Entry) bool {
	owner := n.owners[definition.Document.Source.File]
	switch {
	case entry.Project == nil || owner == entry.Project:
		return true
	case owner == nil:
		// Here the note itself must name what the page defines.
		title := definition.Document.Title
		return isDistinctive(title) && (word == title || says(entry, title))
	}
	return isType(word) && slices.ContainsFunc(n.rules, func(r *rule) bool { return r.to == owner && r.appliesTo(entry) }) && says(entry, owner.Name)
}

// says reports whether an entry has the name in any letter case, and is short enough for that to vouch for another name.
func says(entry *model.Entry, name string) bool {
	const longest = 2 << 10
	return len(entry.Text) <= longest && strings.Contains(strings.ToLower(entry.Text), strings.ToLower(name))
}
