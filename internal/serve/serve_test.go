package serve

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

type preview struct {
	t       *testing.T
	address string
}

// start serves the default config of a new working folder that holds the files.
func start(t *testing.T, files map[string]string) preview {
	t.Chdir(t.TempDir())
	listener, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	p := preview{t, Address(listener)}
	for name, text := range files {
		p.save(name, text)
	}
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- Run(ctx, listener, Options{Report: func(Build) {}}) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return p
}

// save replaces a file as editors do.
func (p preview) save(name, text string) {
	p.t.Helper()
	if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name+"~", []byte(text), 0o666), os.Rename(name+"~", name)); err != nil {
		p.t.Fatal(err)
	}
}

func (p preview) get(path, host string) (status int, body string) {
	p.t.Helper()
	request, _ := http.NewRequestWithContext(p.t.Context(), http.MethodGet, p.address+path, nil)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		p.t.Fatal(err)
	}
	data, err := io.ReadAll(response.Body)
	if err := cmp.Or(err, response.Body.Close()); err != nil {
		p.t.Fatal(err)
	}
	return response.StatusCode, string(data)
}

func (p preview) await(path, text string) string {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		if _, body := p.get(path, ""); strings.Contains(body, text) {
			return body
		} else if time.Now().After(deadline) {
			p.t.Fatalf("/%s never showed %q:\n%.2000s", path, text, body)
		}
	}
}

const notes = "## 1.0.0\n\n- First release.\n"

func TestEveryKindOfInputIsWatched(t *testing.T) {
	const config = "theme: {folder: look}\nsources: [{path: notes, project: a}, {path: 'packages/*/CHANGELOG.md', project: a, optional: true}]\n"
	p := start(t, map[string]string{"site.yaml": config, "notes/CHANGELOG.md": notes, "look/assets/mark.txt": "first"})
	p.await("data/a.json", "First release")
	for _, step := range []struct{ file, text, page, want string }{
		{"notes/CHANGELOG.md", notes + "- Edited.\n", "data/a.json", "Edited"},
		{"notes/new/deep/CHANGELOG.md", "## 2.0.0\n\n- In a new folder.\n", "data/a.json", "In a new folder"},
		{"notes/new/deep/CHANGELOG.md", "## 2.0.0\n\n- Edited there.\n", "data/a.json", "Edited there"},
		{"packages/one/CHANGELOG.md", "## 3.0.0\n\n- A new match.\n", "data/a.json", "A new match"},
		{"packages/two/CHANGELOG.md", "## 4.0.0\n\n- Another match.\n", "data/a.json", "Another match"},
		{"topics/edits.md", "---\ntitle: All edits\nany: [edited]\n---\n", "topics/edits.html", "All edits"},
		{"look/templates/footer.html", "<footer>Our footer</footer>", "", "Our footer"},
		{"site.yaml", config + "title: Renamed\n", "", "Renamed"},
	} {
		p.save(step.file, step.text)
		p.await(step.page, step.want)
	}
}

func TestSourceFolderMayBeReplaced(t *testing.T) {
	p := start(t, map[string]string{"site.yaml": "sources: [{path: deep/notes, project: a}]", "deep/notes/CHANGELOG.md": notes})
	p.await("data/a.json", "First release")
	if err := os.RemoveAll("deep"); err != nil {
		t.Fatal(err)
	}
	p.await("", "missing-source")
	for _, note := range []string{"Back again", "Still watched"} {
		p.save("deep/notes/CHANGELOG.md", notes+"- "+note+"\n")
		p.await("data/a.json", note)
	}
}

func TestErrorsShowOverTheLastGoodSite(t *testing.T) {
	p := start(t, nil)
	if status, body := p.get("", ""); status != http.StatusInternalServerError || !strings.Contains(body, "no-config") {
		t.Errorf("with no site yet: %d %s", status, body)
	}
	p.save("CHANGELOG.md", notes)
	p.save("site.yaml", "title: Good\nsources: [CHANGELOG.md]")
	p.await("", "<title>Good")

	p.save("site.yaml", "<b>: x")
	if page := p.await("", "unknown key &#34;&lt;b&gt;&#34;"); !strings.Contains(page, "<title>Good") {
		t.Error("the last good site is gone")
	}
	p.save("site.yaml", "title: Mended\nsources: [CHANGELOG.md]")
	if page := p.await("", "<title>Mended"); strings.Contains(page, "almanac-errors") {
		t.Error("the errors are still shown")
	}
}

func TestRequests(t *testing.T) {
	p := start(t, map[string]string{"site.yaml": "sources: [{path: CHANGELOG.md, project: a}]", "CHANGELOG.md": notes})
	if !strings.HasPrefix(p.address, "http://127.0.0.1:") {
		t.Errorf("listening at %s", p.address)
	}
	for _, test := range []struct {
		path, host string
		status     int
	}{
		{"", "localhost:8000", 200}, {"", "[::1]:8000", 200}, {"index.html", "", 200}, {"search", "", 200}, {"a", "", 200}, {"a/", "", 200},
		{"", "example.org", 403}, {".almanac/builds", "localhost.example.org:8000", 403}, {"", "127.0.0.1.example.org", 403},
		{"a/b/missing.html", "", 404}, {"site.yaml", "", 404}, {"../site.yaml", "", 404}, {"/a", "", 404}, {".almanac/serve.go", "", 404},
	} {
		if status, _ := p.get(test.path, test.host); status != test.status {
			t.Errorf("/%s for the host %q: %d, want %d", test.path, test.host, status, test.status)
		}
	}
	if written, _ := filepath.Glob("*"); len(written) != 2 {
		t.Errorf("the folder holds %s", written)
	}
}

func TestASavedGuideIsShownEarlyAndReloadedOnce(t *testing.T) {
	p := start(t, map[string]string{"site.yaml": "sources: [{path: docs, at: /}]\n", "docs/index.md": "# Lamp\n", "docs/care.md": "# Care\n\nDust it.\n"})
	p.await("care.html", "Dust it")
	p.save("docs/care.md", "# Care\n\nWash it, then go [home](index.md).\n")
	p.await("llms.txt", "Wash it") // which only a whole build writes
	page := p.await("care.html", `<a href="index.html">home</a>`)
	if !strings.HasSuffix(page, `p"></script>`) {
		t.Errorf("the page was not written early, or the whole build gave another:\n%s", page)
	}
}
