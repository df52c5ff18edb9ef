package dialect

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"io"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/words"
	"almanac/internal/yamlfile"
)

// What a Hugo site's own shortcodes see of the call, the page and the site. They read files by the rules of includes,
// and what they write is cleaned like any source's HTML.

var (
	action       = words.Pattern(`(?s)\{\{.*?\}\}`)
	namespaced   = words.Pattern(`(^|[^\w.$"/])(strings|path|os|hugo|transform|resources)\.([A-Z])`)
	parameterKey = words.Pattern(`\.Params((?:\.\w+)+)`)
	siteValue    = words.Pattern(`[sS]ite\.(Params|Title)`)
	dataName     = words.Pattern(`(?:[sS]ite|hugo)\.Data(?:\.(\w+)(?:\.(\w+))?| +"([\w-]+)"(?: +"([\w-]+)")?)?`)
)

// noValue is what a template prints for a missing key.
const noValue = "<no value>"

// maxPartials is how many one shortcode may call. They can call each other.
const maxPartials = 500

func (t *shortcodeTemplate) parseHugo(name, text string) {
	t.data, t.usesVariables = dataName().FindAllStringSubmatch(text, -1), siteValue().MatchString(text)
	text = action().ReplaceAllStringFunc(text, func(action string) string {
		// Hugo ignores the case of parameters.
		action = parameterKey().ReplaceAllStringFunc(action, func(keys string) string { return ".Params" + strings.ToLower(keys[len(".Params"):]) })
		return namespaced().ReplaceAllString(action, "${1}${2}_${3}")
	})
	// A function that we lack matters only in a branch that is taken.
	tree, trees := parse.New(name), map[string]*parse.Tree{}
	tree.Mode = parse.SkipFuncCheck
	_, t.err = tree.Parse(text, "", "", trees)
	parsed := template.New(name).Funcs(textFunctions).Funcs(namespaces)
	for name, tree := range trees {
		_, err := parsed.AddParseTree(name, tree)
		t.err = cmp.Or(t.err, err)
	}
	t.execute = func(out io.Writer, call *Call, dot any) error {
		return template.Must(parsed.Clone()).Funcs(call.functions()).Execute(out, dot)
	}
}

// functions are those that depend on the call, or that would be unsafe in a theme's template.
func (c *Call) functions() template.FuncMap {
	fromRoot := onText(func(address string) string {
		if strings.Contains(address, "://") {
			return address
		}
		return "/" + strings.TrimPrefix(address, "/")
	})
	absolute := func(address any) string {
		if path := fromRoot(address); path[0] == '/' {
			return strings.TrimSuffix(c.call.Variables["site.baseurl"], "/") + path
		}
		return toText(address)
	}
	exists := func(name any) bool {
		_, err := c.call.Include(Request{Name: toText(name)})
		return err == nil
	}
	ref := func(_, target any) string { return toText(target) }
	unmarshal := func(text any) (any, error) { return decode(toText(text), ".yaml") }
	return template.FuncMap{
		"safeHTML": toText, "safeURL": toText, "safeCSS": toText, "safeHTMLAttr": toText, "safeJS": toText, "emojify": toText,
		"htmlEscape": onText(html.EscapeString), "htmlUnescape": onText(html.UnescapeString),
		"relURL": fromRoot, "relLangURL": fromRoot, "absURL": absolute, "absLangURL": absolute, "ref": ref, "relref": ref,
		"site": c.Site, "page": c.Page, "hugo_Data": func() any { return c.data }, "markdownify": c.markdownify, "newScratch": func() scratch { return scratch{} },
		"readFile": c.readFile, "os_ReadFile": c.readFile, "fileExists": exists, "os_FileExists": exists, "unmarshal": unmarshal, "transform_Unmarshal": unmarshal,
		"highlight": c.highlight, "transform_Highlight": c.highlight, "partial": c.partial, "partialCached": c.partial, "T": c.translate, "i18n": c.translate,
		"return": func(value any) string { c.returned = value; return "" },
	}
}

func (c *Call) readFile(name any) (string, error) {
	file, ok := c.call.read(toText(name), false)
	if !ok {
		return "", errors.New("the file is not read")
	}
	return markup.WithoutMarkers(file.Text), nil
}

func (c *Call) highlight(code, language any, _ ...any) string {
	listing := markup.Listing{Code: strings.Trim(toText(code), "\n"), Language: toText(language)}
	return c.call.inserts.Add(markup.Insert{Text: listing.Code, IsBlock: true, Write: func(w *markup.Writer) { w.Listing(listing) }})
}

func (c *Call) partial(name string, dot ...any) (any, error) {
	t := c.call.Shortcodes.partial(name)
	if c.partials++; t == nil || c.partials > maxPartials {
		return nil, fmt.Errorf("the partial %q is missing, or is called more than %d times", name, maxPartials)
	}
	text, err := t.output(c, append(dot, nil)[0])
	result := cmp.Or[any](c.returned, text)
	c.returned = nil
	return result, err
}

