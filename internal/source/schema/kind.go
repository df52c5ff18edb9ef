package schema

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/api"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source/document"
	"almanac/internal/version"
	"almanac/internal/words"
)

// kind writes the page of a kind: a table of its API versions, how they differ, and a tree for each schema.
func (w *pageWriter) kind(lead *model.Entry) {
	first := w.Definitions[0]
	lead.Reference.Names = []string{first.Kind}
	description := first.Schema.Description
	if spec := (&api.Value{Field: *first.Schema}).Child("spec"); description == "" && spec != nil {
		description = spec.Description
	}
	w.comments.Describe(lead, description)
	w.page.Description = words.Summary(lead.Text)
	spans := w.spans()
	if len(spans) > 0 && !slices.ContainsFunc(spans, func(span *model.KindSpan) bool { return !api.IsSet(span.Removed) }) {
		notice := removalNotice(spans[0], w.history.Newest())
		w.page.Description = notice
		w.page.Facts = append(w.page.Facts, document.RemovedIn(spans[0].Removed))
		lead.Text, lead.Body = notice+"\n"+lead.Text, markup.Join(markup.Element(`p class="callout danger"`, markup.Text(notice)), lead.Body)
	}
	w.tableOfVersions(lead, spans)
	schemas := lists.GroupBy(w.Definitions, func(d *Definition) *model.Field {
		// The first field stands for the schema, since roots differ where only one is deprecated.
		return cmp.Or(d.Schema.Fields...)
	})
	for i, same := range schemas {
		heading := w.versions(same, i == 0)
		for _, span := range spans {
			if slices.ContainsFunc(same, func(d *Definition) bool { return d.KindName == span.KindName }) {
				span.Entry = heading
			}
		}
	}
	for _, same := range schemas[1:] {
		w.differences(first, same[0])
	}
}

// spans gives the last span of each API version that belongs on the page, those that were served longest first.
func (w *pageWriter) spans() []*model.KindSpan {
	var spans []*model.KindSpan
	for _, span := range slices.Backward(w.history.Kinds) {
		if w.history.homes[span.String()] == w.Definitions[0].URL && (len(spans) == 0 || spans[len(spans)-1].KindName != span.KindName) {
			spans = append(spans, span)
		}
	}
	slices.SortStableFunc(spans, func(a, b *model.KindSpan) int {
		return cmp.Or(version.Compare(b.Removed, a.Removed), api.ByMaturity(a.APIVersion, b.APIVersion))
	})
	return spans
}

func (w *pageWriter) tableOfVersions(lead *model.Entry, spans []*model.KindSpan) {
	columns := lists.Map(w.Definitions[0].Columns, func(column model.Fact) string { return column.Name })
	rows := []markup.Body{tableRow("th", markup.Text("API version"), append([]string{"Status"}, columns...))}
	add := func(apiVersion, status string, cells []string) {
		lead.Text += "\n" + apiVersion + " " + status
		rows = append(rows, tableRow("td", markup.Code(apiVersion), append([]string{status}, cells...)))
	}
	listed := map[model.KindName]bool{}
	for _, d := range w.Definitions {
		listed[d.KindName] = true
		add(d.APIVersion, strings.TrimSuffix(strings.Join(w.status(d), ", ")+": "+d.Warning, ": "), lists.Map(d.Columns, func(column model.Fact) string { return column.Value }))
	}
	for _, span := range spans {
		if !listed[span.KindName] {
			add(span.APIVersion, strings.Join(w.spanLabels(span), ", "), make([]string, len(columns)))
		}
	}
	lead.Text = strings.TrimSpace(lead.Text)
	lead.Body = markup.Join(lead.Body, markup.Element(`table class="api-versions" tabindex="0"`, rows...))
}

func tableRow(tag string, first markup.Body, more []string) markup.Body {
	cells := lists.Map(more, func(text string) markup.Body { return markup.Element(tag, markup.Text(text)) })
	return markup.Element("tr", markup.Element(tag, first), markup.Join(cells...))
}

