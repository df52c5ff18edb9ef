package markup

import (
	"html"
	"regexp"
	"testing"
)

func TestGoJSONAndYAMLColours(t *testing.T) {
	for _, c := range []struct{ language, code, want string }{
		{"go", "func ring(n int) error { // twice\n\treturn nil }", "<keyword>func</> <function>ring</>(n <type>int</>) <type>error</> { <comment>// twice</>\n\t<keyword>return</> <number>nil</> }"},
		{"Go", "s := `a<b` + \"c\" + 'd' + 0x1f", "s := <string>`a&lt;b`</> + <string>&quot;c&quot;</> + <string>'d'</> + <number>0x1f</>"},
		{"go", "null := … \"open", "null := … <string>&quot;open</>"},
		{"json", `{"type" : "bell", "range": [1.5, null, true]}`, `{<type>&quot;type&quot;</> : <string>&quot;bell&quot;</>, <type>&quot;range&quot;</>: [<number>1.5</>, <number>null</>, <number>true</>]}`},
		{"go", "s.new(s.len)", "s.<function>new</>(s.len)"},
		{"json", "GET https://a.example\n{\"k\"\t: 1} // one", "GET https://a.example\n{<type>&quot;k&quot;</>\t: <number>1</>} <comment>// one</>"},
		{"yaml", "- name: a#b c # why\n  url: https://a.example:80\n  'size': -1.5\n  v: 1.2.3", "- <type>name</>: a#b c <comment># why</>\n  <type>url</>: https://a.example:80\n  <type>'size'</>: <number>-1.5</>\n  <type>v</>: 1.2.3"},
		{"yml", "a: {b: [1, it's], c: null}\nd: x, y", "<type>a</>: {<type>b</>: [<number>1</>, it's], <type>c</>: <number>null</>}\n<type>d</>: x, y"},
		{"yaml", "- run: |-\n    a: 1\n  b: 'c'", "- <type>run</>: |-\n<string>    a: 1\n</>  <type>b</>: <string>'c'</>"},
		{"json", "{ type: len(x) }", "{ type: len(x) }"},
	} {
		got := regexp.MustCompile(`span class="hl-(\w+)"|span`).ReplaceAllString(Highlight(c.code, c.language).String(), "$1")
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.code, got, c.want)
		}
	}
}

func FuzzColoursKeepTheText(f *testing.F) {
	for _, seed := range []string{"", "a\n}\n", "/* open", "`a\r\nb`", "\ufeffx := '", "//line a.go:1\nx", "\x00\xff 1e+", `{"a":"\/"}`, "a: |\n\n b\n- ['\r: \"x"} {
		f.Add(seed)
	}
	spans := regexp.MustCompile(`</?span[^>]*>`)
	f.Fuzz(func(t *testing.T, code string) {
		for _, language := range []string{"go", "json", "yaml"} {
			if got := html.UnescapeString(spans.ReplaceAllString(Highlight(code, language).String(), "")); got != code {
				t.Errorf("%q became %q", code, got)
			}
		}
	})
}