// translate gives the English text for a key.
func (c *Call) translate(key string, _ ...any) (string, error) {
	texts := c.dataFile("i18n/en")
	entry := index(texts, key)
	for _, item := range items(texts) {
		if index(item, "id") == key {
			entry = index(item, "translation")
		}
	}
	if text, ok := entry.(string); ok {
		return text, nil
	} else if other := index(entry, "other"); other != nil {
		return toText(other), nil
	}
	return "", fmt.Errorf("i18n/en lacks %q", key)
}

// loadData reads the files of the site's data folder that a template names. Without one, its loops would silently write nothing.
func (c *Call) loadData(names [][]string) error {
	for _, match := range names {
		name, inner := match[1]+match[3], match[2]+match[4]
		if value := c.dataFile("data/" + name); value != nil {
			c.data[name] = value
		} else if value := c.dataFile("data/" + name + "/" + inner); value != nil {
			subMap(c.data, name)[inner] = value
		} else {
			return fmt.Errorf("no file is found for %s", match[0])
		}
	}
	return nil
}

// subMap gives the map under a key, and puts one there if there is none.
func subMap(fields map[string]any, key string) map[string]any {
	if _, isMap := fields[key].(map[string]any); !isMap {
		fields[key] = map[string]any{}
	}
	return fields[key].(map[string]any)
}

func (c *Call) dataFile(stem string) any {
	for _, extension := range []string{".yaml", ".yml", ".json", ".toml"} {
		if file, err := c.call.Include(Request{Name: stem + extension}); err == nil {
			return c.call.Shortcodes.byText.Get(file.Text, func() any {
				value, _ := decode(markup.WithoutMarkers(file.Text), extension) // the caller reports a nil
				return value
			})
		}
	}
	return nil
}

func decode(text, extension string) (value any, err error) {
	if extension == ".toml" {
		err = toml.Unmarshal([]byte(text), &value)
		return value, err
	}
	var roots []*yaml.Node
	if roots, _ = yamlfile.Parse(text, "", new(diag.Log)); len(roots) == 0 {
		return nil, errors.New("the data is not valid")
	}
	err = roots[0].Decode(&value)
	return value, err
}

// scratch is where a template keeps values.
type scratch map[string]any

func (s scratch) Get(key string) any { return s[key] }

func (s scratch) Set(key string, value any) string {
	s[key] = value
	return ""
}

// Add sums numbers, joins texts and lengthens lists.
func (s scratch) Add(key string, value any) string {
	switch old := s[key].(type) {
	case nil:
	case string:
		value = old + toText(value)
	case int:
		more, _ := value.(int)
		value = old + more
	default:
		if more := items(value); more != nil {
			value = append(items(old), more...)
		} else {
			value = append(items(old), value)
		}
	}
	return s.Set(key, value)
}

// Scratch holds values for this call.
func (c *Call) Scratch() scratch { return c.scratch }

// Store is Scratch by its newer name.
func (c *Call) Store() scratch { return c.scratch }

// Parent is the call that this one stands in, or nil.
func (c *Call) Parent() *Call {
	if c.call.outer == nil {
		return nil
	}
	return c.call.outer.view(c.isThemes)
}

// InnerDeindent is Inner, which has no shared indentation anyway.
func (c *Call) InnerDeindent() string { return c.Inner() }

// Ordinal tells the calls of a page apart.
func (c *Call) Ordinal() int { return c.call.index }

// Position is the call's line.
func (c *Call) Position() int { return c.call.pos().Line }

// Params gives all arguments: a map if they have names, else a list.
func (c *Call) Params() any {
	if !c.IsNamedParams() {
		return c.call.args.positional()
	}
	return nest(c.call.args)
}

// Site gives the source's variables and the data files as Hugo names them.
func (c *Call) Site() hugoSite {
	variables := c.call.Variables
	return hugoSite{nest(variables), c.data, cmp.Or(variables["site.title"], noValue), cmp.Or(variables["site.baseurl"], "/")}
}

type hugoSite struct {
	Params, Data   map[string]any
	Title, BaseURL string
}

// nest turns the key "a.b" into a map within a map.
func nest(flat map[string]string) map[string]any {
	top := map[string]any{}
	for key, value := range flat {
		level, names := top, strings.Split(strings.ToLower(key), ".")
		for _, name := range names[:len(names)-1] {
			level = subMap(level, name)
		}
		if last := names[len(names)-1]; level[last] == nil {
			level[last] = value
		}
	}
	return top
}

// Page gives the page as Hugo names it.
func (c *Call) Page() hugoPage { return hugoPage{c} }

type hugoPage struct{ call *Call }

func (p hugoPage) Param(name string) string        { return p.call.Param(name) }
func (p hugoPage) Params() map[string]any          { return p.call.call.Matter() }
func (p hugoPage) Title() string                   { return p.call.Param("title") }
func (p hugoPage) Site() hugoSite                  { return p.call.Site() }
func (p hugoPage) Scratch() scratch                { return p.call.call.scratch }
func (p hugoPage) Store() scratch                  { return p.call.call.scratch }
func (p hugoPage) RenderString(args ...any) string { return p.call.markdownify(args[len(args)-1]) }
