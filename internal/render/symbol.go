package render

import (
	"slices"
	"strconv"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// classView is the index of one class of symbols.
type classView struct {
	Class   model.Class
	About   string
	Count   int
	buckets [][]*model.Symbol // those that share a page
}

var aboutClass = map[model.Class]string{
	model.ClassFlag:   "Command-line flags that the notes name. Several programs may have a flag of one name.",
	model.ClassGate:   "Feature gates that the notes name.",
	model.ClassMetric: "Metrics that the notes name.",
	model.ClassCVE:    "Vulnerabilities that the notes name, with the first fixed version of each line where an advisory states it.",
	model.ClassModule: "Dependencies, with the versions that each release lists.",
}

// writeSymbols writes the symbols' histories and their indexes.
func writeSymbols(r *renderer) {
	if len(r.site.Symbols) == 0 {
		return
	}
	var classes []*classView
	var buckets [][]*model.Symbol
	for _, symbols := range lists.Runs(r.site.Symbols, func(s *model.Symbol) model.Class { return s.Class }) {
		class := &classView{Class: symbols[0].Class, About: aboutClass[symbols[0].Class], Count: len(symbols)}
		class.buckets = lists.Runs(symbols, func(s *model.Symbol) string { return s.Bucket })
		classes = append(classes, class)
		buckets = append(buckets, class.buckets...)
	}
	r.write(Page{URL: model.SymbolsURL, Title: "Symbols", Section: model.SymbolsURL, Template: "symbols.html", Data: classes,
		Description: "Flags, feature gates, metrics, CVEs and modules, each with the notes that name it."})
	parallel.Each(classes, func(class *classView) {
		r.write(Page{URL: class.Class.URL(), Title: class.Class.Title(), Description: class.About, Section: model.SymbolsURL,
			Crumbs: []model.Link{symbolsCrumb}, Template: "symbol-class.html", Data: class})
	})
	parallel.Each(buckets, r.writeBucket)
}

var symbolsCrumb = model.Link{Label: "Symbols", URL: model.SymbolsURL}

func bucketTitle(symbol *model.Symbol) string {
	if symbol.Bucket == "0" {
		return "Other"
	}
	return strings.ToUpper(symbol.Bucket)
}

// Index lists the class's symbols under their initials or years.
func (c *classView) Index() Fragment {
	buckets := lists.Map(c.buckets, func(symbols []*model.Symbol) map[string]any {
		// There are thousands of names, which a template would slow down.
		names := Fragment(func(b *builder) {
			for _, symbol := range symbols {
				b.raw("<li>")
				b.link(symbol.URL, symbol.Name)
				b.raw("</li>")
			}
		})
		return map[string]any{"ID": symbols[0].Bucket, "Title": bucketTitle(symbols[0]), "Names": names}
	})
	if c.Class == model.ClassCVE {
		slices.Reverse(buckets)
	}
	return part("symbol-index", buckets)
}

// bucketBudget is the size at which a page of histories continues on another.
const bucketBudget = 600 << 10

// historyPart is as much of a symbol's history as one page holds.
type historyPart struct {
	symbol    *model.Symbol
	html      []byte
	continues string // the page that has the rest
}

// writeBucket writes the histories of symbols that share a page. What does not fit goes on
// further pages, and the first keeps every symbol's anchor, so that shared links still arrive.
func (r *renderer) writeBucket(symbols []*model.Symbol) {
	first := symbols[0].Page()
	pageURL := func(number int) string {
		if number == 0 {
			return first
		}
		return strings.TrimSuffix(first, ".html") + "-" + strconv.Itoa(number+1) + ".html"
	}
	scratch := r.newBuilder(first)
	defer scratch.release()

	pages, pageStart := [][]historyPart{nil}, 0
	for _, symbol := range symbols {
		start := len(scratch.html)
		add := func(page int, continues string) {
			pages[page] = append(pages[page], historyPart{symbol, scratch.html[start:], continues})
			start = len(scratch.html)
		}
		for i, piece := range history(symbol) {
			last := len(pages) - 1
			isFull := len(scratch.html)-pageStart > bucketBudget
			if isFull {
				pages = append(pages, nil)
				pageStart = len(scratch.html)
			}
			if i == 0 && len(pages) > 1 {
				add(0, pageURL(len(pages)-1))
			} else if isFull {
				add(last, pageURL(last+1))
			}
			piece(scratch)
		}
		add(len(pages)-1, "")
	}

	class := symbols[0].Class
	for number, parts := range pages {
		title := class.Title() + ": " + bucketTitle(symbols[0])
		r.write(Page{URL: pageURL(number), Title: title, Description: aboutClass[class], Section: model.SymbolsURL, Template: "symbol.html",
			Scripts: []string{"symbol"},
			Crumbs:  []model.Link{symbolsCrumb, {Label: class.Title(), URL: class.URL()}},
			Data:    Fragment(func(b *builder) { b.histories(parts) })})
	}
}

func (b *builder) histories(parts []historyPart) {
	for _, part := range parts {
		anchor := part.symbol.Anchor
		b.raw(`<section class="symbol" id="`, anchor, `"><h2><a href="#`, anchor, `">`)
		b.text(part.symbol.Name)
		b.raw("</a></h2>")
		b.html = append(b.html, part.html...)
		if part.continues != "" {
			b.raw("<p>")
			b.link(part.continues+"#"+anchor, "Continue to its history")
			b.raw("</p>")
		}
		b.raw("</section>")
	}
}

// maxSymbolTags is the number of symbols past which a note gets no tags for them.
const maxSymbolTags = 12

// symbolTags appends to a note's last line the records of its CVEs, and the symbols that
// its text could not link because they stand in a title, a link or a code block.
func (b *builder) symbolTags(entry *model.Entry) {
	if len(entry.Symbols) > maxSymbolTags || entry.Dependency != nil {
		return
	}
	for _, symbol := range entry.Symbols {
		if !entry.Body.LinksTo(symbol.URL) {
			b.gap()
			b.link(symbol.URL, symbol.Name)
		}
		if symbol.Class == model.ClassCVE {
			b.gap()
			b.outLink(cveRecord+symbol.Name, symbol.Name+" at cve.org")
		}
	}
}

const cveRecord = "https://www.cve.org/CVERecord?id="
