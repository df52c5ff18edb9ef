// Package schema holds what the readers of APIs share. It reads the JSON Schema
// of CRDs and OpenAPI into model.Fields, makes pages of those, and adds to the
// pages of any API what has changed over its versions.
package schema

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source/document"
	"almanac/internal/words"
	"almanac/internal/yamlfile"
)

// Reader turns schemas into fields.
type Reader struct {
	Start    diag.Pos // the fields' lines count from its line
	Log      *diag.Log
	Code     string   // of its errors
	Composes bool     // allOf and oneOf make types. In a CRD they only add demands.
	Refs     []string // every $ref so far, as written
}

// layer is a field's own schema, or that of its items or map values.
type layer struct {
	schema      *yaml.Node
	mark, label string // as in Field.Wrappers, and after the name of a constraint; "" for the field's own
}

// layers unwraps lists and maps down to the schema that has the fields, if any.
func layers(own layer) []layer {
	for _, inner := range []layer{{yamlfile.Child(own.schema, "items"), "[]", " (each item)"}, {yamlfile.Child(own.schema, "additionalProperties"), "{}", " (each value)"}} {
		if inner.schema != nil && inner.schema.Kind == yaml.MappingNode && yamlfile.Child(own.schema, "properties") == nil {
			return append([]layer{own}, layers(inner)...)
		}
	}
	return []layer{own}
}

const intOrString = "x-kubernetes-int-or-string"

// Field reads a schema, which may be nil. The path names it in errors.
func (r *Reader) Field(schema *yaml.Node, path string) *model.Field {
	layers := layers(layer{schema: schema})
	inner := layers[len(layers)-1].schema
	field := &model.Field{Description: description(layers), IsOutput: yamlfile.IsTrue(schema, "readOnly"), Required: yamlfile.IsTrue(schema, "required"),
		Enum: lists.Map(yamlfile.List(inner, "enum"), yamlfile.Show), Default: yamlfile.Show(withSortedKeys(yamlfile.Child(schema, "default")))}
	field.Deprecated = yamlfile.IsTrue(schema, "deprecated") || SaysDeprecated(field.Description)
	if only := yamlfile.Child(inner, "const"); only != nil {
		field.Enum = []string{yamlfile.Show(only)}
	}
	for _, layer := range layers {
		field.Wrappers += layer.mark
	}
	more := yamlfile.Child(inner, "additionalProperties")
	field.IsOpen = more != nil && more.Value != "false" || yamlfile.IsTrue(inner, "x-kubernetes-preserve-unknown-fields") || yamlfile.IsTrue(inner, "x-kubernetes-embedded-resource")
	addConstraints(field, layers, r.readType(field, inner, path))
	return field
}

// readType fills in the type and the fields. It returns the keywords that these stand for.
func (r *Reader) readType(field *model.Field, schema *yaml.Node, path string) (used []string) {
	field.Type, field.Format, field.Ref = ownType(schema), yamlfile.Text(schema, "format"), r.ref(schema)
	r.addFields(field, schema, path)
	if yamlfile.IsTrue(schema, intOrString) || field.Format == "int-or-string" {
		field.Type, field.Format, used = "integer or string", "", []string{"anyOf"}
	}
	if r.Composes && r.addParts(field, schema, path) {
		used = append(used, "allOf")
	}
	for _, keyword := range []string{"oneOf", "anyOf"} {
		if r.Composes && field.Ref == "" && len(field.Fields) == 0 && r.addChoices(field, yamlfile.List(schema, keyword)) {
			used = append(used, keyword)
		}
	}
	switch {
	case field.Ref != "" && len(field.Fields) > 0:
		field.Type, field.Ref, field.Includes = "object", "", append(field.Includes, field.Ref)
	case len(field.Includes) == 1 && len(field.Fields) == 0:
		field.Type, field.Ref, field.Includes = "", field.Includes[0], nil
	case field.Ref != "":
		field.Type = ""
	case len(field.Fields)+len(field.Includes) > 0:
		field.Type = cmp.Or(field.Type, "object")
	}
	return used
}

// ownType takes a list of types too. Whether null is allowed is no part of the type.
func ownType(schema *yaml.Node) string {
	return cmp.Or(yamlfile.Text(schema, "type"), either(yamlfile.Texts(schema, "type")))
}

func either(names []string) string {
	slices.Sort(names)
	return strings.Join(slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "null" }), " or ")
}

func (r *Reader) ref(schema *yaml.Node) string {
	ref := yamlfile.Text(schema, "$ref")
	if ref != "" {
		r.Refs = append(r.Refs, ref)
	}
	return RefName(ref)
}

