package yamlfile

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/diag"
)

type sample struct {
	Version string   `yaml:"version"`
	Order   string   `yaml:"order" enum:"dmy,mdy"`
	Words   []string `yaml:"words"`
}

func TestScalarsStayAsWritten(t *testing.T) {
	var got sample
	if !Load("Version: 1.20\nwords: no\n", "f", &got, new(diag.Log)) || fmt.Sprint(got) != "{1.20  [no]}" {
		t.Errorf("got %v", got)
	}
}

func TestProblemsHaveAPlace(t *testing.T) {
	var laughs strings.Builder
	laughs.WriteString("a0: &a0 [x, x]\n")
	for i := 1; i < 30; i++ {
		fmt.Fprintf(&laughs, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for text, want := range map[string][2]string{
		"version: 1\nwrods: []":     {"f:2:1:", `"words"`},
		"order: ymd":                {"f:1:8:", "dmy"},
		"version: 1\nversion: 2":    {"f:2:1:", "version"},
		"version: 1\nwords: {a: b}": {"f:2:8:", "error"},
		"version: 1\n\twords: [":    {"f:2:", "error"},
		laughs.String():             {"f:", "[limit]"},
		strings.Repeat("[", 1000) + strings.Repeat("]", 1000): {"f:1:", "[limit]"},
	} {
		log := new(diag.Log)
		Load(text, "f", new(sample), log)
		if got := fmt.Sprint(log.All()); !strings.HasPrefix(got, "["+want[0]) || !strings.Contains(got, want[1]) {
			t.Errorf("%.40q gives %s, want %v", text, got, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("words: &a [b, *a]\n<<: {order: dmy}\n")
	f.Fuzz(func(t *testing.T, text string) {
		if log := new(diag.Log); Load(text, "f", new(sample), log) == log.Failed() {
			t.Errorf("the result disagrees with the log: %v", log.All())
		}
	})
}
