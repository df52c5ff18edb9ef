package schema

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"almanac/internal/api"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/words"
)

// Start gives the two steps of a reader that reads definitions. Arrange, if set, sees those of all files before they are compared.
func Start(read func(*source.File) []Definition, arrange func([]*Definition) []*Definition) (func(*source.File) *source.Result, func([]*source.Result)) {
	var byResult sync.Map
	return func(file *source.File) *source.Result {
			definitions, result := read(file), new(source.Result)
			if len(definitions) == 0 {
				return nil
			}
			byResult.Store(result, definitions)
			return result
		}, func(results []*source.Result) {
			var all []*Definition
			for _, result := range results {
				stored, _ := byResult.LoadAndDelete(result)
				definitions := stored.([]Definition)
				for i := range definitions {
					definitions[i].Result = result
					all = append(all, &definitions[i])
				}
			}
			if arrange != nil {
				all = arrange(all)
			}
			finish(results, all)
		}
}

// finish makes the pages.
func finish(results []*source.Result, definitions []*Definition) {
	histories := Trace(definitions)
	var writers []*pageWriter
	for _, h := range histories {
		usage := api.NewUsage(h.Newest().APICopy)
		for _, page := range h.Pages() {
			writers = append(writers, &pageWriter{Page: page, history: h, usage: usage, anchors: slug.Set{"top": 1}, named: map[string]bool{}, inlined: map[string]bool{}})
		}
	}
	parallel.Each(writers, (*pageWriter).write)
	for _, same := range lists.Runs(writers, func(w *pageWriter) *History { return w.history }) {
		pages := map[string]*model.Document{}
		for _, w := range same {
			first := w.Definitions[0]
			pages[first.URL] = w.page
			first.Result.Documents = append(first.Result.Documents, w.page)
			for _, shown := range w.shown {
				w.history.Show(shown.field, shown.Place)
			}
		}
		same[0].history.Annotate(pages)
	}
	document.Settle(results)
	urls := map[*model.Entry]string{}
	for _, result := range results {
		for _, page := range result.Documents {
			for _, entry := range page.Entries {
				urls[entry] = page.URL + "#" + entry.Anchor
			}
		}
	}
	for _, w := range writers {
		for link, target := range w.links {
			link.URL = strings.TrimSuffix(urls[w.history.places[target].Entry], "#top")
		}
	}
}

// pageWriter makes one page.
type pageWriter struct {
	Page
	history  *History
	usage    *api.Usage // of the newest copy
	page     *model.Document
	comments *document.Comments
	anchors  slug.Set
	named    map[string]bool // the paths that notes can link to already
	inlined  map[string]bool // the types whose fields the page has
	shown    []shownField
	links    map[*markup.Link]*model.Field // settled when all pages have their addresses
	section  string
}

type shownField struct {
	field *model.Field
	Place
}

func (w *pageWriter) write() {
	first := w.Definitions[0]
	file := first.Result.File
	w.page = document.New(file, first.Pos(first.Schema).Line, first.Title, first.URL)
	w.comments, w.links = document.NewComments(file), map[*markup.Link]*model.Field{}
	w.page.Group, w.page.Key, w.page.Facts = first.Group, document.Stem(first.URL), slices.Clone(first.Facts)
	if w.history.HasVersions() {
		w.page.Facts = append(w.page.Facts, document.AsOf(w.In.Version))
	}
	if w.Next != nil {
		w.page.Group += ": removed"
	}
	lead := w.page.Entries[0]
	switch {
	case first.Role == model.KindType:
		w.kind(lead)
	case first.Operations != "":
		w.operations(lead)
	default:
		lead.Reference.Names = []string{first.Kind}
		w.describe(lead, first.Schema)
		w.page.Description = words.Summary(lead.Text)
		if name := api.TypeName(first.Schema); name != "object" && name != "any" || first.Schema.Ref != "" {
			lead.Body = markup.Join(markup.Element("p", markup.Text("Type: "), markup.Element("code", w.typeName(first.Schema))), lead.Body)
		}
		w.listUsers(lead, first)
		lead.Text = cmp.Or(lead.Text, "The fields of "+first.Title+".")
		w.fields(first, first.Schema, Place{w.page, lead, first.Title + " ", ""}, "", 1)
	}
}

