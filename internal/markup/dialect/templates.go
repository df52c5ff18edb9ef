package dialect

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"html/template"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/parallel"
	"almanac/internal/textfile"
	"almanac/internal/words"
)

// ThemeFolder is where a theme keeps its shortcodes, within its templates.
const ThemeFolder = "shortcodes"

// Shortcodes are those that templates define: the theme's, and a Hugo site's own. A template gets a call's arguments as data.
type Shortcodes struct {
	Theme string   // the theme's folder, if any
	Hugo  []string // folders

	byName parallel.Memo[[2]string, *shortcodeTemplate]
	byText parallel.Memo[string, any] // data files
}

// shortcodeTemplate is one shortcode's template, or a partial that it calls.
type shortcodeTemplate struct {
	path          string
	isThemes      bool
	usesVariables bool
	data          [][]string // the names after "Data." in it
	err           error
	execute       func(out io.Writer, call *Call, dot any) error
}

func (s *Shortcodes) find(name string, inTheme bool) *shortcodeTemplate {
	switch {
	case s == nil || inTheme && s.Theme == "":
		return nil
	case inTheme:
		return s.load([]string{filepath.Join(s.Theme, "templates", ThemeFolder)}, name, true)
	}
	return s.load(s.Hugo, name, false)
}

func (s *Shortcodes) partial(name string) *shortcodeTemplate {
	var folders []string
	for _, folder := range s.Hugo {
		folders = append(folders, filepath.Join(folder, "..", "partials"), filepath.Join(folder, "..", "_partials"))
	}
	return s.load(folders, name, false)
}

func (s *Shortcodes) load(folders []string, name string, inTheme bool) *shortcodeTemplate {
	if len(folders) == 0 || !fs.ValidPath(name) || strings.Contains("/"+name, "/.") {
		return nil
	}
	return s.byName.Get([2]string{folders[0], name}, func() *shortcodeTemplate {
		for _, folder := range folders {
			for _, extension := range []string{".html", ".md", ""} {
				if found := loadTemplate(folder, name+extension, inTheme); found != nil {
					return found
				}
			}
		}
		return nil
	})
}

func loadTemplate(folder, name string, inTheme bool) *shortcodeTemplate {
	// A root follows no link that leads out of it.
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil
	}
	defer func() { _ = root.Close() }() // it was only read
	t := &shortcodeTemplate{path: filepath.Join(folder, name), isThemes: inTheme}
	text, ok := textfile.Read(root.FS(), name, t.path, new(diag.Log))
	if !ok {
		return nil
	}
	if text = markup.WithoutMarkers(text); !inTheme {
		t.parseHugo(name, text)
		return t
	}
	parsed, err := template.New(name).Funcs(textFunctions).Parse(text)
	t.err, t.execute = err, func(out io.Writer, _ *Call, dot any) error { return parsed.Execute(out, dot) }
	return t
}

// output runs the template for a call.
func (t *shortcodeTemplate) output(call *Call, dot any) (string, error) {
	if t.err != nil {
		return "", t.err
	}
	if err := call.loadData(t.data); err != nil {
		return "", err
	}
	var out boundedBuffer
	err := t.execute(&out, call, dot)
	if err == nil && t.usesVariables && bytes.Contains(out.text, []byte(noValue)) {
		err = errors.New("it uses a value that the source's variables lack")
	}
	return strings.ReplaceAll(string(out.text), noValue, ""), err
}

// boundedBuffer ends a template that writes without end.
type boundedBuffer struct{ text []byte }

func (b *boundedBuffer) Write(data []byte) (int, error) {
	if b.text = append(b.text, data...); len(b.text) > MaxIncludeBytes {
		return 0, fmt.Errorf("it writes more than the limit of %d MiB", MaxIncludeBytes>>20)
	}
	return len(data), nil
}

var blockTag = words.Pattern(`(?i)<(div|p|ul|ol|dl|table|pre|h\d|blockquote|figure|details|section|aside|nav|hr)\b`)

