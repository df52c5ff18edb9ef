package document

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/words"
)

// MaxPage is the most HTML, in bytes, that the entries of one page give. The
// rest of a megabyte is for navigation and for the notes that a page lists.
const MaxPage = 800_000

const (
	maxTitle      = 200 // bytes; navigation repeats titles on many pages
	entryOverhead = 130 // bytes of markup around an entry
	labelOverhead = 30
)

// Settle gives the documents distinct addresses, marks the extent of their sections and cuts long ones into pages.
func Settle(results []*source.Result) {
	// Scripts know these pages by their names. A guide may take the address of any other.
	names := slug.Set{Stem(model.SearchURL): 1, Stem(model.UpgradeURL): 1}
	if len(results) > 0 && results[0].File.Kind != "guide" {
		names.Unique(Stem(model.ReferenceURL))
	}
	for _, result := range results {
		var pages []*model.Document
		for _, document := range result.Documents {
			wanted := document.URL
			if document.URL = names.Unique(Stem(wanted)) + ".html"; document.URL != wanted && document.IsGuide {
				result.File.Log.Warn(document.Source, "same-page", fmt.Sprintf("another page has the address %s, so this one is %s", wanted, document.URL), "rename one")
			}
			document.Title, document.Group = words.Shorten(document.Title, maxTitle), words.Shorten(document.Group, maxTitle)
			document.Description = words.Shorten(document.Description, 2*words.SummaryLength)
			for i := range document.Facts {
				document.Facts[i].Value = words.Shorten(document.Facts[i].Value, MaxName)
			}
			document.Entries = divideLong(document.Entries)
			markSubsections(document.Entries)
			pages = append(pages, paginate(document, result.File.Log)...)
		}
		result.Documents = pages
	}
}

func markSubsections(entries []*model.Entry) {
	for i, entry := range entries {
		end := i + 1
		for end < len(entries) && (entry.Reference.Form == model.FormLead || entries[end].Reference.Depth > entry.Reference.Depth) {
			end++
		}
		entry.Reference.Subsections = entries[i+1 : end : end]
	}
}

// paginate starts a new page before a section that would not fit, unless no page could hold it whole.
func paginate(first *model.Document, log *diag.Log) []*model.Document {
	entries, pages, start := first.Entries, []*model.Document{first}, 0
	sizeBefore, ownLinks := make([]int, len(entries)+1), 0
	for i, entry := range entries {
		sizeBefore[i+1] = sizeBefore[i] + Size(entry, first.URL)
		ownLinks += countLinks(entry, true)
	}
	// On a single page, links within the document need no address.
	if sizeBefore[len(entries)]-ownLinks*linkSize(first.URL) <= MaxPage {
		return pages
	}
	for i, entry := range entries {
		needed := sizeBefore[i+1+len(entry.Reference.Subsections)] - sizeBefore[i]
		if needed > MaxPage/2 {
			needed = sizeBefore[i+1] - sizeBefore[i]
		}
		if needed > MaxPage {
			log.Error(entry.Source, "limit", fmt.Sprintf("a heading, a word or a list of labels passes the limit of %d kB of HTML", MaxPage/1000), "shorten it")
			return pages[:1]
		}
		if sizeBefore[i]-sizeBefore[start]+needed <= MaxPage {
			continue
		}
		next, number := *first, strconv.Itoa(len(pages)+1)
		// No slug holds two dashes in a row, so this address is free.
		next.URL, next.Title = Stem(first.URL)+"--"+number+".html", first.Title+", part "+number
		next.Continues, next.Parent, next.Entries, next.Label = first, first, entries[i:], ""
		next.Group, next.Description = "Further parts", "From "+words.Shorten(entry.Title, maxTitle)
		pages[len(pages)-1].Entries = entries[start:i:i]
		pages = append(pages, &next)
		start = i
	}
	return pages
}

// Size estimates from above the bytes that an entry takes on the page at url.
func Size(entry *model.Entry, url string) int {
	reference := entry.Reference
	name := escapedSize(reference.Name)
	size := entryOverhead + entry.Body.Size() + reference.Type.Size() + reference.Heading.Size() + name + 2*len(entry.Anchor)
	if reference.Form == model.FormSection {
		size += entryOverhead + name + len(entry.Anchor) // its line in the contents
	}
	if len(reference.Subsections) > 0 {
		size += entryOverhead // what folds them
	}
	for _, text := range slices.Concat(reference.Labels, reference.Cells) {
		size += labelOverhead + escapedSize(text)
	}
	return size + countLinks(entry, false)*linkSize(url)
}

func escapedSize(text string) int {
	return len(text) + len("quot;")*(strings.Count(text, `"`)+strings.Count(text, "&")+strings.Count(text, "<")+strings.Count(text, ">"))
}

func countLinks(entry *model.Entry, onlyOwn bool) int {
	return lists.Count(entry.SiteLinks(), func(link *markup.Link) bool { return link.Path == "" || !onlyOwn })
}

// linkSize is about what a link grows by when it is settled.
func linkSize(url string) int { return len(url) + len(model.Root(url)) }
