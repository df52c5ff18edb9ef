package theme

import (
	"fmt"
	"html/template"
	"slices"
	"testing"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/render/theme/compiled"
)

// A template that is not compiled works, but slows the build down without a word.
func TestTemplatesOfManyPagesAreCompiled(t *testing.T) {
	funcs, log := template.FuncMap{}, new(diag.Log)
	for _, name := range []string{"number", "count", "date", "excerpt", "join", "version", "releases"} {
		funcs[name] = fmt.Sprint
	}
	onFewPages := []string{"home.html", "parts/topic-intro.html"}
	for _, file := range loadFiles(config.Theme{}, log).templates {
		if compiled.New(parseTemplate(file, funcs, log), funcs) == nil && !slices.Contains(onFewPages, file.name) {
			t.Errorf("%s uses something that package compiled lacks", file.name)
		}
	}
}
