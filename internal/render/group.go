package render

import (
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/parallel"
)

// ListPage is the data of changes.html, the page of a topic, component or SIG.
type ListPage struct {
	Group    *model.Group
	Heading  string
	Lead     string
	Part     string       // the lines on this page, if the list is split
	Headings []model.Link // of the introduction
	First    bool
	Empty    bool // the topic takes neither a change nor a reference

	Intro, Chart, Contents, Filters, Pages, Notes, Pager Fragment
}

func writeGroups(r *renderer) {
	families := []struct {
		title, url, prefix, lead string
		groups                   []*model.Group
	}{
		{"SIGs", sigsURL, "SIG ", "The special interest groups that notes name.", r.site.SIGs},
		{"Components", componentsURL, "", "The parts that notes name in a prefix, a scope or a heading.", r.site.Components},
	}
	for _, family := range families {
		if len(family.groups) == 0 {
			continue
		}
		r.write(Page{URL: family.url, Title: family.title, Description: family.lead, Section: family.url,
			Template: "groups.html", Data: family.groups})
		parallel.Each(family.groups, func(group *model.Group) {
			heading := family.prefix + group.Title
			lead := "Every change that the sources file under " + heading + ", newest line first."
			page := Page{Description: lead, Section: family.url, Crumbs: []model.Link{{Label: family.title, URL: family.url}}}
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

// writeList writes a group's pages. The first has the introduction.
func (r *renderer) writeList(page Page, data ListPage) {
	entries := leads(data.Group.Changes)
	list := changeList{url: data.Group.URL, runs: lineRuns(entries), filter: r.newFilter(entries, 0)}
	if list.pages = paginate(list.runs, data.Group.URL); len(list.pages) == 0 {
		list.pages = [][]*run{nil}
	} else if list.runs[0].project == list.runs[len(list.runs)-1].project {
		list.where = knowsProject
	}
	if list.filter != nil {
		for _, run := range list.runs {
			run.tally = list.filter.tally(run.entries)
		}
	}
	data.Filters, page.Scripts, page.Template = list.filter.form("change"), list.filter.scripts(), "changes.html"
	if len(list.runs) > 1 {
		data.Chart, data.Contents = list.charts, list.contents
	}
	for i, runs := range list.pages {
		page, data := page, data
		page.URL, page.Title, data.First = data.Group.URL, data.Heading, i == 0
		data.Notes = func(b *builder) { list.notes(b, runs) }
		if len(list.pages) > 1 {
			data.Part, data.Pages, data.Pager = list.link(i).Label, list.pageLinks, pager("page", list.link(i-1), list.link(i+1))
		}
		if i > 0 {
			page.URL, page.Title, data.Intro, data.Headings = runs[0].page, data.Heading+", "+data.Part, nil, nil
			page.Crumbs = append(slices.Clip(page.Crumbs), model.Link{Label: data.Heading, URL: data.Group.URL})
		}
		page.Data = data
		r.write(page)
	}
}

// link leads to the i-th page, or nowhere if there is none.
func (l changeList) link(i int) model.Link {
	if i < 0 || i >= len(l.pages) {
		return model.Link{}
	}
	var spans []string
	for _, ofProject := range runs(l.pages[i], runProject) {
		span := ofProject[0].title(l.where)
		if last := ofProject[len(ofProject)-1]; last.name != ofProject[0].name {
			span += " – " + last.name
		}
		spans = append(spans, span)
	}
	if len(spans) > 2 {
		spans = []string{spans[0], "…", spans[len(spans)-1]}
	}
	return model.Link{Label: strings.Join(spans, ", "), URL: l.pages[i][0].page}
}

func (l changeList) notes(b *builder, runs []*run) {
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
		b.notes(run.entries, knowsProject, l.filter)
		b.raw("</section>")
	}
}

func (l changeList) contents(b *builder) {
	b.raw(`<ul class="toc">`)
	for _, run := range l.runs {
		b.raw(`<li><a href="`)
		b.href(run.page + "#" + run.id)
		if run.page != b.url {
			b.raw(`" data-tally="`, run.tally)
		}
		b.raw(`">`)
		b.text(run.title(l.where))
		b.count(len(run.entries))
		b.raw("</a></li>")
	}
	b.raw("</ul>")
}

func (l changeList) pageLinks(b *builder) {
	for i, runs := range l.pages {
		link, count := l.link(i), 0
		for _, run := range runs {
			count += len(run.entries)
		}
		b.raw(`<a href="`)
		if b.href(link.URL); link.URL == b.url {
			b.raw(`" aria-current="page`)
		}
		b.raw(`">`)
		b.text(link.Label)
		b.count(count)
		b.raw("</a>")
	}
}