// RefName gives the name of what a reference leads to: "Pet" for "#/definitions/Pet" and for "pets/Pet.yaml".
// Something within a definition goes by its whole pointer.
func RefName(ref string) string {
	file, steps := SplitRef(ref)
	switch {
	case ref == "":
		return ""
	case len(steps) == 0:
		return document.Stem(path.Base(file))
	case len(steps) > 3:
		return strings.Join(steps[len(steps)-3:], ".")
	}
	return steps[len(steps)-1]
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// SplitRef gives the file that a reference names, if any, and the keys that lead to its target.
func SplitRef(ref string) (file string, keys []string) {
	if plain, err := url.PathUnescape(ref); err == nil {
		ref = plain
	}
	file, pointer, _ := strings.Cut(ref, "#")
	return file, lists.Map(strings.FieldsFunc(pointer, func(r rune) bool { return r == '/' }), pointerEscapes.Replace)
}

// addParts merges the parts of an allOf. It reports whether they hold nothing but types and fields.
func (r *Reader) addParts(field *model.Field, schema *yaml.Node, path string) bool {
	parts, merged := yamlfile.List(schema, "allOf"), 0
	for _, part := range parts {
		before := len(field.Fields) + len(field.Includes)
		if name := r.ref(part); name != "" {
			field.Includes = append(field.Includes, name)
		}
		r.addFields(field, part, path)
		r.addParts(field, part, path)
		field.Type, field.Description = cmp.Or(field.Type, ownType(part)), cmp.Or(field.Description, yamlfile.Text(part, "description"))
		if len(field.Fields)+len(field.Includes) > before {
			merged++
		}
	}
	for _, part := range append([]*yaml.Node{schema}, parts...) {
		markRequired(field, part)
	}
	return merged == len(parts)
}

// addChoices makes a type of alternatives that each have one. It reports whether that says all.
func (r *Reader) addChoices(field *model.Field, choices []*yaml.Node) bool {
	var names, mentions []string
	isWhole := true
	for _, choice := range choices {
		name := r.ref(choice)
		if name != "" {
			mentions = append(mentions, name)
		}
		if name = cmp.Or(name, ownType(choice)); name == "" {
			return false
		}
		names = append(names, name)
		isWhole = isWhole && len(choice.Content) == 2
	}
	if len(names) == 0 {
		return false
	}
	field.Type, field.Mentions = either(names), mentions
	if len(mentions) == 1 && field.Type == mentions[0] {
		field.Ref, field.Mentions = mentions[0], nil
	}
	return isWhole
}

func (r *Reader) addFields(parent *model.Field, object *yaml.Node, parentPath string) {
	r.expect(yamlfile.Child(object, "required"), yaml.SequenceNode, "required", "a list of names")
	properties := yamlfile.Child(object, "properties")
	r.expect(properties, yaml.MappingNode, "properties", "a mapping of names to schemas")
	seen := map[string]bool{}
	for _, field := range parent.Fields {
		seen[field.Name] = true
	}
	for key, schema := range yamlfile.Pairs(properties) {
		path := strings.TrimPrefix(parentPath+"."+key.Value, ".")
		if seen[key.Value] || !document.NameFits(path, yamlfile.Pos(r.Start.File, key), r.Log) {
			continue
		}
		seen[key.Value] = true
		r.expect(schema, yaml.MappingNode, "the field "+path, "a schema such as {type: string}")
		field := r.Field(schema, path)
		field.Name, field.Line = key.Value, key.Line-r.Start.Line
		parent.Fields = append(parent.Fields, field)
	}
	markRequired(parent, object)
}

func markRequired(parent *model.Field, object *yaml.Node) {
	required := slices.Sorted(slices.Values(yamlfile.Texts(object, "required")))
	for _, field := range parent.Fields {
		if _, found := slices.BinarySearch(required, field.Name); found {
			field.Required = true
		}
	}
}

// expect refuses a value of another shape, which would otherwise be missing from the page in silence.
func (r *Reader) expect(node *yaml.Node, kind yaml.Kind, what, shape string) {
	if node != nil && node.Kind != kind && node.ShortTag() != "!!null" && node.ShortTag() != "!!bool" {
		r.Log.Error(yamlfile.Pos(r.Start.File, node), r.Code, what+" has the wrong form", "write "+shape)
	}
}

// description joins what a list or map and its elements say of themselves.
func description(layers []layer) string {
	all := ""
	for _, layer := range layers {
		if own := yamlfile.Text(layer.schema, "description"); all == "" {
			all = own
		} else if own != "" && !strings.HasSuffix(all, own) {
			all += "\n\n" + own
		}
	}
	return all
}

var deprecation = words.Pattern(`(?:^|[.)]\s+|\n\n)(?:Deprecated|DEPRECATED)\b|(?i:\bthis (?:field|api|type|method|message) (?:is|has been) deprecated)|(?m:^Deprecated:)`)

// SaysDeprecated reports whether a description has a sentence that starts with "Deprecated", as is the custom in Go, or that says so of "this field".
func SaysDeprecated(description string) bool {
	description, _, _ = strings.Cut(description, "Possible enum values")
	// The quick searches spare most descriptions the pattern. The first finds "deprecated" and "Deprecated".
	return (strings.Contains(description, "eprecated") || strings.Contains(description, "DEPRECATED")) && deprecation().MatchString(description)
}

// withSortedKeys makes equal values look alike.
func withSortedKeys(node *yaml.Node) *yaml.Node {
	if node == nil || len(node.Content) == 0 {
		return node
	}
	sorted := &yaml.Node{Kind: node.Kind, Content: lists.Map(node.Content, withSortedKeys)}
	if node.Kind == yaml.MappingNode {
		sorted.Content = slices.Concat(slices.SortedFunc(slices.Chunk(sorted.Content, 2), func(a, b []*yaml.Node) int { return cmp.Compare(a[0].Value, b[0].Value) })...)
	}
	return sorted
}

// MarkKind adds what holds for every kind: the server writes its status, and its name is no choice among values.
func MarkKind(root *model.Field) {
	for _, field := range root.Fields {
		switch field.Name {
		case "status":
			field.IsOutput = true
		case "apiVersion", "kind":
			field.Enum = nil
		}
	}
}
