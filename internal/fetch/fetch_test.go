package fetch

import (
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"almanac/internal/config"
	"almanac/internal/diag"
)

// upstream is a loopback server, and a working folder whose config lists it.
type upstream struct {
	*httptest.Server
	t *testing.T

	mu      sync.Mutex
	content string
	answers []int
	calls   int
}

// start serves content with an ETag, unless a handler is given. In sources, URL stands for the server.
func start(t *testing.T, sources string, handler func(u *upstream, call int, w http.ResponseWriter, r *http.Request)) *upstream {
	t.Chdir(t.TempDir())
	u := &upstream{t: t, content: "one"}
	u.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		u.mu.Lock()
		u.calls++
		call := u.calls
		u.mu.Unlock()
		if handler == nil {
			u.serveContent(w, r)
		} else {
			handler(u, call, w, r)
		}
	}))
	t.Cleanup(u.Close)
	u.configure(sources)
	return u
}

func (u *upstream) serveContent(w http.ResponseWriter, r *http.Request) {
	u.mu.Lock()
	defer u.mu.Unlock()
	tag, status := `"`+u.content+`"`, http.StatusOK
	if r.Header.Get("If-None-Match") == tag {
		status = http.StatusNotModified
	}
	u.answers = append(u.answers, status)
	w.Header().Set("ETag", tag)
	w.WriteHeader(status)
	fmt.Fprint(w, u.content)
}

func (u *upstream) configure(sources string) {
	u.write("site.yaml", "sources: ["+strings.ReplaceAll(sources, "URL", u.URL)+"]")
}

func (u *upstream) write(name, text string) {
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		u.t.Fatal(err)
	}
}

func (u *upstream) remove(name string) {
	if err := os.RemoveAll(name); err != nil {
		u.t.Fatal(err)
	}
}

// fetch expects the outcomes, and a log that is empty or holds the problem.
func (u *upstream) fetch(update bool, problem string, want ...Outcome) {
	u.t.Helper()
	var log diag.Log
	fetcher := New(update, "test")
	fetcher.limits.size, fetcher.limits.pause = 1<<20, time.Millisecond
	if strings.Contains(problem, "silent") {
		fetcher.limits.silence = 50 * time.Millisecond
	}
	var got []Outcome
	for _, result := range fetcher.Run(u.t.Context(), config.Resolve("site.yaml", nil, &log), &log) {
		got = append(got, result.Outcome)
	}
	if logged := fmt.Sprint(log.All()); !slices.Equal(got, want) || log.Failed() != (problem != "") || !strings.Contains(logged, problem) {
		u.t.Fatalf("got %q and %s, want %q and %q", got, logged, want, problem)
	}
}

func (u *upstream) expect(name, want string, answers ...int) {
	u.t.Helper()
	if got, _ := os.ReadFile(name); string(got) != want || !slices.Equal(u.answers, answers) {
		u.t.Fatalf("%s holds %.40q after answers %v, want %q after %v", name, got, u.answers, want, answers)
	}
	if partial, _ := filepath.Glob(filepath.Join(filepath.Dir(name), ".alm*")); len(partial) > 0 {
		u.t.Fatalf("%s was left behind", partial)
	}
	u.answers = nil
}

const oneFile = `{path: up, urls: ["URL/notes/a.md"]}`

func TestLockKeepsTheBytesUntilUpdate(t *testing.T) {
	u := start(t, oneFile, nil)
	u.fetch(false, "", Downloaded)
	u.expect("up/a.md", "one", 200)
	u.fetch(false, "", Current)
	u.expect("up/a.md", "one")
	u.fetch(true, "", Current)
	u.expect("up/a.md", "one", 304)

	u.write("up/a.md", "damaged")
	u.fetch(false, "", Downloaded)
	u.expect("up/a.md", "one", 200)

	u.content = "two"
	u.remove("up")
	u.fetch(false, "has changed upstream", Missing)
	u.expect("up/a.md", "", 200)
	u.fetch(true, "", Downloaded)
	u.expect("up/a.md", "two", 200)
	u.remove("up")
	u.fetch(false, "", Downloaded)
	u.expect("up/a.md", "two", 200)

	u.content = "three"
	u.configure(`{path: up, urls: ["URL/moved/a.md"]}`)
	u.fetch(false, "", Downloaded)
	u.expect("up/a.md", "three", 200)
}

