package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// documentView is the data of document.html.
type documentView struct {
	*Document
	Anchor         string // of the title
	Subtitle       string
	HasTree        bool // it has fields that fold
	Previous, Next *Document
	Manual         string // the title of a guide's sidebar
	EditURL        string
	Versions       *Versions // nil without versions
	// Each is nil where the page has none.
	Navigation, Contents, Body, Children Fragment
}

// writeDocuments writes reference pages, guides and their indexes.
func writeDocuments(r *renderer) {
	shelves := newShelves(r.site)
	parallel.Each(shelves, func(shelf *shelf) {
		parallel.For(len(shelf.reading), func(_, i int) { r.writeDocument(shelf, i) })
	})
}

// WriteGuide puts the assets and the page of one guide.
func WriteGuide(site *model.Site, settings *config.Site, guide *model.Document, sink model.Sink, log *diag.Log) {
	r := newRenderer(site, settings, sink, log)
	for _, shelf := range newShelves(site) {
		if place := slices.Index(shelf.reading, guide); place >= 0 && !log.Failed() {
			r.writeDocument(shelf, place)
		}
	}
}

func (r *renderer) writeDocument(shelf *shelf, place int) {
	document := shelf.reading[place]
	view := documentView{Document: newDocument(document), Contents: contents(document), Navigation: shelf.navigation(document)}
	if len(document.Entries)+len(document.Rows) > 0 {
		view.Body = func(b *builder) { b.documentBody(document) }
	}
	if len(document.Entries) > 0 && document.Entries[0].Reference.Form == model.FormLead {
		lead := document.Entries[0]
		view.Anchor = lead.Anchor
		// A description that was taken from the text is not shown twice.
		if lead.Body.IsEmpty() || !strings.HasPrefix(lead.Text, strings.TrimSuffix(document.Description, "…")) {
			view.Subtitle = document.Description
		}
	}
	view.HasTree = slices.ContainsFunc(document.Entries, func(e *model.Entry) bool { return e.Reference.Form == model.FormField && e.Reference.Depth > 2 })
	previous, next := shelf.neighbours(place)
	view.Previous, view.Next = asListed(previous), asListed(next)
	page := Page{URL: document.URL, Title: document.Title, Description: document.Description, Section: shelf.index.URL,
		Crumbs: shelf.crumbs(document), Unlisted: document.IsUnlisted, Scripts: []string{"document"}, Template: "document.html"}
	if parent := document.Parent; parent != nil && len(document.Columns) > 0 && document.Continues == nil {
		page.Title = parent.Title + ": " + document.Title
	}
	if manual := document.Manual; manual != nil {
		view.Manual, view.EditURL, view.Versions, page.Section = manual.Title, document.EditURL, r.versionsOf(document), manual.Latest.Top.URL
		if document.IsOtherVersion() && view.Versions.Latest.HasPage {
			page.Canonical = view.Versions.Latest.URL
		}
	}
	if document.URL == model.HomeURL {
		page.Crumbs = nil
		if page.Title == r.site.Title {
			page.Title = ""
		}
	}
	pieces := cutList(notLinked(shelf.children[document], document))
	pages := make([]model.Link, len(pieces))
	for i := range pages {
		pages[i] = model.Link{Label: strconv.Itoa(i + 1), URL: listURL(document, i)}
	}
	for i, list := range pieces {
		children := documentList(list, pages)
		if i == 0 {
			view.Children = children
			continue
		}
		further := page
		further.URL, further.Data = listURL(document, i), documentView{Document: newDocument(document), Children: children}
		r.write(further)
	}
	page.Data = view
	r.write(page)
}

// asListed gives a document under the name that the sidebar has for it.
func asListed(document *model.Document) *Document {
	view := newDocument(document)
	if view != nil {
		view.Title = cmp.Or(document.Label, document.Title)
	}
	return view
}

// notLinked leaves out the pages that a landing page's own text leads to.
func notLinked(children []*model.Document, landing *model.Document) []*model.Document {
	if !landing.IsGuide || len(children) == 0 {
		return children
	}
	linked := map[string]bool{}
	for _, entry := range landing.Entries {
		for link := range entry.Body.Links() {
			linked[link.URL] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(children), func(child *model.Document) bool { return linked[child.URL] || markup.WebURL(child.URL) != "" })
}

// maxList is about the most bytes that a page spends on listing the documents below it.
const maxList = 100_000

func cutList(documents []*model.Document) [][]*model.Document {
	var lists [][]*model.Document
	size := maxList
	for _, document := range documents {
		if size >= maxList {
			lists, size = append(lists, nil), 0
		}
		lists[len(lists)-1] = append(lists[len(lists)-1], document)
		size += 100 + len(document.URL) + len(markup.Escape(document.Title+document.Description+document.Group))
	}
	return lists
}

func listURL(document *model.Document, i int) string {
	if i == 0 {
		return document.URL
	}
	return strings.TrimSuffix(document.URL, ".html") + "--list-" + strconv.Itoa(i+1) + ".html"
}

// Shelf is the documents under one heading of a list.
type Shelf struct {
	Title   string
	URL     string // of the page that lists them all, if any
	IsBrief bool   // they are the pages of a table
	Items   []*Document
}

// documentList lists documents under the headings of their groups, and links to the other pages of that list.
func documentList(documents []*model.Document, pages []model.Link) Fragment {
	shelves := lists.Map(lists.Runs(documents, func(d *model.Document) string { return d.Group }), func(group []*model.Document) Shelf {
		return Shelf{Title: group[0].Group, IsBrief: len(group[0].Columns) > 0 && group[0].Parent != nil, Items: lists.Map(group, asListed)}
	})
	return part("document-list", map[string]any{"Shelves": shelves, "Pages": pages})
}
