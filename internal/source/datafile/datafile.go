// Package datafile reads other tools' configs, in YAML, TOML, JSON or JavaScript, as plain data.
// Nothing in them is run, and a key that nobody asks for is no error.
package datafile

import (
	"errors"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/yamlfile"
)

// Value is a text, a list or a map. The zero value is absent, and so is all that is asked of it.
type Value struct{ Node *yaml.Node }

// Parse reads a text in the format that the file's extension names.
func Parse(text, file string, log *diag.Log) Value {
	switch strings.ToLower(filepath.Ext(file)) {
	case ".toml":
		return TOML(text, file, "bad-value", log)
	case ".json", ".js", ".cjs", ".mjs", ".ts", ".mts":
		return parseScript(text, file, log)
	}
	if roots, _ := yamlfile.Parse(text, file, log); len(roots) > 0 {
		return Value{roots[0]}
	}
	return Value{}
}

// TOML parses a text, and logs a mistake in it under the given code. Its values have no lines.
func TOML(text, file, code string, log *diag.Log) Value {
	var values map[string]any
	var root yaml.Node
	err := toml.Unmarshal([]byte(text), &values)
	if err == nil {
		err = root.Encode(values)
	}
	if err == nil {
		return Value{&root}
	}
	pos := diag.Pos{File: file, Line: 1}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		pos.Line, pos.Col = syntax.Position()
	}
	log.Error(pos, code, "not valid TOML: "+err.Error(), "correct it")
	return Value{}
}

// Exists reports whether the value is there, even if it is empty.
func (v Value) Exists() bool { return v.Node != nil }

// IsMap reports whether the value has keys.
func (v Value) IsMap() bool { return v.Exists() && v.Node.Kind == yaml.MappingNode }

// IsList reports whether the value is a list.
func (v Value) IsList() bool { return v.Exists() && v.Node.Kind == yaml.SequenceNode }

// IsCode reports whether only running the file would give the value.
func (v Value) IsCode() bool { return v.Exists() && v.Node.Tag == codeTag }

// Pos is the value's place in a file.
func (v Value) Pos(file string) diag.Pos {
	if !v.Exists() {
		return diag.Pos{File: file, Line: 1}
	}
	return diag.Pos{File: file, Line: max(v.Node.Line, 1)}
}

// Text gives a single value as written, or "". Of MkDocs' "!ENV [NAME, default]" it gives the default.
func (v Value) Text() string {
	switch {
	case !v.Exists() || v.Node.ShortTag() == "!!null":
		return ""
	case v.Node.Tag != "!ENV":
		return strings.TrimSpace(v.Node.Value)
	case len(v.Node.Content) > 1:
		return v.Node.Content[len(v.Node.Content)-1].Value
	}
	return ""
}

// Is reports whether the value is a word such as "true", in any letter case.
func (v Value) Is(word string) bool { return strings.EqualFold(v.Text(), word) }

// List gives the items of a list. Any other value is a list of one.
func (v Value) List() []Value {
	switch {
	case v.IsList():
		return lists.Map(v.Node.Content, func(node *yaml.Node) Value { return Value{node} })
	case v.IsMap() || v.IsCode() || v.Text() != "":
		return []Value{v}
	}
	return nil
}

// Texts gives the single values of List.
func (v Value) Texts() []string {
	return slices.DeleteFunc(lists.Map(v.List(), Value.Text), func(text string) bool { return text == "" })
}

// Pairs yields the keys and values of a map.
func (v Value) Pairs() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := 0; v.IsMap() && i+1 < len(v.Node.Content); i += 2 {
			if !yield(v.Node.Content[i].Value, Value{v.Node.Content[i+1]}) {
				return
			}
		}
	}
}

// Get follows keys, in any letter case, down nested maps.
func (v Value) Get(keys ...string) Value {
	if len(keys) == 0 {
		return v
	}
	for key, value := range v.Pairs() {
		if strings.EqualFold(key, keys[0]) {
			return value.Get(keys[1:]...)
		}
	}
	return Value{}
}

// Over gives a map with the keys of both, at any depth. Where both have a value, v's counts.
func (v Value) Over(base Value) Value {
	if !v.Exists() {
		return base
	}
	if !v.IsMap() || !base.IsMap() {
		return v
	}
	merged := &yaml.Node{Kind: yaml.MappingNode}
	for key, value := range v.Pairs() {
		merged.Content = append(merged.Content, scalar(key, 0), value.Over(base.Get(key)).Node)
	}
	for key, value := range base.Pairs() {
		if !v.Get(key).Exists() {
			merged.Content = append(merged.Content, scalar(key, 0), value.Node)
		}
	}
	return Value{merged}
}

func scalar(text string, line int) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text, Line: line}
}