func TestEveryEditIsKept(t *testing.T) {
	u := start(t, oneFile, nil)
	u.fetch(false, "", Downloaded)
	u.expect("up/a.md", "one", 200)
	copyOf := func(text string) string { return "up/.a.md." + hash([]byte(text))[:8] + ".orig" }
	edit := func(text string, update bool) {
		u.write("up/a.md", text)
		u.fetch(update, "", Downloaded)
		u.expect(copyOf(text), text, 200)
		u.expect("up/a.md", u.content)
	}
	edit("first", false)
	edit("second", true)
	u.configure(`{path: up, urls: ["URL/moved/a.md"]}`)
	edit("third", false)
	u.expect(copyOf("first"), "first")

	u.content = "two"
	u.fetch(true, "", Downloaded)
	u.expect(copyOf("one"), "", 200)

	u.content = "three"
	u.write("up/a.md", "fourth")
	u.fetch(false, "has changed upstream", Outdated)
	u.expect("up/a.md", "fourth", 200)
}

func TestFilePutThereByHandStaysUntilUpdate(t *testing.T) {
	u := start(t, `{path: a.md, urls: ["URL/x"]}`, nil)
	u.write("a.md", "mine")
	u.fetch(false, "", Unlocked)
	u.expect("a.md", "mine")
	u.fetch(true, "", Downloaded)
	u.expect("a.md", "one", 200)
}

func TestDestinations(t *testing.T) {
	u := start(t, `{path: v1.2, urls: ["URL/a%20b.md?raw=1", "URL/..%2F..%2Fc.md"]}, {path: api/releases.json, urls: ["URL/releases"]}, {path: NEWS.rst, urls: ["URL/news"]}`, nil)
	u.fetch(false, "", Downloaded, Downloaded, Downloaded, Downloaded)
	u.expect("v1.2/a b.md", "one", 200, 200, 200, 200)
	u.expect("NEWS.rst", "one")
	u.expect("v1.2/c.md", "one")
	u.expect("api/releases.json", "one")
	u.configure(`{path: NEWS.adoc, urls: ["URL/news"]}`)
	u.fetch(false, "", Downloaded)
	u.expect("NEWS.adoc", "one", 200)

	for sources, problem := range map[string]string{
		`{path: up, urls: ["URL/a/x.md", "URL/b/X.md"]}`: "would both be saved",
		`{path: x.md, urls: ["URL/a", "URL/b"]}`:         "would both be saved",
		`{path: up, urls: ["URL"]}`:                      "does not end in a file name",
		`{path: up, urls: ["URL/a/"]}`:                   "does not end in a file name",
		`{path: up, urls: ["URL/a/%2E%2E"]}`:             "does not end in a file name",
		`{path: up, urls: ["URL/a%5C..%5Cb"]}`:           "does not end in a file name",
		`{path: "up/*.md", urls: ["URL/a.md"]}`:          "a pattern",
	} {
		u.configure(sources)
		u.fetch(false, problem)
	}
}

func TestBadLockIsRefused(t *testing.T) {
	u := start(t, oneFile, nil)
	for lock, problem := range map[string]string{
		"{\n<<<<<<< HEAD\n": "site.lock:2:1: error: this is not a valid lock file",
		`{"version": 2}`:    "upgrade almanac",
		`{}`:                "not a valid lock file",
	} {
		u.write("site.lock", lock)
		u.fetch(true, problem)
		u.expect("site.lock", lock)
	}
}

