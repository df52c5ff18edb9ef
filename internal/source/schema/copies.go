package schema

import (
	"cmp"
	"fmt"
	"slices"

	"almanac/internal/api"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source"
)

// Definition is a type as one file has it.
type Definition struct {
	*model.Type
	Result *source.Result // of its file
	Line   int            // its fields' lines count from here
	Scope  string         // parts the APIs that one source holds

	// Definitions with one URL share a page, on which the first is the main one.
	URL, Title, Group string
	Operations        string // of an operation: what its page is about
	Facts             []model.Fact

	// Of kinds.
	Heading              string // its API version as headings name it
	IsUnserved, IsStored bool
	Warning              string       // for its users
	Columns              []model.Fact // of the table of API versions
}

// Pos is the place of one of its fields.
func (d *Definition) Pos(field *model.Field) diag.Pos { return d.Result.File.Pos(d.Line + field.Line) }

// Copy is an API in one version.
type Copy struct {
	*model.APICopy
	Definitions []*Definition // in the order of the files
	byName      map[string]*Definition
}

// History is one API of a source, with its copies from the oldest. A source without versions has one.
type History struct {
	*model.API
	Copies []*Copy
	places map[*model.Field]Place
	homes  map[string]string // the URL of each type's page, by its Name, and of each kind's
}

// Place is where a page shows a field or type, and how the titles and anchors of its fields start.
type Place struct {
	Page          *model.Document
	Entry         *model.Entry
	Title, Anchor string
}

// Trace sorts definitions, which are in the order of their results, into APIs and compares the versions of each.
func Trace(definitions []*Definition) []*History {
	type scope struct {
		source *config.Source
		name   string
	}
	return lists.Map(lists.GroupBy(definitions, func(d *Definition) scope { return scope{d.Result.File.Source, d.Scope} }), func(all []*Definition) *History {
		h := &History{API: new(model.API), places: map[*model.Field]Place{}}
		var repeated *Definition
		for _, same := range lists.Runs(all, func(d *Definition) string { return d.Result.File.Version.Raw }) {
			in, repeat := newCopy(same)
			h.Copies = append(h.Copies, in)
			repeated = cmp.Or(repeat, repeated)
		}
		first := all[0].Result
		if !h.HasVersions() {
			return h
		}
		if repeated != nil {
			repeated.Result.File.Log.Warn(repeated.Pos(repeated.Schema), "same-page", fmt.Sprintf("this version defines %s twice, and only the first is read", repeated.KindName),
				"narrow the source's path, or exclude one of the files")
		}
		title := cmp.Or(first.File.Source.Title, all[0].Scope, "the API")
		h.API = api.Trace(title, lists.Map(h.Copies, func(c *Copy) *model.APICopy { return c.APICopy }), first.File.Project.API)
		first.APIs = append(first.APIs, h.API)
		return h
	})
}

// newCopy also returns a type that is defined twice in different ways, if any.
func newCopy(definitions []*Definition) (in *Copy, repeated *Definition) {
	in = &Copy{byName: make(map[string]*Definition, len(definitions)),
		APICopy: &model.APICopy{Version: definitions[0].Result.File.Version, Types: make(map[string]*model.Type, len(definitions)), Kinds: map[model.KindName]*model.Type{}}}
	for _, d := range definitions {
		if first := in.Types[d.Name]; first != nil {
			if d.Role != model.PartType && len(api.Differences(in.APICopy, first, d.Type)) > 0 {
				repeated = cmp.Or(repeated, d)
			}
			continue
		}
		in.Types[d.Name], in.byName[d.Name] = d.Type, d
		in.Definitions = append(in.Definitions, d)
		if d.Role == model.KindType && !d.IsUnserved && in.Kinds[d.KindName] == nil {
			in.Kinds[d.KindName] = d.Type
		}
	}
	return in, repeated
}

// HasVersions reports whether the source has any.
func (h *History) HasVersions() bool { return api.IsSet(h.Copies[0].Version) }

// Newest is the copy that the pages show.
func (h *History) Newest() *Copy { return h.Copies[len(h.Copies)-1] }

// Show records where a field or type is shown. The first place counts.
func (h *History) Show(field *model.Field, place Place) {
	if _, isShown := h.places[field]; !isShown {
		h.places[field] = place
	}
}

// Page is the definitions that share a page, from the newest copy that has any.
type Page struct {
	Definitions []*Definition
	In          *Copy
	Next        *Copy // the first that lacks them all; nil if the newest has them
}

// Pages lists what to show: the newest copy, then the pages of what is gone.
// Where a page's types have only moved, as when a file is renamed, its address leads to their new one.
func (h *History) Pages() []Page {
	var pages []Page
	leadsTo, homes := map[string]string{}, map[string]string{} // by URL; by the names of types
	usage := api.NewUsage(h.Newest().APICopy)
	for i, in := range slices.Backward(h.Copies) {
		var fresh []*Definition
		for _, d := range in.Definitions {
			if leadsTo[d.URL] == "" && (d.Role != model.PartType || in == h.Newest() && (d.Operations != "" || usage.StandsAlone(d.Name))) {
				fresh = append(fresh, d)
			}
		}
		for _, same := range lists.GroupBy(fresh, func(d *Definition) string { return d.URL }) {
			page, home := Page{Definitions: same, In: in}, ""
			if in != h.Newest() {
				page.Next = h.Copies[i+1]
				for _, d := range same {
					home = cmp.Or(home, homes[d.Name], homes[h.successor(d).String()])
				}
			}
			leadsTo[same[0].URL] = cmp.Or(home, same[0].URL)
			if home == "" {
				pages = append(pages, page)
			} else {
				same[0].Result.Redirects = append(same[0].Result.Redirects, model.Redirect{From: same[0].URL, To: home})
			}
		}
		for _, d := range in.Definitions {
			homes[d.Name] = cmp.Or(homes[d.Name], leadsTo[d.URL])
			if d.Role == model.KindType {
				homes[d.String()] = homes[d.Name]
			}
		}
	}
	h.homes = homes
	return pages
}

// successor names the kind that last replaced a removed one, which may be of another group.
func (h *History) successor(d *Definition) model.KindName {
	for _, span := range h.Kinds {
		for _, replacement := range slices.Backward(span.Replacements) {
			if span.KindName == d.KindName && replacement.APIVersion != "" {
				return model.KindName{APIVersion: replacement.APIVersion, Kind: d.Kind}
			}
		}
	}
	return model.KindName{}
}
