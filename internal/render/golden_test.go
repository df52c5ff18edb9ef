package render_test

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite testdata/golden")

var assetHash = regexp.MustCompile(`\.[0-9a-f]{8}\.`)

// The pages are kept with one element to a line, so that a change reads as a diff.
func TestGoldenPages(t *testing.T) {
	archive, err := os.ReadFile("testdata/site.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := buildFiles(t, string(archive))
	for _, url := range []string{"index.html", "ferry/index.html", "ferry/v1.3.0.html", "sigs/cargo.html"} {
		got := strings.ReplaceAll(assetHash.ReplaceAllString(string(files[url]), "."), "><", ">\n<")
		name := "testdata/golden/" + strings.ReplaceAll(url, "/", "-") + ".txt"
		if *update {
			_ = os.WriteFile(name, []byte(got), 0o666) // the comparison tells
		}
		if want, _ := os.ReadFile(name); got != string(want) || got == "" {
			t.Errorf("%s differs from %s; to see how, run this test with -update and then git diff", url, name)
		}
	}
}
