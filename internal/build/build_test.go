package build_test

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"almanac/internal/testkit"
)

func goList(t *testing.T, format string) []string {
	t.Helper()
	out, err := exec.Command("go", "list", "-deps", "-f", format, "almanac/cmd/almanac").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' })
}

func TestImportsFollowTheDocumentedLayers(t *testing.T) {
	page, err := os.ReadFile(testkit.Path("docs/architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| Layer |")
	table, _, _ = strings.Cut(table, "\n\n")
	layers := map[string]int{}
	for i, row := range strings.Split(table, "\n") {
		for _, name := range regexp.MustCompile("`(\\w+)`").FindAllStringSubmatch(row, -1) {
			layers[name[1]] = i
		}
	}
	internal := regexp.MustCompile(`almanac/internal/(\w+)`)
	for _, line := range goList(t, "{{.ImportPath}} {{.Imports}}") {
		if !strings.HasPrefix(line, "almanac/internal/") {
			continue
		}
		names := internal.FindAllStringSubmatch(line, -1)
		for _, imported := range names {
			if layer, listed := layers[imported[1]]; !listed || layer < layers[names[0][1]] {
				t.Errorf("%s imports %s, which is not in its layer or below", names[0][0], imported[0])
			}
		}
	}
}

// Each module is code that users must trust, so a new one is a decision.
func TestModulesInTheProgram(t *testing.T) {
	want := strings.Fields(`almanac github.com/alecthomas/chroma/v2 github.com/bmatcuk/doublestar/v4 github.com/blevesearch/snowballstem github.com/cespare/xxhash/v2
		github.com/dlclark/regexp2/v2 github.com/emicklei/proto github.com/fsnotify/fsnotify github.com/gofrs/flock github.com/go-json-experiment/json
		github.com/inconshreveable/mousetrap github.com/pelletier/go-toml/v2 github.com/segmentio/asm github.com/segmentio/encoding
		github.com/spf13/cobra github.com/spf13/pflag github.com/tdewolff/minify/v2
		github.com/tdewolff/parse/v2 github.com/yuin/goldmark github.com/yuin/goldmark-emoji go.yaml.in/yaml/v4
		golang.org/x/net golang.org/x/sync golang.org/x/sys golang.org/x/term golang.org/x/text`)
	for _, module := range slices.Compact(goList(t, "{{with .Module}}{{.Path}}{{end}}")) {
		if !slices.Contains(want, module) {
			t.Errorf("the program has gained %s", module)
		}
	}
}

func TestOneWorkerAndManyBuildTheSameFullSite(t *testing.T) {
	testkit.Upstream(t, "kubernetes")
	build := func(workers int) map[string][]byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(workers))
		return testkit.Open(testkit.Path("content/upstream.yaml")).Must(t).Files(t)
	}
	alone, together := build(1), build(7)
	if len(alone) != len(together) || len(alone) >= 8000 {
		t.Errorf("got %d and %d files", len(alone), len(together))
	}
	for url, data := range alone {
		if !bytes.Equal(data, together[url]) || strings.HasSuffix(url, ".html") && len(data) > 1_000_000 {
			t.Errorf("%s has %d bytes, and %d with many workers", url, len(data), len(together[url]))
		}
	}
}
