package crosslink

import (
	"strings"

	"almanac/internal/config"
	"almanac/internal/model"
	"almanac/internal/words"
)

// ownReleases links the versions that surely mean a release of the note's own project.
type ownReleases struct {
	project    *model.Project
	names      map[string]bool // of the project
	isProject  map[string]bool // the names of all the site's projects
	settings   *config.Project
	components map[string]int // the number of notes of each such component
	foreign    map[string]int // how often its notes update a name to a version: "coredns", "go"
}

func newOwnReleases(site *model.Site, settings *config.Site, isVersion []bool) map[*model.Project]*ownReleases {
	all, isProject := map[*model.Project]*ownReleases{}, map[string]bool{}
	for _, project := range site.Projects {
		names := namesOf(project, nil)
		for _, rule := range settings.Links {
			if rule.To == project.Name {
				names = namesOf(project, append([]string{project.Name, project.Title}, rule.Names...))
			}
		}
		all[project] = &ownReleases{project: project, names: names, settings: settings.Project(project.Name), isProject: isProject, components: map[string]int{}, foreign: map[string]int{}}
		isProject[strings.ToLower(project.Name)] = true
	}
	for _, entry := range site.Entries {
		if entry.Document == nil && entry.Dependency == nil {
			all[entry.Project].learn(entry, site, isVersion)
		}
	}
	return all
}

func namesOf(project *model.Project, names []string) map[string]bool {
	if len(names) == 0 {
		names = []string{project.Name, project.Title}
	}
	set := map[string]bool{}
	for _, name := range names {
		set[strings.ToLower(name)] = true
	}
	return set
}

// learn takes the name from "Update CoreDNS to version 1.8.4" and "built with Go 1.20".
func (o *ownReleases) learn(note *model.Entry, site *model.Site, isVersion []bool) {
	for _, component := range note.Components {
		if o.settings.SharesVersions(component) {
			o.components[strings.ToLower(component)]++
		}
	}
	word := func(i int) string {
		if i < 0 {
			return ""
		}
		return site.Vocabulary.Terms[site.Vocabulary.Words[note.Words[i]].Whole].Text
	}
	for i, id := range note.Words {
		if !isVersion[id] {
			continue
		}
		for i--; roles.Has(word(i), roleFiller|roleVersion|roleUpdate); {
			i--
		}
		if name := word(i); roles[name] == 0 && !o.names[name] && (roles.Has(word(i-1), roleUpdate) || roles.Has(word(i-2), roleUpdate) && !roles.Has(word(i-1), roleTime)) {
			o.foreign[name]++
		}
	}
}

func (o *ownReleases) link(t *text, note *model.Entry) {
	lastOwn, foreignSentence := -3, -1
	for _, word := range t.versions {
		i := word.index
		if t.claims[i].isTaken {
			foreignSentence = word.sentence
			continue
		}
		continuesList := lastOwn == i-1 && t.Tokens[i].Before&^(words.Comma|words.Dash) == 0 || lastOwn == i-2 && roles.Has(t.Previous(i), roleRange)
		isSure := o.names[word.name]
		if word.name == "" {
			isSure = continuesList || o.isNamed(t, i) || word.sentence != foreignSentence && isOwnByWording(t, i) && !o.followsForeignName(t, i)
		}
		if !isSure || o.isDenied(t, i) {
			continue
		}
		if v, ok := parseVersion(word.number); ok {
			lastOwn = i
			if release, url := resolve(o.project, v); release == nil || release != note.Release {
				t.link(i, url, plainLink)
			}
		}
	}
}

// isOwn reports whether a name is the project's, or that of a component whose notes are seldom about updating it.
func (o *ownReleases) isOwn(name string) bool {
	const seldom = 20
	return o.names[name] || !o.isProject[name] && o.components[name] > seldom*o.foreign[name]
}

// isNamed recognises "Kubernetes version 1.2" and "kubelet v1.2.3".
func (o *ownReleases) isNamed(t *text, i int) bool {
	if roles.Has(t.Previous(i), roleVersion) && t.Tokens[i].Before == 0 {
		i--
	}
	name := t.Previous(i)
	return t.Tokens[i].Before == 0 && (o.names[name] || o.isOwn(name) && !roles.Has(t.Previous(i-1), roleUpdate))
}

// isOwnByWording recognises "since v1.2", "prior to release 1.2" and "a 1.2 regression".
func isOwnByWording(t *text, i int) bool {
	if t.Tokens[i].Before != 0 {
		return false
	}
	if roles.Has(t.Previous(i), roleArticle) {
		return strings.HasPrefix(t.Next(i), "regression") || roles.Has(t.Next(i), roleOwnNoun) && roles.Has(t.Previous(i-1), roleTime)
	}
	if roles.Has(t.Previous(i), roleVersion) {
		i--
	}
	switch before := t.Previous(i); before {
	case "to", "of", "with", "from":
		return roles.Has(t.Previous(i-1), roleTimeFirst)
	default:
		return roles.Has(before, roleTime)
	}
}

// foreignReach is how many words back another product's name casts doubt on a version.
const foreignReach = 30

func (o *ownReleases) followsForeignName(t *text, i int) bool {
	for end := i - foreignReach; i > end && t.Previous(i) != ""; i-- {
		if name := t.Previous(i); o.names[name] || o.isProject[name] || o.foreign[name] > 0 && !o.isOwn(name) {
			return !o.names[name]
		}
	}
	return false
}

// isDenied recognises "in 1.5 seconds" and "in version 1.2 of the driver".
func (o *ownReleases) isDenied(t *text, i int) bool {
	if strings.HasPrefix(t.Gap(i+1), "%") {
		return true
	}
	if roles.Has(t.Next(i), roleVersion) {
		i++
	}
	if t.Next(i) == "of" {
		return !o.isOwn(t.Next(i + 1))
	}
	return roles.Has(t.Next(i), roleUnit)
}
