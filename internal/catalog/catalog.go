// Package catalog puts what the readers made into one site: it sorts releases
// into projects and lines, and gives everything its place and its lasting address.
package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/words"
)

// Assemble builds the site from the readers' results.
func Assemble(settings *config.Site, results []*source.Result, log *diag.Log) *model.Site {
	site := &model.Site{Projects: gatherProjects(settings, results, log)}
	placeProjects(site.Projects, results)
	for _, project := range site.Projects {
		for _, release := range project.Releases {
			site.Entries, site.Redirects = append(site.Entries, release.Entries...), append(site.Redirects, aliasesOf(release)...)
		}
		site.Entries = append(append(site.Entries, project.Loose...), project.Intro...)
	}
	addDocuments(site, results, log)
	for _, result := range results {
		if id := result.File.Identity; id.RepositoryFrom == source.FromLinks {
			site.Guesses = lists.Union(site.Guesses, []string{fmt.Sprintf("By its links, %s is at %s. To settle that, set its repository in a config.", id.Name, id.Repository.URL)})
		}
	}
	site.Title = cmp.Or(settings.Title, defaultTitle(site))
	var distinct []*model.Entry
	var textOf []int32
	parallel.Do(func() { distinct, textOf = distinctTexts(site.Entries) }, func() { markBoilerplate(site) })
	spellings, byText := words.Cut(lists.Map(distinct, (*model.Entry).TitleAndText))
	parallel.Do(func() { site.Vocabulary = words.NewVocabulary(spellings) }, func() {
		for i, entry := range site.Entries {
			entry.Index, entry.Words = i, byText[textOf[i]]
		}
		nameGroups(site)
	})
	return site
}

func addDocuments(site *model.Site, results []*source.Result, log *diag.Log) {
	taken := map[string]*model.Document{}
	for _, result := range results {
		site.Redirects = append(site.Redirects, result.Redirects...)
		site.Inputs = append(site.Inputs, result.File.Path, result.File.RealPath())
		name := cmp.Or(result.File.Source.Project, result.File.Identity.Name)
		owner := slices.IndexFunc(site.Projects, func(p *model.Project) bool { return p.Name == name })
		for _, document := range result.Documents {
			if other := taken[document.URL]; other != nil {
				log.Error(document.Source, "same-page", fmt.Sprintf("this and %s would both be the page %s", other.Source, document.URL), "rename one")
				continue
			}
			taken[document.URL] = document
			document.Collection, document.Version = cmp.Or(document.Collection, result.File.Source.Path), result.File.Version
			document.Key = cmp.Or(document.Key, result.File.Name)
			if owner >= 0 {
				document.Project = site.Projects[owner]
			}
			for _, entry := range document.Entries {
				entry.Document, entry.Project = document, document.Project
				entry.URL = document.URL + "#" + entry.Anchor
				entry.ID = strings.TrimSuffix(document.URL, ".html") + "/" + entry.Anchor
			}
			site.Documents, site.Entries = append(site.Documents, document), append(site.Entries, document.Entries...)
		}
	}
}

func defaultTitle(site *model.Site) string {
	switch len(site.Projects) {
	case 0:
		return "Documentation"
	case 1:
		return site.Projects[0].Title + " release notes"
	case 2:
		return site.Projects[0].Title + " and " + site.Projects[1].Title + " release notes"
	}
	return "Release notes"
}

// distinctTexts gives an entry for each distinct text, and the place of each entry's text among those.
// Notes recur in pre-releases and backports, and a guide's sections in each version.
func distinctTexts(entries []*model.Entry) (distinct []*model.Entry, textOf []int32) {
	distinct, textOf = make([]*model.Entry, 0, len(entries)), make([]int32, len(entries))
	places := make(map[string]int32, len(entries))
	for i, entry := range entries {
		place, isKnown := places[entry.Text]
		if !isKnown || distinct[place].Title != entry.Title {
			place, distinct = int32(len(distinct)), append(distinct, entry)
			places[entry.Text] = place
		}
		textOf[i] = place
	}
	return distinct, textOf
}