func (w *pageWriter) operations(lead *model.Entry) {
	w.comments.Describe(lead, w.Definitions[0].Operations)
	w.page.Description = words.Summary(lead.Text)
	for _, d := range w.Definitions {
		w.section = d.Kind
		heading := w.add(d, d.Schema, d.Kind, slug.File(d.Kind), &model.Reference{Name: d.Kind})
		w.describe(heading, d.Schema)
		heading.Text = cmp.Or(heading.Text, d.Kind)
		w.fields(d, d.Schema, Place{w.page, heading, d.Kind + " ", heading.Anchor + "."}, "", 1)
	}
}

// maxUsers is how many of the kinds that hold a type its page lists.
const maxUsers = 40

func (w *pageWriter) listUsers(lead *model.Entry, d *Definition) {
	holders := w.usage.Holders(d.Name)
	links := lists.Map(holders[:min(len(holders), maxUsers)], func(holder *model.Type) markup.Body { return w.link(holder.Schema, holder.Kind) })
	AddUsers(lead, "Used in ", links, len(holders))
}

// AddUsers ends a type's entry with links to the first of its users, and counts the rest.
func AddUsers(entry *model.Entry, opening string, links []markup.Body, total int) {
	if total == 0 {
		return
	}
	parts := []markup.Body{markup.Text(opening), joinWith(", ", links)}
	if more := total - len(links); more > 0 {
		parts = append(parts, markup.Text(" and "+words.Number(more)+" more"))
	}
	entry.Body = markup.Join(entry.Body, markup.Element(`p class="used-by"`, parts...))
}

func joinWith(separator string, bodies []markup.Body) markup.Body {
	var parts []markup.Body
	for _, body := range bodies {
		parts = append(parts, markup.Text(separator), body)
	}
	return markup.Join(parts[min(len(parts), 1):]...)
}

func (w *pageWriter) link(target *model.Field, label string) markup.Body {
	body := markup.Linked(markup.Link{Settled: true}, label)
	for link := range body.Links() {
		w.links[link] = target
	}
	return body
}

func (w *pageWriter) add(d *Definition, field *model.Field, title, anchor string, reference *model.Reference) *model.Entry {
	reference.Field = field
	entry := &model.Entry{Kind: model.KindReference, Title: title, Section: w.section, Anchor: w.anchors.Unique(slug.Anchor(anchor)), Source: d.Pos(field), Reference: reference}
	w.page.Entries = append(w.page.Entries, entry)
	return entry
}

// fields adds the tree below a field, which has the place and path given.
func (w *pageWriter) fields(d *Definition, parent *model.Field, at Place, parentPath string, depth int) {
	w.shown = append(w.shown, shownField{parent, at})
	if inner := w.In.byName[parent.Ref]; inner != nil && w.isInline(inner.Name) && len(parentPath) < document.MaxName {
		w.inlined[inner.Name] = true
		if w.Next == nil && at.Entry.Reference.Names != nil {
			at.Entry.Reference.Names = append(at.Entry.Reference.Names, inner.Kind)
		}
		w.fields(inner, inner.Schema, at, parentPath, depth)
	}
	for _, field := range parent.Fields {
		path := parentPath + field.Name
		reference := &model.Reference{Form: model.FormField, Depth: depth, Name: field.Name, Type: w.typeName(field), Names: w.names(d, field, path)}
		if field.Required {
			reference.Labels = []string{"required"}
		}
		entry := w.add(d, field, at.Title+field.Name, at.Anchor+field.Name, reference)
		w.describe(entry, field)
		entry.Text = cmp.Or(entry.Text, shortName(field.Ref), api.TypeName(field))
		w.fields(d, field, Place{w.page, entry, entry.Title + ".", at.Anchor + field.Name + "."}, path+".", depth+1)
	}
}

