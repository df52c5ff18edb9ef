package render

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
)

// shelf is all reference pages, or the guides of one manual, as a tree below their index.
type shelf struct {
	index    *model.Document
	children map[*model.Document][]*model.Document
	places   map[*model.Document]int // among their siblings
	reading  []*model.Document       // the pages, each before its children, and then the hidden ones
	listed   int                     // how many of those are not hidden
}

func newShelves(site *model.Site) []*shelf {
	return lists.Map(lists.GroupBy(site.Documents, func(d *model.Document) *model.Manual { return d.Manual }), func(documents []*model.Document) *shelf {
		if manual := documents[0].Manual; manual != nil {
			return newShelf(manual.Top, slices.Concat(documents, manual.Headings))
		}
		return newShelf(&model.Document{Title: "Reference", URL: referenceURL(site)}, documents)
	})
}

// referenceURL is that of the list of reference pages.
func referenceURL(site *model.Site) string { return besideGuides(site, model.ReferenceURL) }

// besideGuides gives the address of one of Almanac's own lists, which makes way for a guide.
func besideGuides(site *model.Site, url string) string {
	if slices.ContainsFunc(site.Documents, func(d *model.Document) bool { return d.URL == url }) {
		return strings.TrimSuffix(url, ".html") + "--all.html"
	}
	return url
}

func newShelf(index *model.Document, documents []*model.Document) *shelf {
	s := &shelf{index: index, children: map[*model.Document][]*model.Document{}, places: map[*model.Document]int{}}
	for _, document := range documents {
		if document != index && !document.Hidden && document.URL != "" {
			s.children[s.parent(document)] = append(s.children[s.parent(document)], document)
		}
	}
	s.walk(index)
	s.listed = len(s.reading)
	for _, document := range documents {
		if _, isPlaced := s.places[document]; !isPlaced && document != index && !document.IsHeading {
			s.reading = append(s.reading, document)
		}
	}
	return s
}

func (s *shelf) walk(document *model.Document) {
	if !document.IsHeading {
		s.reading = append(s.reading, document)
	}
	sortSiblings(s.children[document], document == s.index && !document.IsGuide)
	for i, child := range s.children[document] {
		s.places[child] = i
		s.walk(child)
	}
}

// sortSiblings keeps each group together, and the groups in the order of the sources.
func sortSiblings(siblings []*model.Document, byTitle bool) {
	groups := map[string]int{}
	for i, document := range slices.Backward(siblings) {
		groups[document.Group] = i
	}
	if byTitle {
		slices.SortStableFunc(siblings, func(a, b *model.Document) int { return cmp.Compare(a.Title, b.Title) })
	}
	slices.SortStableFunc(siblings, func(a, b *model.Document) int {
		return cmp.Or(cmp.Compare(groups[a.Group], groups[b.Group]), cmp.Compare(a.Order, b.Order))
	})
}

func (s *shelf) parent(document *model.Document) *model.Document {
	return cmp.Or(document.Parent, s.index)
}

// path leads from the index down to the document.
func (s *shelf) path(document *model.Document) []*model.Document {
	if document == s.index {
		return []*model.Document{document}
	}
	return append(s.path(s.parent(document)), document)
}

func (s *shelf) crumbs(document *model.Document) []model.Link {
	crumbs := lists.Map(s.path(document), func(d *model.Document) model.Link { return model.Link{Label: cmp.Or(d.Label, d.Title), URL: d.URL} })
	if s.index.IsGuide && s.index.Manual.Folder == "" {
		crumbs = crumbs[min(1, len(crumbs)-1):] // the home page is there already
	}
	return crumbs[:len(crumbs)-1]
}

// neighbours are the pages before and after. Guides are read one after another; reference pages only within one document.
func (s *shelf) neighbours(place int) (previous, next *model.Document) {
	follows := func(i int) bool {
		return i > 0 && i < s.listed && (s.index.IsGuide || s.reading[i].Parent != nil)
	}
	if follows(place) {
		previous = s.reading[place-1]
	}
	if follows(place + 1) {
		next = s.reading[place+1]
	}
	return previous, next
}

const (
	nearby        = 60     // siblings on either side that the navigation shows
	maxNavigation = 50_000 // bytes
)

