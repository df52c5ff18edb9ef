package render

import (
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/markup"
	"almanac/internal/model"
)

// projectsURL lists the projects.
func projectsURL(site *model.Site) string { return overviewURL(site) + "#projects" }

// maxNavProjects is how many projects the header names. More are listed on the home page.
const maxNavProjects = 4

// NavItem is a link of the header.
type NavItem struct {
	Title    string
	URL      string
	External bool // URL is a web address, not a URL of the model
}

// navigation lists the parts that the site has.
func navigation(site *model.Site, settings *config.Site) []NavItem {
	var nav []NavItem
	add := func(present bool, title, url string) {
		if present {
			nav = append(nav, NavItem{Title: title, URL: url})
		}
	}
	switch count := len(site.Projects); {
	case count == 1 && len(site.Projects[0].Releases) == 0:
		add(true, "Notes", site.Projects[0].URL)
	case count == 1:
		add(true, "Releases", site.Projects[0].URL)
	case count <= maxNavProjects:
		for _, project := range site.Projects {
			add(true, project.Title, project.URL)
		}
	default:
		add(true, "Projects", projectsURL(site))
	}
	add(hasUpgrade(site), "Upgrade", model.UpgradeURL)
	for _, facet := range model.GroupFacets {
		add(len(site.Groups[facet]) > 0, facet.Plural, besideGuides(site, facet.URL()))
	}
	add(len(site.Symbols) > 0, "Symbols", besideGuides(site, model.SymbolsURL))
	add(slices.ContainsFunc(site.Documents, func(d *model.Document) bool { return !d.IsGuide }), "Reference", referenceURL(site))
	// Guides that the config places are what the site is for, so they come first.
	placed := 0
	for _, manual := range latestManuals(site) {
		item := NavItem{Title: manual.Title, URL: manual.Top.URL}
		if manual.Top.URL == model.GuidesURL {
			nav = append(nav, item)
		} else if !manual.Top.IsHeading || manual.Top.URL != overviewURL(site) {
			nav, placed = slices.Insert(nav, placed, item), placed+1
		}
	}
	for _, link := range settings.Nav {
		nav = append(nav, NavItem{Title: link.Title, URL: strings.TrimLeft(link.URL, "/"), External: markup.WebURL(link.URL) != ""})
	}
	return nav
}

// hasUpgrade reports whether pages link to the upgrade page.
func hasUpgrade(site *model.Site) bool { return slices.ContainsFunc(site.Projects, canUpgrade) }

// canUpgrade reports whether the project has two releases to compare.
func canUpgrade(project *model.Project) bool { return countOut(project.Releases) > 1 }

// latestManuals gives each manual in the version to read by default.
func latestManuals(site *model.Site) (manuals []*model.Manual) {
	for _, document := range site.Documents {
		if document.Manual != nil && !slices.Contains(manuals, document.Manual.Latest) {
			manuals = append(manuals, document.Manual.Latest)
		}
	}
	return manuals
}