func (w *pageWriter) spanLabels(span *model.KindSpan) (labels []string) {
	add := func(what model.Difference, event version.Version) {
		if api.IsSet(event) {
			labels = append(labels, labelStarts[what]+event.Raw)
		}
	}
	add(model.APIAdded, span.Since)
	// The oldest copy does not tell since when.
	if api.Reached(span.Deprecated, w.history.Copies[0].Version) {
		labels = append(labels, "deprecated")
	} else {
		add(model.APIDeprecated, span.Deprecated)
	}
	add(model.APIRemoved, span.Removed)
	return labels
}

// status gives the labels of an API version.
func (w *pageWriter) status(d *Definition) []string {
	labels := []string{"served"}
	if d.IsUnserved {
		labels[0] = "not served"
	}
	if d.IsStored {
		labels = append(labels, "storage")
	}
	for _, span := range slices.Backward(w.history.Kinds) {
		if span.KindName == d.KindName && api.IsSet(span.Removed) {
			return w.spanLabels(span)
		} else if span.KindName == d.KindName {
			return append(labels, w.spanLabels(span)...)
		}
	}
	if d.Schema.Deprecated {
		labels = append(labels, "deprecated")
	}
	return labels
}

// versions adds the heading and the fields of API versions that share a schema. Those of the first have plain anchors.
func (w *pageWriter) versions(same []*Definition, isFirst bool) *model.Entry {
	first := same[0]
	w.section = strings.Join(lists.Map(same, func(d *Definition) string { return d.Heading }), ", ")
	heading := w.add(first, first.Schema, first.Kind+" "+w.section, shortVersion(first.APIVersion), &model.Reference{Name: w.section})
	prefix := ""
	if !isFirst {
		prefix = heading.Anchor + "."
		w.comments.Describe(heading, first.Schema.Description)
	}
	switch {
	case first.IsStored && len(same) > 1:
		heading.Reference.Labels = append(heading.Reference.Labels, "storage: "+first.Heading)
	case len(same) == 1:
		heading.Reference.Labels = append(heading.Reference.Labels, w.status(first)...)
	}
	w.constrain(heading, first.Schema)
	heading.Body = markup.Join(document.Aliases(lists.Map(same[1:], func(d *Definition) string { return shortVersion(d.APIVersion) }), w.anchors), heading.Body)
	heading.Text = cmp.Or(heading.Text, "The fields of "+heading.Title+".")
	if w.Next != nil {
		heading.Text = w.page.Description + " " + heading.Text
	}
	place := Place{w.page, heading, first.Kind + " " + prefix, prefix}
	for _, d := range same[1:] {
		w.shown = append(w.shown, shownField{d.Schema, place})
	}
	w.fields(first, first.Schema, place, "", 1)
	return heading
}

// maxDifferences is how many differences between two API versions a page lists.
const maxDifferences = 300

// differences adds what changes for someone who moves from the less mature of two API versions to the other.
func (w *pageWriter) differences(a, b *Definition) {
	if api.ByMaturity(a.APIVersion, b.APIVersion) < 0 {
		a, b = b, a
	}
	changes := api.Differences(w.In.APICopy, a.Type, b.Type)
	w.section = "From " + a.Heading + " to " + b.Heading
	entry := w.add(b, b.Schema, b.Kind+" from "+a.Heading+" to "+b.Heading, shortVersion(a.APIVersion)+"-to-"+shortVersion(b.APIVersion), &model.Reference{Name: w.section})
	var items []markup.Body
	for _, change := range changes[:min(len(changes), maxDifferences)] {
		name, text := cmp.Or(change.Field, b.Kind), " "+api.Predicate(change)
		items = append(items, markup.Element("li", markup.Code(name), markup.Text(text)))
		entry.Text = entry.Text + name + text + ".\n"
	}
	if more := len(changes) - maxDifferences; more > 0 {
		items = append(items, markup.Element("li", markup.Text("and "+words.Number(more)+" more")))
	}
	entry.Text, entry.Body = strings.TrimSpace(entry.Text), markup.Element("ul", items...)
	if len(changes) == 0 {
		entry.Text = "Both have the same fields, types, defaults and values."
		entry.Body = markup.Text(entry.Text)
	}
}
