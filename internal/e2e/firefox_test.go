package e2e_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"almanac/internal/testkit"
)

// firefox speaks Marionette: JSON messages, each after its length and a colon.
type firefox struct {
	t    *testing.T
	conn net.Conn
	in   *bufio.Reader
}

func newFirefox(t *testing.T) *firefox {
	t.Helper()
	program, err := exec.LookPath(cmp.Or(os.Getenv("FIREFOX"), "firefox-esr"))
	if err != nil {
		testkit.Skip(t, "needs firefox-esr on PATH, or its path in FIREFOX")
	}
	profile, _ := os.MkdirTemp("", "firefox") //nolint:usetesting // its child processes may still write there when the test ends
	// With port 0 it takes a free one, and writes that into the profile.
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("marionette.port", 0);`), 0o666); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	command.Env = append(os.Environ(), "HOME="+profile)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _, _ = command.Process.Kill(), command.Wait(), os.RemoveAll(profile) })
	f := &firefox{t: t}
	f.until("Firefox listens", func() bool {
		port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if len(port) > 0 {
			f.conn, _ = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return f.conn != nil
	})
	f.in = bufio.NewReader(f.conn)
	f.receive() // its greeting
	f.call("WebDriver:NewSession", map[string]any{})
	return f
}

func (f *firefox) until(what string, holds func() bool) {
	f.t.Helper()
	for end := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(end) {
			f.t.Fatal("never true: " + what)
		}
	}
}

func (f *firefox) receive() string {
	digits, _ := f.in.ReadString(':')
	length, _ := strconv.Atoi(strings.TrimSuffix(digits, ":"))
	message := make([]byte, length)
	if _, err := io.ReadFull(f.in, message); err != nil || length == 0 {
		f.t.Fatal("Firefox is gone: ", err)
	}
	return string(message)
}

func (f *firefox) call(name string, parameters map[string]any) string {
	message, _ := json.Marshal([]any{0, 1, name, parameters})
	fmt.Fprintf(f.conn, "%d:%s", len(message), message)
	return f.receive()
}

func (f *firefox) open(address string) { f.call("WebDriver:Navigate", map[string]any{"url": address}) }

// waitFor evaluates JavaScript until it is true.
func (f *firefox) waitFor(expression string) {
	f.t.Helper()
	f.until(expression, func() bool {
		return strings.Contains(f.call("WebDriver:ExecuteScript", map[string]any{"script": "return Boolean(" + expression + ")"}), `"value":true`)
	})
}

func TestFirefox(t *testing.T) {
	roots, f := publish(t, testkit.Load(t, sampleArchive(t))), newFirefox(t)
	for _, root := range []string{roots["nested"], roots["disk"]} {
		f.open(root + "search.html?q=43")
		f.waitFor(`document.querySelector(".search-results a[href*='pr-43']")`)

		f.open(root + "ferry/v1.3.0.html")
		f.waitFor("!" + filterBox("kind", "fix") + ".click()")
		f.waitFor(shownNotes + `.map(note => note.id).join(" ") === "pr-43 pr-44"`)

		f.open(root + "ferry/index.html")
		f.waitFor(`!document.querySelector(".upgrade-form button").click()`)
		f.waitFor(reportDone + `?.querySelector("[data-change]")`)
	}
}
