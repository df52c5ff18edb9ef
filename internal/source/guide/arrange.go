package guide

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/datafile"
	"almanac/internal/textfile"
	"almanac/internal/words"
)

// What other generators call a page's place among its siblings, its name in the sidebar, and its absence from there.
var (
	orderKeys  = []string{"weight", "order", "nav_order", "sidebar_position", "position"}
	labelKeys  = []string{"linkTitle", "menuTitle", "sidebar_label", "label"}
	hiddenKeys = []string{"toc_hide", "bookHidden", "nav_exclude", "unlisted"}
)

// unordered puts pages that state no place after those that do. A stated place counts in hundredths, so that 2.5 fits between 2 and 3.
const unordered = 1 << 30

// folder is a level of the sidebar.
type folder struct {
	url     string // with a final slash; only where the config does not place the guides
	landing *model.Document
	names   slug.Set // of the folders in it
}

type arranger struct {
	*manual
	top          folder
	topTaken     bool
	hasOwnFolder bool                       // some guides lie in no folder of notes, so a README among notes must not take the top
	landings     map[string]*page           // by the path of their folder
	byPath       map[string]*model.Document // by the path of their file or folder
	byURL        map[string]*page
	byName       func() map[string]*page
	categories   slug.Set
}

// arrange gives the guides their addresses, and their places in the sidebar: by their folders, unless the source has a sidebar.
func (m *manual) arrange() {
	a := arranger{manual: m, top: folder{url: m.Folder, names: slug.Set{path.Base(model.FilesFolder): 1}},
		byPath: map[string]*model.Document{}, byURL: map[string]*page{}, categories: slug.Set{}}
	a.hasOwnFolder = slices.ContainsFunc(m.pages, func(p *page) bool { return !p.File.Named && !source.IsNotesFolder(p.File.Source.Path) })
	a.byName = sync.OnceValue(func() map[string]*page { return indexPages(m.pages) })
	a.chooseLandings()
	for _, p := range m.pages {
		place(p.Document, p.Matter, p.File, path.Clean(p.stem()))
		p.Key = p.stem()
		if isPlaced(p.File.Source) {
			p.URL = m.address(toolOf(p.File.Source).route(p), p.File.Source)
			a.byURL[p.URL] = p
		}
	}
	for _, p := range m.pages {
		a.add(p)
	}
	if m.Top = a.top.landing; m.Top == nil {
		m.Top = m.overview()
	}
	for _, landing := range a.landings {
		if tools[toolName(landing.File.Source)] == nil {
			orderAsLinked(landing, a.byPath)
		}
	}
	m.orderByDate()
	m.applySidebars()
	for _, p := range m.pages {
		p.Title = cmp.Or(p.Title, p.Label, p.defaultTitle())
		p.Entries[0].Title, p.Entries[0].Reference.Name = p.Title, p.Title
	}
}

// overview makes a page that lists the manual's guides.
func (m *manual) overview() *model.Document {
	first := m.pages[0]
	top := &model.Document{Title: m.Title, URL: m.Folder + "index.html", Key: "./", IsGuide: true, Manual: m.Manual, Source: first.File.Pos(1)}
	if top.IsHeading = m.Folder == ""; !top.IsHeading { // at the root, that is the home page's job
		first.Documents = append(first.Documents, top)
	}
	return top
}

// chooseLandings finds the page that stands for each folder. A file that the user names stands for itself.
func (a *arranger) chooseLandings() {
	rank := func(p *page) int {
		names := toolOf(p.File.Source).landings
		if toolOf(p.File.Source) == tools[docusaurus] {
			names = append(slices.Clone(names), strings.ToLower(path.Base(p.dir())))
		}
		return slices.Index(names, strings.ToLower(path.Base(p.name)))
	}
	a.landings = map[string]*page{}
	for _, p := range a.pages {
		dir := filepath.Dir(p.File.Path)
		if best := a.landings[dir]; rank(p) >= 0 && (!p.File.Named || isPlaced(p.File.Source)) && (best == nil || rank(p) < rank(best)) {
			a.landings[dir] = p
		}
	}
	for _, p := range a.landings {
		p.isLanding = true
	}
}

