// Package crd reads Kubernetes CustomResourceDefinitions. Each kind becomes a
// page, and each field of its schema an entry whose anchor is the field's path.
// API versions with the same schema share one tree.
package crd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/source/schema"
	"almanac/internal/yamlfile"
)

// Kind is the reader.
var Kind = source.Kind{Name: "crd", Extensions: []string{".yaml", ".yml", ".json"}, Match: match, Count: func(text string) int { return strings.Count(text, ":") / 3 }, Start: start}

const definitionKind = "CustomResourceDefinition"

// maxVersions limits the versions of one kind, each of which is compared with the others.
const maxVersions = 100

// match looks at the text alone, so that a malformed definition is still read, and gets its error.
// Patches and RBAC rules name the kind too, but have no plural.
func match(file *source.File) bool {
	if !strings.Contains(file.Text, "apiextensions.k8s.io/") || !file.Named && !strings.Contains(file.Text, "plural") {
		return false
	}
	const filler = " \t\"'"
	for before := range strings.SplitAfterSeq(file.Text, definitionKind) {
		key, found := strings.CutSuffix(before, definitionKind)
		if found && strings.HasSuffix(strings.TrimRight(key, filler+":"), "kind") {
			return true
		}
	}
	return false
}

func start() (func(*source.File) *source.Result, func([]*source.Result)) {
	var parsed document.Parsed[[]schema.Definition]
	return schema.Start(func(file *source.File) []schema.Definition {
		definitions := slices.Clone(parsed.Get(file.Text, file.Log, func(log *diag.Log) []schema.Definition { return read(file, log) }))
		for i := range definitions {
			d := &definitions[i]
			d.Group = cmp.Or(file.Source.Title, d.Group)
			// Without versions, a kind that is defined twice gets two pages.
			d.Scope = file.Path + d.Scope
			if len(file.Versions) > 0 {
				d.Scope = ""
			}
		}
		return definitions
	}, nil)
}

// read gives what depends on the text alone.
func read(file *source.File, log *diag.Log) []schema.Definition {
	roots, ok := yamlfile.ParseAny(withoutHelm(file.Text), file.Path, log)
	var definitions []schema.Definition
	found := false
	for _, root := range roots {
		for _, object := range append([]*yaml.Node{root}, yamlfile.List(root, "items")...) {
			if yamlfile.Text(object, "kind") == definitionKind {
				found = true
				definitions = append(definitions, readKind(object, file.Path, log)...)
			}
		}
	}
	if ok && !found && len(file.Versions) == 0 {
		log.Warn(file.Pos(1), "unknown-kind", "the file defines no custom resource, so it is left out", "take it out of the sources")
	}
	return definitions
}

// apiVersion is one version of a kind.
type apiVersion struct {
	name            string
	served, storage bool
	node, schema    *yaml.Node
}

// readKind gives a definition for each API version.
func readKind(definition *yaml.Node, file string, log *diag.Log) []schema.Definition {
	spec, pos := yamlfile.Child(definition, "spec"), yamlfile.Pos(file, definition)
	names, group := yamlfile.Child(spec, "names"), yamlfile.Text(spec, "group")
	kind, versions := yamlfile.Text(names, "kind"), readVersions(spec)
	missing := ""
	switch {
	case kind == "":
		missing = "spec.names.kind"
	case group == "":
		missing = "spec.group"
	case len(versions) == 0 || slices.ContainsFunc(versions, func(v apiVersion) bool { return v.name == "" }):
		missing = "spec.versions, each with a name"
	}
	if missing != "" {
		log.Error(pos, "crd", "the definition lacks "+missing, "add it")
		return nil
	}
	if len(versions) > maxVersions {
		log.Error(pos, "limit", fmt.Sprintf("the kind passes the limit of %d versions", maxVersions), "remove old ones")
		return nil
	}
	facts := slices.DeleteFunc([]model.Fact{
		{Name: "Group", Value: group}, {Name: "Scope", Value: yamlfile.Text(spec, "scope")}, {Name: "Plural", Value: yamlfile.Text(names, "plural")},
		{Name: "Short names", Value: strings.Join(yamlfile.Texts(names, "shortNames"), ", ")}, {Name: "Categories", Value: strings.Join(yamlfile.Texts(names, "categories"), ", ")},
	}, func(fact model.Fact) bool { return fact.Value == "" })
	reader := schema.Reader{Start: pos, Log: log, Code: "crd"}
	var definitions []schema.Definition
	fields := readSchemas(versions, &reader)
	for i, v := range versions {
		name := model.KindName{APIVersion: group + "/" + v.name, Kind: kind}
		if !document.NameFits(name.String(), pos, log) {
			return nil
		}
		definitions = append(definitions, schema.Definition{
			Type: &model.Type{KindName: name, Name: name.String(), Role: model.KindType, Schema: fields[i]},
			Line: pos.Line, Scope: fmt.Sprint(":", pos.Line, kind), URL: "reference/crd/" + slug.File(kind+"."+group) + ".html", Title: kind, Group: group, Facts: facts,
			Heading: v.name, IsUnserved: !v.served, IsStored: v.storage, Warning: yamlfile.Text(v.node, "deprecationWarning"), Columns: v.columns(),
		})
	}
	return definitions
}

// readSchemas reads each distinct schema once. A deprecated API version differs in its root alone.
func readSchemas(versions []apiVersion, reader *schema.Reader) []*model.Field {
	byText := map[string]*model.Field{}
	return lists.Map(versions, func(v apiVersion) *model.Field {
		text := ""
		if len(versions) > 1 {
			text = yamlfile.Show(v.schema)
		}
		if byText[text] == nil {
			byText[text] = reader.Field(v.schema, "")
			schema.MarkKind(byText[text])
		}
		root := *byText[text]
		root.Deprecated = root.Deprecated || yamlfile.IsTrue(v.node, "deprecated")
		return &root
	})
}

func (v apiVersion) columns() []model.Fact {
	var subresources []string
	for name := range yamlfile.Pairs(yamlfile.Child(v.node, "subresources")) {
		subresources = append(subresources, name.Value)
	}
	printed := lists.Map(yamlfile.List(v.node, "additionalPrinterColumns"), func(column *yaml.Node) string { return yamlfile.Text(column, "name") })
	return []model.Fact{{Name: "Subresources", Value: strings.Join(subresources, ", ")}, {Name: "Printed columns", Value: strings.Join(printed, ", ")}}
}

// readVersions gives the versions with the stored one first. It also takes the
// older form, in which all versions share the schema in spec.validation.
func readVersions(spec *yaml.Node) []apiVersion {
	shared := yamlfile.Child(yamlfile.Child(spec, "validation"), "openAPIV3Schema")
	var versions []apiVersion
	for _, node := range yamlfile.List(spec, "versions") {
		v := apiVersion{name: yamlfile.Text(node, "name"), served: yamlfile.IsTrue(node, "served"), storage: yamlfile.IsTrue(node, "storage"), node: node}
		v.schema = cmp.Or(yamlfile.Child(yamlfile.Child(node, "schema"), "openAPIV3Schema"), shared)
		versions = append(versions, v)
	}
	if only := yamlfile.Text(spec, "version"); only != "" && len(versions) == 0 {
		return []apiVersion{{name: only, served: true, storage: true, node: spec, schema: shared}}
	}
	if at := slices.IndexFunc(versions, func(v apiVersion) bool { return v.storage }); at > 0 {
		versions = slices.Concat(versions[at:at+1], versions[:at], versions[at+1:])
	}
	return versions
}
