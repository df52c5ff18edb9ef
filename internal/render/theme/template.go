package theme

import (
	"cmp"
	"fmt"
	"html/template"
	"io"
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/html"

	"almanac/internal/diag"
	"almanac/internal/render/theme/compiled"
	"almanac/internal/words"
)

type templateFile struct {
	sourceFile
	prepared func() runner // nil after an error
}

// Output takes what a template writes.
type Output interface {
	io.Writer
	io.StringWriter
}

type runner func(out Output, dot any) error

// prepare compiles a built-in template. A user's stays with html/template, which knows all its syntax and the line of each error.
func prepare(file sourceFile, funcs template.FuncMap, log *diag.Log) runner {
	parsed := parseTemplate(file, funcs, log)
	if parsed == nil {
		return nil
	}
	if file.path == "" {
		if fast := compiled.New(parsed, funcs); fast != nil {
			return func(out Output, dot any) error { return fast.Execute(out, dot) }
		}
	}
	return func(out Output, dot any) error { return parsed.Execute(out, dot) }
}

func parseTemplate(file sourceFile, funcs template.FuncMap, log *diag.Log) *template.Template {
	text := file.text(log)
	// A user's template keeps its lines, for errors to point at.
	if file.path == "" {
		text = minifyTemplate(text)
	}
	parsed, err := template.New(file.name).Funcs(funcs).Parse(text)
	if err == nil && file.path != "" {
		_ = parsed.Execute(io.Discard, nil) // only so that html/template works out where each action stands
		for _, defined := range parsed.Templates() {
			if defined.Tree != nil {
				err = cmp.Or(err, checkPlaces(defined, defined.Tree.Root, false))
			}
		}
	}
	if err != nil {
		logTemplateError(file, err, log)
		return nil
	}
	return parsed
}

var (
	// writingCall finds the calls that write straight into the page.
	writingCall = words.Pattern(`(^\{\{|[ (])(\$\w*)?\.(HTML |Write |Include |Frame |(Meta|ScriptTags|Breadcrumbs|Content) ?[|}])|\| \$?\.(HTML|Write) `)
	escaper     = words.Pattern(`_html_template_\w+`)
)

const textEscaper = "_html_template_htmlescaper"

// checkPlaces refuses a writing call that html/template does not place between tags, since nothing would escape what it writes.
func checkPlaces(set *template.Template, node parse.Node, inTag bool) error {
	var children []parse.Node
	switch node := node.(type) {
	case *parse.ListNode:
		if node != nil {
			children = node.Nodes
		}
	case *parse.IfNode:
		children = []parse.Node{node.List, node.ElseList}
	case *parse.WithNode:
		children = []parse.Node{node.List, node.ElseList}
	case *parse.RangeNode:
		children = []parse.Node{node.List, node.ElseList}
	case *parse.TemplateNode:
		// A template that is called from within a tag gets a name with a "$".
		if name, _, isInTag := strings.Cut(node.Name, "$"); isInTag && !inTag && set.Lookup(name) != nil {
			children, inTag = []parse.Node{set.Lookup(name).Tree.Root}, true
		}
	case *parse.ActionNode:
		if text := node.String(); writingCall().MatchString(text) && (inTag || cmp.Or(escaper().FindString(text), textEscaper) != textEscaper) {
			place, _ := set.Tree.ErrorContext(node)
			return fmt.Errorf("%s: a call that writes markup must stand between tags, not in an attribute or a script", place)
		}
	}
	for _, child := range children {
		if err := checkPlaces(set, child, inTag); err != nil {
			return err
		}
	}
	return nil
}

func minifyTemplate(text string) string {
	minifier := html.Minifier{TemplateDelims: html.GoTemplateDelims, KeepDocumentTags: true, KeepEndTags: true, KeepQuotes: true, KeepDefaultAttrVals: true}
	var out strings.Builder
	if minifier.Minify(minify.New(), &out, strings.NewReader(text), nil) != nil {
		return text
	}
	return out.String()
}

// logTemplateError takes the place out of a message such as "template: home.html:3:14: ...".
func logTemplateError(file sourceFile, err error, log *diag.Log) {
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
