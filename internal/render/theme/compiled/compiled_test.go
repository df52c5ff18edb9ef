package compiled

import (
	"errors"
	"html/template"
	"math/rand/v2"
	"strings"
	"testing"
)

type (
	status string
	total  struct{ N int }
	base   struct{ Text string }
	page   struct {
		base
		Status status
		Total  total
		Items  []base
		Next   *page
		Data   any
		Count  int
		Write  func()
	}
)

func (t total) String() string                  { return strings.Repeat("<", t.N) }
func (p *page) Join(a, b string) string         { return a + b }
func (p *page) Raw() template.HTML              { return template.HTML("<b>" + p.Text + "</b>") }
func (p *page) Take(any) (template.HTML, error) { return "", nil }
func (p *page) Fail() (string, error)           { return "", errors.New("no anchor") }

var funcs = template.FuncMap{"upper": strings.ToUpper}

var sameAsTheLibrary = []string{
	`<p>{{.Text}} {{.Status}} {{.Total}} {{.Count}} {{.Raw}}</p><title>{{.Text}}{{.Raw}}</title>`,
	`<a title="{{.Text}}" class="a {{.Raw}}" href="{{.Text}}">`,
	`<a href="a/{{.Text}}"></a><a href="{{.Text}}{{.Status}}"></a><a href="#{{.Text}}"></a><a href="?q={{.Text}}">`,
	`<meta http-equiv="refresh" content="0;url={{.Text}}">`,
	`{{if .Text}}a{{else if .Count}}b{{else}}c{{end}}{{if .Total}}d{{end}}{{if .Write}}e{{end}}{{if not .Items}}f{{end}}`,
	`{{with .Next}}{{.Text}}{{$.Status}}{{else}}{{.Count}}{{end}}{{with .Data}}{{.Key}}{{.Absent}}{{end}}`,
	`{{range .Items}}{{.Text}}{{end}}{{range $i, $item := .Items}}{{if $i}}, {{end}}{{$item.Text}}{{end}}`,
	`{{$a := .Text}}{{if .Count}}{{$a = "set"}}{{end}}{{with .Next}}{{$a := .Status}}{{$a}}{{end}}{{$b := 2}}{{$a}}{{$b}}`,
	`{{or .Text .Status "none"}}{{and .Next .Next.Text}}{{if eq .Status "open" "shut"}}a{{end}}{{if eq .Next .Next}}b{{end}}`,
	`{{if gt (len .Items) 1}}{{$last := index .Items 1}}{{$last.Text}}{{end}}{{print .Text .Status}}{{upper (.Join .Text "é")}}{{.Take nil}}`,
}

func TestOutputEqualsTheLibrarys(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", "", "open", "a b", "javascript:", "https://a.example/", "../", "é", "%", "%2f"}
	text := func() string {
		if random.IntN(3) == 0 {
			return pieces[random.IntN(len(pieces))] + string(rune(random.IntN(128)))
		}
		return pieces[random.IntN(len(pieces))]
	}
	for _, source := range sameAsTheLibrary {
		parsed := template.Must(template.New("").Funcs(funcs).Parse(source))
		fast := New(parsed, funcs)
		if fast == nil {
			t.Fatalf("%s is not compiled", source)
		}
		for range 3000 {
			data := &page{base: base{text()}, Status: status(text()), Total: total{random.IntN(2)}, Count: random.IntN(3) - 1}
			if random.IntN(2) == 0 {
				data.Items, data.Next, data.Data = []base{{text()}, {text()}}, &page{base: base{text()}}, map[string]any{"Key": text()}
			}
			var got, want strings.Builder
			if err := errors.Join(fast.Execute(&got, data), parsed.Execute(&want, data)); err != nil || got.String() != want.String() {
				t.Fatalf("%s\n got %q\nwant %q\n%v", source, &got, &want, err)
			}
		}
	}
}

func TestOtherSyntaxIsLeftToTheLibrary(t *testing.T) {
	for _, source := range []string{
		`{{define "a"}}{{end}}{{template "a"}}`, `{{.Text | upper}}`, `{{printf "%d" 1}}`, `<script>let a = {{.Text}}</script>`, `{{1.5}}`,
		`{{range .Items}}{{break}}{{end}}`, `{{range .Items}}{{else}}{{end}}`, `{{with $a := .Text}}{{end}}`, `{{(.Next).Text}}`, `<a href="{{.Text}}`,
	} {
		if New(template.Must(template.New("").Funcs(funcs).Parse(source)), funcs) != nil {
			t.Errorf("%s is compiled", source)
		}
	}
}

func TestDataThatDoesNotFitIsAnError(t *testing.T) {
	for source, want := range map[string]string{`{{.Colour}}`: "field Colour", `{{.Fail}}`: "no anchor", `{{.Data.Key}}`: "no data", `{{.Next.Text}}`: "zero Value"} {
		err := New(template.Must(template.New("").Parse(source)), nil).Execute(new(strings.Builder), &page{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", source, err)
		}
	}
}
