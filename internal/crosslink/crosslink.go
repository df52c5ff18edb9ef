// Package crosslink turns the names in notes into links: symbols, releases of
// the same project, releases of other projects by the config's rules, and the
// API names that reference pages define. It also records the way back.
//
// A missing link costs a reader a search; a wrong one misleads. So every rule
// here asks for evidence, and leaves a doubtful name plain.
package crosslink

import (
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/words"
)

// Link turns the names in notes and guides into links.
func Link(site *model.Site, settings *config.Site) {
	l := linker{isVersion: findVersions(site.Vocabulary), rules: newRules(site, settings.Links)}
	parallel.Do(
		func() { l.projects = newOwnReleases(site, settings, l.isVersion) },
		func() { l.names = newAPINames(site, l.rules) },
	)
	found := make([]*findings, len(site.Entries))
	texts := make([]text, parallel.Workers())
	for i := range texts {
		texts[i].links = map[string]*markup.Link{}
	}
	parallel.For(len(site.Entries), func(worker, i int) { found[i] = l.link(site.Entries[i], &texts[worker]) })

	found = slices.DeleteFunc(found, func(f *findings) bool { return f == nil })
	recordMentions(found)
	recordUses(site, l.rules, found)
}

type linker struct {
	isVersion []bool // by words.ID
	projects  map[*model.Project]*ownReleases
	rules     []*rule
	names     *apiNames
}

// findings are the links of one entry that have a way back.
type findings struct {
	entry       *model.Entry
	definitions []*model.Entry
	namings     []ruledNaming
}

// isLinked leaves out lists of people, and reference material, whose readers link it themselves.
func isLinked(entry *model.Entry) bool {
	return (entry.Document == nil || entry.Document.IsGuide) && entry.Role != model.RoleContributor
}

// link rewrites one entry, using t as scratch space.
func (l *linker) link(entry *model.Entry, t *text) *findings {
	if !isLinked(entry) {
		return nil
	}
	isProse := entry.Dependency == nil
	if !isProse && !slices.ContainsFunc(l.rules, func(r *rule) bool { return r.partOfModule(entry.Dependency.Module) != "" }) && linkModule(t, entry) {
		return nil
	}
	hasVersion := entry.Document == nil && slices.ContainsFunc(entry.Words, func(id words.ID) bool { return l.isVersion[id] })
	hasName := l.names.areIn[entry.Index]
	if !hasVersion && !hasName && len(entry.Symbols) == 0 {
		return nil
	}
	t.read(entry)
	linkSymbols(t, entry)
	var definitions []*model.Entry
	if hasName {
		definitions = l.names.link(t, entry)
	}
	var namings []ruledNaming
	if hasVersion {
		t.findVersions()
		for _, rule := range l.rules {
			if rule.appliesTo(entry) {
				namings = rule.link(t, entry, namings)
			}
		}
	}
	if hasVersion && isProse {
		l.projects[entry.Project].link(t, entry)
	}
	t.apply(entry)
	if len(definitions)+len(namings) == 0 || entry.Document != nil {
		return nil
	}
	return &findings{entry, definitions, namings}
}

// linkModule is the short way for the many lines of dependency lists, which start with their module, where that is their only symbol.
func linkModule(t *text, entry *model.Entry) bool {
	module := entry.Dependency.Module
	ok := len(entry.Symbols) == 1 && markup.Escape(module) == module
	if ok {
		entry.Body = entry.Body.WithLinks(markup.Span{End: len(module), Link: t.linkTo(entry.Symbols[0].URL, quietLink)})
	}
	return ok
}

func linkSymbols(t *text, entry *model.Entry) {
	if len(entry.Symbols) == 0 {
		return
	}
	symbols := make(map[string]*model.Symbol, len(entry.Symbols))
	for _, symbol := range entry.Symbols {
		symbols[strings.TrimLeft(symbol.Name, "-@")] = symbol
	}
	for i, word := range t.Tokens {
		name := strings.TrimPrefix(word.Text, "--")
		if len(name) > 4 && strings.EqualFold(name[:4], "CVE-") {
			name = strings.ToUpper(name)
		}
		symbol := symbols[name]
		if symbol == nil {
			continue
		}
		t.claims[i].isSymbol = true
		// Without its dashes, a flag must be called one.
		if symbol.Class != model.ClassFlag || name != word.Text || strings.Contains(name, "-") && (t.Previous(i) == "flag" || t.Next(i) == "flag") {
			t.link(i, symbol.URL, quietLink)
		}
	}
}

// recordMentions tells each definition which notes name it.
func recordMentions(found []*findings) {
	listed := map[listing]int{}
	for _, f := range found {
		for _, definition := range f.definitions {
			listOnce(&definition.Reference.Mentions, f.entry, listed)
		}
	}
}

// listing is a change in a list of notes.
type listing struct {
	list   *[]*model.Entry
	change *model.Change
}

// listOnce adds a note to the list unless another listing of its change is there, which only the lead replaces.
func listOnce(list *[]*model.Entry, note *model.Entry, listed map[listing]int) {
	at, isListed := listed[listing{list, note.Change}]
	if !isListed {
		listed[listing{list, note.Change}], *list = len(*list), append(*list, note)
	} else if note == note.Change.Lead {
		(*list)[at] = note
	}
}
