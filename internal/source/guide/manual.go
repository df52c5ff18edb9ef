package guide

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/datafile"
	"almanac/internal/source/document"
	"almanac/internal/version"
)

// page is a guide with the file that it came from.
type page struct {
	*model.Document
	*source.Result
	Matter    datafile.Value
	name      string // within its source, without the extension
	isLanding bool   // it stands for its folder
}

func (p *page) dir() string { return path.Dir(p.name) }

// manual is a model.Manual while its pages are arranged.
type manual struct {
	*model.Manual
	pages   []*page
	pattern string // of its folder, which all versions share: "docs/{version}"
	version version.Version
	folders map[string]*folder // by their paths
}

const (
	guidesFolder = "guides"
	// latestName stands for the version in the addresses that always lead to the latest.
	latestName = "latest"
)

// finish gives the guides their addresses, their sidebars and their versions.
func finish(results []*source.Result) {
	manuals := gather(results)
	for _, versions := range lists.GroupBy(manuals, func(m *manual) string { return m.pattern }) {
		relate(versions)
	}
	parallel.Each(manuals, (*manual).arrange)
	yieldLists(manuals)
	// Where two want one address, a page that the config places keeps it.
	placed := slices.DeleteFunc(slices.Clone(results), func(r *source.Result) bool { return !isPlaced(r.File.Source) })
	others := slices.DeleteFunc(slices.Clone(results), func(r *source.Result) bool { return isPlaced(r.File.Source) })
	document.Settle(append(placed, others...))
	for _, m := range manuals {
		m.publish()
	}
	for _, m := range manuals {
		m.listAbove(manuals)
	}
}

// yieldLists makes a heading of each generated list whose address a page of another manual has.
func yieldLists(manuals []*manual) {
	owners := map[string]*manual{}
	for _, m := range manuals {
		for _, p := range m.pages {
			owners[p.URL] = m
		}
	}
	for _, m := range manuals {
		for _, p := range m.pages {
			p.Documents = slices.DeleteFunc(p.Documents, func(d *model.Document) bool {
				if d.IsHeading = len(d.Entries) == 0 && cmp.Or(owners[d.URL], m) != m; d.IsHeading {
					d.URL, m.Headings = "", append(m.Headings, d)
				}
				return d.IsHeading
			})
		}
	}
}

// listAbove puts a version into the sidebar of the guide, if any, that stands at the folder of all versions.
func (m *manual) listAbove(manuals []*manual) {
	above := m.aboveVersions()
	for _, other := range manuals {
		if m.Versions == nil || other.Versions != nil || m.Top.URL == "" {
			continue
		}
		for _, page := range other.Pages {
			if page.URL == above {
				link := &model.Document{Title: m.Version, URL: m.Top.URL, IsGuide: true, IsHeading: true, Manual: other.Manual, Order: slices.Index(m.Versions, m.Manual)}
				other.Headings = append(other.Headings, link)
				if page != other.Top {
					link.Parent = page
				}
			}
		}
	}
}

// aboveVersions gives the URL of the folder that holds all versions.
func (m *manual) aboveVersions() string {
	before, _, _ := strings.Cut(m.pattern, config.VersionSlot)
	return model.PageAt(before[:strings.LastIndexByte(before, '/')+1])
}

// gather sorts the guides into manuals.
func gather(results []*source.Result) (manuals []*manual) {
	type key struct{ pattern, version string }
	known, patterns, taken := map[key]*manual{}, map[*config.Source]string{}, slug.Set{}
	for _, result := range results {
		file := result.File
		if name := file.Source.Version; name != "" {
			file.Version, _ = source.GuideVersion(name)
		}
		if _, ok := patterns[file.Source]; !ok {
			patterns[file.Source] = folderPattern(file, taken)
		}
		at := key{patterns[file.Source], file.Version.Raw}
		if known[at] == nil {
			known[at] = &manual{Manual: &model.Manual{Version: at.version, Pages: map[string]*model.Document{}}, pattern: at.pattern, version: file.Version, folders: map[string]*folder{}}
			manuals = append(manuals, known[at])
		}
		p := &page{Document: result.Documents[0], Result: result, Matter: datafile.Value{Node: result.Matter}, name: nameOf(file.Name, file.Source, file.Site.Language)}
		p.Manual = known[at].Manual
		known[at].pages = append(known[at].pages, p)
	}
	return manuals
}

// folderPattern says where a source's guides stand. The first source with versions of its own has guides/{version}.
func folderPattern(file *source.File, taken slug.Set) string {
	from := file.Source
	pattern := strings.Trim(path.Clean("/"+cmp.Or(from.At, guidesFolder)), "/")
	if file.Version.Raw == "" || strings.Contains(pattern, config.VersionSlot) {
		return pattern
	}
	if from.At == "" && from.Version == "" && taken.Unique(guidesFolder) != guidesFolder {
		before, _, _ := strings.Cut(from.Path, config.VersionSlot)
		pattern += "/" + taken.Unique(slug.File(cmp.Or(from.Title, filepath.Base(before))))
	}
	return path.Join(pattern, config.VersionSlot)
}

// folderAt gives the folder of a pattern for one version.
func folderAt(pattern, version string) string {
	return strings.TrimSuffix(model.PageAt(strings.ReplaceAll(pattern, config.VersionSlot, version)), "index.html")
}

