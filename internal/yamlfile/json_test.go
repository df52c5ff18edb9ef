package yamlfile_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/yamlfile"
)

func plain(node *yaml.Node) (value any) {
	switch {
	case node.Kind == yaml.SequenceNode:
		return lists.Map(node.Content, plain)
	case node.Kind == yaml.MappingNode:
		object := map[string]any{}
		for i := 0; i < len(node.Content); i += 2 {
			object[node.Content[i].Value] = plain(node.Content[i+1])
		}
		return object
	case node.Tag == "!!str":
		return node.Value
	}
	_ = json.Unmarshal([]byte(node.Value), &value)
	return value
}

func FuzzJSONAgreesWithTheStandardLibrary(f *testing.F) {
	f.Add(`{"a": [1, -2e3, null, {"b": "\u00e9\n\ud800"}], "c": {"d": {"e": true}}, "a\/": []}`)
	f.Add(`[{"a": 1},]`)
	f.Fuzz(func(t *testing.T, text string) {
		roots, ok := yamlfile.ParseJSON(text, diag.Pos{Line: 1}, func(keys []string) bool { return len(keys) == 2 }, new(diag.Log))
		if isOne := ok && len(roots) == 1; isOne != json.Valid([]byte(text)) && strings.Count(text, "[")+strings.Count(text, "{") < yamlfile.MaxDepth {
			t.Fatalf("taken for valid: %v", isOne)
		}
		var want any
		if ok && utf8.ValidString(text) && json.Unmarshal([]byte(text), &want) == nil && !reflect.DeepEqual(plain(roots[0]), want) {
			t.Fatalf("got %v", plain(roots[0]))
		}
	})
}
