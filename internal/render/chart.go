package render

import (
	"slices"

	"almanac/internal/english"
	"almanac/internal/model"
)

// chartHeight is that of the tallest bar, in pixels.
const chartHeight = 72

// charts appends a chart of changes per line for each project.
func (l changeList) charts(b *builder) {
	for _, ofProject := range runs(l.runs, runProject) {
		b.chart(ofProject)
	}
}

func (b *builder) chart(runs []*run) {
	counts, firsts, most := map[*model.Line]int{}, map[*model.Line]*run{}, 0
	for _, run := range slices.Backward(runs) {
		if run.line != nil {
			counts[run.line] += len(run.entries)
			firsts[run.line], most = run, max(most, counts[run.line])
		}
	}
	if len(counts) < 2 {
		return
	}
	b.raw(`<figure class="chart"><figcaption>Changes per line of `)
	b.text(runs[0].project.Title)
	b.raw("</figcaption><ol>")
	for _, line := range trim(runs[0].project.Lines, func(line *model.Line) bool { return counts[line] == 0 }) {
		b.bar(line, firsts[line], counts[line], most)
	}
	b.raw("</ol></figure>")
}

// bar is an empty <svg> because its height is an attribute, which the CSP allows where it forbids a style.
func (b *builder) bar(line *model.Line, run *run, count, most int) {
	if run == nil {
		b.raw("<li><span>", line.Name, "</span></li>")
		return
	}
	b.raw(`<li><a href="`)
	b.href(run.page + "#" + run.id)
	b.raw(`"><span>`, line.Name, `</span> <svg aria-hidden="true" height="`)
	b.number(max(2, count*chartHeight/most))
	b.raw(`"></svg><b>`, english.Number(count), "</b></a></li>")
}