// place takes from front matter, or from a folder's settings, how an item stands in the sidebar.
func place(item *model.Document, matter datafile.Value, file *source.File, name string) {
	item.Group, item.Order = "", unordered
	if number, _ := cutNumber(path.Base(name)); toolName(file.Source) == docusaurus && number != "" && len(number) < 7 {
		order, _ := strconv.Atoi(number)
		item.Order = order * 100
	}
	for _, key := range orderKeys {
		value := matter.Get(key)
		if order, err := strconv.ParseFloat(value.Text(), 64); err == nil && math.Abs(order) < unordered/100 {
			if order != 0 || toolName(file.Source) != hugo {
				item.Order = int(order * 100)
			}
		} else if value.Text() != "" && key != "position" {
			file.Log.Warn(value.Pos(file.Path), "front-matter", fmt.Sprintf("%s is not a usable number, so the page has no place of its own", key), "write one such as 10")
		}
	}
	for _, key := range labelKeys {
		item.Label = cmp.Or(item.Label, matter.Get(key).Text())
	}
	item.Hidden = slices.ContainsFunc(hiddenKeys, func(key string) bool { return matter.Get(key).Is("true") })
}

// add puts a page into its folder.
func (a *arranger) add(p *page) {
	in := &a.top
	if !p.File.Named || isPlaced(p.File.Source) {
		in = a.folder(filepath.Dir(p.File.Path), p.dir(), p)
	}
	if p.isLanding {
		return
	}
	if !isPlaced(p.File.Source) {
		name := slug.Distinct(path.Base(p.name))
		if name == "index" {
			name = "index-1"
		}
		p.URL = in.url + name + ".html"
	}
	a.byPath[p.File.Path] = p.Document
	a.adopt(in, p.Document)
}

// folder returns the folder at dir, whose name within its source is name. Under guides/, the first folder
// among the sources is guides/ itself and any other gets a folder there, so adding one moves no page.
func (a *arranger) folder(dir, name string, first *page) *folder {
	if known := a.folders[dir]; known != nil {
		return known
	}
	f, parent, placed := &a.top, &a.top, isPlaced(first.File.Source)
	if name != "." {
		parent = a.folder(filepath.Dir(dir), path.Dir(name), first)
	} else if placed && a.topTaken {
		return f
	}
	if name != "." || !placed && (a.topTaken || a.hasOwnFolder && source.IsNotesFolder(dir)) {
		f = &folder{url: parent.url + parent.names.Unique(slug.File(folderName(dir))) + "/", names: slug.Set{}}
	}
	a.folders[dir] = f
	a.topTaken = a.topTaken || f == &a.top
	f.landing = a.landing(dir, name, first, f == &a.top)
	a.byPath[dir] = f.landing
	if !placed {
		f.landing.URL = f.url + "index.html"
	}
	if !f.landing.IsHeading {
		_, absolute := first.File.Locate("/" + name)
		if first.Folders == nil {
			first.Folders = map[string]*model.Document{}
		}
		first.Folders[absolute] = f.landing
	}
	if f != &a.top {
		a.adopt(parent, f.landing)
	}
	return f
}

// landing gives the page that stands for a folder. One that has none gets a page that lists its guides.
func (a *arranger) landing(dir, name string, first *page, isTop bool) *model.Document {
	from, category := first.File.Source, readCategory(first.File, name)
	url := a.address(toolOf(from).folder(name, from)+"/", from)
	own := a.landings[dir]
	if id := category.Get("link", "id").Text(); id != "" {
		own = cmp.Or(a.byName()[id], a.byName()[path.Join(docusaurusFolder(name, from), id)], own)
	}
	if own == nil && a.byURL[url] != nil && (toolName(from) != docusaurus || isTop) {
		own = a.byURL[url] // ops.md beside ops/
	}
	switch {
	case own != nil:
		own.Parent = nil
		if category.Exists() {
			label, order := own.Label, own.Order
			place(own.Document, category, first.File, name)
			own.Label, own.Order = cmp.Or(own.Label, label), min(own.Order, cmp.Or(order, unordered))
		}
		own.isLanding = own.isLanding || isPlaced(from)
		return own.Document
	case isTop:
		top := a.overview()
		top.Title = cmp.Or(from.Title, top.Title)
		return top
	}
	list := &model.Document{URL: url, Key: name + "/", IsGuide: true, Manual: a.Manual, Source: first.File.Pos(1),
		Description: cmp.Or(category.Get("link", "description").Text(), category.Get("description").Text())}
	place(list, category, first.File, name)
	list.Title = cmp.Or(category.Get("link", "title").Text(), list.Label, titleOf(toolOf(from).folder(folderName(dir), from)))
	if name == "." {
		list.Title = cmp.Or(from.Title, list.Title)
	}
	if toolOf(from) == tools[docusaurus] {
		list.URL = a.categoryAddress(category.Get("link"), cmp.Or(list.Label, list.Title), first, a.categories)
	}
	if list.IsHeading = list.URL == ""; list.IsHeading {
		a.Headings = append(a.Headings, list)
	} else {
		first.Documents = append(first.Documents, list)
	}
	return list
}

