// Package openapi reads Swagger 2, OpenAPI 3 and bare maps of definitions.
//
// Each kind gets a page, as does each schema that is used in several places; one
// that a single field uses is shown there. In a description without kinds, every
// schema has a page. Operations share a page by tag.
//
// A long series of versions repeats most definitions, so JSON is only skimmed at
// first, and each distinct definition is parsed once.
package openapi

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/source/schema"
	"almanac/internal/words"
	"almanac/internal/yamlfile"
)

// Kind is the reader.
var Kind = source.Kind{Name: "openapi", Extensions: []string{".yaml", ".yml", ".json"}, Match: match, Count: func(text string) int { return strings.Count(text, `type`) / 4 }, Start: start}

var (
	declaration = words.Pattern(`^(?:swagger["']?\s*:\s*["']?2\.|openapi["']?\s*:\s*["']?3\.)`)
	bareStart   = words.Pattern(`^(?:#.*\n|---\n|\s)*(?:\{\s*"definitions"\s*:\s*\{|definitions:\s*\n)`)
)

// match takes a file that declares the format, or that has nothing above its definitions.
func match(file *source.File) bool {
	text := file.Text
	if head := text[:min(len(text), 1<<10)]; bareStart().MatchString(head) && strings.Contains(text, "properties") && !strings.Contains(head, "$schema") {
		return true
	}
	for _, word := range []string{"swagger", "openapi"} {
		for rest := text; ; rest = rest[1:] {
			at := strings.Index(rest, word)
			if at < 0 {
				break
			}
			// In YAML the key stands at the margin; further in, it is an example or a setting.
			before := strings.TrimRight(text[:len(text)-len(rest)+at], `"'`)
			if rest = rest[at:]; declaration().MatchString(rest[:min(len(rest), 40)]) && (before == "" || strings.HasSuffix(before, "\n") || yamlfile.IsJSON(text)) {
				return true
			}
		}
	}
	return false
}

// parsed is one schema with the references in it.
type parsed struct {
	field *model.Field
	kinds []model.KindName
	refs  []string
}

func start() (func(*source.File) *source.Result, func([]*source.Result)) {
	var schemas document.Parsed[parsed]
	var texts document.Parsed[*yaml.Node]
	return schema.Start(func(file *source.File) []schema.Definition {
		root := texts.Get(file.Text, file.Log, func(log *diag.Log) *yaml.Node { return parse(file.Text, file.Path, log) })
		if root == nil {
			return nil
		}
		r := reader{file: file, root: root, schemas: &schemas, texts: &texts, defined: map[string]bool{}}
		return r.read()
	}, arrange)
}

// sections are the keys at the top of a description. Without any, the top is a map of definitions.
var sections = strings.Fields("swagger openapi info paths webhooks definitions components parameters responses")

func isSkimmed(keys []string) bool {
	switch len(keys) {
	case 1:
		return !slices.Contains(sections, keys[0])
	case 2:
		return keys[0] == "definitions" || keys[0] == "paths"
	}
	return len(keys) == 3 && keys[0] == "components" && keys[1] == "schemas"
}

func parse(text, file string, log *diag.Log) *yaml.Node {
	var roots []*yaml.Node
	var ok bool
	if yamlfile.IsJSON(text) {
		roots, ok = yamlfile.ParseJSON(text, diag.Pos{File: file, Line: 1}, isSkimmed, log)
	} else {
		roots, ok = yamlfile.Parse(text, file, log)
	}
	if ok && (len(roots) != 1 || roots[0].Kind != yaml.MappingNode) {
		log.Error(diag.Pos{File: file, Line: 1}, "openapi", "the file is not one mapping", "give each description a file of its own")
	} else if ok {
		return roots[0]
	}
	return nil
}

// expanded parses a node that was only skimmed.
func expanded(node *yaml.Node, file string, log *diag.Log) *yaml.Node {
	if node == nil || node.Kind != yamlfile.Unparsed {
		return node
	}
	roots, _ := yamlfile.ParseJSON(node.Value, diag.Pos{File: file, Line: node.Line}, nil, log)
	return cmp.Or(roots...)
}

// reader collects the definitions of one file.
type reader struct {
	file        *source.File
	root        *yaml.Node
	schemas     *document.Parsed[parsed]
	texts       *document.Parsed[*yaml.Node]
	definitions []schema.Definition
	defined     map[string]bool
	wanted      []reference // that may lead to something not yet defined
}

func (r *reader) read() []schema.Definition {
	schemas := cmp.Or(yamlfile.Child(r.root, "definitions"), yamlfile.Child(yamlfile.Child(r.root, "components"), "schemas"))
	if schemas == nil && !slices.ContainsFunc(sections, func(key string) bool { return yamlfile.Child(r.root, key) != nil }) {
		schemas = r.root
	}
	for key, node := range yamlfile.Pairs(schemas) {
		r.define(key, node, r.file.Name)
	}
	r.readOperations()
	r.defineWanted()
	if len(r.definitions) == 0 && !r.file.Log.Failed() && len(r.file.Versions) == 0 {
		r.file.Log.Warn(r.file.Pos(1), "unknown-kind", "the file describes no schema and no operation, so it is left out", "take it out of the sources")
	}
	title := yamlfile.Text(yamlfile.Child(r.root, "info"), "title")
	for i := range r.definitions {
		r.definitions[i].Scope = title
	}
	return r.definitions
}

// define adds a schema that stands in the named file.
func (r *reader) define(key, node *yaml.Node, in string) {
	if r.defined[key.Value] || !document.NameFits(key.Value, r.file.Pos(key.Line), r.file.Log) {
		return
	}
	r.defined[key.Value] = true
	read := func(log *diag.Log) parsed { return readSchema(expanded(node, r.file.Path, log), r.shown(in), log) }
	var p parsed
	switch {
	case node.Kind == yamlfile.Unparsed:
		p = r.schemas.Get(node.Value, r.file.Log, read)
	case node.Kind == yaml.MappingNode || node.ShortTag() == "!!bool":
		p = read(r.file.Log)
	default:
		r.file.Log.Error(diag.Pos{File: r.shown(in), Line: node.Line}, "openapi", "the definition "+key.Value+" has the wrong form", "write a schema such as {type: object}")
	}
	if p.field == nil {
		return
	}
	d := schema.Definition{Type: &model.Type{Name: key.Value, Schema: p.field}, Line: node.Line}
	// What every group lists as its own, as DeleteOptions is, is no kind that a manifest could have.
	if len(p.kinds) == 1 {
		d.KindName, d.Role = p.kinds[0], model.KindType
	}
	r.definitions = append(r.definitions, d)
	r.want(p.refs, in, node.Line)
}

func readSchema(node *yaml.Node, file string, log *diag.Log) parsed {
	if node == nil {
		return parsed{}
	}
	reader := schema.Reader{Start: diag.Pos{File: file, Line: node.Line}, Log: log, Code: "openapi", Composes: true}
	field := reader.Field(node, "")
	p := parsed{field: field, refs: reader.Refs}
	for _, kind := range yamlfile.List(node, "x-kubernetes-group-version-kind") {
		apiVersion := strings.TrimPrefix(yamlfile.Text(kind, "group")+"/"+yamlfile.Text(kind, "version"), "/")
		p.kinds = append(p.kinds, model.KindName{APIVersion: apiVersion, Kind: yamlfile.Text(kind, "kind")})
	}
	if len(p.kinds) > 0 {
		schema.MarkKind(p.field)
	}
	return p
}
