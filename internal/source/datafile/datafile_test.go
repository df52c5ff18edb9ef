package datafile

import (
	"strings"
	"testing"

	"almanac/internal/diag"
	"almanac/internal/lists"
)

func show(v Value) string {
	var pairs []string
	for key, value := range v.Pairs() {
		pairs = append(pairs, key+":"+show(value))
	}
	switch {
	case v.IsMap():
		return "{" + strings.Join(pairs, " ") + "}"
	case v.IsList():
		return "[" + strings.Join(lists.Map(v.List(), show), " ") + "]"
	case v.IsCode():
		return "code"
	}
	return v.Text()
}

var scripts = map[string]string{
	`{"a": [1, -2, true], /* c */ "b": "x\/\u00e9\"",}`:         `{a:[1 -2 true] b:x/é"}`,
	`const base = {a: 1, b: 2}; export default {...base, a: 3}`: `{a:3 b:2}`,
	`["1.x", "2.x"]`: `[1.x 2.x]`,
	`module.exports = {a: 'it\'s', b: f(1, {c: 2}), d: /['}]/g, e: 1}`:                                         `{a:it's b:code d:code e:1}`,
	"import type {C} from 'x'\nconst t = `T`\nconst c: C = {t, u: `${t}/`, v: [] as X[]}\nexport default c":    `{t:T u:code v:[]}`,
	`const more = ["b"]; export default {docs: ["a", ...more, ...f()]} satisfies S;`:                           `{docs:[a b code]}`,
	`const a = "x" + y; module.exports = ({a, b: require.resolve("./s.js"), c: path.join(__dirname, "t.js")})`: `{a:code b:./s.js c:t.js}`,
	`export default async function f() { if (x) { y() } return {title: "T", m() { return 1 }, z: 2} }`:         `{title:T m:code z:2}`,
}

func TestScriptsAreReadAsData(t *testing.T) {
	for text, want := range scripts {
		if got := show(Parse(text, "a.ts", new(diag.Log))); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestScriptsPastALimitAreRefused(t *testing.T) {
	for _, text := range []string{"const a = [1];" + strings.Repeat("const a = [a, a];", 80) + "export default {a}", "x = " + strings.Repeat("[", 10_000)} {
		var log diag.Log
		if Parse(text, "a.js", &log).Exists() || !log.Failed() {
			t.Errorf("%.40s is taken", text)
		}
	}
}

func TestOver(t *testing.T) {
	read := func(text string) Value { return Parse(text, "a.yml", new(diag.Log)) }
	both := read("a: {b: 1}\nu: !ENV [URL, here]").Over(read("A: {b: 2, c: 3}"))
	if got := both.Get("a", "b").Text() + both.Get("a", "c").Text() + both.Get("u").Text(); got != "13here" {
		t.Errorf("got %q", got)
	}
	if got := show(both); got != "{a:{b:1 c:3} u:[URL here]}" {
		t.Errorf("each key should come once, but got %s", got)
	}
}

func FuzzScript(f *testing.F) {
	for text := range scripts {
		f.Add(text)
	}
	f.Fuzz(func(_ *testing.T, text string) { show(Parse(text, "a.js", new(diag.Log))) })
}
