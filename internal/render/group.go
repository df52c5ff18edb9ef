package render

import (
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// ListPage is the data of changes.html, the page of a topic, component or SIG.
type ListPage struct {
	Group    Group
	Heading  string
	Lead     string
	Part     string       // the lines on this page, if the list is split
	Headings []model.Link // of the introduction
	First    bool
	Listings int  // the notes in all lines, if some change stands in several
	Empty    bool // the topic takes neither a change nor a reference

	Intro, Chart, Contents, Filters, Pages, Notes, Pager Fragment
}

// CountedLink leads to a part of a list.
type CountedLink struct {
	Title, URL string
	Count      int // 0 if it is not shown

	// Where the part is on another page.
	ID    string // its anchor, for links that were shared while it stood here
	Tally string // for the filter
}

func writeGroups(r *renderer) {
	for _, facet := range model.NamedFacets {
		groups := lists.Map(r.site.Groups[facet], newGroup)
		if len(groups) == 0 {
			continue
		}
		r.write(Page{URL: facet.URL(), Title: facet.Plural, Description: facet.About, Section: facet.URL(), Template: "groups.html", Data: groups})
		parallel.Each(groups, func(group Group) {
			heading := facet.Prefix + group.Title
			lead := "Every change that the sources file under " + heading + ", newest line first."
			page := Page{Description: lead, Section: facet.URL(), Crumbs: []model.Link{{Label: facet.Plural, URL: facet.URL()}}}
			r.writeList(page, ListPage{Group: group, Heading: heading, Lead: lead})
		})
	}
}

// changeList is a group's changes, dealt onto pages.
type changeList struct {
	url    string
	runs   []*run
	pages  [][]*run
	filter *filter
	where  setting
}

// writeList writes a group's pages. The first has the introduction and sums up the whole list. The
// others count only their own notes, so that a new release leaves them as they are.
func (r *renderer) writeList(page Page, data ListPage) {
	entries := listingPerLine(data.Group.changes)
	list := changeList{url: data.Group.URL, runs: lineRuns(entries), filter: r.newFilter(entries, 0)}
	if list.pages = paginate(list.runs, data.Group.URL); len(list.pages) == 0 {
		list.pages = [][]*run{nil}
	} else if list.runs[0].project == list.runs[len(list.runs)-1].project {
		list.where = knowsProject
	}
	noun := "change"
	if len(entries) > data.Group.Count {
		noun, data.Listings = "note", len(entries)
	}
	page.Scripts, page.Template = list.filter.scripts(), "changes.html"
	if len(list.runs) > 1 {
		data.Chart, data.Contents = part("chart", list.charts()), list.contents
	}
	for i, runs := range list.pages {
		page, data, filter := page, data, list.filter
		page.URL, page.Title, data.First = data.Group.URL, data.Heading, i == 0
		if len(list.pages) > 1 {
			data.Part, data.Pages, data.Pager = list.label(runs), list.pageLinks, pager("page", list.link(i-1), list.link(i+1))
		}
		if i > 0 {
			page.URL, page.Title = runs[0].page, data.Heading+", "+data.Part
			page.Crumbs = append(slices.Clip(page.Crumbs), model.Link{Label: data.Heading, URL: data.Group.URL})
			data.Intro, data.Headings, data.Chart, data.Listings, filter = nil, nil, nil, 0, filter.part(runs)
		}
		data.Filters, data.Notes = filter.form(noun), func(b *builder) { list.notes(b, runs, filter) }
		page.Data = data
		r.write(page)
	}
	r.redirectParts(list)
}

// redirectParts keeps the addresses of a long list's pages when a changed rule or source moves the breaks between them.
// A page is named after its last line, so each other line gets a redirect under the name that its page would have.
func (r *renderer) redirectParts(list changeList) {
	if len(list.pages) == 1 {
		return
	}
	redirect := func(id, to string) { r.writeRedirect(model.Redirect{From: partURL(list.url, id), To: to}) }
	for _, runs := range lists.Runs(list.runs, runProject) {
		for _, run := range runs {
			if run != list.runs[0] && partURL(list.url, run.id) != run.page {
				redirect(run.id, run.page+"#"+run.id)
			}
		}
		// A project's part ends with its introduction, unless that is boilerplate.
		if last := runs[len(runs)-1]; last.name != unversioned && slices.ContainsFunc(last.project.Intro, isBoilerplate) {
			redirect(last.project.Folder+"-"+unversioned, last.page)
		}
	}
}

// link leads to the i-th page, or nowhere if there is none.
func (l changeList) link(i int) model.Link {
	if i < 0 || i >= len(l.pages) {
		return model.Link{}
	}
	return model.Link{Label: l.label(l.pages[i]), URL: l.pages[i][0].page}
}

// label names the lines on a page: "1.28 – 1.27".
func (l changeList) label(page []*run) string {
	var spans []string
	for ofProject := range lists.EachRun(page, runProject) {
		span := ofProject[0].title(l.where)
		if last := ofProject[len(ofProject)-1]; last.name != ofProject[0].name {
			span += " – " + last.name
		}
		spans = append(spans, span)
	}
	if len(spans) > 2 {
		spans = []string{spans[0], "…", spans[len(spans)-1]}
	}
	return strings.Join(spans, ", ")
}

func (l changeList) notes(b *builder, runs []*run, filter *filter) {
	b.group = l.url
	for _, run := range runs {
		b.raw(`<section id="`, run.id, `"><h2>`)
		if run.line != nil {
			b.link(run.line.URL, run.title(0))
		} else {
			b.text(run.title(0))
		}
		b.count(len(run.entries))
		b.raw("</h2>")
		b.notes(run.entries, knowsProject, filter)
		b.raw("</section>")
	}
}

func (l changeList) contents(b *builder) {
	b.fragment(part("list-contents", lists.Map(slices.Concat(l.near(b.url)...), func(run *run) CountedLink {
		link := CountedLink{Title: run.title(l.where), URL: run.page + "#" + run.id}
		switch b.url {
		case run.page:
			link.Count = len(run.entries)
		case l.url:
			link.ID, link.Count, link.Tally = run.id, len(run.entries), l.filter.tally(run.entries)
		default:
			link.ID = run.id
		}
		return link
	})))
}

func (l changeList) pageLinks(b *builder) {
	b.fragment(part("list-pages", lists.Map(l.near(b.url), func(runs []*run) CountedLink {
		link := CountedLink{Title: l.label(runs), URL: runs[0].page}
		if b.url == l.url {
			for _, run := range runs {
				link.Count += len(run.entries)
			}
		}
		return link
	})))
}

// near gives the pages that one page leads to: all from the first, and from any other only its neighbours.
func (l changeList) near(page string) [][]*run {
	const reach = 12
	if page == l.url {
		return l.pages
	}
	at := slices.IndexFunc(l.pages, func(runs []*run) bool { return runs[0].page == page })
	return l.pages[max(at-reach, 0):min(at+reach+1, len(l.pages))]
}