// isInline reports whether the fields of a type are to be shown in place. An old page links to what the newest copy still has.
func (w *pageWriter) isInline(name string) bool {
	if w.Next != nil {
		return w.history.Newest().Types[name] == nil && w.In.Types[name].Role == model.PartType && !w.inlined[name]
	}
	return !w.usage.StandsAlone(name) && !w.inlined[name]
}

// names gives those by which notes may link to a field. What is gone must not take the plain name from a namesake.
func (w *pageWriter) names(d *Definition, field *model.Field, path string) []string {
	first := w.Definitions[0]
	if w.named[path] || first.Operations != "" {
		return nil
	}
	w.named[path] = true
	if w.Next != nil {
		return []string{first.Kind + "." + path}
	}
	names := []string{field.Name, first.Kind + "." + path}
	if path != field.Name {
		names = append(names, path)
	}
	if d.Role == model.PartType && d != first {
		names = append(names, d.Kind+"."+field.Name)
	}
	return names
}

// typeName links the types that are shown elsewhere.
func (w *pageWriter) typeName(field *model.Field) markup.Body {
	parts := []markup.Body{markup.Text(api.Prefix(field.Wrappers))}
	switch {
	case field.Ref != "":
		parts = append(parts, w.typeLink(field.Ref))
		if value := api.Resolve(w.In.APICopy, &model.Field{Ref: field.Ref}); value.Owner != "" && value.Type != "object" && value.Type != "" && len(value.Mentions) == 0 {
			parts = append(parts, markup.Text(": "+api.TypeName(&value.Field)))
		}
	case len(field.Mentions) > 0:
		parts = append(parts, joinWith(" or ", lists.Map(strings.Split(field.Type, " or "), w.typeLink)))
	default:
		return markup.Text(api.TypeName(field))
	}
	return markup.Join(parts...)
}

func (w *pageWriter) typeLink(name string) markup.Body {
	target := cmp.Or(w.history.Newest().Types[name], w.In.Types[name])
	switch {
	case target == nil:
		return markup.Text(name)
	case w.isInline(name):
		return markup.Text(target.Kind)
	}
	return w.link(target.Schema, target.Kind)
}

// describe gives an entry a field's description, labels and constraints.
func (w *pageWriter) describe(entry *model.Entry, field *model.Field) {
	text := field.Description
	if target := w.In.Types[field.Ref]; text == "" && target != nil && w.isInline(field.Ref) {
		text = target.Schema.Description
	}
	if field.Deprecated {
		entry.Reference.Labels = append(entry.Reference.Labels, "deprecated")
	}
	w.comments.Describe(entry, text)
	w.constrain(entry, field)
}

func (w *pageWriter) constrain(entry *model.Entry, field *model.Field) {
	entry.Reference.Labels = append(entry.Reference.Labels, field.Labels...)
	var rows []markup.Body
	var text strings.Builder
	for _, name := range field.Includes {
		rows = append(rows, markup.Element("dt", markup.Text("Has the fields of")), markup.Element("dd", w.typeLink(name)))
	}
	for _, constraint := range field.Constraints {
		var parts []markup.Body
		text.WriteString("\n" + constraint.Name + ":")
		if constraint.Remark != "" {
			parts = append(parts, markup.Text(constraint.Remark), markup.Element("br"))
			text.WriteString(" " + constraint.Remark)
		}
		for _, value := range constraint.Values {
			text.WriteString(" " + value)
		}
		parts = append(parts, joinWith(" ", lists.Map(constraint.Values, markup.Code)))
		rows = append(rows, markup.Element("dt", markup.Text(constraint.Name)), markup.Element("dd", parts...))
	}
	if len(rows) > 0 {
		entry.Body = markup.Join(entry.Body, markup.Element(`dl class="constraints"`, rows...))
		entry.Text = strings.TrimSpace(entry.Text + text.String())
	}
}
