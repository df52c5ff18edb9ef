package cli

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"almanac/internal/diag"
)

// Work that ends sooner than progressDelay shows no progress.
const (
	progressDelay    = 700 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

var severityColours = map[diag.Severity]string{diag.Error: "\x1b[1;31m", diag.Warning: "\x1b[1;33m"}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// colourSeverity colours the word "error" or "warning" in a diagnostic, where the terminal and its user allow.
func colourSeverity(out io.Writer, severity diag.Severity, line string) string {
	oldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == ""
	if os.Getenv("NO_COLOR") != "" || oldConsole || !isTerminal(out) {
		return line
	}
	word := string(severity)
	return strings.Replace(line, ": "+word+":", ": "+severityColours[severity]+word+"\x1b[0m:", 1)
}

func printDiagnostics(out io.Writer, log *diag.Log) {
	for _, diagnostic := range log.All() {
		fmt.Fprintln(out, colourSeverity(out, diagnostic.Severity, diagnostic.String()))
	}
}

// say prints a line that may hold the user's text.
func say(out io.Writer, format string, args ...any) {
	fmt.Fprintln(out, diag.Printable(fmt.Sprintf(format, args...)))
}

// showProgress keeps one line of a terminal up to date with status, once the work
// that began at start has run long. Stop wipes the line.
func showProgress(out io.Writer, start time.Time, status func() string) (stop func()) {
	if !isTerminal(out) {
		return func() {}
	}
	done := make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() {
		width := 0
		for wait := max(progressDelay-time.Since(start), progressInterval); ; wait = progressInterval {
			select {
			case <-time.After(wait):
				line := fmt.Sprintf("%s (%.1f s)", status(), time.Since(start).Seconds())
				width = max(width, len(line))
				fmt.Fprintf(out, "\r%-*s", width, line)
			case <-done:
				if width > 0 {
					fmt.Fprintf(out, "\r%*s\r", width, "")
				}
				return
			}
		}
	})
	return func() { close(done); painter.Wait() }
}

// duration gives "12 ms" or "1.4 s".
func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", max(d.Milliseconds(), 1))
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}
