package openapi

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"almanac/internal/api"
	"almanac/internal/config"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/source/schema"
)

// arrange gives all definitions their roles, names and pages, which depend on the other files of their source.
func arrange(all []*schema.Definition) []*schema.Definition {
	var arranged []*schema.Definition
	for _, ofSource := range lists.Runs(all, func(d *schema.Definition) *config.Source { return d.Result.File.Source }) {
		copies := lists.Runs(ofSource, func(d *schema.Definition) string { return d.Result.File.Version.Raw })
		settleTitles(copies)
		// Files are one API unless a version has several titles. So a lone file may change its title, and its name.
		areSeveral := slices.ContainsFunc(copies, func(same []*schema.Definition) bool {
			return slices.ContainsFunc(same, func(d *schema.Definition) bool { return d.Scope != same[0].Scope })
		})
		last := ofSource[len(ofSource)-1]
		title := last.Scope
		for _, same := range copies {
			for _, one := range lists.GroupBy(same, func(d *schema.Definition) string { return d.Scope }) {
				from := one[0].Result.File.Source
				name, folder := cmp.Or(from.Title, title, "API"), cmp.Or(from.Project, title, document.Stem(path.Base(last.Result.File.Key())))
				if areSeveral {
					name, folder = cmp.Or(one[0].Scope, name), cmp.Or(one[0].Scope, folder)
				}
				for _, d := range one {
					d.Scope = name
				}
				arranged = append(arranged, place(one, name, "reference/api/"+slug.File(folder)+"/")...)
			}
		}
	}
	return arranged
}

// settleTitles gives each file the title that its API has in the newest version. An API is known again by its title, else by its file's name.
// A file without a title, such as one of shared definitions, is part of the first API that has one.
func settleTitles(copies [][]*schema.Definition) {
	byTitle, byFile := map[string]string{}, map[string]string{}
	for _, same := range slices.Backward(copies) {
		first := ""
		for _, ofFile := range lists.Runs(same, func(d *schema.Definition) *source.Result { return d.Result }) {
			own, name := ofFile[0].Scope, ofFile[0].Result.File.Key()
			if own == "" {
				continue
			}
			title := cmp.Or(byTitle[own], byFile[name], own)
			byTitle[own], byFile[name], first = title, title, cmp.Or(first, title)
		}
		for _, d := range same {
			d.Scope = cmp.Or(byTitle[d.Scope], first)
		}
	}
}

// place arranges one copy of an API.
func place(definitions []*schema.Definition, title, folder string) []*schema.Definition {
	definitions = slices.DeleteFunc(definitions, isList)
	apiVersions := map[string]string{} // by the package in a definition's name
	for _, d := range definitions {
		if d.Role == model.KindType {
			apiVersions[packageOf(d.Name)] = d.APIVersion
		}
	}
	for _, d := range definitions {
		switch {
		case d.Operations != "":
			d.URL, d.Group = "operations/"+slug.File(d.Title), title+": operations"
		case d.Role == model.KindType:
			d.URL, d.Group, d.Title, d.Heading = slug.File(strings.TrimSuffix(d.Kind+"."+d.KindName.Group(), ".")), title, d.Kind, d.APIVersion
			d.Facts = []model.Fact{{Name: "Group", Value: cmp.Or(d.KindName.Group(), "core")}}
		case len(apiVersions) == 0:
			d.Role, d.Kind = model.NamedType, d.Name
			d.URL, d.Group, d.Title = "types/"+slug.File(d.Name), title, d.Name
		default:
			d.KindName = model.KindName{APIVersion: apiVersions[packageOf(d.Name)], Kind: strings.TrimPrefix(d.Name[len(packageOf(d.Name)):], ".")}
			d.URL, d.Group, d.Title = "types/"+slug.File(d.Name), title+": shared types", d.Kind
			d.Facts = []model.Fact{{Name: "Definition", Value: d.Name}}
		}
		d.URL = folder + d.URL + ".html"
	}
	// The most mature API version of a kind leads its page.
	kinds := slices.DeleteFunc(slices.Clone(definitions), func(d *schema.Definition) bool { return d.Role != model.KindType })
	var sorted []*schema.Definition
	for _, same := range lists.GroupBy(kinds, func(d *schema.Definition) string { return d.URL }) {
		slices.SortStableFunc(same, func(a, b *schema.Definition) int { return api.ByMaturity(a.APIVersion, b.APIVersion) })
		sorted = append(sorted, same...)
	}
	return append(sorted, slices.DeleteFunc(definitions, func(d *schema.Definition) bool { return d.Role == model.KindType })...)
}

func packageOf(name string) string { return name[:max(strings.LastIndexByte(name, '.'), 0)] }

// isList tells PodList, which only wraps Pods, and comes and goes with them.
func isList(d *schema.Definition) bool {
	items := (&api.Value{Field: *d.Schema}).Child("items")
	return d.Role == model.KindType && items != nil && items.Wrappers == "[]" && strings.HasSuffix(d.Name, "List") && items.Ref == strings.TrimSuffix(d.Name, "List")
}
