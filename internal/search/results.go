package search

import (
	"cmp"
	"strings"

	"almanac/internal/model"
)

// shelf is a sort of result. The results of a shelf have consecutive numbers.
type shelf int

const (
	shelfPages shelf = iota
	shelfNotes
	shelfPassages // prose, advisories and sections of documents
	shelfFields
	shelfSymbols
	shelfLists // dependency lines and contributors
	shelfRows
	shelfCount
)

// shelves says how much a match counts on each shelf, and about how many bytes its blocks hold.
// Blocks of notes are small because nearly every search loads several; the rest spare files.
var shelves = [shelfCount]struct {
	weight    float64
	blockSize int
}{
	shelfPages:    {0.4, 8_000},
	shelfNotes:    {1, 5_500},
	shelfPassages: {0.75, 14_000},
	shelfFields:   {0.4, 24_000},
	shelfSymbols:  {0.25, 10_000},
	shelfLists:    {0.12, 24_000},
	shelfRows:     {0.02, 48_000},
}

// result is one thing that a search can find: a change, an entry of a document, or a page.
type result struct {
	url, title, text string
	kind             string // of an entry, or the sort of page
	action           model.Action
	project          *model.Project
	releases         []*model.Release
	prs              []int

	entry  *model.Entry  // the wording that is shown; nil for a page
	change *model.Change // nil outside release notes

	names []string // a query that is one of these lifts the result to its place
	place int
}

// The sorts of page that are indexed by more, or less, than the words of their title.
const (
	kindTopic  = "topic"
	kindSymbol = "symbol"
)

// Where a result stands, at the lowest, when the query is its name. Whoever
// types a flag or a CVE mostly wants the note about it, so that stays on top.
const (
	placeFirst = iota
	placeSecond
	placeThird
)

// collect lists the results by shelf. On each, the earlier of two equal matches wins.
func collect(site *model.Site) (shelved [shelfCount][]*result) {
	shelved[shelfPages] = pages(site)
	for _, change := range site.Changes {
		r := entryResult(change.Lead)
		r.change, r.action, r.releases, r.prs = change, change.Action(), change.Releases, change.PRs
		shelved[shelfOf(r.entry)] = append(shelved[shelfOf(r.entry)], r)
	}
	for _, entry := range site.Entries {
		if entry.Change == nil {
			shelved[shelfOf(entry)] = append(shelved[shelfOf(entry)], entryResult(entry))
		}
	}
	for _, symbol := range site.Symbols {
		shelved[shelfSymbols] = append(shelved[shelfSymbols], &result{
			url: symbol.URL, title: symbol.Name, text: symbol.Class.Title() + ": every mention, in version order.",
			kind: kindSymbol, names: []string{symbol.Name}, place: placeThird,
		})
	}
	return shelved
}

func shelfOf(entry *model.Entry) shelf {
	switch {
	case entry.Reference != nil && entry.Reference.Form == model.FormRow:
		return shelfRows
	case entry.Reference != nil && entry.Reference.Form == model.FormField:
		return shelfFields
	case entry.Dependency != nil, entry.Role == model.RoleContributor:
		return shelfLists
	case entry.Document != nil, entry.Kind == model.KindProse, entry.Role == model.RoleAdvisory:
		return shelfPassages
	}
	return shelfNotes
}

func entryResult(entry *model.Entry) *result {
	r := &result{
		url: entry.URL, title: entry.Title, text: entry.Text, kind: string(entry.Kind),
		project: entry.Project, prs: entry.PRs, entry: entry, place: placeSecond,
	}
	switch {
	case entry.Role == model.RoleAdvisory:
		identifier, _, _ := strings.Cut(entry.Title, ":")
		r.names = []string{identifier}
	case entry.Document != nil && shelfOf(entry) == shelfPassages:
		r.names = []string{entry.Title}
	}
	return r
}

func pages(site *model.Site) []*result {
	var results []*result
	add := func(kind, url, title, text string, otherNames ...string) *result {
		r := &result{kind: kind, url: url, title: title, text: text, names: append(otherNames, title), place: placeFirst}
		results = append(results, r)
		return r
	}
	for _, topic := range site.Topics {
		add(kindTopic, topic.URL, topic.Title, topic.Description, strings.ReplaceAll(topic.Slug, "-", " "), topic.Slug)
	}
	for _, project := range site.Projects {
		title := cmp.Or(project.Title, project.Name)
		add("project", project.URL, title, project.Description, project.Name).project = project
		for _, line := range project.Lines {
			if len(line.Releases) == 1 && len(line.Releases[0].Version.Numbers) == 2 {
				continue // "1.22" means the release
			}
			add("line", line.URL, title+" "+line.Name, "Every release of this line.", line.Name, project.Name+" "+line.Name).project = project
		}
		for _, release := range project.Releases {
			v := release.Version
			r := add("release", release.URL, title+" "+v.Raw, release.Date, v.Raw, v.Key(), project.Name+" "+v.Raw)
			r.project, r.releases = project, []*model.Release{release}
		}
	}
	for _, facet := range model.NamedFacets {
		for _, group := range site.Groups[facet] {
			add(facet.Name, group.URL, facet.Prefix+group.Title, "Every change that is filed under it.")
		}
	}
	return results
}