// categoryAddress gives the URL of the list that Docusaurus makes for a category, or "" if it makes none.
func (m *manual) categoryAddress(link datafile.Value, label string, first *page, taken slug.Set) string {
	if !link.Get("type").Is("generated-index") {
		return ""
	}
	return m.address("./"+cmp.Or(link.Get("slug").Text(), "category/"+taken.Unique(slug.Heading(label))), first.File.Source)
}

// readCategory reads the settings that Docusaurus keeps in a folder.
func readCategory(file *source.File, dir string) datafile.Value {
	for _, base := range []string{"_category_.json", "_category_.yml", "_category_.yaml"} {
		if name := path.Join(dir, base); exists(file.FS, name) {
			text, _ := textfile.Read(file.FS, name, shownPath(file, name), file.Log)
			return datafile.Parse(text, shownPath(file, name), file.Log)
		}
	}
	return datafile.Value{}
}

func exists(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return err == nil
}

// shownPath gives the path of another name within a file's source.
func shownPath(file *source.File, name string) string {
	return filepath.Join(strings.TrimSuffix(file.Path, filepath.FromSlash(file.Name)), name)
}

// adopt puts a page below a folder's. What is directly in the manual's folder stays at the top of the sidebar.
func (a *arranger) adopt(in *folder, page *model.Document) {
	for above := in.landing; above != nil; above = above.Parent {
		if above == page {
			return
		}
	}
	if in != &a.top {
		page.Parent = in.landing
	}
}

// orderAsLinked orders the pages that state no place as their folder's landing page links to them.
func orderAsLinked(landing *page, pages map[string]*model.Document) {
	dir, order := filepath.Dir(landing.File.Path), unordered/2
	for _, entry := range landing.Entries {
		for link := range entry.Body.Links() {
			name, _ := landing.File.Locate(link.Path)
			first, _, _ := strings.Cut(strings.TrimPrefix(name, landing.dir()+"/"), "/")
			if page := pages[filepath.Join(dir, first)]; page != nil && page.Order == unordered && first != "." && first != ".." {
				page.Order = order
				order++
			}
		}
	}
}

// orderByDate orders the pages of equal weight as Hugo and blogs do: newest first, and then by name.
func (m *manual) orderByDate() {
	if from := m.pages[0].File.Source; toolName(from) != hugo && !isBlog(from) {
		return
	}
	dates, items := map[*model.Document]string{}, m.items()
	for _, p := range m.pages {
		dates[p.Document] = cmp.Or(p.Matter.Get("date").Text(), datePrefix().FindString(p.name))
	}
	name := func(d *model.Document) string { return strings.ToLower(cmp.Or(d.Label, d.Title)) }
	slices.SortStableFunc(items, func(a, b *model.Document) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(dates[b], dates[a]), cmp.Compare(name(a), name(b)))
	})
	for i, item := range items {
		item.Order = i
	}
}

func (p *page) defaultTitle() string {
	name := path.Base(p.name)
	if strings.HasSuffix(p.Key, "/") {
		name = folderName(filepath.Dir(p.File.Path))
	}
	if toolName(p.File.Source) == docusaurus {
		_, name = cutNumber(name)
	}
	return titleOf(name)
}

func folderName(dir string) string {
	dir, _ = filepath.Abs(dir)
	return filepath.Base(dir)
}

// titleOf makes a title of a file's or folder's name: "getting-started" becomes "Getting started".
func titleOf(name string) string {
	return words.Capitalised(strings.NewReplacer("-", " ", "_", " ").Replace(path.Base(name)))
}
