package crosslink

import (
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// apiNames links names such as "initContainers" to their definitions.
type apiNames struct {
	isName      []bool // by words.ID
	definitions map[string][]*model.Entry
	owners      map[string]*model.Project // by the file of a definition
	rules       []*rule
}

func newAPINames(site *model.Site, rules []*rule) *apiNames {
	n := &apiNames{definitions: map[string][]*model.Entry{}, rules: rules}
	for _, document := range site.Documents {
		for _, entry := range document.Entries {
			if entry.Reference == nil {
				continue
			}
			for _, name := range entry.Reference.Names {
				if isDistinctive(name) {
					n.definitions[name] = append(n.definitions[name], entry)
				}
			}
		}
	}
	n.isName = make([]bool, len(site.Vocabulary.Words))
	for id, word := range site.Vocabulary.Words {
		n.isName[id] = len(word.Parts) > 1 && n.lookUp(word.Text) != nil
	}
	n.owners = n.findOwners(site)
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

func (n *apiNames) areIn(entry *model.Entry) bool {
	return len(n.definitions) > 0 && slices.ContainsFunc(entry.Words, func(id words.ID) bool { return n.isName[id] })
}

// A file with no project belongs to the one whose notes name the most of its types, if that is
// one in minTypeShare. A site's only project needs no such proof until it has provenAfter notes.
const (
	minTypeShare = 5
	provenAfter  = 1000
)

func (n *apiNames) findOwners(site *model.Site) map[string]*model.Project {
	types, named := n.countTypes(site)
	owners := map[string]*model.Project{}
	for _, document := range site.Documents {
		file := document.Source.File
		owner, most := document.Project, 0
		for _, project := range site.Projects {
			if owner == nil && slices.Contains(strings.Split(filepath.ToSlash(filepath.Dir(file)), "/"), project.Name) && len(site.Projects) > 1 {
				owner = project
			}
		}
		for _, project := range site.Projects {
			if count := named[namedTypes{file, project}]; (owner == nil || most > 0) && count > most && count*minTypeShare >= types[file] {
				owner, most = project, count
			}
		}
		if owner == nil && len(site.Projects) == 1 && len(site.Changes) < provenAfter {
			owner = site.Projects[0]
		}
		owners[file] = owner
	}
	return owners
}

type namedTypes struct {
	file    string
	project *model.Project
}

// countTypes counts the types that each file defines, and those of them that each project names.
func (n *apiNames) countTypes(site *model.Site) (defined map[string]int, named map[namedTypes]int) {
	defined, named = map[string]int{}, map[namedTypes]int{}
	for name, definitions := range n.definitions {
		if isType(name) {
			defined[definitions[0].Document.Source.File]++
		}
	}
	lastNamedBy := make([]*model.Project, len(n.isName))
	for _, entry := range site.Entries {
		if entry.Document != nil || len(defined) == 0 {
			break
		}
		for _, id := range entry.Words {
			if name := &site.Vocabulary.Words[id].Text; n.isName[id] && lastNamedBy[id] != entry.Project && isType(*name) {
				lastNamedBy[id] = entry.Project
				named[namedTypes{n.definitions[*name][0].Document.Source.File, entry.Project}]++
			}
		}
	}
	return defined, named
}

func isType(name string) bool {
	return name[0] >= 'A' && name[0] <= 'Z' && !strings.ContainsAny(name, "._")
}

// link links the names in an entry and returns their definitions.
func (n *apiNames) link(t *text, entry *model.Entry) []*model.Entry {
	var named []*model.Entry
	for i, word := range t.words {
		if word.isTaken {
			continue
		}
		if definition := n.choose(word.text, entry); definition != nil {
			t.link(i, definition.URL, quietLink)
			named = append(named, definition)
		}
	}
	return named
}

// choose returns the only definition of a word that the entry can mean, or nil.
func (n *apiNames) choose(word string, entry *model.Entry) *model.Entry {
	var chosen *model.Entry
	for _, definition := range n.lookUp(word) {
		if !n.isWithinReach(definition, word, entry) {
			continue
		}
		if chosen != nil && chosen != definition {
			return nil
		}
		chosen = definition
	}
	return chosen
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
		return isDistinctive(title) && (word == title || len(entry.Text) < maxSearched && strings.Contains(entry.Text, title))
	}
	return isType(word) && slices.ContainsFunc(n.rules, func(r *rule) bool { return r.to == owner && r.appliesTo(entry) }) &&
		len(entry.Text) < maxSearched && strings.Contains(strings.ToLower(entry.Text), strings.ToLower(owner.Name))
}

// maxSearched is the size past which a text is too long for one name in it to vouch for another.
const maxSearched = 2 << 10
