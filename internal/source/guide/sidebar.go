package guide

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source/datafile"
)

// item is a line of a sidebar, in any tool's form.
type item struct {
	title  string
	target string         // a file, a page's id or a web address; "" for a heading
	folder string         // in place of all else: the pages of this folder stand here
	list   datafile.Value // the settings of a page that lists the items
	items  []*item
	pos    diag.Pos
}

// sidebar puts the pages of one source in the order of its items.
type sidebar struct {
	*manual
	first      *page
	index      map[string]*page // by each name that an item may give
	listed     map[*model.Document]bool
	below      map[*model.Document][]*model.Document // as the folders have it
	order      int
	categories slug.Set
}

func (m *manual) applySidebars() {
	for _, pages := range lists.GroupBy(m.pages, func(p *page) *config.Source { return p.File.Source }) {
		if items := readSidebar(pages); len(items) > 0 {
			s := sidebar{manual: m, first: pages[0], index: indexPages(pages), below: m.tree(), listed: map[*model.Document]bool{}, categories: slug.Set{}}
			s.apply(items, pages)
		}
	}
}

func indexPages(pages []*page) map[string]*page {
	index := map[string]*page{}
	for _, p := range pages {
		index[p.name], index[p.File.Name] = p, p
		if p.isLanding {
			index[path.Clean(p.Key)] = p
		}
	}
	for _, p := range pages {
		if toolName(p.File.Source) == docusaurus {
			index[p.id()] = p
		}
	}
	return index
}

func (s *sidebar) apply(items []*item, pages []*page) {
	from, own := s.first.File.Source, s.folders[shownPath(s.first.File, ".")]
	var parent *model.Document
	if own != nil && own.landing != s.Top {
		parent = own.landing // of one source among several under guides/
		s.listed[parent] = true
	}
	placements := s.place(items, parent)
	for _, move := range placements {
		move.page.Parent, move.page.Order, move.page.Hidden = move.parent, move.order, false
	}
	top := s.Top
	if parent == nil && (s.listed[top] || len(top.Entries) == 0 && isPlaced(from) || toolOf(from) == tools[mdBook]) {
		s.Top = &model.Document{Title: s.Title, IsGuide: true, IsHeading: true, Manual: s.Manual}
		if s.listed[top] {
			s.Top.URL = top.URL
		}
	}
	s.listed[s.Top] = true
	for _, p := range pages {
		p.Documents = slices.DeleteFunc(p.Documents, func(d *model.Document) bool {
			if s.listed[d] {
				return false
			}
			d.Parent, d.Hidden = nil, true
			isList := isPlaced(from) && len(d.Entries) == 0 // of a folder that the sidebar does not have
			if isList && toolOf(from) == tools[hugo] {
				p.Redirects = append(p.Redirects, intoFolder(d.URL, placements)...)
			}
			return isList
		})
		if !s.listed[p.Document] && toolOf(from) == tools[mdBook] {
			p.File.LeftOut = isUnlisted
			p.Documents = slices.DeleteFunc(p.Documents, func(d *model.Document) bool { return d == p.Document })
			if p.File.Name != "404.md" && !slices.ContainsFunc(pages, func(other *page) bool { return slices.Contains(other.Included, p.File.RealPath()) }) {
				p.File.Log.Warn(p.File.Pos(1), "sidebar", "the file is left out, because SUMMARY.md does not list it", "list it there, or exclude it")
			}
		}
	}
	s.pages = slices.DeleteFunc(s.pages, func(p *page) bool { return p.File.LeftOut != "" })
	s.Headings = slices.DeleteFunc(s.Headings, func(d *model.Document) bool { return !s.listed[d] && d.Source.File != "" })
}

// intoFolder leads from a folder's address to the first page that the sidebar has in it.
func intoFolder(from string, placements []placement) []model.Redirect {
	for _, move := range placements {
		if !move.page.IsHeading && strings.HasPrefix(move.page.URL, path.Dir(from)+"/") {
			return []model.Redirect{{From: from, To: move.page.URL}}
		}
	}
	return nil
}

// placement is where an item moves to. They move all at once, since an item may stand for a folder as it was.
type placement struct {
	page, parent *model.Document
	order        int
}

func (s *sidebar) place(items []*item, parent *model.Document) (placements []placement) {
	put := func(d *model.Document) {
		s.order++
		s.listed[d] = true
		placements = append(placements, placement{d, parent, s.order})
	}
	for _, it := range items {
		if it.folder != "" {
			for _, d := range s.contents(it, parent) {
				put(d)
				s.keep(d)
			}
		} else if d := s.document(it); d != nil {
			put(d)
			placements = append(placements, s.place(it.items, d)...)
		}
	}
	return placements
}

// contents gives a folder's landing page and what stands below it.
func (s *sidebar) contents(it *item, parent *model.Document) []*model.Document {
	f := s.folders[shownPath(s.first.File, it.folder)]
	if f == nil {
		s.warn(it, it.folder)
		return nil
	}
	contents := slices.Clone(s.below[f.landing])
	if len(f.landing.Entries) > 0 && f.landing != parent {
		contents = slices.Insert(contents, 0, f.landing)
	}
	return slices.DeleteFunc(contents, func(d *model.Document) bool { return s.listed[d] })
}

// keep leaves all below an item where its folders put it.
func (s *sidebar) keep(d *model.Document) {
	for _, child := range s.below[d] {
		s.listed[child] = true
		s.keep(child)
	}
}

// document gives the page or heading that an item stands for, or nil.
func (s *sidebar) document(it *item) *model.Document {
	heading := &model.Document{Title: it.title, URL: markup.WebURL(it.target), IsGuide: true, IsHeading: true, Manual: s.Manual}
	name, _, _ := strings.Cut(it.target, "#")
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	p := s.index[path.Clean("./"+name)]
	switch {
	case it.list.Exists():
		heading.URL, heading.IsHeading = s.categoryAddress(it.list, it.title, s.first, s.categories), false
		heading.Key, heading.Source, heading.Description = "category/"+it.title, it.pos, it.list.Get("description").Text()
		s.first.Documents = append(s.first.Documents, heading)
		return heading
	case it.target == "" || heading.URL != "":
	case p == nil:
		s.warn(it, it.target)
	case !s.listed[p.Document]:
		p.Label = cmp.Or(it.title, p.Label)
		return p.Document
	default: // a page has one place, so a second mention is a link
		heading.Title, heading.URL = cmp.Or(it.title, p.Title), p.URL
	}
	if heading.URL == "" && len(it.items) == 0 {
		return nil
	}
	heading.Title = cmp.Or(heading.Title, heading.URL)
	s.Headings = append(s.Headings, heading)
	return heading
}

func (s *sidebar) warn(it *item, name string) {
	if s.first.File.Tag == "" { // a tag cannot be mended
		s.first.File.Log.Warn(it.pos, "sidebar", fmt.Sprintf("%q is not among the guides, so the sidebar lacks it", name), "correct the name, or add the page")
	}
}
