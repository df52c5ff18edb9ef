package crosslink

import (
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/model"
	"almanac/internal/version"
	"almanac/internal/words"
)

// rule is a link rule whose project the site has.
type rule struct {
	config.LinkRule
	to     *model.Project
	names  map[string]bool
	parts  map[string]string // titles, by word
	majors map[int]bool      // the first numbers of to's releases
}

type ruledNaming struct {
	rule *rule
	*model.Naming
}

func newRules(site *model.Site, settings []config.LinkRule) []*rule {
	var rules []*rule
	for _, setting := range settings {
		at := slices.IndexFunc(site.Projects, func(p *model.Project) bool { return p.Name == setting.To })
		if at < 0 {
			continue
		}
		r := &rule{LinkRule: setting, to: site.Projects[at], parts: map[string]string{}, majors: map[int]bool{}}
		r.names = namesOf(r.to, setting.Names)
		for _, part := range setting.Apart {
			for _, word := range part.Words {
				r.parts[strings.ToLower(word)] = part.Title
			}
		}
		for _, line := range r.to.Lines {
			r.majors[line.Releases[0].Version.Number(0)] = true
		}
		rules = append(rules, r)
	}
	return rules
}

func (r *rule) appliesTo(note *model.Entry) bool {
	return note.Project != nil && note.Project != r.to && (len(r.From) == 0 || slices.Contains(r.From, note.Project.Name))
}

func (r *rule) partOfModule(module string) string {
	for _, part := range r.Apart {
		if slices.Contains(part.Modules, module) {
			return part.Title
		}
	}
	return ""
}

// link links the versions of the rule's project in a note, and appends them to namings.
func (r *rule) link(t *text, note *model.Entry, namings []ruledNaming) []ruledNaming {
	for _, word := range t.versions {
		i := word.index
		if t.claims[i].isTaken || word.name != "" && !r.names[word.name] {
			continue
		}
		part, move, isNamed := r.read(t, i, note.Dependency)
		if !isNamed {
			continue
		}
		// "Go used to build the etcd image to v1.16.7" is not about etcd's version.
		if v, ok := parseVersion(word.number); ok && r.majors[v.Number(0)] {
			naming := &model.Naming{Entry: note, Project: r.to, Version: v, Part: part, Move: move}
			naming.Release, naming.URL = r.resolve(v)
			t.link(i, naming.URL, plainLink)
			namings = append(namings, ruledNaming{r, naming})
		}
	}
	return namings
}

func (r *rule) resolve(v version.Version) (*model.Release, string) {
	release, url := resolve(r.to, v)
	if url == "" && r.ByLine {
		return resolve(r.to, version.Version{Numbers: v.Numbers[:2]})
	}
	return release, url
}

// read tells whether the version at i is the project's, of which part, and what the note does with it.
func (r *rule) read(t *text, i int, dependency *model.Dependency) (part string, move model.Move, ok bool) {
	if dependency != nil {
		added, _, _ := strings.Cut(dependency.New, "+")
		part = r.partOfModule(dependency.Module)
		return part, model.Updates, part != "" && added == t.Tokens[i].Text
	}
	first, ok := r.findName(t, i)
	if !ok {
		return "", model.Mentions, false
	}
	// The verb stands among the words up to the name, or just before: "Update the default etcd".
	const verbReach = 4
	for at := i; at > first-verbReach && t.Previous(at) != ""; at-- {
		switch word := t.Previous(at); {
		case r.parts[word] != "" && at >= first:
			part = r.parts[word]
		case roles.Has(word, roleDowngrade):
			move = model.Downgrades
		case roles.Has(word, roleUpdate):
			move = max(move, model.Updates)
		}
	}
	if t.Tokens[i].Before&words.Comparison != 0 || roles.Has(t.Previous(i), roleLimit) || roles.Has(t.Previous(first), roleLimit) {
		move = model.Mentions
	}
	if after := r.parts[t.Next(i)]; after != "" {
		part = after
	}
	return part, move, true
}

// nameReach is how many words may stand between a project's name and its version.
const nameReach = 7

// findName returns where the phrase that joins the project's name to the version at i starts.
func (r *rule) findName(t *text, i int) (first int, ok bool) {
	if name, _ := splitVersion(t.Tokens[i].Text); name != "" || t.Next(i) == "of" && r.names[t.Next(i+1)] {
		return i, true
	}
	for at := i; at >= i-nameReach; at-- {
		word := t.Previous(at)
		name, number := splitVersion(word)
		switch {
		case r.names[word] || r.names[name]:
			return at - 1, true
		case number != "" && name == "", roles.Has(word, roleFiller|roleVersion|roleUpdate|roleDowngrade), r.parts[word] != "":
		default:
			return 0, false
		}
	}
	return 0, false
}
