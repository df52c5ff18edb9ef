package render

import (
	"slices"

	"almanac/internal/english"
	"almanac/internal/model"
	"almanac/internal/version"
)

// maxNamedBy bounds the notes of other projects that a release's page shows.
const maxNamedBy = 200

// releaseLinks shows the notes of other projects that name a release. It is nil when there are none.
func releaseLinks(release *model.Release) Fragment {
	if len(release.NamedBy) == 0 {
		return nil
	}
	return func(b *builder) {
		b.raw(`<h2 id="_named-by">Named by other projects`)
		b.count(len(release.NamedBy))
		b.raw("</h2>")
		for _, notes := range runs(release.NamedBy, func(e *model.Entry) *model.Project { return e.Project }) {
			b.raw("<h3>")
			b.text(notes[0].Project.Title)
			if len(notes) > maxNamedBy {
				b.raw(`<span class="count">the newest `, english.Number(maxNamedBy), "</span>")
			}
			b.raw("</h3>")
			b.quotes(notes[:min(len(notes), maxNamedBy)])
		}
	}
}

// topicEvidence shows which releases of another project each line's notes name. It is nil when they name none.
func topicEvidence(topic *model.Topic) Fragment {
	if len(topic.Uses) == 0 {
		return nil
	}
	return func(b *builder) {
		for _, use := range topic.Uses {
			b.use(use)
		}
	}
}

// useColumn takes the namings that one column of the table shows.
type useColumn struct {
	title string
	takes func(*model.Naming) bool
}

func useColumns(use *model.Use) []useColumn {
	movesOf := func(part string) func(*model.Naming) bool {
		return func(n *model.Naming) bool { return n.Part == part && n.Move != model.Mentions }
	}
	columns := []useColumn{{use.To.Title, movesOf("")}}
	for _, part := range use.Parts {
		columns = append(columns, useColumn{part, movesOf(part)})
	}
	columns = append(columns, useColumn{"Only mentioned", func(n *model.Naming) bool { return n.Move == model.Mentions }})
	return slices.DeleteFunc(columns, func(c useColumn) bool { return !slices.ContainsFunc(use.Namings, c.takes) })
}

// openLines is how many of the newest lines the table shows before it folds the rest.
const openLines = 6

func (b *builder) use(use *model.Use) {
	b.raw(`<details class="fold uses" open><summary>`)
	b.text(use.To.Title + " versions in the notes of each " + use.From.Title + " line")
	b.raw(`</summary><p class="muted">Each version stands beside a link to the note that names it. This is not a statement of support, `,
		`and a line whose notes name no version is left out.</p>`)
	columns, rows := useColumns(use), runs(use.Namings, namingLine)
	rows = slices.DeleteFunc(rows, func(row []*model.Naming) bool { return namingLine(row[0]) == nil })
	slices.Reverse(rows)
	b.useTable(columns, rows[:min(len(rows), openLines)])
	if len(rows) > openLines {
		b.raw("<details><summary>", english.Count(len(rows)-openLines, "older line"), "</summary>")
		b.useTable(columns, rows[openLines:])
		b.raw("</details>")
	}
	b.raw("</details>")
}

func namingLine(naming *model.Naming) *model.Line { return naming.Entry.Release.Line }

func (b *builder) useTable(columns []useColumn, rows [][]*model.Naming) {
	b.raw("<table><thead><tr><th>Line</th>")
	for _, column := range columns {
		b.element("th", column.title)
	}
	b.raw("</tr></thead><tbody>")
	for _, namings := range rows {
		line := namingLine(namings[0])
		b.raw(`<tr><th scope="row">`)
		b.link(line.URL, line.Name)
		b.raw("</th>")
		for _, column := range columns {
			b.raw("<td>")
			for _, naming := range oncePerVersion(namings, column.takes) {
				b.naming(naming)
			}
			b.raw("</td>")
		}
		b.raw("</tr>")
	}
	b.raw("</tbody></table>")
}

// oncePerVersion keeps the first naming of each version, in a final release if there is one, highest version first.
func oncePerVersion(namings []*model.Naming, takes func(*model.Naming) bool) []*model.Naming {
	var finals, prereleases []*model.Naming
	for _, naming := range namings {
		switch {
		case !takes(naming):
		case naming.Entry.Release.Version.IsPrerelease():
			prereleases = append(prereleases, naming)
		default:
			finals = append(finals, naming)
		}
	}
	taken := slices.Concat(finals, prereleases)
	slices.SortStableFunc(taken, func(a, b *model.Naming) int { return version.Compare(namedVersion(b), namedVersion(a)) })
	return slices.CompactFunc(taken, func(a, b *model.Naming) bool { return namedVersion(a).Key() == namedVersion(b).Key() })
}

// namedVersion is the version as its own project writes it, where that is the same one.
func namedVersion(naming *model.Naming) version.Version {
	if naming.Release != nil && slices.Equal(naming.Release.Version.Numbers, naming.Version.Numbers) {
		return naming.Release.Version
	}
	return naming.Version
}

func (b *builder) naming(naming *model.Naming) {
	b.raw("<div><b>")
	if label := namedVersion(naming).Raw; naming.URL == "" {
		b.text(label)
	} else {
		b.link(naming.URL, label)
	}
	b.raw(`</b> <span class="muted">in `)
	b.listing(naming.Entry)
	b.raw("</span></div>")
}
