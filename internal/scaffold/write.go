package scaffold

import (
	"reflect"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/config"
)

const configHead = `# Almanac's config. "almanac serve" previews the site, "almanac build" writes it
# to public/, and "almanac schema" prints every key as a JSON Schema for editors.
`

// comments stand above the top-level keys.
var comments = map[string]string{
	"base_url":  "Where the site is hosted. It switches on feeds, the sitemap and canonical links.",
	"projects":  "A project's name is part of its pages' addresses. Its repository is where #123 leads.",
	"sources":   "Files, folders or patterns, relative to this file. \"almanac sources\" says how each file is read.",
	"redirects": "Former addresses.",
}

// examples stand for the keys that have no value.
var examples = map[string]string{
	"title":    "# title: Release notes\n",
	"base_url": "# base_url: https://example.org/notes/\n",
	"theme":    "# theme:\n#   accent: \"#0b62d6\"\n#   logo: logo.svg\n",
}

// configText gives the settings as a commented config.
func configText(site *config.Site) string {
	out := []string{configHead}
	for field, value := range reflect.ValueOf(site).Elem().Fields() {
		key := field.Tag.Get("yaml")
		lines := examples[key]
		if node := nodeOf(value); node != nil && key != "" {
			pair := &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{textNode(key), node}}
			encoded, _ := yaml.Dump(pair, yaml.WithV3Defaults(), yaml.WithIndent(2), yaml.WithLineWidth(-1)) // plain values cannot fail
			lines = string(encoded)
		}
		switch {
		case lines == "":
		case comments[key] != "":
			out = append(out, "\n# "+comments[key]+"\n")
		case strings.Count(lines, "\n") > 1:
			out = append(out, "\n")
		}
		out = append(out, lines)
	}
	return strings.Join(out, "")
}

// nodeOf gives a setting without its empty keys, or nil if nothing is left.
func nodeOf(value reflect.Value) *yaml.Node {
	node := new(yaml.Node)
	if own, ok := reflect.TypeAssert[*yaml.Node](value); ok || value.IsZero() {
		return own
	}
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.Struct:
		node.Kind = yaml.MappingNode
		for field, inner := range value.Fields() {
			if key := field.Tag.Get("yaml"); key != "" && nodeOf(inner) != nil {
				node.Content = append(node.Content, textNode(key), nodeOf(inner))
			}
		}
	case reflect.Slice:
		node.Kind = yaml.SequenceNode
		if value.Type().Elem().Kind() == reflect.String {
			node.Style = yaml.FlowStyle
		}
		for _, inner := range value.Seq2() {
			node.Content = append(node.Content, nodeOf(inner))
		}
	default:
		_ = node.Encode(value.Interface())
	}
	if node.Kind != yaml.ScalarNode && len(node.Content) == 0 {
		return nil
	}
	return node
}

func textNode(value string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
}
