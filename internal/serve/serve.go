// Package serve previews a site from memory, on loopback only.
//
// Each change to an input starts a whole new build, and a saved guide is shown ahead of it.
// Pages are served with one more script, which reloads them when there is a newer build. A build that
// fails keeps the files of the last good one, and pages then show its errors.
package serve

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"almanac/internal/build"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/output"
)

// Options says what to serve.
type Options struct {
	ConfigFile string
	Paths      []string
	Report     func(Build) // called for each build whose outcome is new
}

// Build is the outcome of one build. If the log holds errors, there is no site and no files.
type Build struct {
	Site  *model.Site
	Files map[string][]byte
	Log   *diag.Log
	Took  time.Duration
}

// snapshot is what is served between two builds.
type snapshot struct {
	id          string
	files       map[string][]byte
	diagnostics []diag.Diagnostic
	early       earlyPage
	replaced    chan struct{} // closed when there is a newer one
}

// earlyPage is a page that was written ahead of a whole build. It has an id of its own, so that it is not reloaded if that build agrees.
type earlyPage struct{ url, id string }

type server struct {
	Options
	address string
	watcher *watcher
	current atomic.Pointer[snapshot]

	// previewGuide is build.Preview for the last build. It is nil if that failed.
	previewGuide func(path string, sink model.Sink) string
}

// Listen opens a port that only this machine can reach.
func Listen(port uint16) (net.Listener, error) {
	return net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
}

// Address is where a browser finds the home page.
func Address(listener net.Listener) string { return "http://" + listener.Addr().String() + "/" }

// Run builds, serves and rebuilds until the context ends. It closes the listener.
func Run(ctx context.Context, listener net.Listener, options Options) error {
	watcher, err := newWatcher()
	if err != nil {
		return errors.Join(fmt.Errorf("cannot watch for changes: %w", err), listener.Close())
	}
	s := &server{Options: options, address: Address(listener), watcher: watcher}
	s.current.Store(&snapshot{replaced: make(chan struct{})})
	s.rebuild()

	web := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	ctx, stop := context.WithCancel(ctx)
	stopped := make(chan error, 1)
	go func() {
		stopped <- web.Serve(listener)
		stop()
	}()
	for watcher.waitForChange(ctx) {
		s.showEarly(watcher.takeChanged())
		s.rebuild()
	}
	closing := errors.Join(web.Close(), watcher.close())
	if err := <-stopped; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return closing
}

// showEarly serves the new page of the first changed file that is a guide.
func (s *server) showEarly(changed []string) {
	if s.previewGuide == nil {
		return
	}
	for _, path := range changed {
		path, _ = filepath.EvalSymlinks(path)
		last, memory := s.current.Load(), output.NewMemory(new(diag.Log))
		url := s.previewGuide(path, memory)
		if url == "" || memory.Files[url] == nil || bytes.Equal(memory.Files[url], last.files[url]) {
			continue
		}
		id := fmt.Sprint(time.Now().UnixNano())
		next := &snapshot{id: id, files: maps.Clone(last.files), diagnostics: last.diagnostics, early: earlyPage{url, id + "p"}, replaced: make(chan struct{})}
		maps.Copy(next.files, memory.Files)
		s.show(next)
		return
	}
}

func (s *server) rebuild() {
	start := time.Now()
	built := s.build()
	built.Took = time.Since(start)

	next := &snapshot{id: fmt.Sprint(start.UnixNano()), files: built.Files, diagnostics: built.Log.All(), replaced: make(chan struct{})}
	last := s.current.Load()
	if built.Log.Failed() {
		next.files = last.files
	} else if bytes.Equal(last.files[last.early.url], next.files[last.early.url]) {
		next.early = last.early
	}
	// Staying silent also ends the loop that a log file among the sources would start.
	if slices.Equal(last.diagnostics, next.diagnostics) && maps.EqualFunc(last.files, next.files, bytes.Equal) {
		return
	}
	s.show(next)
	s.Report(built)
}

func (s *server) show(next *snapshot) { close(s.current.Swap(next).replaced) }

// build watches each input before it reads it, so that no change falls between the two.
func (s *server) build() Build {
	log := new(diag.Log)
	s.previewGuide = nil
	s.watcher.watch(config.Candidates(s.ConfigFile, s.Paths), log)
	settings := config.Resolve(s.ConfigFile, s.Paths, log)
	if settings == nil {
		return Build{Log: log}
	}
	s.watcher.watch(settings.Inputs(), log)
	if settings.BaseURL != "" {
		settings.BaseURL = s.address
	}
	results, files := build.Read(settings, log)
	site, memory := build.Assemble(settings, results, files, log), output.NewMemory(log)
	if site != nil {
		s.watcher.watchFiles(site.Inputs, log)
		build.Write(site, settings, memory, log)
	}
	if log.Failed() {
		return Build{Log: log}
	}
	s.previewGuide = func(path string, sink model.Sink) string { return build.Preview(site, settings, results, path, sink) }
	return Build{Site: site, Files: memory.Files, Log: log}
}
