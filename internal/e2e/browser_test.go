// Package e2e_test drives built sites in Chromium.
package e2e_test

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"almanac/internal/testkit"
)

// tab is one page of a fresh browser. A console error or a request to another host fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context

	mu       sync.Mutex
	requests []string
}

func newTab(t *testing.T) *tab {
	t.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		testkit.Skip(t, "needs chromium on PATH, or its path in CHROMIUM")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	b := &tab{t: t, ctx: ctx}
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	var watchers sync.WaitGroup
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	watchers.Go(func() {
		for message, err := range messages {
			// Once the test has ended, its files go while the page may still be loading its icon.
			if err == nil && t.Context().Err() == nil && (message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException) {
				t.Errorf("console: %s", message.Text)
			}
		}
	})
	watchers.Go(func() {
		for event, err := range requests {
			if err == nil {
				b.noteRequest(event.Request.URL)
			}
		}
	})
	t.Cleanup(func() { closeTab(); stop(); watchers.Wait() })
	return b
}

func (b *tab) noteRequest(address string) {
	if strings.HasPrefix(address, "http") && !strings.HasPrefix(address, "http://127.0.0.1:") {
		b.t.Errorf("outside request: %s", address)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.requests = append(b.requests, address)
}

// requested returns the addresses loaded since the last call.
func (b *tab) requested() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	requests := b.requests
	b.requests = nil
	return requests
}

func run[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func (b *tab) open(address string) {
	b.t.Helper()
	run(b, chromedp.Navigate(address))
}

// eval returns the value of a JavaScript expression, or of the promise it gives.
func eval[T any](b *tab, expression string) T {
	b.t.Helper()
	return run(b, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// waitFor returns once a JavaScript expression is true. It outlasts navigations, during which a script fails.
func (b *tab) waitFor(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		isTrue, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if isTrue {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s (%v)", expression, err)
		}
	}
}

// publish writes a site and returns its root address for each way of reading it: "root", "nested" and "disk".
func publish(t *testing.T, site testkit.Site) map[string]string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my site")
	for name, data := range site.Files(t) {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return host(t, dir)
}

// host returns the addresses that publish does, for a site that is already in a folder.
func host(t *testing.T, dir string) map[string]string {
	files := http.FileServer(http.Dir(dir))
	root, nested := httptest.NewServer(files), httptest.NewServer(http.StripPrefix("/a/b", files))
	t.Cleanup(root.Close)
	t.Cleanup(nested.Close)
	disk := url.URL{Scheme: "file", Path: filepath.ToSlash(dir) + "/"}
	return map[string]string{"root": root.URL + "/", "nested": nested.URL + "/a/b/", "disk": disk.String()}
}
