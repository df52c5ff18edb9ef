package dialect

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"almanac/internal/lists"
	"almanac/internal/slug"
)

// The part of Hugo's functions that a site's own shortcodes commonly use. A template that needs more fails, with a warning.

func toText(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

func onText(change func(string) string) func(any) string {
	return func(value any) string { return change(toText(value)) }
}

var textFunctions = template.FuncMap{
	"lower": onText(strings.ToLower), "upper": onText(strings.ToUpper), "title": onText(capitalised), "humanize": onText(capitalised), "string": toText,
	"urlize": onText(slug.Heading), "anchorize": onText(slug.Heading), "md5": onText(slug.Hash), // for ids, which are not kept
	"chomp":   onText(func(text string) string { return strings.TrimRight(text, "\n") }),
	"trim":    onTexts(strings.Trim),
	"replace": func(text, old, with any) string { return strings.ReplaceAll(toText(text), toText(old), toText(with)) },
	"split":   onTexts(strings.Split), "hasPrefix": onTexts(strings.HasPrefix),
	"hasSuffix": onTexts(strings.HasSuffix),
	"add":       func(a, b int) int { return a + b },
	"sub":       func(a, b int) int { return a - b },
	"int":       func(value any) (int, error) { return strconv.Atoi(toText(value)) },
	"slice":     func(items ...any) []any { return items },
	"substr":    substring,
	"errorf":    func(format string, values ...any) (string, error) { return "", fmt.Errorf(format, values...) },
	"warnf":     func(string, ...any) string { return "" },
	"default": func(otherwise, value any) any {
		if isTrue, _ := template.IsTrue(value); isTrue {
			return value
		}
		return otherwise
	},
	"cond": func(condition bool, yes, no any) any { return map[bool]any{true: yes, false: no}[condition] },
	"in": func(set, item any) bool {
		text, isText := set.(string)
		return isText && strings.Contains(text, toText(item)) || slices.Contains(texts(set), toText(item))
	},
	"dict": func(pairs ...any) map[string]any {
		fields := map[string]any{}
		for pair := range slices.Chunk(pairs, 2) {
			fields[toText(pair[0])] = pair[1]
		}
		return fields
	},
	"where": func(collection any, name string, value any) []any {
		return slices.DeleteFunc(items(collection), func(item any) bool { return toText(field(item, name)) != toText(value) })
	},
	// Variables are text, so values are compared as text.
	"eq":      func(value any, others ...any) bool { return slices.Contains(texts(others), toText(value)) },
	"ne":      func(a, b any) bool { return toText(a) != toText(b) },
	"append":  func(item, list any) []any { return append(items(list), item) },
	"first":   func(n int, list any) []any { return items(list)[:min(n, len(items(list)))] },
	"last":    func(n int, list any) []any { return items(list)[max(0, len(items(list))-n):] },
	"delimit": func(list, separator any) string { return strings.Join(texts(list), toText(separator)) },
	"isset":   func(collection, key any) bool { return index(collection, key) != nil },
	"index":   index, "sort": sorted,
	// A template turns the panic over a bad pattern into an error.
	"findRE": func(pattern string, text any, limit ...int) []string {
		return regexp.MustCompile(pattern).FindAllString(toText(text), append(limit, -1)[0])
	},
	"replaceRE": func(pattern, with string, text any) string {
		return regexp.MustCompile(pattern).ReplaceAllString(toText(text), with)
	},
}

func capitalised(text string) string {
	if text == "" || text[0] >= 0x80 {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// substring takes a start and perhaps a length. Negative ones count from the end.
func substring(value any, bounds ...any) (string, error) {
	text := []rune(toText(value))
	start, end := 0, len(text)
	for i, bound := range bounds {
		n, err := strconv.Atoi(toText(bound))
		switch {
		case err != nil:
			return "", err
		case i == 0 && n < 0:
			start = max(len(text)+n, 0)
		case i == 0:
			start = min(n, len(text))
		case n < 0:
			end = len(text) + n
		default:
			end = start + min(n, len(text)-start)
		}
	}
	return string(text[start:max(start, end)]), nil
}

// namespaces holds the functions that Hugo calls by a name with a dot. Templates are parsed with an underscore in its place.
var namespaces = template.FuncMap{
	"strings_TrimPrefix": onTexts(func(prefix, text string) string { return strings.TrimPrefix(text, prefix) }),
	"strings_TrimSuffix": onTexts(func(suffix, text string) string { return strings.TrimSuffix(text, suffix) }),
	"strings_TrimLeft":   onTexts(func(cutset, text string) string { return strings.TrimLeft(text, cutset) }),
	"strings_TrimRight":  onTexts(func(cutset, text string) string { return strings.TrimRight(text, cutset) }),
	"strings_TrimSpace":  onText(strings.TrimSpace), "strings_Trim": onTexts(strings.Trim), "strings_ToLower": onText(strings.ToLower),
	"strings_Count":    onTexts(func(part, text string) int { return strings.Count(text, part) }),
	"strings_Contains": onTexts(strings.Contains), "strings_HasPrefix": onTexts(strings.HasPrefix), "strings_HasSuffix": onTexts(strings.HasSuffix),
	"path_Base": onText(path.Base), "path_Dir": onText(path.Dir), "path_Ext": onText(path.Ext), "path_Clean": onText(path.Clean),
	"path_Join": func(parts ...any) string { return path.Join(texts(parts)...) },
	"path_Split": func(name any) map[string]string {
		dir, file := path.Split(toText(name))
		return map[string]string{"Dir": dir, "File": file}
	},
	"hugo_IsProduction": func() bool { return true }, "hugo_IsServer": func() bool { return false },
}

func onTexts[T any](do func(a, b string) T) func(a, b any) T {
	return func(a, b any) T { return do(toText(a), toText(b)) }
}

// items gives the elements of a list, or the values of a map in the order of their keys.
func items(collection any) (all []any) {
	if fields, ok := collection.(map[string]any); ok {
		return lists.Map(slices.Sorted(maps.Keys(fields)), func(key string) any { return fields[key] })
	}
	if list := reflect.ValueOf(collection); list.Kind() == reflect.Slice {
		for _, item := range list.Seq2() {
			all = append(all, item.Interface())
		}
	}
	return all
}

func texts(collection any) []string { return lists.Map(items(collection), toText) }

// index is Hugo's, which gives nothing where Go's fails.
func index(collection any, keys ...any) any {
	for _, key := range keys {
		position, isNumber := key.(int)
		if fields, ok := collection.(map[string]any); ok {
			if collection = fields[toText(key)]; collection == nil {
				collection = fields[strings.ToLower(toText(key))]
			}
		} else if list := items(collection); isNumber && position >= 0 && position < len(list) {
			collection = list[position]
		} else {
			return nil
		}
	}
	return collection
}

func field(item any, name string) any {
	for key := range strings.SplitSeq(strings.Trim(name, "."), ".") {
		item = index(item, key)
	}
	return item
}

func sorted(collection any, by ...string) []any {
	key := toText
	if len(by) > 0 && by[0] != "value" {
		key = func(item any) string { return toText(field(item, by[0])) }
	}
	list := slices.SortedStableFunc(slices.Values(items(collection)), func(a, b any) int {
		first, _ := strconv.ParseFloat(key(a), 64)
		second, _ := strconv.ParseFloat(key(b), 64)
		return cmp.Or(cmp.Compare(first, second), cmp.Compare(strings.ToLower(key(a)), strings.ToLower(key(b))))
	})
	if slices.Contains(by, "desc") {
		slices.Reverse(list)
	}
	return list
}
