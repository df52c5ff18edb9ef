package e2e_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"almanac/internal/serve"
	"almanac/internal/testkit"
)

func TestServeReloadsAndShowsErrors(t *testing.T) {
	const sources = "\nsources: [CHANGELOG.md]\n"
	config := filepath.Join(testkit.Unpack(t, "-- site.yaml --\ntitle: First"+sources+"-- CHANGELOG.md --\n## 1.0.0\n\n- A note.\n"), "site.yaml")
	listener, err := serve.Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() {
		done <- serve.Run(ctx, listener, serve.Options{ConfigFile: config, Report: func(serve.Build) {}})
	}()
	t.Cleanup(func() { // after the tab has closed, or it would log the lost connection
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	b := newTab(t)
	b.open(serve.Address(listener))

	// A reload ends any wait inside the page, so this one asks from outside.
	saveAndAwait := func(text, condition string) {
		t.Helper()
		if err := os.WriteFile(config, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
			if met, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+condition+`)`)); met {
				return
			}
		}
		t.Fatalf("after saving %q, the page never had %s", text, condition)
	}
	const panel = `document.getElementById("almanac-errors")`
	saveAndAwait("title: Second"+sources, `document.title.includes("Second")`)
	saveAndAwait("titel: Third"+sources, panel+`?.innerText.includes("titel") && document.title.includes("Second") && getComputedStyle(`+panel+`).position === "fixed"`)
	saveAndAwait("title: Fourth"+sources, `document.title.includes("Fourth") && !`+panel)
}
