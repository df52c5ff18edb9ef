package render

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"
	"sync"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/html"

	"almanac/internal/diag"
	"almanac/internal/english"
)

var templateFuncs = template.FuncMap{
	"number": english.Number, "count": english.Count, "date": formatDate, "version": versionName, "releases": countReleases,
	"excerpt": excerpt, "join": strings.Join,
}

// templateSet holds the templates by file name. Built-in ones are parsed on first use.
type templateSet struct {
	files map[string]templateFile
	log   *diag.Log
}

type templateFile struct {
	themeFile
	parsed func() *template.Template // nil after an error
}

func newTemplateSet(theme theme, log *diag.Log) templateSet {
	set := templateSet{files: map[string]templateFile{}, log: log}
	for _, file := range theme.templates {
		parsed := sync.OnceValue(func() *template.Template { return parseTemplate(file, log) })
		if file.path != "" {
			parsed()
		}
		set.files[file.name] = templateFile{file, parsed}
	}
	return set
}

func parseTemplate(file themeFile, log *diag.Log) *template.Template {
	text := file.text(log)
	// A user's template keeps its lines, for errors to point at.
	if file.path == "" {
		text = minifyTemplate(text)
	}
	parsed, err := template.New(file.name).Funcs(templateFuncs).Parse(text)
	if err != nil {
		logTemplateError(file, err, log)
	}
	return parsed
}

func minifyTemplate(text string) string {
	minifier := html.Minifier{TemplateDelims: html.GoTemplateDelims, KeepDocumentTags: true, KeepEndTags: true, KeepQuotes: true, KeepDefaultAttrVals: true}
	var out strings.Builder
	if minifier.Minify(minify.New(), &out, strings.NewReader(text), nil) != nil {
		return text
	}
	return out.String()
}

// execute runs a template into the view's page. It logs the template's own errors, and returns one if there is no such template.
func (s templateSet) execute(name string, view *View) error {
	file, ok := s.files[name]
	if !ok {
		return fmt.Errorf("there is no template %q", name)
	}
	if parsed := file.parsed(); parsed != nil {
		if err := parsed.Execute(view.out, view); err != nil {
			logTemplateError(file.themeFile, err, s.log)
		}
	}
	return nil
}

// logTemplateError takes the place out of a message such as "template: home.html:3:14: ...".
func logTemplateError(file themeFile, err error, log *diag.Log) {
	pos, message := diag.Pos{File: file.shown()}, err.Error()
	if _, rest, ok := strings.Cut(message, file.name+":"); ok {
		for _, field := range []*int{&pos.Line, &pos.Col} {
			digits, after, _ := strings.Cut(rest, ":")
			if n, err := strconv.Atoi(digits); err == nil {
				*field, rest = n, after
			}
		}
		if message = strings.TrimSpace(rest); pos.Col > 0 {
			pos.Col++ // templates count from 0
		}
	}
	log.Error(pos, "bad-template", message, "the manual's page on theming lists what templates are given")
}
