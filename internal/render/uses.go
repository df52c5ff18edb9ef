package render

import (
	"slices"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/version"
)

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

// Use is the versions of one project that the notes of another name, with the newest lines apart.
type Use struct {
	From, To     string
	Newer, Older UseTable
}

// UseTable is the data of parts/uses.html.
type UseTable struct {
	Columns []string
	Rows    []UseRow
}

// UseRow is one line, with a cell for each column.
type UseRow struct {
	Line  model.Link
	Cells [][]Naming
}

// Naming is a version, with the link to the note that names it.
type Naming struct {
	model.Link
	Note Fragment
}

func newUse(use *model.Use) Use {
	const newest = 6
	columns := useColumns(use)
	var rows []UseRow
	for _, namings := range slices.Backward(lists.Runs(use.Namings, func(n *model.Naming) *model.Line { return n.Entry.Release.Line })) {
		if line := namings[0].Entry.Release.Line; line != nil {
			rows = append(rows, UseRow{model.Link{Label: line.Name, URL: line.URL}, lists.Map(columns, func(column useColumn) []Naming {
				return lists.Map(oncePerVersion(namings, column.takes), func(n *model.Naming) Naming {
					return Naming{model.Link{Label: namedVersion(n).Raw, URL: n.URL}, func(b *builder) { b.listing(n.Entry) }}
				})
			})})
		}
	}
	titles := lists.Map(columns, func(column useColumn) string { return column.title })
	cut := min(len(rows), newest)
	return Use{use.From.Title, use.To.Title, UseTable{titles, rows[:cut]}, UseTable{titles, rows[cut:]}}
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
