package cli

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"almanac/internal/diag"
)

func changelog(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "CHANGELOG.md")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestNoControlSequenceIsPrinted(t *testing.T) {
	const hostile = "\x1b]0;title\x07\u009b2J\u202e"
	path := changelog(t, "# Notes "+hostile+"\n\n## 1.0.0 "+hostile+"\n\n### Odd "+hostile+"\n\n- Text "+hostile+"\n")
	for _, args := range [][]string{
		{"export", path}, {"export", "--releases", path}, {"build", hostile}, {hostile}, {"build", "--" + hostile}, {"help", hostile},
		{"build", "-o", filepath.Join(t.TempDir(), "\u009b2J"), path},
	} {
		var out strings.Builder
		Run(args, &out, &out)
		if out.Len() == 0 || diag.Printable(out.String()) != out.String() {
			t.Errorf("%q printed %q", args, out.String())
		}
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, syscall.EPIPE }

func TestBrokenPipeIsQuiet(t *testing.T) {
	var stderr strings.Builder
	if status := Run([]string{"export", changelog(t, "## 1.0.0\n\n- Text\n")}, closedPipe{}, &stderr); status != 0 || stderr.Len() > 0 {
		t.Errorf("status %d, printed %q", status, stderr.String())
	}
}
