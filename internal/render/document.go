package render

import (
	"slices"
	"strconv"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// documentView is the data of document.html.
type documentView struct {
	*model.Document
	Anchor         string // of the title
	Subtitle       string
	HasTree        bool // it has fields that fold
	Previous, Next *model.Document

	// Each is nil where the page has none.
	Navigation, Contents, Body, Children Fragment
}

// writeDocuments writes reference pages, guides and their indexes.
func writeDocuments(r *renderer) {
	shelves := []*shelf{
		newShelf(r.site, &model.Document{Title: "Reference", URL: model.ReferenceURL}),
		newShelf(r.site, &model.Document{Title: "Guides", URL: model.GuidesURL, IsGuide: true}),
	}
	for _, shelf := range shelves {
		parallel.For(len(shelf.reading), func(_, i int) { r.writeDocument(shelf, i) })
	}
}

func (r *renderer) writeDocument(shelf *shelf, place int) {
	document := shelf.reading[place]
	view := documentView{Document: document, Contents: contents(document), Navigation: shelf.navigation(document)}
	if len(document.Entries)+len(document.Rows) > 0 {
		view.Body = func(b *builder) { b.documentBody(document) }
	}
	if len(document.Entries) > 0 && document.Entries[0].Reference.Form == model.FormLead {
		lead := document.Entries[0]
		view.Anchor = lead.Anchor
		// A description that was taken from the text is not shown twice.
		if lead.HTML == "" || !strings.HasPrefix(lead.Text, strings.TrimSuffix(document.Description, "…")) {
			view.Subtitle = document.Description
		}
	}
	view.HasTree = slices.ContainsFunc(document.Entries, func(e *model.Entry) bool { return e.Reference.Form == model.FormField && e.Reference.Depth > 2 })
	view.Previous, view.Next = shelf.neighbours(place)
	page := Page{URL: document.URL, Title: document.Title, Description: document.Description, Section: shelf.index.URL,
		Crumbs: shelf.crumbs(document), Scripts: []string{"document"}, Template: "document.html"}
	if parent := document.Parent; parent != nil && len(document.Columns) > 0 && document.Continues == nil {
		page.Title = parent.Title + ": " + document.Title
	}
	lists := cutList(notLinked(shelf.children[document], document))
	for i, list := range lists {
		children := func(b *builder) {
			b.documentList(list)
			b.listPages(document, len(lists))
		}
		if i == 0 {
			view.Children = children
			continue
		}
		further := page
		further.URL, further.Data = listURL(document, i), documentView{Document: document, Children: children}
		r.write(further)
	}
	page.Data = view
	r.write(page)
}

// notLinked leaves out the pages that a landing page's own text leads to.
func notLinked(children []*model.Document, landing *model.Document) []*model.Document {
	if !landing.IsGuide || len(children) == 0 {
		return children
	}
	linked := map[string]bool{}
	for _, entry := range landing.Entries {
		for _, rest := range strings.Split(entry.HTML, ` href="`+model.Up)[1:] {
			url, _, _ := strings.Cut(rest, `"`)
			linked[url] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(children), func(child *model.Document) bool { return linked[child.URL] })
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

func (b *builder) listPages(document *model.Document, count int) {
	if count == 1 {
		return
	}
	b.raw(`<nav class="chips" aria-label="Pages of this list">`)
	for i := range count {
		b.currentLink(listURL(document, i), strconv.Itoa(i+1), "chip")
	}
	b.raw("</nav>")
}

// documentList appends links to documents under the headings of their groups.
func (b *builder) documentList(documents []*model.Document) {
	for _, group := range runs(documents, func(d *model.Document) string { return d.Group }) {
		b.raw(`<section class="shelf">`)
		if title := group[0].Group; title != "" {
			b.element("h2", title)
		}
		if len(group[0].Columns) > 0 && group[0].Parent != nil {
			b.raw(`<ul class="brief">`)
		} else {
			b.raw("<ul>")
		}
		for _, document := range group {
			b.raw("<li>")
			b.link(document.URL, document.Title)
			b.raw(" <span>")
			b.text(document.Description)
			b.raw("</span></li>")
		}
		b.raw("</ul></section>")
	}
}
