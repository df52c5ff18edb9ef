package changelog

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source/note"
	"almanac/internal/words"
)

// The heads of the columns that make a table one of notes, as LabelKey gives them.
var (
	textColumns      = []string{"description", "change", "changes", "message", "summary", "subject", "title"}
	referenceColumns = []string{"commit", "pr", "pull request", "issue"}
	kindColumns      = []string{"type", "kind"}
	scopeColumns     = []string{"scope", "package", "component"}

	commitAddress = words.Pattern(`https://[^\s")]+/commit/([0-9a-f]{7})[0-9a-f]*`)
	badgeKind     = words.Pattern(`/badge/[0-9a-f]+-(\w+)-`)
)

func cellsOf(line string) []string {
	line = strings.ReplaceAll(strings.TrimSpace(line), `\|`, "\x00")
	return lists.Map(strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|"), func(cell string) string {
		return strings.ReplaceAll(strings.TrimSpace(cell), "\x00", "|")
	})
}

// isTableOfNotes reports whether a table has a column of text, one of commits or pull requests, and none that a note has no place for.
func (d *document) isTableOfNotes(b block) bool {
	if line := strings.ToLower(d.lines[b.start]); !slices.ContainsFunc(referenceColumns, func(head string) bool { return strings.Contains(line, head) }) {
		return false
	}
	heads := lists.Map(cellsOf(d.lines[b.start]), note.LabelKey)
	count := func(names []string) int {
		return lists.Count(heads, func(head string) bool { return slices.Contains(names, head) })
	}
	return count(textColumns) == 1 && count(referenceColumns) > 0 && 1+count(referenceColumns)+count(kindColumns)+count(scopeColumns) == len(heads)
}

// tableOfNotes makes a note of each row. Such tables follow "Breaking changes" with no heading to end it, so only their own heading counts.
func (w *walker) tableOfNotes(b block) {
	heads, outer := lists.Map(cellsOf(w.lines[b.start]), note.LabelKey), w.section()
	w.skips = append(w.skips, block{start: b.start, end: b.start + 2}.skip(skipHeading))
	for i := b.start + 2; i < b.end; i++ {
		in := *outer
		in.Meaning = outer.own
		outer.shown = true
		var text, references string
		for column, cell := range cellsOf(w.lines[i]) {
			label := ""
			switch head := heads[min(column, len(heads)-1)]; {
			case cell == "":
			case column >= len(heads) || slices.Contains(textColumns, head):
				text = strings.TrimPrefix(text+" | "+cell, " | ")
			case slices.Contains(kindColumns, head):
				label = cell
			case slices.Contains(scopeColumns, head):
				in.components = []string{cell}
			default:
				label, cell = readBadge(cell)
				references += " (" + cell + ")"
			}
			if m, known := w.Label(note.LabelKey(label)); known {
				in.Kind, in.Action = cmp.Or(m.Kind, in.Kind, model.KindOther), in.Action || m.Action
			} else if label != "" {
				references += " (" + label + ")"
			}
		}
		w.addNote(text+references, i, &in)
	}
}

// readBadge gives the kind that a commit's picture shows, and a plain link in its place.
func readBadge(cell string) (kind, link string) {
	badge, commit := badgeKind().FindStringSubmatch(cell), commitAddress().FindStringSubmatch(cell)
	if badge == nil || commit == nil {
		return "", cell
	}
	return badge[1], "[" + commit[1] + "](" + commit[0] + ")"
}

var (
	htmlTable   = words.Pattern(`(?s)<table>.*?</table>`)
	htmlRow     = words.Pattern(`(?s)<tr>.*?</tr>`)
	htmlCell    = words.Pattern(`<t[dh][^>]*>`)
	htmlCellEnd = strings.NewReplacer("</td>", "", "</th>", "", "</tr>", "", "<br />", "", "<br>", "")
	htmlLinks   = newRewrites(`<a href="([^"]+)"> ?\[?([^<\]]*?)\]? ?</a>`, "[$2]($1)", `\[(?i:closes) (#\d+)\]`, "closes [$1]")
)

func hasHTMLCommits(text string) bool { return strings.Contains(text, "<td><b>Commit</b>") }

// fromHTMLCommits makes a list of each table in HTML whose rows start with the badge of a commit.
func fromHTMLCommits(text string) string {
	return htmlTable().ReplaceAllStringFunc(text, func(table string) string {
		if !badgeKind().MatchString(table) {
			return table
		}
		lines := make([]string, strings.Count(table, "\n")+1)
		line, counted := 0, 0 // the line at that offset
		for _, at := range htmlRow().FindAllStringIndex(table, -1) {
			line += strings.Count(table[counted:at[0]], "\n")
			counted = at[0]
			lines[line] += fromHTMLRow(htmlCell().Split(words.OneLine(htmlCellEnd.Replace(table[at[0]:at[1]])), -1)[1:])
		}
		return strings.Join(lines, "\n")
	})
}

func fromHTMLRow(cells []string) string {
	if len(cells) == 0 || strings.HasPrefix(cells[0], "<b>Commit") {
		return ""
	}
	kind, link := readBadge(cells[0])
	if kind == "" || len(cells) == 1 {
		return strings.TrimSpace(strings.Join(cells, " "))
	}
	return "- " + kind + ": " + strings.TrimSpace(cells[1]) + " (" + link + ") " + strings.TrimSpace(htmlLinks.apply(strings.Join(cells[2:], "")))
}
