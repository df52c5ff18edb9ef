package crosslink

import (
	"cmp"
	"strings"

	"almanac/internal/model"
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
	return name != "" && name[0] >= 'A' && name[0] <= 'Z' && !strings.ContainsAny(name, "._")
}
