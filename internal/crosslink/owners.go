package crosslink

import (
	"cmp"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// A file with no project belongs to the one whose notes name the most of its types, if that is
// one in minTypeShare. A site's only project needs no such proof until it has provenAfter changes.
const (
	minTypeShare = 5
	provenAfter  = 1000
)

// findOwners tells which project each reference file describes, if any.
func (n *apiNames) findOwners(site *model.Site) map[string]*model.Project {
	defined, named := n.countTypes(site)
	guess := func(file string) (owner *model.Project) {
		if len(site.Projects) == 1 && len(site.Changes) < provenAfter {
			return site.Projects[0]
		}
		most := 0
		for _, project := range site.Projects {
			if count := named[namedTypes{file, project}]; count > most && count*minTypeShare >= defined[file] {
				owner, most = project, count
			}
		}
		return owner
	}
	owners := map[string]*model.Project{}
	for _, document := range site.Documents {
		owners[document.Source.File] = cmp.Or(document.Project, guess(document.Source.File))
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
	for _, entry := range n.notes {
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

// findBorrowed finds the fields whose notes hardly ever speak of the type that has them. Those
// notes mean a field of the same name in a type that the site lacks.
func (n *apiNames) findBorrowed(vocabulary *words.Vocabulary) map[*model.Entry]bool {
	const enough = 4 // notes to judge by, of which one must name the type
	uses, withParent := map[*model.Entry]int{}, map[*model.Entry]int{}
	for _, entry := range n.notes {
		for _, id := range entry.Words {
			if !n.isName[id] {
				continue
			}
			if field := n.choose(vocabulary.Words[id].Text, entry); field != nil {
				uses[field]++
				if namesParent(entry, field) {
					withParent[field]++
				}
			}
		}
	}
	borrowed := map[*model.Entry]bool{}
	for field, count := range uses {
		borrowed[field] = count >= enough && withParent[field]*enough < count
	}
	return borrowed
}

// namesParent reports whether an entry has the first word of a definition's title: "pod" for "PodSpec.initContainers".
func namesParent(entry, definition *model.Entry) bool {
	first, _, _ := strings.Cut(definition.Title, " ")
	parts := words.Parts(first)
	return len(parts) == 0 || first == definition.Title && isType(first) || says(entry, parts[0])
}
