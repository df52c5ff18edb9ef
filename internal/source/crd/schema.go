package crd

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/markup"
	"almanac/internal/model"
)

// layer is a field's own schema, or that of its items or map values.
type layer struct {
	schema  *yaml.Node
	wrapper *wrapper // nil for the field's own
}

type wrapper struct{ key, typePrefix, label string }

var wrappers = []*wrapper{{"items", "[]", "each item"}, {"additionalProperties", "map[string]", "each value"}}

// layers unwraps lists and maps down to the schema that has the fields, if any.
func layers(schema *yaml.Node) []layer {
	all := []layer{{schema: schema}}
	for i := 0; i < len(all); i++ {
		for _, wrapper := range wrappers {
			inner := child(all[i].schema, wrapper.key)
			if inner != nil && inner.Kind == yaml.MappingNode && len(all) == i+1 && child(all[i].schema, "properties") == nil {
				all = append(all, layer{inner, wrapper})
			}
		}
	}
	return all
}

const intOrString = "x-kubernetes-int-or-string"

// typeName writes a type as Go would: "[]string", "map[string]integer (int32)".
func typeName(layers []layer) string {
	name := ""
	for _, layer := range layers[1:] {
		name += layer.wrapper.typePrefix
	}
	schema := layers[len(layers)-1].schema
	if isSet(schema, intOrString) {
		return name + "integer or string"
	}
	name += cmp.Or(text(schema, "type"), "any")
	if format := text(schema, "format"); format != "" {
		name += " (" + format + ")"
	}
	return name
}

// keywords names the constraints. Those with no name are shown in another way; any that is not listed goes by its keyword.
var keywords = map[string]string{
	"description": "", "type": "", "format": "", "properties": "", "items": "", "additionalProperties": "", "required": "",
	"default": "Default", "enum": "Values", "example": "Example", "pattern": "Pattern", "title": "Title",
	"minimum": "Minimum", "maximum": "Maximum", "multipleOf": "Multiple of", "minLength": "Min length", "maxLength": "Max length",
	"minItems": "Min items", "maxItems": "Max items", "minProperties": "Min entries", "maxProperties": "Max entries",
	"oneOf": "Exactly one of", "anyOf": "Any of", "allOf": "All of", "not": "Not", "x-kubernetes-validations": "Rule",
}

// addConstraints lists below an entry's description what its schema demands. Flags and markers become labels.
func addConstraints(entry *model.Entry, layers []layer) {
	var all constraints
	for _, layer := range layers {
		of := ""
		if layer.wrapper != nil {
			of = " (" + layer.wrapper.label + ")"
		}
		for key, value := range pairs(layer.schema) {
			name, known := keywords[key.Value]
			switch {
			case known && name == "" || key.Value == "anyOf" && isSet(layer.schema, intOrString):
			case known:
				all.add(name+of, key.Value, value)
			case value.Value == "true":
				entry.Reference.Labels = append(entry.Reference.Labels, key.Value+of)
			default:
				entry.Reference.Labels = append(entry.Reference.Labels, key.Value+"="+show(value)+of)
			}
		}
	}
	if len(all.rows) > 0 {
		entry.Body = markup.Join(entry.Body, markup.Element(`dl class="constraints"`, all.rows...))
		entry.Text = strings.TrimSpace(entry.Text + all.text.String())
	}
}

type constraints struct {
	rows []markup.Body
	text strings.Builder
}

func (c *constraints) add(name, keyword string, value *yaml.Node) {
	switch {
	case value.Kind != yaml.SequenceNode || keyword == "default" || keyword == "example":
		c.row(name, "", show(value))
	case keyword == "x-kubernetes-validations":
		for _, rule := range value.Content {
			c.row(name, cmp.Or(text(rule, "message"), text(rule, "messageExpression")), strings.TrimSpace(text(rule, "rule")))
		}
	case keyword == "allOf":
		for _, part := range value.Content {
			if choice := child(part, "oneOf"); choice != nil && len(part.Content) == 2 {
				c.add(strings.Replace(name, keywords[keyword], keywords["oneOf"], 1), "oneOf", choice)
			} else {
				c.row(name, "", show(part))
			}
		}
	default:
		values, optional := alternatives(value.Content)
		if optional && keyword == "oneOf" {
			name = strings.Replace(name, "Exactly", "At most", 1)
		} else if optional {
			values = append(values, show(value.Content[0]))
		}
		c.row(name, "", values...)
	}
}

// alternatives shows {required: [a]} as the field's name. It reports whether the first alternative is "none of the others", and leaves that out.
func alternatives(nodes []*yaml.Node) (values []string, optional bool) {
	if len(nodes) > 1 && len(nodes[0].Content) == 2 {
		negated := child(child(nodes[0], "not"), "anyOf")
		others := &yaml.Node{Kind: yaml.SequenceNode, Content: nodes[1:]}
		if optional = negated != nil && show(negated) == show(others); optional {
			nodes = nodes[1:]
		}
	}
	for _, node := range nodes {
		if fields := texts(node, "required"); len(fields) > 0 && len(node.Content) == 2 {
			values = append(values, strings.Join(fields, " and "))
		} else {
			values = append(values, show(node))
		}
	}
	return values, optional
}

func (c *constraints) row(name, remark string, values ...string) {
	var parts []markup.Body
	c.text.WriteString("\n" + name + ":")
	if remark != "" {
		parts = append(parts, markup.Text(remark), markup.Element("br"))
		c.text.WriteString(" " + remark)
	}
	for i, value := range values {
		if i > 0 {
			parts = append(parts, markup.Text(" "))
		}
		parts = append(parts, markup.Code(value))
		c.text.WriteString(" " + value)
	}
	c.rows = append(c.rows, markup.Element("dt", markup.Text(name)), markup.Element("dd", parts...))
}
