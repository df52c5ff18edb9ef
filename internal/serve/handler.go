package serve

import (
	"bytes"
	"embed"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"almanac/internal/diag"
	"almanac/internal/model"
)

// ownPath holds the preview's own files. No file of a site can have it.
const ownPath = "/.almanac/"

//go:embed reload.js errors.css
var ownFiles embed.FS

// blankPage is served while there is no good site to show errors over.
const blankPage = `<!doctype html><html lang="en"><head><meta charset="utf-8"><link rel="icon" href="data:,"><title>Almanac</title></head><body></body></html>`

// contentTypes overrule the system's table, which on Windows may call a script text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site can point its own name at this machine, but cannot hide that name.
	if !isLoopback(r.Host) {
		http.Error(w, "The preview answers only to localhost and 127.0.0.1.", http.StatusForbidden)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "The preview only serves files.", http.StatusMethodNotAllowed)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin") // or any site could load the search index as a script
	w.Header().Set("X-Content-Type-Options", "nosniff")

	switch name, own := strings.CutPrefix(r.URL.Path, ownPath); {
	case !own:
		s.current.Load().serve(w, r)
	case name == "builds":
		s.streamBuilds(w, r)
	default:
		setContentType(w, name)
		http.ServeFileFS(w, r, ownFiles, name)
	}
}

func isLoopback(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	return name == "localhost" || name == "127.0.0.1" || name == "::1" || strings.HasSuffix(name, ".localhost")
}

func setContentType(w http.ResponseWriter, name string) {
	if contentType, ok := contentTypes[path.Ext(name)]; ok {
		w.Header().Set("Content-Type", contentType)
	}
}

// streamBuilds sends the ids of the pages that are up to date, and again after each build, as server-sent events.
func (s *server) streamBuilds(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		current := s.current.Load()
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", strings.TrimSpace(current.id+" "+current.early.id))
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-current.replaced:
		case <-r.Context().Done():
			return
		}
	}
}

// serve finds a file as static hosts do: x also means x.html or x/index.html.
func (s *snapshot) serve(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	switch {
	case name == "" || strings.HasSuffix(name, "/"):
		name += "index.html"
	case s.has(name+".html") && !s.has(name):
		name += ".html"
	case s.has(name + "/index.html"):
		http.Redirect(w, r, (&url.URL{Path: r.URL.Path + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
		return
	}
	switch {
	case !s.has(model.HomeURL):
		s.servePage(w, http.StatusInternalServerError, []byte(blankPage), s.id)
	case !s.has(name):
		s.servePage(w, http.StatusNotFound, s.files["404.html"], s.id)
	case name == s.early.url:
		s.servePage(w, http.StatusOK, s.files[name], s.early.id)
	case path.Ext(name) == ".html":
		s.servePage(w, http.StatusOK, s.files[name], s.id)
	default:
		setContentType(w, name)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(s.files[name]))
	}
}

func (s *snapshot) has(name string) bool {
	_, ok := s.files[name]
	return ok
}

// servePage ends a page with the reload script and any errors, which browsers move into its body. Both load from files, as the page's CSP demands.
func (s *snapshot) servePage(w http.ResponseWriter, status int, page []byte, id string) {
	setContentType(w, model.HomeURL)
	w.WriteHeader(status)
	fmt.Fprintf(w, `%s%s<script src="%sreload.js" data-build="%s"></script>`, page, s.errorPanel(), ownPath, id)
}

func (s *snapshot) errorPanel() string {
	var items strings.Builder
	for _, diagnostic := range s.diagnostics {
		if diagnostic.Severity == diag.Error {
			items.WriteString("<li>" + html.EscapeString(diagnostic.String()) + "</li>")
		}
	}
	if items.Len() == 0 {
		return ""
	}
	title := "The build failed"
	if s.has(model.HomeURL) {
		title += ". This is the last good site"
	}
	return fmt.Sprintf(`<link rel="stylesheet" href="%serrors.css"><details id="almanac-errors" open><summary>%s.</summary><ul>%s</ul></details>`, ownPath, title, &items)
}
