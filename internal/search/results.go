package search

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
)

// shelf is a sort of result. Results are numbered shelf by shelf, in this order.
type shelf int

const (
	shelfRows  shelf = iota
	shelfLists       // dependency lines and contributors
	shelfSymbols
	shelfFields
	shelfPassages // prose, advisories and sections of documents
	shelfNotes
	shelfPages
	shelfCount
)

// shelves says how much a match counts on each shelf, and how many results its blocks have room for.
// Blocks of notes are small because nearly every search loads several; the rest spare files.
var shelves = [shelfCount]struct {
	weight   float64
	perBlock int
}{
	shelfPages:    {0.4, 80},
	shelfNotes:    {1, 24},
	shelfPassages: {0.75, 18},
	shelfFields:   {0.4, 48},
	shelfSymbols:  {0.25, 64},
	shelfLists:    {0.12, 384},
	shelfRows:     {0.02, 640},
}

// result is one thing that a search can find: a change, an entry of a document, or a page.
type result struct {
	number           int
	placeOnPage      int // among the results of its shelf
	url, title, text string
	kind             string // of an entry, or the sort of page
	action           model.Action
	loss             loss
	project          *model.Project
	releases         []*model.Release
	prs              []int

	entry     *model.Entry   // the wording that is shown; nil for a page
	shelf     shelf          // of an entry
	change    *model.Change  // nil outside release notes
	copies    []*model.Entry // of a section of a guide that has versions: the equal ones, entry first
	isVariant bool           // the section has a newer wording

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

// collect lists the results by shelf. Of two equal matches the higher number wins, so each
// shelf is in the reverse of the site's order. The notes of a new release then come last, and renumber few others.
func collect(site *model.Site) (shelved [shelfCount][]*result) {
	shelved[shelfPages] = pages(site)
	for _, change := range site.Changes {
		r := entryResult(change.Lead)
		r.change, r.action, r.releases, r.prs = change, change.Action, change.Releases, change.PRs
		r.loss = lossOf(change)
		shelved[r.shelf] = append(shelved[r.shelf], r)
	}
	var copies []*model.Entry
	removed := removedFromAPIs(site)
	for _, entry := range site.Entries {
		if entry.Document != nil && entry.Document.IsUnlisted {
			continue
		}
		if entry.Change == nil && hasCopies(entry) {
			copies = append(copies, entry)
		} else if entry.Change == nil {
			r := entryResult(entry)
			if names, ok := removed[entry]; ok {
				r.shelf, r.loss = shelfPassages, lossFromAPI
				if names != nil {
					r.names, r.place = append(names, r.names...), placeFirst
				}
			}
			shelved[r.shelf] = append(shelved[r.shelf], r)
		}
	}
	shelved[shelfPassages] = append(shelved[shelfPassages], sectionResults(copies)...)
	for _, symbol := range site.Symbols {
		shelved[shelfSymbols] = append(shelved[shelfSymbols], &result{
			url: symbol.URL, title: symbol.Name, text: symbol.Class.Title() + ": every mention, in version order.",
			kind: kindSymbol, names: []string{symbol.Name}, place: placeThird,
		})
	}
	for _, results := range shelved {
		for i, r := range results {
			if i > 0 && r.entry != nil && r.entry.PageURL() == results[i-1].entry.PageURL() {
				r.placeOnPage = results[i-1].placeOnPage + 1
			}
		}
		slices.Reverse(results)
	}
	return shelved
}

// versions names the releases, or the versions of a guide, that have the result.
func (r *result) versions() []string {
	if len(r.copies) > 0 {
		return lists.Map(r.copies, versionOf)
	}
	return lists.Map(r.releases, func(release *model.Release) string { return release.Version.Raw })
}

func versionOf(entry *model.Entry) string {
	switch {
	case entry.Release != nil:
		return entry.Release.Version.Raw
	case entry.Document != nil:
		return entry.Document.Version.Raw
	}
	return ""
}

func shelfOf(entry *model.Entry) shelf {
	switch {
	case entry.Reference != nil && entry.Reference.Form == model.FormRow:
		return shelfRows
	case entry.Reference != nil && entry.Reference.Form == model.FormField:
		return shelfFields
	case entry.Reference != nil && entry.Reference.Form == model.FormSection && !entry.Document.IsGuide && strings.HasPrefix(entry.Title, entry.Document.Title):
		return shelfFields // such as "Deployment: history", which should not crowd out the notes on Deployment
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
		project: entry.Project, prs: entry.PRs, entry: entry, shelf: shelfOf(entry), place: placeSecond,
	}
	switch {
	case entry.Role == model.RoleAdvisory:
		identifier, _, _ := strings.Cut(entry.Title, ":")
		r.names = []string{identifier}
	case entry.Document != nil && r.shelf != shelfRows && entry.Reference.Form != model.FormField:
		r.names = []string{entry.Title}
		if entry.Reference.Form == model.FormLead {
			r.names = append(r.names, shortNames(entry.Document)...)
		}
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