// setting gives the first value that the sources of some manuals have for a key.
func setting(manuals []*manual, get func(*config.Source) string) (string, *source.File) {
	for _, m := range manuals {
		for _, p := range m.pages {
			if value := get(p.File.Source); value != "" {
				return value, p.File
			}
		}
	}
	return "", nil
}

// relate links the versions of a manual, chooses the latest and gives each its folder.
func relate(versions []*manual) {
	slices.SortStableFunc(versions, func(a, b *manual) int { return version.Compare(b.version, a.version) })
	declared, file := setting(versions, func(s *config.Source) string { return s.Latest })
	at := slices.IndexFunc(versions, func(m *manual) bool { return strings.TrimPrefix(m.Version, "v") == strings.TrimPrefix(declared, "v") })
	if at < 0 && declared != "" {
		file.Log.Error(file.Source.Pos, "bad-value", fmt.Sprintf("latest is %q, but the guides have no such version", declared),
			"write one of "+strings.Join(lists.Map(versions, func(m *manual) string { return m.Version }), ", "))
	}
	if at < 0 {
		at = max(0, slices.IndexFunc(versions, func(m *manual) bool {
			return slices.Contains([]string{latestName, "stable", "current"}, m.Version) || len(m.version.Numbers) > 0 && !m.version.IsPrerelease()
		}))
	}
	all := lists.Map(versions, func(m *manual) *model.Manual { return m.Manual })
	title, _ := setting(versions, func(s *config.Source) string { return s.Title })
	for _, m := range versions {
		m.Latest, m.Folder, m.Title = all[at], folderAt(m.pattern, m.Version), "Guides"
		if m.Version != "" {
			m.Versions = all
		}
		if m.pattern != guidesFolder {
			m.Title = cmp.Or(title, m.Title)
		}
	}
	if own, _ := setting(versions, func(s *config.Source) string { return s.LatestAt }); own != "" {
		all[at].Folder = folderAt(own, all[at].Version)
	}
}

// publish does what needs the final addresses.
func (m *manual) publish() {
	below := m.tree()
	for _, heading := range slices.Concat(m.Headings, []*model.Document{m.Top}) {
		if heading.IsHeading && heading.URL == "" {
			heading.URL = firstPage(heading, below)
		}
	}
	for _, p := range m.pages {
		p.Redirects = append(p.Redirects, m.redirects(p)...)
		if edit := p.File.Source.Edit; edit != "" && p.File.Tag == "" {
			p.EditURL = markup.WebURL(strings.TrimSuffix(strings.ReplaceAll(edit, config.VersionSlot, m.Version), "/") + "/" + (&url.URL{Path: p.File.Name}).EscapedPath())
		}
		for _, d := range p.Documents {
			if m.Versions != nil {
				d.Collection = m.pattern
			}
			if d.Continues == nil {
				m.Pages[d.Key] = d
			}
			p.Redirects = append(p.Redirects, m.stableAddresses(d.URL)...)
		}
	}
	if len(m.pages) == 0 {
		return
	}
	// The manual's folder answers even where no page stands in it, and so does the folder of all versions.
	entrances := []string{m.Folder + "index.html"}
	if m.Versions != nil && m.Latest == m.Manual {
		entrances = append(entrances, model.PageAt(folderAt(m.pattern, latestName)), model.PageAt(folderAt(m.pattern, m.Version)), m.aboveVersions())
	}
	for _, from := range entrances {
		if from != m.Top.URL {
			m.pages[0].Redirects = append(m.pages[0].Redirects, model.Redirect{From: from, To: m.Top.URL})
		}
	}
}

// stableAddresses lead to a page of the latest version from the word "latest", and from its version if its own address lacks that.
func (m *manual) stableAddresses(to string) (redirects []model.Redirect) {
	rest, inside := strings.CutPrefix(to, m.Folder)
	if m.Versions == nil || m.Latest != m.Manual || !inside {
		return nil
	}
	from := folderAt(m.pattern, m.Version)
	if from == m.Folder {
		from = folderAt(m.pattern, latestName)
	}
	return []model.Redirect{{From: from + rest, To: to}}
}

// firstPage gives the URL of the first page below a heading.
func firstPage(heading *model.Document, below map[*model.Document][]*model.Document) string {
	for _, child := range below[heading] {
		if !child.IsHeading {
			return child.URL
		}
		if url := firstPage(child, below); url != "" {
			return url
		}
	}
	return ""
}

// items gives all that the sidebar could show.
func (m *manual) items() []*model.Document {
	items := slices.Clone(m.Headings)
	for _, p := range m.pages {
		items = append(items, p.Documents...)
	}
	return items
}

// tree gives what the sidebar shows below each item, in order.
func (m *manual) tree() map[*model.Document][]*model.Document {
	items, below := m.items(), map[*model.Document][]*model.Document{}
	slices.SortStableFunc(items, func(a, b *model.Document) int { return cmp.Compare(a.Order, b.Order) })
	for _, item := range items {
		if parent := cmp.Or(item.Parent, m.Top); item != m.Top && !item.Hidden {
			below[parent] = append(below[parent], item)
		}
	}
	return below
}
