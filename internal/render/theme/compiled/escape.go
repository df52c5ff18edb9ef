package compiled

import (
	"fmt"
	"html/template"
	"reflect"
	"strings"
	"sync"
	"text/template/parse"

	"almanac/internal/words"
)

// place is where in a page an action stands. Text of nothing but plain bytes is written as it is.
// Any other is escaped by html/template, as the one action of a template with that place.
type place struct {
	special *words.ByteSet
	escape  func(value any) string
}

const (
	escaperPrefix = "_html_template_"

	plainInText = " !#$%()*,-./:;=?@[]_~"
	plainInPath = "#-./_~"
)

// places goes by the escapers that html/template adds to an action.
var places = map[string]*place{
	"htmlescaper":                         newPlace("", "", plainInText),
	"rcdataescaper":                       newPlace("<title>", "</title>", plainInText),
	"attrescaper":                         newPlace(`<a title="`, `">`, plainInText),
	"urlfilter urlnormalizer attrescaper": newPlace(`<a href="`, `">`, plainInPath),
	"urlfilter attrescaper":               newPlace(`<meta http-equiv="refresh" content="0;url=`, `">`, plainInPath),
	"urlnormalizer attrescaper":           newPlace(`<a href="/`, `">`, plainInPath),
	"urlescaper attrescaper":              newPlace(`<a href="#`, `">`, "-._~"),
}

func newPlace(before, after, plainMarks string) *place {
	parsed := sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(before + "{{.}}" + after)) })
	p := &place{escape: func(value any) string {
		var out strings.Builder
		if err := parsed().Execute(&out, value); err != nil {
			panic(err)
		}
		return out.String()[len(before) : out.Len()-len(after)]
	}}
	p.special = words.NewByteSet(func(c byte) bool { return !words.IsAlphanumeric(c) && strings.IndexByte(plainMarks, c) < 0 })
	return p
}

// print compiles an action that writes its value.
func (c *compiler) print(pipe *parse.PipeNode) statement {
	var escapers []string
	for _, command := range pipe.Cmds[1:] {
		escapers = append(escapers, strings.TrimPrefix(command.String(), escaperPrefix))
	}
	evaluate, at := c.pipeline(pipe.Cmds[:1]), places[strings.Join(escapers, " ")]
	c.failed = c.failed || at == nil
	return func(f *frame, dot reflect.Value) {
		value := evaluate(f, dot)
		if !value.IsValid() {
			return
		}
		text := textOf(value)
		if at.special.In(text) {
			text = at.escape(value.Interface())
		}
		f.write(text)
	}
}

func textOf(value reflect.Value) string {
	if value.Kind() == reflect.String && value.NumMethod() == 0 {
		return value.String()
	}
	return fmt.Sprint(value.Interface())
}
