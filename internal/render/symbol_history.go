package render

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	symbols "almanac/internal/symbol"
	"almanac/internal/version"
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
	for _, namesakes := range lists.Runs(symbol.Namesakes, func(e *model.Entry) *model.Project { return e.Project }) {
		_, changes := sortMentions(symbol, namesakes)
		for rows := range slices.Chunk(changes, pieceRows) {
			pieces = append(pieces, func(b *builder) { b.namesakes(symbol, rows) })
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
			rows[entry.Change] = len(changes)
			changes = append(changes, []*model.Entry{entry})
		}
	}
	for i := range changes {
		changes[i] = withoutRepeatedPrereleases(changes[i])
	}
	slices.SortStableFunc(changes, func(a, b []*model.Entry) int { return cmp.Compare(releaseOrder(a[0]), releaseOrder(b[0])) })
	versions = slices.CompactFunc(versions, func(a, b *model.Entry) bool { return a.Release == b.Release && *a.Dependency == *b.Dependency })
	return withoutRepeatedPrereleases(versions), changes
}

func releaseOrder(entry *model.Entry) int {
	if entry.Release == nil {
		return len(entry.Project.Releases)
	}
	return entry.Release.Order
}

// withoutRepeatedPrereleases drops, from entries in version order, those of pre-releases whose final release has one too.
func withoutRepeatedPrereleases(entries []*model.Entry) []*model.Entry {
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
		b.cveLines(symbol, mentions)
	}
	if symbol.Class == model.ClassGate {
		b.stages(symbols.Stages(symbol, mentions))
	}
}

func (b *builder) stages(stages []symbols.Stage) {
	if len(stages) == 0 {
		return
	}
	b.raw(`<ol class="stages" aria-label="Stages">`)
	for _, stage := range stages {
		b.raw("<li><b>", stage.Name, "</b> ")
		b.listing(stage.Note)
		b.raw("</li>")
	}
	b.raw(`</ol><p class="hint">Inferred from the linked notes. A stage that no note clearly announces is missing.</p>`)
}

// namesakes shows, folded, changes that have the symbol's name but may not mean the symbol.
func (b *builder) namesakes(symbol *model.Symbol, changes [][]*model.Entry) {
	b.raw(`<details class="fold"><summary>`, words.Count(len(changes), "more change"), " of ")
	b.text(changes[0][0].Project.Title)
	b.raw(" with this name, perhaps in another sense</summary>")
	b.mentions(symbol, changes)
	b.raw("</details>")
}

// cveLine is what one line's sources say of a CVE.
type cveLine struct {
	fixed version.Version // as advisories state it; may be empty
	named *model.Entry    // the first note to name it; may be nil
}

func (l cveLine) version() version.Version {
	if l.named != nil {
		return l.named.Release.Version
	}
	return l.fixed
}

// cveLines appends each line's first fixed version beside the first release to name the CVE, which may only tell of it.
func (b *builder) cveLines(cve *model.Symbol, mentions []*model.Entry) {
	project := mentions[0].Project
	fixed := project.FixedVersions(cve.Name)
	lines := map[string]cveLine{}
	for _, v := range fixed {
		lines[v.Line()] = cveLine{fixed: v}
	}
	for _, entry := range slices.Backward(mentions) {
		if release := entry.Release; release != nil && release.Line != nil {
			lines[release.Version.Line()] = cveLine{lines[release.Version.Line()].fixed, entry}
		}
	}
	if len(lines) == 0 {
		return
	}
	b.raw("<table><thead><tr><th>Line</th>")
	if len(fixed) > 0 {
		b.raw("<th>First fixed in</th>")
	}
	b.raw("<th>First release to name it</th><th>Date</th></tr></thead><tbody>")
	for _, line := range slices.SortedFunc(maps.Values(lines), func(a, b cveLine) int { return version.Compare(a.version(), b.version()) }) {
		b.raw("<tr>")
		b.element("td", line.version().Line())
		if len(fixed) > 0 {
			b.fixedVersion(project, line.fixed)
		}
		if line.named == nil {
			b.raw("<td>–</td><td></td></tr>")
			continue
		}
		b.raw("<td>")
		b.listing(line.named)
		b.raw("</td><td>", formatDate(line.named.Release.Date), "</td></tr>")
	}
	b.raw("</tbody></table>")
	if len(fixed) == 0 {
		b.raw(`<p class="hint">No advisory in the sources states fixed versions. A note that names it need not fix it.</p>`)
	}
}

func (b *builder) fixedVersion(project *model.Project, fixed version.Version) {
	b.raw("<td>")
	if len(fixed.Numbers) == 0 {
		b.raw("not stated")
	} else if release := project.Release(fixed); release != nil {
		b.link(release.URL, release.Name())
	} else {
		b.text(fixed.Raw)
	}
	b.raw("</td>")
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
	if entry.Change.Action == model.ActionMarked {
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
