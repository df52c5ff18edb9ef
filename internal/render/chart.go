package render

import (
	"slices"

	"almanac/internal/lists"
	"almanac/internal/model"
)

// Chart is the changes per line of one project.
type Chart struct {
	Project string
	Bars    []Bar
}

// Bar is one line. Its height is in pixels.
type Bar struct {
	CountedLink
	Height int
}

func (l changeList) charts() (charts []Chart) {
	const tallest = 72
	for _, ofProject := range lists.Runs(l.runs, runProject) {
		counts, urls, most := map[*model.Line]int{}, map[*model.Line]string{}, 0
		for _, run := range slices.Backward(ofProject) {
			if run.line != nil {
				counts[run.line] += len(run.entries)
				urls[run.line] = run.page + "#" + run.id
				most = max(most, counts[run.line])
			}
		}
		if project := ofProject[0].project; len(counts) > 1 {
			lines := lists.Trim(project.Lines, func(line *model.Line) bool { return counts[line] == 0 })
			charts = append(charts, Chart{project.Title, lists.Map(lines, func(line *model.Line) Bar {
				return Bar{CountedLink{Title: line.Name, URL: urls[line], Count: counts[line]}, max(2, counts[line]*tallest/most)}
			})})
		}
	}
	return charts
}
