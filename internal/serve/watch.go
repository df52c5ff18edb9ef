package serve

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"almanac/internal/diag"
	"almanac/internal/source"
)

// settle is how long an editor gets to finish saving.
const settle = 20 * time.Millisecond

// scratchEndings mark the files that editors and shells write beside the sources.
var scratchEndings = []string{"~", ".swp", ".swx", ".tmp", ".log"}

// watcher watches folders, never files: editors save by replacing the file, which would end its watch.
type watcher struct {
	notify  *fsnotify.Watcher
	changed chan struct{} // holds at most one signal

	mu    sync.Mutex      // guards the maps, which hold absolute paths
	named map[string]bool // the inputs and the folders above them
	whole map[string]bool // the folders in which any file may matter
	paths []string        // of the first files that changed since takeChanged
	err   error           // of a watch that the system refused
}

func newWatcher() (*watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{notify: notify, changed: make(chan struct{}, 1), named: map[string]bool{}, whole: map[string]bool{}}
	go w.drain()
	return w, nil
}

func (w *watcher) close() error { return w.notify.Close() }

// watch adds files, folders and patterns, whether they exist yet or not.
func (w *watcher) watch(inputs []string, log *diag.Log) {
	w.err = nil
	for _, input := range inputs {
		path, _ := filepath.Abs(input)
		w.addPath(path)
		if target, err := filepath.EvalSymlinks(path); err == nil && target != path {
			w.addPath(target)
		}
	}
	if w.err != nil {
		log.Warn(diag.Pos{}, "watch", "some changes will go unnoticed: "+w.err.Error(), "raise the system's limit on watches or open files")
	}
}

func (w *watcher) addPath(path string) {
	w.mu.Lock()
	for at := path; !w.named[at]; at = filepath.Dir(at) {
		w.named[at] = true
	}
	w.mu.Unlock()
	info, err := os.Stat(path)
	isFolder := err == nil && info.IsDir()
	for _, dir := range foldersAbove(path) {
		w.addFolder(dir, !isFolder) // beside a file lie its images, and beside a config its topics
	}
	if !isFolder {
		return
	}
	fsys := os.DirFS(path)
	_ = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() { // the build reports what cannot be read
			if name != "." && source.SkipsFolder(fsys, name) != "" {
				return fs.SkipDir
			}
			w.addFolder(filepath.Join(path, name), true)
		}
		return nil
	})
}

func (w *watcher) addFolder(dir string, whole bool) {
	w.mu.Lock()
	w.whole[dir] = w.whole[dir] || whole
	w.mu.Unlock()
	if err := w.notify.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		w.err = err
	}
}

// foldersAbove returns the folders in which a path, or a match of a pattern, could appear.
func foldersAbove(path string) []string {
	parent := filepath.Dir(path)
	if _, err := os.Stat(parent); err == nil || parent == path {
		return []string{parent}
	}
	matches, _ := filepath.Glob(parent) // a bad pattern matches nothing
	return append(matches, foldersAbove(parent)...)
}

// drain takes events until the watcher is closed. It has its own goroutine, because on Windows Add waits for whoever sends them.
func (w *watcher) drain() {
	for open := true; open; {
		var event fsnotify.Event
		select {
		case event, open = <-w.notify.Events:
			if !w.matters(event) {
				continue
			}
			w.noteChanged(event.Name)
		case _, open = <-w.notify.Errors: // events were lost
		}
		select {
		case w.changed <- struct{}{}:
		default:
		}
	}
}

// waitForChange returns true soon after an input may have changed, and false when the context ends.
func (w *watcher) waitForChange(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-w.changed:
	}
	time.Sleep(settle)
	select {
	case <-w.changed: // the coming build sees that change too
	default:
	}
	return true
}

// maxChanged is more files than an editor touches in one save.
const maxChanged = 4

func (w *watcher) noteChanged(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.paths) < maxChanged && !slices.Contains(w.paths, path) {
		w.paths = append(w.paths, path)
	}
}

func (w *watcher) takeChanged() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	paths := w.paths
	w.paths = nil
	return paths
}

// watchFiles adds what a build has read and no watched folder holds: the targets of links, and files in hidden folders.
func (w *watcher) watchFiles(files []string, log *diag.Log) {
	w.mu.Lock()
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		path, _ := filepath.Abs(file)
		return w.whole[filepath.Dir(path)] && !isScratch(filepath.Base(path))
	})
	w.mu.Unlock()
	w.watch(files, log)
}

func (w *watcher) matters(event fsnotify.Event) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.named[event.Name] || w.whole[filepath.Dir(event.Name)] && event.Op != fsnotify.Chmod && !isScratch(filepath.Base(event.Name))
}

func isScratch(name string) bool {
	return strings.HasPrefix(name, ".") || slices.ContainsFunc(scratchEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}
