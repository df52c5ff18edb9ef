package dialect

import (
	"bytes"
	"errors"
	"fmt"
	html "html/template"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"text/template"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/textfile"
)

// ThemeFolder is where a theme keeps its shortcodes, within its templates.
const ThemeFolder = "shortcodes"

// Shortcodes are those that templates define: the theme's, and a Hugo site's own. A template gets a call's arguments as data.
type Shortcodes struct {
	Theme string   // the theme's folder, if any
	Hugo  []string // folders

	byName sync.Map
}

// shortcodeTemplate is one shortcode's template.
type shortcodeTemplate struct {
	path     string
	isThemes bool
	err      error
	execute  func(out io.Writer, data *Call) error
}

func (s *Shortcodes) find(name string, inTheme bool) *shortcodeTemplate {
	if s == nil || inTheme && s.Theme == "" || !fs.ValidPath(name) {
		return nil
	}
	load, _ := s.byName.LoadOrStore(fmt.Sprint(name, inTheme), sync.OnceValue(func() *shortcodeTemplate {
		folders := s.Hugo
		if inTheme {
			folders = []string{filepath.Join(s.Theme, "templates", ThemeFolder)}
		}
		for _, folder := range folders {
			for _, extension := range []string{".html", ".md"} {
				if found := loadTemplate(folder, name+extension, inTheme); found != nil {
					return found
				}
			}
		}
		return nil
	}))
	return load.(func() *shortcodeTemplate)()
}

func loadTemplate(folder, name string, inTheme bool) *shortcodeTemplate {
	// A root follows no link that leads out of it.
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil
	}
	defer root.Close()
	t := &shortcodeTemplate{path: filepath.Join(folder, name), isThemes: inTheme}
	text, ok := textfile.Read(root.FS(), name, t.path, new(diag.Log))
	if !ok {
		return nil
	}
	if text = markup.WithoutMarkers(text); inTheme {
		parsed, err := html.New(name).Funcs(textFunctions).Parse(text)
		t.err, t.execute = err, func(out io.Writer, data *Call) error { return parsed.Execute(out, data) }
		return t
	}
	parsed, err := template.New(name).Funcs(textFunctions).Funcs(new(Call).functions()).Parse(text)
	t.err, t.execute = err, func(out io.Writer, data *Call) error {
		return template.Must(parsed.Clone()).Funcs(data.functions()).Execute(out, data)
	}
	return t
}

// boundedBuffer ends a template that writes without end.
type boundedBuffer struct{ text []byte }

func (b *boundedBuffer) Write(data []byte) (int, error) {
	if b.text = append(b.text, data...); len(b.text) > MaxIncludeBytes {
		return 0, fmt.Errorf("it writes more than the limit of %d MiB", MaxIncludeBytes>>20)
	}
	return len(data), nil
}

var blockTag = regexp.MustCompile(`(?i)<(div|p|ul|ol|dl|table|pre|h\d|blockquote|figure|details|section|aside|nav|hr)\b`)

// run writes what a template makes of the call.
func (c *call) run(t *shortcodeTemplate) bool {
	var out boundedBuffer
	err := t.err
	if err == nil {
		err = t.execute(&out, &Call{call: c, isThemes: t.isThemes})
	}
	if err == nil && bytes.Contains(out.text, []byte(noValue)) {
		err = errors.New("it uses a value that the source's variables lack")
	}
	if c.isExplained = err != nil; err != nil && t.isThemes {
		c.Log.Error(c.pos(), "bad-template", fmt.Sprintf("%s fails: %v", t.path, err), "correct the template")
		return false
	} else if err != nil {
		c.Log.Warn(c.pos(), "unknown-syntax", fmt.Sprintf("%s needs more of Hugo than Almanac has (%v)", c.named(), err), "write it as Markdown, or define the shortcode in the theme")
		return false
	}
	text := strings.TrimSpace(string(out.text))
	isBlock, isMarkdown := markup.HasBlock(text) || blockTag.MatchString(text), c.syntax == shortcode && c.text[c.start+2] == '%' || strings.HasSuffix(t.path, ".md")
	c.tookPair = c.pair > 0
	switch {
	case c.inCode:
		return c.writeText(c.inserts.Restore(text))
	case !strings.Contains(text, "<") || isMarkdown && !t.isThemes:
		return c.write(text)
	case t.isThemes:
		return c.insert(isBlock, func(w *markup.Writer) { w.ThemeHTML(text) })
	}
	return c.insert(isBlock, func(w *markup.Writer) { w.ForeignHTML(text) })
}

// Call is what a shortcode's template gets. Its names are Hugo's.
type Call struct {
	call     *call
	isThemes bool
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
