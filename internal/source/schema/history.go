package schema

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/api"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source/document"
)

// annotator adds to one page what its history says.
type annotator struct {
	page    *model.Document
	anchors slug.Set
	removed []*model.Entry
	byTitle map[string]*model.Entry // of those
	changes []*model.APIChange
}

// Annotate labels what the pages show with its versions, adds what is gone, and ends each page with its history.
// The pages are by the URLs of their definitions.
func (h *History) Annotate(pages map[string]*model.Document) {
	annotators, kinds := map[*model.Document]*annotator{}, map[model.KindName]Place{}
	on := func(page *model.Document) *annotator {
		if annotators[page] == nil {
			annotators[page] = &annotator{page: page, anchors: slug.Set{}, byTitle: map[string]*model.Entry{}}
			for _, entry := range page.Entries {
				for _, id := range append(entry.Body.IDs(), entry.Anchor) {
					annotators[page].anchors[id] = 1
				}
			}
		}
		return annotators[page]
	}
	for _, span := range slices.Backward(h.Kinds) {
		page := pages[h.homes[span.String()]]
		if page == nil {
			continue
		}
		span.Entry = cmp.Or(span.Entry, kinds[span.KindName].Entry)
		if span.Entry == nil {
			span.Entry = on(page).addKind(span, h.Newest())
		}
		kinds[span.KindName] = Place{Page: page, Entry: span.Entry}
	}
	types := map[*model.Field]*Definition{}
	for _, in := range h.Copies {
		for _, d := range in.Definitions {
			types[d.Schema] = d
		}
	}
	for _, change := range slices.Backward(h.Changes) {
		place, depth := h.nearest(change)
		root := types[change.Lineage[len(change.Lineage)-1]]
		isOnKind := kinds[change.KindName].Page != nil && (change.Field == "" || place.Page == nil)
		if isOnKind {
			place = kinds[change.KindName]
		} else if place.Page == nil && root != nil {
			place, depth = Place{Page: pages[h.homes[root.Name]]}, len(change.Lineage)
		}
		if place.Page == nil {
			continue
		}
		a := on(place.Page)
		change.Entry = cmp.Or(place.Entry, place.Page.Entries[0])
		a.changes = append(a.changes, change)
		switch {
		case isOnKind || api.IsSet(change.Until): // a kind has its labels from its span
		case depth == 0:
			label(place.Entry, change)
		case depth == 1 && change.Change == model.APIRemoved:
			change.Entry = a.addRemoved(change, place, root)
		}
	}
	for _, a := range annotators {
		a.finish()
	}
}

// nearest finds the place of a change's subject, at depth 0, or else of what holds it.
func (h *History) nearest(change *model.APIChange) (place Place, depth int) {
	for depth, field := range change.Lineage {
		// The page of a removed kind may still show a field that others have lost.
		if place, ok := h.places[field]; ok && (depth > 0 || change.Change != model.APIRemoved || change.Field == "") {
			return place, depth
		}
	}
	return Place{}, 0
}

var labelStarts = map[model.Difference]string{model.APIAdded: "since ", model.APIDeprecated: "deprecated in ", model.APIRemoved: "removed in "}

// label takes changes from the newest, so that the oldest of a sort stays. "deprecated in" replaces a plain "deprecated" too.
func label(entry *model.Entry, change *model.APIChange) {
	if start := labelStarts[change.Change]; start != "" {
		labels := slices.DeleteFunc(entry.Reference.Labels, func(label string) bool { return strings.HasPrefix(label+" in ", start) })
		entry.Reference.Labels = slices.Insert(labels, 0, start+change.Version.Raw)
	}
}

func (a *annotator) add(name, title, anchor string, names ...string) *model.Entry {
	entry := &model.Entry{Kind: model.KindReference, Title: title, Section: "Removed", Anchor: a.anchors.Unique(slug.Anchor(anchor)), Source: a.page.Source,
		Reference: &model.Reference{Form: model.FormField, Depth: 1, Name: name, Names: names}}
	a.removed = append(a.removed, entry)
	a.byTitle[title] = entry
	return entry
}

// addKind adds an API version that the page has no section for. It takes the anchor that the section had.
func (a *annotator) addKind(span *model.KindSpan, newest *Copy) *model.Entry {
	entry := a.add(span.APIVersion, span.String(), shortVersion(span.APIVersion))
	entry.Reference.Labels, entry.Text = []string{labelStarts[model.APIRemoved] + span.Removed.Raw}, removalNotice(span, newest)
	entry.Body = markup.Text(entry.Text)
	return entry
}

func removalNotice(span *model.KindSpan, newest *Copy) string {
	return span.String() + " is removed in " + span.Removed.Raw + "." + api.Advice(span.Replacements, newest.Version)
}

// addRemoved adds a field or type with the anchor and the description that it last had.
func (a *annotator) addRemoved(change *model.APIChange, parent Place, root *Definition) *model.Entry {
	field := change.Lineage[0]
	name := cmp.Or(field.Name, change.Kind)
	// API versions that share a schema lose a field together.
	title := parent.Title + name
	if entry := a.byTitle[title]; entry != nil {
		return entry
	}
	entry := a.add(strings.TrimPrefix(title, a.page.Title+" "), title, parent.Anchor+name, name)
	entry.Reference.Type = markup.Text(api.Prefix(field.Wrappers) + cmp.Or(field.Type, shortName(field.Ref)))
	if root != nil {
		document.NewComments(root.Result.File).Describe(entry, field.Description)
		entry.Source = root.Pos(root.Schema)
	}
	label(entry, change)
	entry.Text = strings.TrimSpace("Removed in " + change.Version.Raw + ". " + entry.Text)
	return entry
}

func (a *annotator) finish() {
	section := func(title, text string) *model.Entry {
		entry := &model.Entry{Kind: model.KindReference, Title: a.page.Title + ": " + strings.ToLower(title), Section: title, Anchor: a.anchors.Unique(slug.Heading(title)),
			Source: a.page.Source, Reference: &model.Reference{Name: title}, Content: markup.Content{Text: text}}
		a.page.Entries = append(a.page.Entries, entry)
		return entry
	}
	if len(a.removed) > 0 {
		section("Removed", "What earlier versions had.")
		a.page.Entries = append(a.page.Entries, a.removed...)
	}
	if len(a.changes) > 0 {
		versions := lists.Runs(a.changes, func(c *model.APIChange) string { return c.Version.Raw })
		for _, same := range versions {
			slices.Reverse(same)
		}
		names := lists.Map(versions, func(same []*model.APIChange) string { return same[0].Version.Raw })
		section("History", "Changed in "+strings.Join(names, ", ")+".").Reference.History = a.changes
	}
}

// shortVersion is "v1" for apps/v1.
func shortVersion(apiVersion string) string {
	return apiVersion[strings.LastIndexByte(apiVersion, '/')+1:]
}

// shortName is "PodSpec" for io.k8s.api.core.v1.PodSpec.
func shortName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
