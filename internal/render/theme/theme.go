// Package theme lays the user's templates and assets over the built-in ones. A theme's file replaces the one of the same name.
//
// All of css/ becomes one sheet. js/NAME.js is the bundle NAME, and any js/PART.NAME.js is
// appended to it. The bundle "site" is on every page. Any other loads when a page names it or
// a script calls almanac.use(NAME).
package theme

import (
	"fmt"
	"html/template"
	"sync"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
)

// Theme is a site's templates and the URLs of its assets.
type Theme struct {
	Assets Assets

	templates map[string]templateFile
	log       *diag.Log
}

// Load puts the assets, and readies the templates with the given functions. It logs what is wrong.
func Load(settings config.Theme, funcs template.FuncMap, sink model.Sink, log *diag.Log) *Theme {
	t, files := &Theme{templates: map[string]templateFile{}, log: log}, loadFiles(settings, log)
	if log.Failed() {
		return t
	}
	t.Assets = writeAssets(files, settings, sink, log)
	for _, file := range files.templates {
		// Built-in templates are parsed on first use, and the user's at once, for their errors.
		prepared := sync.OnceValue(func() runner { return prepare(file, funcs, log) })
		if t.templates[file.name] = (templateFile{file, prepared}); file.path != "" {
			prepared()
		}
	}
	return t
}

// Has reports whether there is a template of that name.
func (t *Theme) Has(name string) bool { return t.templates[name].prepared != nil }

// Execute runs a template. It logs the template's own errors, and returns one if there is no such template.
func (t *Theme) Execute(name string, out Output, dot any) error {
	file, ok := t.templates[name]
	if !ok {
		return fmt.Errorf("there is no template %q", name)
	}
	if run := file.prepared(); run != nil {
		if err := run(out, dot); err != nil {
			logTemplateError(file.sourceFile, err, t.log)
		}
	}
	return nil
}
