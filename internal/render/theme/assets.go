package theme

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"
	"github.com/tdewolff/parse/v2"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// siteBundle is on every page, and knows where the other bundles are.
const siteBundle = "site"

// firstSheets come before the other style sheets, which build on them.
var firstSheets = []string{
	"css/tokens.css", "css/base.css", "css/controls.css", "css/frame.css", "css/layout.css", "css/notes.css", "css/prose.css",
}

// lastSheet overrules the others.
const lastSheet = "css/print.css"

// Assets holds URLs that name their content, so that they can be cached for ever.
type Assets struct {
	Style    string
	Logo     string
	DarkLogo string            // "" if the logo serves both schemes
	Scripts  map[string]string // by bundle
}

type assetWriter struct {
	sink model.Sink
	log  *diag.Log
}

func writeAssets(theme fileSet, settings config.Theme, sink model.Sink, log *diag.Log) Assets {
	w := assetWriter{sink, log}
	var sheets, scripts []sourceFile
	var logo sourceFile
	for _, file := range theme.assets {
		switch {
		case strings.HasPrefix(file.name, "css/") && path.Ext(file.name) == ".css":
			sheets = append(sheets, file)
		case strings.HasPrefix(file.name, "js/") && path.Ext(file.name) == ".js":
			scripts = append(scripts, file)
		case file.name == "img/logo.svg":
			logo = file
		default:
			sink.Put("assets/"+file.name, file.bytes(log))
		}
	}
	if settings.Logo != "" {
		logo = diskFile(settings.Logo)
	}
	image := logo.bytes(log)
	if logo.path == "" && settings.Accent != "" {
		image = bytes.ReplaceAll(image, []byte(builtInAccent), []byte(readable(settings.Accent, white)))
	}
	assets := Assets{Logo: w.put("logo", strings.ToLower(path.Ext(logo.name)), image)}
	if settings.DarkLogo != "" {
		assets.DarkLogo = w.put("logo-dark", strings.ToLower(path.Ext(settings.DarkLogo)), diskFile(settings.DarkLogo).bytes(log))
	}
	parallel.Do(
		func() { assets.Style = w.style(sheets, settings) },
		func() { assets.Scripts = w.bundles(scripts, settings) },
	)
	return assets
}

func (w assetWriter) put(name, extension string, data []byte) string {
	url := fmt.Sprintf("assets/%s.%08x%s", name, uint32(xxhash.Sum64(data)), extension)
	w.sink.Put(url, data)
	return url
}

func (w assetWriter) style(sheets []sourceFile, settings config.Theme) string {
	rank := func(file sourceFile) int {
		if file.name == lastSheet {
			return len(firstSheets) + 1
		}
		if i := slices.Index(firstSheets, file.name); i >= 0 {
			return i
		}
		return len(firstSheets)
	}
	slices.SortStableFunc(sheets, func(a, b sourceFile) int { return rank(a) - rank(b) })
	var out bytes.Buffer
	for _, file := range sheets {
		w.minify(css.Minify, &out, file)
	}
	if settings.Accent != "" {
		out.WriteString(accentRule(settings.Accent))
	}
	for _, path := range settings.CSS {
		w.minify(css.Minify, &out, diskFile(path))
	}
	return w.put("site", ".css", out.Bytes())
}

func (w assetWriter) bundles(scripts []sourceFile, settings config.Theme) map[string]string {
	parts := map[string][]sourceFile{}
	for _, file := range scripts {
		stem := strings.TrimSuffix(path.Base(file.name), ".js")
		if dot := strings.LastIndexByte(stem, '.'); dot >= 0 {
			parts[stem[dot+1:]] = append(parts[stem[dot+1:]], file)
		} else {
			parts[stem] = slices.Insert(parts[stem], 0, file)
		}
	}
	names := slices.Sorted(maps.Keys(parts))
	code := make([]bytes.Buffer, len(names))
	parallel.For(len(names), func(_, i int) {
		for _, file := range parts[names[i]] {
			w.minify(js.Minify, &code[i], file)
			code[i].WriteString(";\n")
		}
	})
	urls := map[string]string{}
	if settings.Mermaid != "" {
		urls["mermaid"] = w.put("mermaid", ".js", diskFile(settings.Mermaid).bytes(w.log))
	}
	for i, name := range names {
		if name != siteBundle {
			urls[name] = w.put(name, ".js", code[i].Bytes())
		}
	}
	var facets []map[string]any
	for _, facet := range model.Facets {
		facets = append(facets, map[string]any{"name": facet.Name, "title": facet.Title, "hasGroups": facet.Plural != ""})
	}
	table, _ := json.Marshal(map[string]any{"bundles": urls, "facets": facets, "badges": model.Badges}) // plain data cannot fail
	urls[siteBundle] = w.put(siteBundle, ".js", fmt.Appendf(nil, "window.almanac=%s;%s", table, &code[slices.Index(names, siteBundle)]))
	return urls
}

func (w assetWriter) minify(minifier minify.MinifierFunc, out *bytes.Buffer, file sourceFile) {
	err := minifier(minify.New(), out, strings.NewReader(file.text(w.log)), nil)
	if err == nil {
		return
	}
	pos, message := diag.Pos{File: file.shown()}, err.Error()
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		pos.Line, pos.Col, message = syntax.Line, syntax.Column, syntax.Message
	}
	w.log.Error(pos, "bad-asset", message, "correct the syntax")
}
