package config

import (
	"encoding/json"
	"io"
	"reflect"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// schema is the part of JSON Schema that the config needs.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        any                `json:"type,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	AnyCase     map[string]*schema `json:"patternProperties,omitempty"`
	Others      any                `json:"additionalProperties,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
}

// WriteSchema prints the JSON Schema of the config file, made from the tags of Site.
func WriteSchema(out io.Writer, kinds ...string) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(siteSchema(kinds...))
}

func siteSchema(kinds ...string) *schema {
	root := schemaOf(reflect.TypeFor[Site](), "")
	root.Dialect, root.Title = "http://json-schema.org/draft-07/schema#", "Almanac site"
	// The kinds are a table of package build, so no tag lists them. The way leads to one source, then to its form with keys.
	sourceKind := root.Properties["sources"].AnyOf[1].AnyOf[1].Properties["kind"]
	sourceKind.Type, sourceKind.AnyOf = nil, schemaOf(reflect.TypeFor[string](), strings.Join(kinds, ",")).AnyOf
	return root
}

// schemaOf describes what yamlfile.Load takes for a type.
func schemaOf(t reflect.Type, enum string) *schema {
	if t == reflect.TypeFor[*yaml.Node]() {
		return &schema{Type: []string{"string", "array", "object", "null"}}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem(), enum)
	case reflect.Slice:
		item := schemaOf(t.Elem(), enum)
		return &schema{AnyOf: []*schema{{Type: "array", Items: item}, item}} // one value serves for a list of one
	case reflect.Map:
		return &schema{Type: []string{"object", "null"}, Others: schemaOf(t.Elem(), enum)}
	case reflect.Struct:
		return objectSchema(t)
	case reflect.Bool:
		return &schema{Type: []string{"boolean", "string", "null"}, Pattern: anyCase("true,yes,on,false,no,off")}
	case reflect.Int:
		return &schema{Type: []string{"integer", "string", "null"}, Pattern: "^#?[-+]?[0-9]+$"}
	}
	if enum != "" {
		return &schema{AnyOf: []*schema{{Enum: strings.Split(enum, ",")}, {Type: []string{"string", "null"}, Pattern: anyCase(enum)}}}
	}
	return &schema{Type: []string{"string", "number", "boolean", "null"}}
}

// anyCase gives a pattern for any of the words in any letter case. JSON Schema has no flag for that.
func anyCase(words string) string {
	pattern := regexp.MustCompile(`[a-z]`).ReplaceAllStringFunc(words, func(c string) string { return "[" + c + strings.ToUpper(c) + "]" })
	return "^(" + strings.ReplaceAll(pattern, ",", "|") + ")$"
}

func objectSchema(t reflect.Type) *schema {
	object := &schema{Type: []string{"object", "null"}, Properties: map[string]*schema{}, AnyCase: map[string]*schema{}, Others: false}
	whole := object
	for field := range t.Fields() {
		key := field.Tag.Get("yaml")
		if key == "" {
			continue
		}
		property := schemaOf(field.Type, field.Tag.Get("enum"))
		property.Description = field.Tag.Get("doc")
		object.Properties[key], object.AnyCase[anyCase(key)] = property, &schema{}
		if field.Tag.Get("short") != "" {
			whole = &schema{AnyOf: []*schema{property, object}}
		}
	}
	return whole
}