func TestBadAnswersKeepTheOldFile(t *testing.T) {
	for problem, test := range map[string]struct {
		calls  int
		answer http.HandlerFunc
	}{
		"404 Not Found":    {1, http.NotFound},
		"502 Bad Gateway":  {4, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }},
		"304 Not Modified": {1, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotModified) }},
		"is empty":         {1, func(http.ResponseWriter, *http.Request) {}},
		"a web page":       {1, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "\n<!DOCTYPE html><title>Sign in</title>") }},
		"redirects":        {10, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/again", http.StatusFound) }},
		"asks to wait for 1h": {1, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		}},
		"unexpected EOF": {4, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "1000")
			fmt.Fprint(w, strings.Repeat("x", 500))
		}},
		"over the limit of 1 MiB": {1, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			compressed := gzip.NewWriter(w)
			fmt.Fprint(compressed, strings.Repeat("x", 2<<20))
			_ = compressed.Close() // the client may have hung up
		}},
		"was silent": {0, func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, strings.Repeat("x", 10_000))
			<-r.Context().Done()
		}},
	} {
		t.Run(problem, func(t *testing.T) {
			u := start(t, `{path: a.md, urls: ["URL/a.md"]}`, func(_ *upstream, _ int, w http.ResponseWriter, r *http.Request) { test.answer(w, r) })
			u.write("a.md", "old")
			u.fetch(true, problem, Outdated)
			u.Close()
			u.expect("a.md", "old")
			u.expect("site.lock", "")
			if test.calls > 0 && u.calls != test.calls {
				t.Errorf("%d requests, want %d", u.calls, test.calls)
			}
		})
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	u := start(t, oneFile, func(u *upstream, call int, w http.ResponseWriter, r *http.Request) {
		if call > 1 {
			u.serveContent(w, r)
			return
		}
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	begun := time.Now()
	u.fetch(false, "", Downloaded)
	if waited := time.Since(begun); waited < time.Second {
		t.Errorf("came back after %v", waited)
	}
	u.expect("up/a.md", "one", 200)
}

func TestNoConnectionSaysWhatIsMissing(t *testing.T) {
	u := start(t, oneFile, nil)
	u.fetch(false, "", Downloaded)
	lock, _ := os.ReadFile("site.lock")
	u.configure(`{path: up, urls: ["URL/notes/a.md", "URL/b.md"]}`)
	u.Close()
	u.fetch(false, filepath.Join("up", "b.md")+" is missing: "+u.URL+"/b.md: there is no connection", Current, Missing)
	u.expect("site.lock", string(lock), 200)
}

func TestRedirectMayNotDropHTTPS(t *testing.T) {
	secure, plain := httptest.NewRequest(http.MethodGet, "https://127.0.0.1/", nil), httptest.NewRequest(http.MethodGet, "http://127.0.0.1/", nil)
	if checkRedirect(plain, []*http.Request{secure}) == nil || checkRedirect(secure, []*http.Request{plain}) != nil {
		t.Error("only the step from https to http must be refused")
	}
}

func TestAnyParameterMayBeASecret(t *testing.T) {
	u := start(t, `{path: a.md, urls: ["URL/a?pat=hunter2&ref=v1"]}`, func(u *upstream, _ int, w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("pat") {
			u.serveContent(w, r)
		}
	})
	u.fetch(false, "", Downloaded)
	if got, want := readLock("site.yaml", new(diag.Log)).Files[0].URL, u.URL+"/a?ref=v1"; got != want {
		t.Errorf("the lock has %s, want %s", got, want)
	}
	u.configure(`{path: a.md, urls: ["URL/a?pat=renewed&ref=v1"]}`)
	u.fetch(false, "", Current)
	u.expect("a.md", "one", 200)
	u.fetch(true, "", Current)
	u.expect("a.md", "one", 200)

	u.configure(`{path: a.md, urls: ["URL/a?other=hunter2&ref=v2"]}`)
	u.fetch(false, u.URL+"/a?ref=v2: the answer is empty", Outdated)
}

func TestLocksOfTheFirstReleaseMatchTheirSources(t *testing.T) {
	for _, test := range []struct{ listed, locked, now string }{
		{"HOST/a?pat=hunter2&ref=v1", "HOST/a?pat=hunter2&ref=v1", "HOST/a?ref=v1"},
		{"ci:hunter2@HOST/a", "ci:xxxxx@HOST/a", "HOST/a"},
		{"HOST/é b", "HOST/%C3%A9%20b", "HOST/%C3%A9%20b"},
	} {
		u := start(t, "", nil)
		whole := func(address string) string {
			return "http://" + strings.Replace(address, "HOST", u.Listener.Addr().String(), 1)
		}
		u.configure(fmt.Sprintf("{path: a.md, urls: %q}", whole(test.listed)))
		u.write("a.md", "old")
		u.write("site.lock", fmt.Sprintf(`{"version": 1, "files": [{"path": "a.md", "url": %q, "sha256": %q, "etag": "e"}]}`, whole(test.locked), hash([]byte("old"))))
		u.fetch(false, "", Current)
		u.expect("a.md", "old")
		want := []pin{{Path: "a.md", URL: whole(test.now), SHA256: hash([]byte("old")), ETag: "e"}}
		if got := readLock("site.yaml", new(diag.Log)).Files; !slices.Equal(got, want) {
			t.Errorf("the lock has %v, want %v", got, want)
		}
	}
}
