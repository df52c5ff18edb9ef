package openapi

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/source/document"
	"almanac/internal/source/schema"
	"almanac/internal/yamlfile"
)

var methods = strings.Fields("get put post delete options head patch trace query")

// readOperations gives each operation the fields "query.limit", "body" and "responses.200".
// In an API of kinds they come and go with those, so they are shown for the newest version and not compared.
func (r *reader) readOperations() {
	about := map[string]string{}
	for _, tag := range yamlfile.List(r.root, "tags") {
		about[yamlfile.Text(tag, "name")] = yamlfile.Text(tag, "description")
	}
	role := model.NamedType
	if slices.ContainsFunc(r.definitions, func(d schema.Definition) bool { return d.Role == model.KindType }) {
		role = model.PartType
	}
	if versions := r.file.Versions; role == model.PartType && len(versions) > 0 && versions[len(versions)-1].Raw != r.file.Version.Raw {
		return
	}
	for _, section := range []string{"paths", "webhooks"} {
		for route, item := range yamlfile.Pairs(yamlfile.Child(r.root, section)) {
			if !document.NameFits(route.Value, r.file.Pos(route.Line), r.file.Log) {
				continue
			}
			item, itemIn := r.follow(item, r.file.Name)
			for method, operation := range yamlfile.Pairs(item) {
				if !slices.Contains(methods, method.Value) {
					continue
				}
				operation, in := r.follow(operation, itemIn)
				name, tag := strings.ToUpper(method.Value)+" "+route.Value, cmp.Or(append(yamlfile.Texts(operation, "tags"), "Operations")...)
				d := schema.Definition{Type: &model.Type{KindName: model.KindName{Kind: name}, Name: name, Role: role, Schema: r.operation(item, operation, itemIn, in, method.Line)},
					Line: method.Line, Title: tag, Operations: cmp.Or(about[tag], "Operations of the API.")}
				r.definitions = append(r.definitions, d)
			}
		}
	}
}

func (r *reader) operation(item, operation *yaml.Node, itemIn, in string, line int) *model.Field {
	root := &model.Field{Type: "object", Deprecated: yamlfile.IsTrue(operation, "deprecated"),
		Description: strings.TrimSpace(yamlfile.Text(operation, "summary") + "\n\n" + yamlfile.Text(operation, "description"))}
	if id := yamlfile.Text(operation, "operationId"); id != "" {
		root.Labels = []string{id}
	}
	add := func(name string, holder *yaml.Node, in string) *model.Field {
		reader := schema.Reader{Start: diag.Pos{File: r.shown(in), Line: line}, Log: r.file.Log, Code: "openapi", Composes: true}
		field := reader.Field(schemaIn(holder), name)
		r.want(reader.Refs, in, line)
		field.Name, field.Required, field.Deprecated = name, yamlfile.IsTrue(holder, "required"), field.Deprecated || yamlfile.IsTrue(holder, "deprecated")
		field.Description = cmp.Or(yamlfile.Text(holder, "description"), field.Description)
		// An operation's own parameter replaces that of its path.
		root.Fields = append(slices.DeleteFunc(root.Fields, func(other *model.Field) bool { return other.Name == name }), field)
		return field
	}
	addParameters := func(holder *yaml.Node, in string) {
		for _, parameter := range yamlfile.List(holder, "parameters") {
			if parameter, in := r.follow(parameter, in); yamlfile.Text(parameter, "in") == "body" {
				add("body", parameter, in)
			} else if parameter != nil {
				add(yamlfile.Text(parameter, "in")+"."+yamlfile.Text(parameter, "name"), parameter, in)
			}
		}
	}
	addParameters(item, itemIn)
	addParameters(operation, in)
	if body, in := r.follow(yamlfile.Child(operation, "requestBody"), in); body != nil {
		add("body", body, in)
	}
	for status, response := range yamlfile.Pairs(yamlfile.Child(operation, "responses")) {
		if response, in := r.follow(response, in); response != nil && !strings.HasPrefix(status.Value, "x-") {
			field := add("responses."+status.Value, response, in)
			field.IsOutput = true
			if schemaIn(response) == nil {
				field.Type = "no content"
			}
		}
	}
	return root
}

// schemaIn finds the schema of a parameter, body or response. Of several media types it takes JSON, or else the first by name.
func schemaIn(holder *yaml.Node) *yaml.Node {
	if yamlfile.Child(holder, "type") != nil {
		return holder
	}
	content, chosen := yamlfile.Child(holder, "content"), ""
	for media := range yamlfile.Pairs(content) {
		if chosen == "" || chosen != "application/json" && (media.Value == "application/json" || media.Value < chosen) {
			chosen = media.Value
		}
	}
	return cmp.Or(yamlfile.Child(holder, "schema"), yamlfile.Child(yamlfile.Child(content, chosen), "schema"))
}
