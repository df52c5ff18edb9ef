package config

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

var update = flag.Bool("update", false, "rewrite the reference in docs/config.md")

func TestReferenceMatchesTheTypes(t *testing.T) {
	const page, marker = "../../docs/config.md", "-update -->\n"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	intro, _, _ := strings.Cut(string(text), marker)
	want := intro + marker + reference(t, reflect.TypeFor[Site](), "")
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(text) != want {
		t.Error("docs/config.md is out of date; run: go test ./internal/config -update")
	}
}

var markdownEscapes = strings.NewReplacer("*", `\*`, "|", `\|`, "<", `\<`, "#123", "`#123`", "@name", "`@name`")

// reference gives a table of the struct's keys, followed by those of the structs within it.
func reference(t *testing.T, object reflect.Type, path string) string {
	table, nested := "\n## Top level\n", ""
	if path != "" {
		table = "\n## " + path + "\n"
	}
	table += "\n| Key | Value | Meaning |\n|---|---|---|\n"
	for field := range object.Fields() {
		key, doc := field.Tag.Get("yaml"), field.Tag.Get("doc")
		if key == "" {
			continue
		}
		if doc == "" {
			t.Errorf("%s.%s has no doc tag", object.Name(), field.Name)
		}
		if field.Tag.Get("short") != "" {
			doc += " Its value can stand alone for the whole item."
		}
		inner := strings.TrimPrefix(path+"."+key, ".")
		value, element := describe(field.Type, field.Tag.Get("enum"), inner)
		table += fmt.Sprintf("| `%s` | %s | %s |\n", key, value, markdownEscapes.Replace(doc))
		if element.Kind() == reflect.Struct {
			nested += reference(t, element, inner)
		}
	}
	return table + nested
}

func describe(t reflect.Type, enum, path string) (words string, element reflect.Type) {
	if t == reflect.TypeFor[*yaml.Node]() {
		return "text or list", t
	}
	if prefix, ok := map[reflect.Kind]string{reflect.Pointer: "", reflect.Slice: "list of ", reflect.Map: "map to "}[t.Kind()]; ok {
		words, element = describe(t.Elem(), enum, path)
		return strings.Replace(prefix+words, "of number", "of numbers", 1), element
	}
	switch {
	case t.Kind() == reflect.Struct:
		return fmt.Sprintf("[%s](#%s)", path, strings.ReplaceAll(path, ".", "")), t
	case enum != "":
		return "`" + strings.ReplaceAll(enum, ",", "`, `") + "`", t
	}
	return map[reflect.Kind]string{reflect.String: "text", reflect.Int: "number", reflect.Bool: "true or false"}[t.Kind()], t
}
