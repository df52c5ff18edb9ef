package check_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"almanac/internal/testkit"
)

// loggedCode finds the second argument of calls such as log.Warn(pos, "no-release", ...).
var loggedCode = regexp.MustCompile(`\.(?:Error|Warn|fail)\([^"\n]*, "([a-z-]+)",`)

func TestTheManualListsEveryCode(t *testing.T) {
	manual, err := os.ReadFile(testkit.Path("docs/check.md"))
	if err != nil {
		t.Fatal(err)
	}
	packages, found := os.DirFS(testkit.Path("internal")), 0
	err = fs.WalkDir(packages, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(packages, name)
		for _, match := range loggedCode.FindAllSubmatch(source, -1) {
			found++
			if code := "`" + string(match[1]) + "`"; !strings.Contains(string(manual), code) {
				t.Errorf("%s logs %s, which docs/check.md lacks", name, code)
			}
		}
		return err
	})
	if err != nil || found == 0 {
		t.Fatalf("found %d codes: %v", found, err)
	}
}
