package schema

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/model"
	"almanac/internal/yamlfile"
)

// keywords names the constraints. Those with no name are shown in another way; any that is not listed is a label.
var keywords = map[string]string{
	"description": "", "type": "", "format": "", "properties": "", "items": "", "additionalProperties": "", "required": "", "deprecated": "",
	"$ref": "", "$schema": "", "name": "", "in": "", "x-kubernetes-group-version-kind": "",
	"default": "Default", "enum": "Values", "const": "Value", "example": "Example", "examples": "Examples", "pattern": "Pattern", "title": "Title",
	"minimum": "Minimum", "maximum": "Maximum", "multipleOf": "Multiple of", "minLength": "Min length", "maxLength": "Max length",
	"minItems": "Min items", "maxItems": "Max items", "minProperties": "Min entries", "maxProperties": "Max entries",
	"oneOf": "Exactly one of", "anyOf": "Any of", "allOf": "All of", "not": "Not", "x-kubernetes-validations": "Rule",
	"discriminator": "Discriminator", "x-kubernetes-unions": "Unions",
}

// addConstraints records what a schema demands beyond its type, which has used some keywords already.
func addConstraints(field *model.Field, layers []layer, used []string) {
	for i, layer := range layers {
		for key, value := range yamlfile.Pairs(layer.schema) {
			name, known := keywords[key.Value]
			switch {
			case known && name == "" || i == len(layers)-1 && slices.Contains(used, key.Value):
			case known:
				field.Constraints = appendConstraint(field.Constraints, name+layer.label, key.Value, value)
			case value.Value == "true":
				field.Labels = append(field.Labels, key.Value+layer.label)
			default:
				field.Labels = append(field.Labels, key.Value+"="+yamlfile.Show(value)+layer.label)
			}
		}
	}
}

func appendConstraint(all []model.Constraint, name, keyword string, value *yaml.Node) []model.Constraint {
	add := func(remark string, values ...string) {
		all = append(all, model.Constraint{Name: name, Remark: remark, Values: values})
	}
	switch {
	case value.Kind != yaml.SequenceNode || keyword == "default" || keyword == "example":
		add("", yamlfile.Show(value))
	case keyword == "x-kubernetes-validations":
		for _, rule := range value.Content {
			add(cmp.Or(yamlfile.Text(rule, "message"), yamlfile.Text(rule, "messageExpression")), strings.TrimSpace(yamlfile.Text(rule, "rule")))
		}
	case keyword == "allOf":
		for _, part := range value.Content {
			if choice := yamlfile.Child(part, "oneOf"); choice != nil && len(part.Content) == 2 {
				all = appendConstraint(all, strings.Replace(name, keywords[keyword], keywords["oneOf"], 1), "oneOf", choice)
			} else {
				add("", yamlfile.Show(part))
			}
		}
	default:
		values, optional := alternatives(value.Content)
		if optional && keyword == "oneOf" {
			name = strings.Replace(name, "Exactly", "At most", 1)
		} else if optional {
			values = append(values, yamlfile.Show(value.Content[0]))
		}
		add("", values...)
	}
	return all
}

// alternatives shows {required: [a]} as the field's name. It reports whether the first alternative is "none of the others", and leaves that out.
func alternatives(nodes []*yaml.Node) (values []string, optional bool) {
	if len(nodes) > 1 && len(nodes[0].Content) == 2 {
		negated := yamlfile.Child(yamlfile.Child(nodes[0], "not"), "anyOf")
		others := &yaml.Node{Kind: yaml.SequenceNode, Content: nodes[1:]}
		if optional = negated != nil && yamlfile.Show(negated) == yamlfile.Show(others); optional {
			nodes = nodes[1:]
		}
	}
	for _, node := range nodes {
		if fields := yamlfile.Texts(node, "required"); len(fields) > 0 && len(node.Content) == 2 {
			values = append(values, strings.Join(fields, " and "))
		} else {
			values = append(values, yamlfile.Show(node))
		}
	}
	return values, optional
}
