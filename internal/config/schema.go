package config

import (
	"encoding/json"
	"io"
	"reflect"
	"strings"
)

// schema is the part of JSON Schema that the config needs.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        string             `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Others      any                `json:"additionalProperties,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
}

// WriteSchema prints the JSON Schema of the config file, made from the tags of Site.
func WriteSchema(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(siteSchema())
}

func siteSchema() *schema {
	root := schemaOf(reflect.TypeFor[Site](), "")
	root.Dialect, root.Title = "http://json-schema.org/draft-07/schema#", "Almanac site"
	return root
}

// schemaOf describes what yamlfile.Load takes for a type.
func schemaOf(t reflect.Type, enum string) *schema {
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem(), enum)
	case reflect.Slice:
		item := schemaOf(t.Elem(), enum)
		if t.Elem().Kind() == reflect.String { // one value serves for a list of one
			return &schema{AnyOf: []*schema{{Type: "array", Items: item}, item}}
		}
		return &schema{Type: "array", Items: item}
	case reflect.Map:
		return &schema{Type: "object", Others: schemaOf(t.Elem(), enum)}
	case reflect.Struct:
		return objectSchema(t)
	case reflect.Bool:
		return &schema{Type: "boolean"}
	case reflect.Int:
		return &schema{Type: "integer"}
	}
	if enum != "" {
		return &schema{Enum: strings.Split(enum, ",")}
	}
	return &schema{Type: "string"}
}

func objectSchema(t reflect.Type) *schema {
	object := &schema{Type: "object", Properties: map[string]*schema{}, Others: false}
	whole := object
	for field := range t.Fields() {
		key := field.Tag.Get("yaml")
		if key == "" {
			continue
		}
		property := schemaOf(field.Type, field.Tag.Get("enum"))
		property.Description = field.Tag.Get("doc")
		object.Properties[key] = property
		if field.Tag.Get("short") != "" {
			whole = &schema{AnyOf: []*schema{property, object}}
		}
	}
	return whole
}
