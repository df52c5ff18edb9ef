package render

import (
	"slices"

	"almanac/internal/model"
	"almanac/internal/parallel"
)

// chartHeight is that of the tallest bar, in pixels.
const chartHeight = 72

// ListPage is the data of changes.html, the page of a topic, component or SIG.
type ListPage struct {
	Group      *model.Group
	Heading    string
	Lead       string
	Part       string // the lines on this page, if the list is split
	First      bool
	Empty      bool        // the topic takes neither a change nor a reference
	Prev, Next *model.Link // the neighbouring pages of a split list

	Intro, Chart, Contents, Filters, Pages, Notes Fragment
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
	runs   []*run
	pages  [][]*run
	filter *filter
	where  setting
}

// writeList writes a group's pages. The first has the introduction.
func (r *renderer) writeList(page Page, data ListPage) {
	entries := leads(data.Group.Changes)
	list := changeList{runs: lineRuns(entries), filter: r.newFilter(entries, 0)}
	if list.pages = paginate(list.runs, data.Group.URL); len(list.pages) == 0 {
		list.pages = [][]*run{nil}
	} else if list.runs[0].project == list.runs[len(list.runs)-1].project {
		list.where = knowsProject
	}
	data.Filters, page.Scripts, page.Template = list.filter.form("change"), list.filter.scripts(), "changes.html"
	if len(list.runs) > 1 {
		data.Chart, data.Contents = list.chart, list.contents
	}
	for i, runs := range list.pages {
		page, data := page, data
		page.URL, page.Title, data.First = data.Group.URL, data.Heading, i == 0
		data.Notes = func(b *builder) { list.notes(b, runs) }
		if len(list.pages) > 1 {
			data.Part, data.Pages, data.Prev, data.Next = list.link(i).Label, list.pageLinks, list.link(i-1), list.link(i+1)
		}
		if i > 0 {
			page.URL, page.Title, data.Intro = runs[0].page, data.Heading+", "+data.Part, nil
			page.Crumbs = append(slices.Clip(page.Crumbs), model.Link{Label: data.Heading, URL: data.Group.URL})
		}
		page.Data = data
		r.write(page)
	}
}

// link leads to the i-th page, or is nil if there is none.
func (l changeList) link(i int) *model.Link {
	if i < 0 || i >= len(l.pages) {
		return nil
	}
	first, last := l.pages[i][0], l.pages[i][len(l.pages[i])-1]
	link := &model.Link{Label: first.title(l.where), URL: first.page}
	switch {
	case first.project != last.project:
		link.Label += " – " + last.title(l.where)
	case first.name != last.name:
		link.Label += " – " + last.name
	}
	return link
}

func (l changeList) notes(b *builder, runs []*run) {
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

// openLink starts a link to some of the list's notes. The filter keeps its count and its query up to date.
func (l changeList) openLink(b *builder, url string, entries []*model.Entry) {
	b.raw(`<a href="`)
	b.href(url)
	if l.filter != nil {
		b.raw(`" data-filtered data-tally="`)
		l.filter.tally(b, entries)
	}
	if url == b.url {
		b.raw(`" aria-current="page`)
	}
	b.raw(`">`)
}

func (l changeList) contents(b *builder) {
	b.raw(`<ul class="toc">`)
	for _, run := range l.runs {
		b.raw("<li>")
		l.openLink(b, run.page+"#"+run.id, run.entries)
		b.text(run.title(l.where))
		b.count(len(run.entries))
		b.raw("</a></li>")
	}
	b.raw("</ul>")
}

func (l changeList) pageLinks(b *builder) {
	for i, runs := range l.pages {
		var entries []*model.Entry
		for _, run := range runs {
			entries = append(entries, run.entries...)
		}
		link := l.link(i)
		l.openLink(b, link.URL, entries)
		b.text(link.Label)
		b.count(len(entries))
		b.raw("</a>")
	}
}

// chart appends, for each project, a bar for each line from the list's newest to its oldest.
func (l changeList) chart(b *builder) {
	counts, firsts, most := map[*model.Line]int{}, map[*model.Line]*run{}, 0
	for _, run := range slices.Backward(l.runs) {
		if run.line != nil {
			counts[run.line] += len(run.entries)
			firsts[run.line], most = run, max(most, counts[run.line])
		}
	}
	for _, ofProject := range runs(l.runs, func(r *run) *model.Project { return r.project }) {
		lines := trim(ofProject[0].project.Lines, func(line *model.Line) bool { return counts[line] == 0 })
		if len(lines) < 2 {
			continue
		}
		b.raw(`<figure class="chart"><figcaption>Changes per line of `)
		b.text(ofProject[0].project.Title)
		b.raw("</figcaption><ol>")
		for _, line := range lines {
			b.bar(line, firsts[line], counts[line], most)
		}
		b.raw("</ol></figure>")
	}
}

// bar is an empty <svg> because its height is an attribute, which the CSP allows where it forbids a style.
func (b *builder) bar(line *model.Line, run *run, count, most int) {
	if run == nil {
		b.raw("<li><span>", line.Name, "</span></li>")
		return
	}
	b.raw(`<li><a href="`)
	b.href(run.page + "#" + run.id)
	b.raw(`" data-filtered><span>`, line.Name, `</span> <svg aria-hidden="true" height="`)
	b.number(max(2, count*chartHeight/most))
	b.raw(`"></svg><b>`, formatNumber(count), "</b></a></li>")
}