// navigation shows a guide among all guides, with the folders above it open, and a reference page among those of its group.
func (s *shelf) navigation(document *model.Document) Fragment {
	path := s.path(document)
	switch {
	case s.index.IsGuide && len(s.reading) > 1:
		return func(b *builder) {
			b.raw(`<ul class="toc">`)
			if !s.index.IsHeading {
				b.raw("<li>")
				b.currentLink(s.index.URL, "Overview", "")
				b.raw("</li>")
			}
			s.writeLevel(b, path, len(b.html)+maxNavigation)
			b.raw("</ul>")
		}
	case len(path) == 1:
		return nil
	}
	related := slices.DeleteFunc(slices.Clone(s.around(s.parent(document), document)), func(d *model.Document) bool { return d.Group != document.Group })
	if len(related) < 2 {
		return nil
	}
	return func(b *builder) {
		b.raw(`<ul class="toc">`)
		for limit := len(b.html) + maxNavigation; len(related) > 0 && len(b.html) < limit; related = related[1:] {
			b.raw("<li>")
			b.currentLink(related[0].URL, related[0].Title, "")
			b.raw("</li>")
		}
		b.raw("</ul>")
	}
}

// around gives the parent's children that stand near one of them, or the first ones if that is nil.
func (s *shelf) around(parent, child *model.Document) []*model.Document {
	children := s.children[parent]
	start := max(s.places[child]-nearby, 0)
	return children[start:min(start+2*nearby+1, len(children))]
}

// writeLevel appends the children of the path's first document, and below one of them the rest of the path.
func (s *shelf) writeLevel(b *builder, path []*model.Document, limit int) {
	var open *model.Document
	if len(path) > 1 {
		open = path[1]
	}
	for _, child := range s.around(path[0], open) {
		if len(b.html) > limit {
			return
		}
		b.raw("<li>")
		switch label := cmp.Or(child.Label, child.Title); {
		case child.IsHeading:
			b.headingLink(child, len(s.children[child]) > 0)
		case len(s.children[child]) == 0:
			b.currentLink(child.URL, label, "")
		default:
			b.currentLink(child.URL, label, "folder")
		}
		if child == open && len(s.children[child]) > 0 {
			b.raw("<ul>")
			s.writeLevel(b, path[1:], limit)
			b.raw("</ul>")
		}
		b.raw("</li>")
	}
}

// headingLink appends an item of a sidebar that is no page. It leads to its first page, or out of the site.
func (b *builder) headingLink(heading *model.Document, isFolder bool) {
	b.raw("<a")
	if isFolder {
		b.attribute("class", "folder")
	}
	if b.raw(` href="`); markup.WebURL(heading.URL) != "" {
		b.text(heading.URL)
	} else {
		b.href(heading.URL)
	}
	b.raw(`">`)
	b.text(heading.Title)
	b.raw("</a>")
}

// currentLink appends a link that is marked if it leads to the page itself.
func (b *builder) currentLink(url, label, class string) {
	b.raw("<a")
	if class != "" {
		b.attribute("class", class)
	}
	if url == b.url {
		b.raw(` aria-current="page"`)
	}
	b.raw(` href="`)
	b.href(url)
	b.raw(`">`)
	b.text(label)
	b.raw("</a>")
}

// maxContentsFields is the most fields that the contents list beside the headings.
const maxContentsFields = 80

// contents lists a page's headings and its services' methods. Where there are few fields, it lists their upper levels too.
func contents(document *model.Document) Fragment {
	var headings, withFields []*model.Entry
	inService := false // whose methods are what readers look for
	for _, entry := range document.Entries {
		switch reference := entry.Reference; {
		case reference.Form == model.FormSection && reference.Depth <= 2, reference.Form == model.FormField && inService:
			headings, withFields = append(headings, entry), append(withFields, entry)
			inService = reference.Form == model.FormField || reference.Type.String() == "service"
		case reference.Form == model.FormField && reference.Depth <= 2 && len(reference.Name) < 100:
			withFields = append(withFields, entry)
		}
	}
	if len(withFields)-len(headings) <= maxContentsFields {
		headings = withFields
	}
	if len(headings) < 2 {
		return nil
	}
	return func(b *builder) {
		b.raw(`<ul class="toc">`)
		b.contentsItems(headings)
		b.raw("</ul>")
	}
}

func (b *builder) contentsItems(entries []*model.Entry) {
	for entry, below := range branches(entries) {
		b.raw("<li>")
		b.link(entry.URL, entry.Reference.Name)
		if len(below) > 0 {
			b.raw("<ul>")
			b.contentsItems(below)
			b.raw("</ul>")
		}
		b.raw("</li>")
	}
}
