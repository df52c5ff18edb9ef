package render

import (
	"cmp"
	"iter"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/words"
)

// maxBodyEnd is where, in bytes, a document's body must end for its page to stay under a megabyte.
const maxBodyEnd = 870_000

// mentionLimits are the numbers of notes to list under each entry. A page takes the first with which it fits.
var mentionLimits = []int{200, 40, 10, 3, 0}

// bodyWriter appends the entries of one page.
type bodyWriter struct {
	*builder
	document *model.Document
	mentions int
}

func (b *builder) documentBody(page *model.Document) {
	start := len(b.html)
	for _, limit := range mentionLimits {
		b.html = b.html[:start]
		w := bodyWriter{builder: b, document: page, mentions: limit}
		for _, run := range lists.Runs(page.Entries, func(e *model.Entry) model.Form { return e.Reference.Form }) {
			w.run(run)
		}
		if len(page.Rows) > 0 {
			w.table(page.Rows)
		}
		if len(b.html) <= maxBodyEnd {
			return
		}
	}
	for _, entry := range page.Entries {
		for _, embed := range entry.Embeds {
			b.log.Error(embed.Source, "limit", "what the page embeds takes it past the limit of 1 MB", "embed fewer sections, or lower a list's limit")
		}
	}
}

// run appends entries of one form.
func (w bodyWriter) run(entries []*model.Entry) {
	switch entries[0].Reference.Form {
	case model.FormField:
		w.fields(entries, entries[0] == w.document.Entries[0])
	case model.FormRow:
		w.table(entries)
	default:
		for _, entry := range entries {
			w.section(entry)
		}
	}
}

// branches gives each entry that is not below an earlier one, with those that are below it.
func branches(entries []*model.Entry) iter.Seq2[*model.Entry, []*model.Entry] {
	return func(yield func(*model.Entry, []*model.Entry) bool) {
		for start, end := 0, 1; start < len(entries); start, end = end, end+1 {
			for end < len(entries) && entries[end].Reference.Depth > entries[start].Reference.Depth {
				end++
			}
			if !yield(entries[start], entries[start+1:end]) {
				return
			}
		}
	}
}

func (w bodyWriter) local(body markup.Body) {
	w.html = body.Append(w.html, &markup.Place{Root: w.place.Root, Page: w.url})
}

func (w bodyWriter) section(entry *model.Entry) {
	reference := entry.Reference
	if reference.Form == model.FormSection {
		tag := "h" + strconv.Itoa(min(reference.Depth+2, 6))
		w.raw("<", tag, ` id="`, entry.Anchor, `">`)
		if !reference.Type.IsEmpty() {
			w.body(markup.Element("small", reference.Type))
			w.raw(" ")
		}
		if !reference.Heading.IsEmpty() {
			w.local(reference.Heading)
		} else {
			w.text(reference.Name)
		}
		w.raw(`<a class="anchor" href="#`, entry.Anchor, `" aria-label="Link to this section"></a></`, tag, ">")
	}
	if reference.Form == model.FormMore {
		w.raw(`<span id="`, entry.Anchor, `"></span>`)
	}
	if len(reference.Labels) > 0 {
		w.raw(`<p class="labels">`)
		w.referenceLabels(reference.Labels)
		w.raw("</p>")
	}
	w.description(entry)
	if len(reference.History) > 0 {
		w.apiHistory(reference.History, w.document.Project, min(len(w.html)+maxAPIBytes, maxBodyEnd-maxMentionText*100))
	}
}

func (w bodyWriter) description(entry *model.Entry) {
	if !entry.Body.IsEmpty() {
		w.raw(`<div class="text">`)
		w.prose(entry)
		w.raw("</div>")
	}
	w.mentionedIn(entry)
}

var labelTones = map[string]string{"required": " warning", "deprecated": " danger", "removed": " danger", "since": " info", "not served": " danger", "storage": " success"}

func (b *builder) referenceLabels(labels []string) {
	for _, label := range labels {
		name, _, _ := strings.Cut(label, ":")
		first, _, _ := strings.Cut(name, " ")
		b.raw(` <span class="badge`, cmp.Or(labelTones[name], labelTones[first]), `">`)
		b.text(label)
		b.raw("</span>")
	}
}

// fields appends a tree. Fields whose parent is on an earlier page go by their whole title.
func (w bodyWriter) fields(entries []*model.Entry, cutOff bool) {
	w.raw(`<ul class="fields">`)
	for entry, below := range branches(entries) {
		reference, name := entry.Reference, entry.Reference.Name
		if cutOff {
			name = words.Shorten(entry.Title, len(name)+len(entry.Anchor))
		}
		w.raw(`<li id="`, entry.Anchor, `"><p class="signature"><a href="#`, entry.Anchor, `">`)
		w.text(name)
		w.raw("</a> <code>")
		w.local(reference.Type)
		w.raw("</code>")
		w.referenceLabels(reference.Labels)
		w.raw("</p>")
		w.description(entry)
		if len(below) > 0 {
			w.subfields(entry, below)
		}
		w.raw("</li>")
	}
	w.raw("</ul>")
}

func (w bodyWriter) subfields(parent *model.Entry, below []*model.Entry) {
	count := lists.Count(below, func(e *model.Entry) bool { return e.Reference.Depth == below[0].Reference.Depth })
	w.raw(`<details class="subfields"`)
	if parent.Reference.Depth == 1 {
		w.raw(" open")
	}
	w.raw("><summary>", words.Count(count, "field"), "</summary>")
	w.fields(below, false)
	w.raw("</details>")
}

// maxMentionText is how much of a note, in bytes, stands beside the link to it.
const maxMentionText = 220

func (w bodyWriter) mentionedIn(entry *model.Entry) {
	notes := entry.Reference.Mentions
	if len(notes) == 0 || w.mentions == 0 {
		return
	}
	w.raw(`<details class="named-in"><summary>Named in `, words.Count(len(notes), "note"), "</summary><ul>")
	for _, note := range notes[:min(len(notes), w.mentions)] {
		w.raw("<li>")
		w.link(note.URL, placeOf(note))
		w.raw(" <span>")
		w.text(words.Shorten(note.Text, maxMentionText))
		w.raw("</span></li>")
	}
	if more := len(notes) - w.mentions; more > 0 {
		w.raw("<li>")
		w.link(model.SearchURL+"?q="+url.QueryEscape(entry.Reference.Name), "Search for "+words.Number(more)+" more")
		w.raw("</li>")
	}
	w.raw("</ul></details>")
}

func placeOf(note *model.Entry) string {
	switch {
	case note.Release != nil:
		return note.Release.Title()
	case note.Document != nil:
		return note.Document.Title
	}
	return note.Project.Title
}

func (w bodyWriter) table(rows []*model.Entry) {
	w.raw(`<div class="rows" role="region" aria-label="Rows" tabindex="0"><table><thead><tr>`)
	for _, column := range w.document.Columns {
		w.element("th", column)
	}
	w.raw("</tr></thead><tbody>")
	for _, row := range rows {
		if row.Document == w.document {
			w.raw(`<tr id="`, row.Anchor, `"><td>`)
		} else {
			w.raw("<tr><td>")
		}
		cells := row.Reference.Cells
		w.link(row.URL, cells[0])
		if span := row.Reference.Range; span != nil && span.First == span.Last && unicode.In(span.First, unicode.L, unicode.N, unicode.P, unicode.S) {
			w.element("bdi", string(span.First))
		}
		for _, cell := range cells[1:] {
			w.raw("</td><td>")
			w.text(cell)
		}
		w.raw("</td></tr>")
	}
	w.raw("</tbody></table></div>")
}
