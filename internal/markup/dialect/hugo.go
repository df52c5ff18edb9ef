package dialect

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"almanac/internal/markup"
	"almanac/internal/slug"
)

// The part of Hugo's functions and objects that a site's own shortcodes commonly use. A template that needs more fails, with a warning.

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
	"chomp":     onText(func(text string) string { return strings.TrimRight(text, "\n") }),
	"trim":      func(text, cutset any) string { return strings.Trim(toText(text), toText(cutset)) },
	"replace":   func(text, old, with any) string { return strings.ReplaceAll(toText(text), toText(old), toText(with)) },
	"split":     func(text, separator any) []string { return strings.Split(toText(text), toText(separator)) },
	"hasPrefix": func(text, prefix any) bool { return strings.HasPrefix(toText(text), toText(prefix)) },
	"strings":   func() stringFunctions { return stringFunctions{} },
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
		if list := reflect.ValueOf(set); list.Kind() == reflect.Slice {
			return slices.Contains(texts(list), toText(item))
		}
		return strings.Contains(toText(set), toText(item))
	},
	"delimit": func(list, separator any) string { return strings.Join(texts(reflect.ValueOf(list)), toText(separator)) },
	"isset":   func(values map[string]any, key any) bool { return values[toText(key)] != nil },
	"findRE": func(pattern string, text any, limit ...int) ([]string, error) {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			return nil, err
		}
		return compiled.FindAllString(toText(text), append(limit, -1)[0]), nil
	},
	"replaceRE": func(pattern, with string, text any) (string, error) {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			return "", err
		}
		return compiled.ReplaceAllString(toText(text), with), nil
	},
}

func texts(list reflect.Value) (all []string) {
	for _, item := range list.Seq2() {
		all = append(all, toText(item.Interface()))
	}
	return all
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

type stringFunctions struct{}

func (stringFunctions) TrimPrefix(prefix, text any) string {
	return strings.TrimPrefix(toText(text), toText(prefix))
}
func (stringFunctions) TrimSuffix(suffix, text any) string {
	return strings.TrimSuffix(toText(text), toText(suffix))
}
func (stringFunctions) TrimLeft(cutset, text any) string {
	return strings.TrimLeft(toText(text), toText(cutset))
}
func (stringFunctions) TrimRight(cutset, text any) string {
	return strings.TrimRight(toText(text), toText(cutset))
}
func (stringFunctions) TrimSpace(text any) string { return strings.TrimSpace(toText(text)) }
func (stringFunctions) Contains(text, part any) bool {
	return strings.Contains(toText(text), toText(part))
}
func (stringFunctions) HasPrefix(text, prefix any) bool {
	return strings.HasPrefix(toText(text), toText(prefix))
}
func (stringFunctions) HasSuffix(text, suffix any) bool {
	return strings.HasSuffix(toText(text), toText(suffix))
}

// functions are those that depend on the call, or that only Hugo's templates get: what they write is cleaned afterwards.
func (c *Call) functions() template.FuncMap {
	fromRoot := onText(func(address string) string {
		if strings.Contains(address, "://") {
			return address
		}
		return "/" + strings.TrimPrefix(address, "/")
	})
	ref := func(_, target any) string { return toText(target) }
	return template.FuncMap{
		"safeHTML": toText, "safeURL": toText, "safeCSS": toText, "safeHTMLAttr": toText, "safeJS": toText, "emojify": toText,
		"htmlEscape": onText(html.EscapeString), "htmlUnescape": onText(html.UnescapeString),
		"relURL": fromRoot, "relLangURL": fromRoot, "ref": ref, "relref": ref,
		"absURL": func(address any) string {
			if path := fromRoot(address); path[0] == '/' {
				return strings.TrimSuffix(c.call.Variables["site.baseurl"], "/") + path
			}
			return toText(address)
		},
		"site": c.Site, "page": c.Page, "markdownify": c.markdownify,
		"readFile": func(name any) (string, error) {
			file, ok := c.call.read(toText(name), false)
			if !ok {
				return "", errors.New("the file is not read")
			}
			return markup.WithoutMarkers(file.Text), nil
		},
		"highlight": func(code, language any, _ ...any) string {
			listing := markup.Listing{Code: toText(code), Language: toText(language)}
			return c.call.inserts.Add(markup.Insert{Text: listing.Code, IsBlock: true, Write: func(w *markup.Writer) { w.Listing(listing) }})
		},
	}
}

// InnerDeindent is Inner, which has no shared indentation anyway.
func (c *Call) InnerDeindent() string { return c.Inner() }

// Ordinal tells the calls of a page apart.
func (c *Call) Ordinal() int { return c.call.index }

// Position is the call's file and line.
func (c *Call) Position() string { return c.call.pos().String() }

// Params gives all arguments: a map if they have names, else a list.
func (c *Call) Params() any {
	if !c.IsNamedParams() {
		return c.call.args.positional()
	}
	return nest(c.call.args)
}

type hugoSite struct {
	Params         map[string]any
	Title, BaseURL string
}

// Site gives the source's variables as Hugo names them.
func (c *Call) Site() hugoSite {
	variables := c.call.Variables
	return hugoSite{nest(variables), cmp.Or(variables["site.title"], noValue), cmp.Or(variables["site.baseurl"], "/")}
}

// noValue is what a template prints for a missing key.
const noValue = "<no value>"

// nest turns the key "a.b" into a map within a map. Hugo ignores case in keys, so each is there in the common spellings.
func nest(flat map[string]string) map[string]any {
	top := map[string]any{}
	for key, value := range flat {
		for _, spelling := range []string{key, strings.ToLower(key), capitalised(key)} {
			level, names := top, strings.Split(spelling, ".")
			for _, name := range names[:len(names)-1] {
				if _, isMap := level[name].(map[string]any); !isMap {
					level[name] = map[string]any{}
				}
				level = level[name].(map[string]any)
			}
			if _, isMap := level[names[len(names)-1]].(map[string]any); !isMap {
				level[names[len(names)-1]] = value
			}
		}
	}
	return top
}

type hugoPage struct{ call *Call }

// Page gives the page as Hugo names it.
func (c *Call) Page() hugoPage { return hugoPage{c} }

func (p hugoPage) Param(name string) string        { return p.call.Param(name) }
func (p hugoPage) Title() string                   { return p.call.Param("title") }
func (p hugoPage) Site() hugoSite                  { return p.call.Site() }
func (p hugoPage) RenderString(args ...any) string { return p.call.markdownify(args[len(args)-1]) }
