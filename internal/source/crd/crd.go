// Package crd reads Kubernetes CustomResourceDefinitions. Each kind becomes a
// page, and each field of its schema an entry whose anchor is the field's path.
// Versions with the same schema share one tree.
package crd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/yamlfile"
)

// Kind is the reader.
var Kind = source.Kind{Name: "crd", Extensions: []string{".yaml", ".yml", ".json"}, Match: match, Count: func(text string) int { return strings.Count(text, ":") / 3 }, Read: read, Finish: document.Settle}

const definitionKind = "CustomResourceDefinition"

// MaxVersions limits the versions of one kind, each of which is compared with the others.
const MaxVersions = 100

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

func read(file *source.File) *source.Result {
	roots, ok := yamlfile.Parse(withoutHelm(file.Text), file.Path, file.Log)
	if !ok {
		return nil
	}
	result, comments, found := new(source.Result), document.NewComments(file), false
	for _, root := range roots {
		for _, object := range append([]*yaml.Node{root}, list(root, "items")...) {
			if text(object, "kind") != definitionKind {
				continue
			}
			found = true
			if page := readDefinition(object, file, comments); page != nil {
				result.Documents = append(result.Documents, page)
			}
		}
	}
	if !found {
		file.Log.Warn(file.Pos(1), "unknown-kind", "the file defines no custom resource, so it is left out", "take it out of the sources")
		return nil
	}
	return result
}

// apiVersion is one version of a kind.
type apiVersion struct {
	name            string
	served, storage bool
	node, schema    *yaml.Node
}

func readDefinition(definition *yaml.Node, file *source.File, comments *document.Comments) *model.Document {
	spec := child(definition, "spec")
	names, group := child(spec, "names"), text(spec, "group")
	kind, versions := text(names, "kind"), readVersions(spec)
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
		file.Log.Error(yamlfile.Pos(file.Path, definition), "crd", "the definition lacks "+missing, "add it")
		return nil
	}
	if len(versions) > MaxVersions {
		file.Log.Error(file.Pos(definition.Line), "limit", fmt.Sprintf("the kind passes the limit of %d versions", MaxVersions), "remove old ones")
		return nil
	}
	if !document.NameFits(kind+"."+group, file.Pos(definition.Line), file.Log) {
		return nil
	}
	page := document.New(file, definition.Line, kind, "reference/crd/"+slug.File(kind+"."+group)+".html")
	page.Group, page.Key = cmp.Or(page.Group, group), kind+"."+group
	for _, fact := range []model.Fact{
		{Name: "Group", Value: group}, {Name: "Scope", Value: text(spec, "scope")}, {Name: "Plural", Value: text(names, "plural")},
		{Name: "Short names", Value: strings.Join(texts(names, "shortNames"), ", ")}, {Name: "Categories", Value: strings.Join(texts(names, "categories"), ", ")},
	} {
		if fact.Value != "" {
			page.Facts = append(page.Facts, fact)
		}
	}
	t := tree{file: file, comments: comments, page: page, kind: kind, anchors: slug.Set{"top": 1}, named: map[string]bool{}}
	t.describeKind(group, versions)
	for i, same := range groupBySchema(versions) {
		t.addVersions(same, i == 0)
	}
	return page
}

// readVersions gives the versions with the stored one first. It also takes the
// older form, in which all versions share the schema in spec.validation.
func readVersions(spec *yaml.Node) []apiVersion {
	shared := child(child(spec, "validation"), "openAPIV3Schema")
	var versions []apiVersion
	for _, node := range list(spec, "versions") {
		v := apiVersion{name: text(node, "name"), served: isSet(node, "served"), storage: isSet(node, "storage"), node: node}
		v.schema = cmp.Or(child(child(node, "schema"), "openAPIV3Schema"), shared)
		versions = append(versions, v)
	}
	if only := text(spec, "version"); only != "" && len(versions) == 0 {
		return []apiVersion{{name: only, served: true, storage: true, node: spec, schema: shared}}
	}
	if at := slices.IndexFunc(versions, func(v apiVersion) bool { return v.storage }); at > 0 {
		versions = slices.Concat(versions[at:at+1], versions[:at], versions[at+1:])
	}
	return versions
}

func groupBySchema(versions []apiVersion) [][]apiVersion {
	return lists.GroupBy(versions, func(v apiVersion) string { return string(appendFlow(nil, v.schema)) })
}