var decorationTag = words.Pattern(`</?(span|a|b|i|em|strong|mark|kbd)\b[^>]*>`)

// withoutTags gives what a browser shows of the HTML that Hugo puts into code. The call's content stays as it is.
func withoutTags(text, content string) string {
	shown := func(markup string) string { return html.UnescapeString(decorationTag().ReplaceAllString(markup, "")) }
	if before, after, found := strings.Cut(text, content); found && content != "" {
		return shown(before) + content + shown(after)
	}
	return shown(text)
}

// run writes what a template makes of the call.
func (c *call) run(t *shortcodeTemplate) error {
	text, err := t.output(c.view(t.isThemes), c.view(t.isThemes))
	if err != nil {
		return err
	}
	text = strings.TrimSpace(text)
	inner := strings.TrimSpace(string(c.inner().text))
	isBlock := markup.HasBlock(text) || blockTag().MatchString(text)
	isMarkdown := c.syntax == shortcode && c.text[c.start+2] == '%' || strings.HasSuffix(t.path, ".md")
	// Markdown that a template puts into HTML would not be read as such.
	if isMarkdown && !t.isThemes && inner != "" && strings.HasPrefix(text, "<") {
		if before, after, found := strings.Cut(text, inner); found && !strings.Contains(before, "```") && !strings.Contains(before, "<pre") {
			text, isMarkdown = before+c.viewed.markdownify(inner)+after, false
			isBlock = isBlock || markup.HasBlock(text)
		}
	}
	switch {
	case c.inCode && t.isThemes:
		c.writeText(c.inserts.Restore(html.UnescapeString(text)))
	case c.inCode && !isMarkdown:
		c.writeText(c.inserts.Restore(withoutTags(text, inner)))
	case c.inCode:
		c.writeText(c.inserts.Restore(text))
	case !strings.Contains(text, "<") || isMarkdown && !t.isThemes:
		c.write(text)
	case t.isThemes:
		c.insert(isBlock, func(w *markup.Writer) { w.ThemeHTML(text) })
	default:
		c.insert(isBlock, func(w *markup.Writer) { w.ForeignHTML(text) })
	}
	return nil
}

// Call is what a shortcode's template gets. Its names are Hugo's.
type Call struct {
	call     *call
	isThemes bool

	scratch  scratch
	data     map[string]any
	returned any // by a partial
	partials int // called so far
}

func (c *call) view(isThemes bool) *Call {
	if c.viewed == nil {
		c.viewed = &Call{call: c, scratch: scratch{}, data: map[string]any{}}
	}
	c.viewed.isThemes = isThemes
	return c.viewed
}

// Name is the shortcode's.
func (c *Call) Name() string { return c.call.name }

// Get gives an argument by its name or position, or "".
func (c *Call) Get(key any) string { return c.call.args[strings.ToLower(fmt.Sprint(key))] }

// IsNamedParams reports whether the arguments have names.
func (c *Call) IsNamedParams() bool { return len(c.call.args) > len(c.call.args.positional()) }

// Text gives the content as it is written.
func (c *Call) Text() string { return string(c.call.inner().text) }

// Inner gives the content: for a theme rendered, and for Hugo's templates as it is written.
func (c *Call) Inner() string {
	if c.isThemes {
		return c.markdownify(c.Text())
	}
	return c.Text()
}

// Param gives a variable of the page or the source, or "".
func (c *Call) Param(name string) string {
	value, _ := c.call.Variable(name)
	return value
}

func (c *Call) markdownify(value any) string {
	text := strings.TrimSpace(fmt.Sprint(value))
	if text == "" {
		return ""
	}
	if !strings.Contains(text, "\n") && !markup.HasBlock(text) {
		return c.call.inserts.Add(markup.Insert{Text: text, Write: func(w *markup.Writer) { w.Phrase(text) }})
	}
	return c.call.inserts.Add(markup.Insert{Text: text, IsBlock: true, Write: func(w *markup.Writer) { w.Markdown(text, nil) }})
}
