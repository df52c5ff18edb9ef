package guide

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"go.yaml.in/yaml/v4"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/markup/dialect"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/source/datafile"
	"almanac/internal/source/document"
)

// contentReader turns guides' text into sections. It serves one build, in which equal pages and equal code are done once.
type contentReader struct {
	start      sync.Once
	includer   *source.Includer
	shortcodes map[*config.Source]*dialect.Shortcodes
	highlights markup.Highlights
	matters    document.Matters
	pages      parallel.Memo[uint64, parsedPage]     // by a digest of all that goes into them
	cascades   parallel.Memo[[3]any, datafile.Value] // by source, tag and folder
	headless   parallel.Memo[[2]any, bool]           // by file system and folder
}

// parsedPage is the part of reading that files with the same text share.
type parsedPage struct {
	sections []markup.Section
	problems []diag.Diagnostic
}

// sections reads a guide's body, which starts on the given line. It also returns the real paths of the files that it includes.
func (r *contentReader) sections(file *source.File, matter datafile.Value, body string, line int) (sections []markup.Section, included []string) {
	r.start.Do(func() {
		r.includer, r.shortcodes = source.NewIncluder(file.Site), map[*config.Source]*dialect.Shortcodes{}
		for _, each := range file.Site.Sources {
			r.shortcodes[each] = &dialect.Shortcodes{Theme: file.Site.Theme.Folder, Hugo: each.Shortcodes}
		}
	})
	options, inputs := file.Markup(line), xxhash.New()
	// All that the page draws on passes through here, so that equal digests mean equal pages.
	digest := func(text string) string {
		fmt.Fprintf(inputs, "%d:", len(text))
		_, _ = inputs.WriteString(text) // it never fails
		return text
	}
	digest(fmt.Sprint(file.Source.Pos, file.Source.Path, line, options.Base, options.Repository, filepath.Ext(file.Name)))
	text := dialect.Expand(dialect.Page{
		Text: digest(body), Source: options.Source, Log: file.Log, Tool: dialect.Tool(file.Source.Dialect), Variables: file.Source.Variables, Shortcodes: r.shortcodes[file.Source],
		Variable: func(name string) (string, bool) {
			value, ok := r.variable(file, matter, name)
			return digest(value), ok
		},
		Matter: func() map[string]any {
			values := r.values(file, matter)
			digest(fmt.Sprint(values))
			return values
		},
		Include: func(request dialect.Request) (dialect.Included, error) {
			path, text, err := r.includer.Find(file, request.Name, request.From, request.IsNearby)
			if err == nil && file.Tag == "" {
				included = append(included, path)
			}
			return dialect.Included{Path: path, Text: digest(text)}, err
		},
	}, options)
	digest(text)
	page := r.pages.Get(inputs.Sum64(), func() parsedPage {
		options.Log, options.Highlights, options.DrawsDiagrams = new(diag.Log), &r.highlights, file.Site.Theme.Mermaid != ""
		return parsedPage{markup.Page(text, options), options.Log.All()}
	})
	for _, problem := range page.problems {
		problem.File = file.Path
		file.Log.Add(problem)
	}
	return markup.CloneSections(page.sections, file.Path), included
}

// scopes gives where Hugo looks for a page's values, the nearest first: its front matter, then what the folders above it hand down.
func (r *contentReader) scopes(file *source.File, matter datafile.Value) []datafile.Value {
	scopes := []datafile.Value{matter, matter.Get("params")}
	for dir := filepath.Dir(file.RealPath()); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		cascade := r.cascade(file, dir)
		scopes = append(scopes, cascade, cascade.Get("params"))
	}
	return scopes
}

// variable finds a plain value by a name such as "versions.latest", in the page's scopes or else in the config.
func (r *contentReader) variable(file *source.File, matter datafile.Value, name string) (string, bool) {
	for _, scope := range r.scopes(file, matter) {
		if node := scope.Get(strings.Split(name, ".")...).Node; node != nil && node.Kind == yaml.ScalarNode {
			return node.Value, true
		}
	}
	if value, ok := file.Source.Variables[name]; ok {
		return value, true
	}
	value, ok := file.Source.Variables[strings.ToLower(name)]
	return value, ok
}

// values gives all that the page's scopes hold, by keys in lower case.
func (r *contentReader) values(file *source.File, matter datafile.Value) map[string]any {
	values := map[string]any{}
	for _, scope := range slices.Backward(r.scopes(file, matter)) {
		for key, field := range scope.Pairs() {
			var value any
			if field.Node.Decode(&value) == nil {
				values[strings.ToLower(key)] = value
			}
		}
	}
	return values
}

// cascade gives the values that a folder's _index.md sets for all pages below it.
func (r *contentReader) cascade(file *source.File, dir string) datafile.Value {
	return r.cascades.Get([3]any{file.Source, file.Tag, dir}, func() datafile.Value {
		text, _ := r.includer.Read(file, filepath.Join(dir, "_index.md")) // most folders have none
		return matterOf(text).Get("cascade")
	})
}
