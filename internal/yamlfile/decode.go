package yamlfile

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/words"
)

// Load parses one document into the value that out points to, and reports whether all was well.
//
// Struct fields take the key in their `yaml` tag, in any letter case; any other
// key is an error. An `enum:"a,b"` tag lists the valid strings. Scalars go into
// strings as written, so 1.20 stays "1.20". One value serves for a list of one.
// A field of type diag.Pos receives the place of its struct, a *yaml.Node is
// left undecoded, and a scalar given for a struct goes to the field tagged `short`.
// A map with a method Keys takes those keys of its struct.
func Load(text, file string, out any, log *diag.Log) bool {
	roots, ok := Parse(text, file, log)
	if len(roots) > 1 {
		log.Error(Pos(file, roots[1]), "yaml", "a second YAML document starts here", "remove the --- line before it")
		return false
	}
	return ok && (len(roots) == 0 || Decode(roots[0], file, out, log))
}

// Decode is Load for a node that is already parsed.
func Decode(node *yaml.Node, file string, out any, log *diag.Log) bool {
	d := decoder{file: file, log: log}
	d.value(node, reflect.ValueOf(out).Elem(), "")
	return !d.failed
}

type decoder struct {
	file   string
	log    *diag.Log
	failed bool
}

func (d *decoder) fail(node *yaml.Node, code, message, remedy string) {
	d.failed = true
	d.log.Error(Pos(d.file, node), code, message, remedy)
}

func (d *decoder) value(node *yaml.Node, out reflect.Value, enum string) {
	switch {
	case IsNull(node):
	case out.Type() == reflect.TypeFor[*yaml.Node]():
		out.Set(reflect.ValueOf(node))
	case out.Kind() == reflect.Pointer:
		out.Set(reflect.New(out.Type().Elem()))
		d.value(node, out.Elem(), enum)
	case out.Kind() == reflect.Slice:
		items := node.Content
		if node.Kind != yaml.SequenceNode {
			items = []*yaml.Node{node}
		}
		items = slices.DeleteFunc(slices.Clone(items), IsNull)
		out.Set(reflect.MakeSlice(out.Type(), len(items), len(items)))
		for i, item := range items {
			d.value(item, out.Index(i), enum)
		}
	case out.Kind() == reflect.Struct:
		d.object(node, out)
	case out.Kind() == reflect.Map:
		out.Set(reflect.MakeMap(out.Type()))
		d.pairs(node, func(key, value *yaml.Node) {
			element := reflect.New(out.Type().Elem()).Elem()
			d.value(value, element, enum)
			out.SetMapIndex(reflect.ValueOf(key.Value), element)
		})
	case node.Kind != yaml.ScalarNode:
		d.fail(node, "bad-value", "expected a single value here", "quote it if it starts with [ or {")
	default:
		d.scalar(node, out, enum)
	}
}

func (d *decoder) pairs(node *yaml.Node, visit func(key, value *yaml.Node)) {
	if node.Kind != yaml.MappingNode {
		d.fail(node, "bad-value", "expected keys and values here", "write them as \"key: value\"")
		return
	}
	seen := map[string]int{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := node.Content[i]
		if line, again := seen[strings.ToLower(key.Value)]; again {
			d.fail(key, "duplicate-key", fmt.Sprintf("the key %q is already set on line %d", key.Value, line), "keep one")
		}
		seen[strings.ToLower(key.Value)] = key.Line
		visit(key, node.Content[i+1])
	}
}

func (d *decoder) object(node *yaml.Node, out reflect.Value) {
	var keys []string
	fields := map[string]reflect.StructField{}
	var short *reflect.StructField
	for _, field := range reflect.VisibleFields(out.Type()) {
		if key := field.Tag.Get("yaml"); key != "" {
			keys, fields[key] = append(keys, key), field
		} else if shared, ok := reflect.Zero(field.Type).Interface().(interface{ Keys() []string }); ok && field.Type.Kind() == reflect.Map {
			out.FieldByIndex(field.Index).Set(reflect.MakeMap(field.Type))
			for _, key := range shared.Keys() {
				keys, fields[key] = append(keys, key), field
			}
		} else if field.Type == reflect.TypeFor[diag.Pos]() {
			out.FieldByIndex(field.Index).Set(reflect.ValueOf(Pos(d.file, node)))
		}
		if field.Tag.Get("short") != "" {
			short = &field
		}
	}
	if short != nil && node.Kind == yaml.ScalarNode {
		d.value(node, out.FieldByIndex(short.Index), short.Tag.Get("enum"))
		return
	}
	d.pairs(node, func(key, value *yaml.Node) {
		field, known := fields[strings.ToLower(key.Value)]
		if !known {
			d.fail(key, "unknown-key", fmt.Sprintf("unknown key %q", key.Value), fmt.Sprintf("the nearest valid key is %q", words.Nearest(key.Value, keys)))
			return
		}
		if field.Tag.Get("yaml") != "" {
			d.value(value, out.FieldByIndex(field.Index), field.Tag.Get("enum"))
			return
		}
		element := reflect.New(field.Type.Elem()).Elem()
		d.value(value, element, "")
		out.FieldByIndex(field.Index).SetMapIndex(reflect.ValueOf(strings.ToLower(key.Value)), element)
	})
}

func (d *decoder) scalar(node *yaml.Node, out reflect.Value, enum string) {
	lower := strings.ToLower(node.Value)
	switch {
	case out.Kind() == reflect.Bool:
		yes := slices.Contains([]string{"true", "yes", "on"}, lower)
		if !yes && !slices.Contains([]string{"false", "no", "off"}, lower) {
			d.fail(node, "bad-value", fmt.Sprintf("%q is neither true nor false", node.Value), "write one of those")
		}
		out.SetBool(yes)
	case out.Kind() == reflect.Int:
		n, err := strconv.Atoi(strings.TrimPrefix(node.Value, "#"))
		if err != nil {
			d.fail(node, "bad-value", fmt.Sprintf("%q is not a whole number", node.Value), "write digits only")
		}
		out.SetInt(int64(n))
	case enum != "":
		valid := strings.Split(enum, ",")
		if !slices.Contains(valid, lower) {
			d.fail(node, "bad-value", fmt.Sprintf("%q is not valid here", node.Value), "write one of "+strings.Join(valid, ", "))
		}
		out.SetString(lower)
	default:
		out.SetString(node.Value)
	}
}
