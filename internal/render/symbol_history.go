package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/words"
)

// pieceRows is the length of the lists and tables that a history is cut into, so that pages can break between them.
const pieceRows = 100

// history returns the pieces of a symbol's history, at least one.
func history(symbol *model.Symbol) []Fragment {
	var pieces []Fragment
	for _, mentions := range lists.Runs(symbol.Mentions, func(e *model.Entry) *model.Project { return e.Project }) {
		versions, changes := sortMentions(symbol, mentions)
		pieces = append(pieces, func(b *builder) { b.historyHead(symbol, mentions, len(versions), len(changes)) })
		for rows := range slices.Chunk(versions, pieceRows) {
			pieces = append(pieces, func(b *builder) { b.moduleVersions(rows) })
		}
		for rows := range slices.Chunk(changes, pieceRows) {
			pieces = append(pieces, func(b *builder) { b.mentions(symbol, rows) })
		}
	}
	return pieces
}

// sortMentions separates the lines of dependency lists from notes, and gathers the notes by change.
func sortMentions(symbol *model.Symbol, mentions []*model.Entry) (versions []*model.Entry, changes [][]*model.Entry) {
	rows := map[*model.Change]int{}
	for _, entry := range mentions {
		if entry.Dependency != nil && entry.Dependency.Module == symbol.Name && entry.Release != nil {
			versions = append(versions, entry)
		} else if row, ok := rows[entry.Change]; ok {
			changes[row] = append(changes[row], entry)
		} else {
			rows[entry.Change], changes = len(changes), append(changes, []*model.Entry{entry})
		}
	}
	for i := range changes {
		changes[i] = withoutRehearsals(changes[i])
	}
	slices.SortStableFunc(changes, func(a, b []*model.Entry) int { return cmp.Compare(releaseOrder(a[0]), releaseOrder(b[0])) })
	versions = slices.CompactFunc(versions, func(a, b *model.Entry) bool { return a.Release == b.Release && *a.Dependency == *b.Dependency })
	return withoutRehearsals(versions), changes
}

func releaseOrder(entry *model.Entry) int {
	if entry.Release == nil {
		return len(entry.Project.Releases)
	}
	return entry.Release.Order
}

// withoutRehearsals drops, from entries in version order, those of pre-releases whose final release has one too.
func withoutRehearsals(entries []*model.Entry) []*model.Entry {
	var final *model.Release
	for i, entry := range slices.Backward(entries) {
		switch release := entry.Release; {
		case release == nil:
		case !release.Version.IsPrerelease():
			final = release
		case final != nil && slices.Equal(final.Version.Numbers, release.Version.Numbers):
			entries[i] = nil
		}
	}
	return slices.DeleteFunc(entries, func(e *model.Entry) bool { return e == nil })
}

func (b *builder) historyHead(symbol *model.Symbol, mentions []*model.Entry, versions, changes int) {
	if symbol.Class == model.ClassCVE && mentions[0] == symbol.Mentions[0] {
		b.raw("<p>")
		b.outLink(cveRecord+symbol.Name, "Record at cve.org")
		b.raw("</p>")
	}
	b.raw("<h3>")
	b.text(mentions[0].Project.Title)
	if versions > 0 {
		b.raw(`<span class="count">listed in `, words.Count(versions, "release"), "</span>")
	}
	if changes > 0 {
		b.raw(`<span class="count">named in `, words.Count(changes, "change"), "</span>")
	}
	b.raw("</h3>")
	if symbol.Class == model.ClassCVE {
		b.firstOfEachLine(mentions)
	}
}

func (b *builder) firstOfEachLine(mentions []*model.Entry) {
	inLines := slices.DeleteFunc(slices.Clone(mentions), func(e *model.Entry) bool { return e.Release == nil || e.Release.Line == nil })
	if len(inLines) == 0 {
		return
	}
	b.raw("<table><thead><tr><th>Line</th><th>First release to name it</th><th>Date</th></tr></thead><tbody>")
	for _, entries := range lists.Runs(inLines, func(e *model.Entry) *model.Line { return e.Release.Line }) {
		b.raw("<tr><td>", entries[0].Release.Line.Name, "</td><td>")
		b.listing(entries[0])
		b.raw("</td><td>", formatDate(entries[0].Release.Date), "</td></tr>")
	}
	b.raw("</tbody></table>")
}

func (b *builder) moduleVersions(entries []*model.Entry) {
	b.raw(`<table class="versions"><thead><tr><th>Release</th><th>From</th><th>To</th></tr></thead><tbody>`)
	for _, entry := range entries {
		from, to := entry.Dependency.Old, entry.Dependency.New
		b.raw("<tr><td>")
		b.listing(entry)
		b.raw("</td><td>")
		b.text(cmp.Or(from, "–"))
		b.raw("</td><td>")
		b.text(cmp.Or(to, "removed"))
		b.raw("</td></tr>")
	}
	b.raw("</tbody></table>")
}

// mentions shows each change once, beside the releases in which it names the symbol.
func (b *builder) mentions(symbol *model.Symbol, changes [][]*model.Entry) {
	b.raw(`<ol class="history">`)
	for _, listings := range changes {
		b.raw("<li><p>")
		for i, entry := range listings {
			if i == 0 || entry.Release != listings[i-1].Release {
				b.listing(entry)
				b.raw(" ")
			}
		}
		shown := listings[len(listings)-1]
		if slices.Contains(listings, shown.Change.Lead) {
			shown = shown.Change.Lead
		}
		b.raw("</p><div>")
		b.mention(symbol, shown)
		b.raw("</div></li>")
	}
	b.raw("</ol>")
}

// maxMention is the size of HTML past which a note is cut down to the place where it names the symbol.
const maxMention = 1500

// maxSymbolsSought bounds how often one note's text is searched.
const maxSymbolsSought = 200

func (b *builder) mention(symbol *model.Symbol, entry *model.Entry) {
	if entry.Change.Action() == model.ActionMarked {
		b.badge(string(model.ActionMarked))
		b.raw(" ")
	}
	if entry.Title != "" {
		_, _, title := around(entry.Title, "")
		b.raw("<p><strong>")
		b.text(title)
		b.raw("</strong></p>")
	}
	if entry.Body.Size() <= maxMention {
		b.html = entry.Body.Append(b.html, &markup.Place{Root: b.place.Root, Marked: symbol.URL})
	} else {
		name := symbol.Name
		if len(entry.Symbols) > maxSymbolsSought {
			name = ""
		}
		before, name, after := around(entry.Text, name)
		b.text(before)
		if name != "" {
			b.raw("<mark>")
			b.text(name)
			b.raw("</mark>")
		}
		b.text(after)
		b.raw(" ")
		b.link(entry.URL, "Whole note")
	}
	if len(entry.PRs) > 0 {
		b.raw(` <span class="muted">`)
		b.outLink(entry.Project.Repository.PR(entry.PRs[0]), "#"+strconv.Itoa(entry.PRs[0]))
		b.raw("</span>")
	}
}

// around cuts a long text down to the line that holds a name, or to its start if none does.
func around(text, name string) (before, found, after string) {
	const reach = 200
	for start, end := words.Next(text, 0); start < end && name != ""; start, end = words.Next(text, end) {
		if text[start:end] == name {
			before, found, text = text[strings.LastIndexByte(text[:start], '\n')+1:start], name, text[end:]
			break
		}
	}
	if len(before) > reach {
		_, before, _ = strings.Cut(before[len(before)-reach:], " ")
		before = "… " + before
	}
	after, _, _ = strings.Cut(text, "\n")
	return before, found, words.Shorten(after, reach)
}
