package serve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
	notify *fsnotify.Watcher
	named  map[string]bool // the inputs and the folders above them, as absolute paths
}

func newWatcher() (*watcher, error) {
	notify, err := fsnotify.NewWatcher()
	return &watcher{notify: notify, named: map[string]bool{}}, err
}

func (w *watcher) close() error { return w.notify.Close() }

// watch adds files, folders and patterns, whether they exist yet or not.
func (w *watcher) watch(inputs []string, log *diag.Log) {
	var dirs []string
	for _, input := range inputs {
		path, _ := filepath.Abs(input)
		target, _ := filepath.EvalSymlinks(path)
		for _, at := range []string{path, target} {
			for ; at != "" && !w.named[at]; at = filepath.Dir(at) {
				w.named[at] = true
			}
		}
		dirs = append(dirs, foldersAbove(path)...)
		if target != "" {
			dirs = slices.Concat(dirs, []string{filepath.Dir(target)}, foldersBelow(target))
		}
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		if err := w.notify.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			log.Warn(diag.Pos{}, "watch", fmt.Sprintf("cannot watch %s for changes: %v", dir, err), "raise the system's limit on watches or open files")
			return
		}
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

// foldersBelow returns a folder and those within it that sources are read from.
func foldersBelow(dir string) (folders []string) {
	fsys := os.DirFS(dir)
	_ = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() { // the build reports what cannot be read
			if name != "." && source.SkipsFolder(fsys, name) {
				return fs.SkipDir
			}
			folders = append(folders, filepath.Join(dir, name))
		}
		return nil
	})
	return folders
}

// waitForChange returns true soon after an input may have changed, and false when the context ends.
func (w *watcher) waitForChange(ctx context.Context) bool {
	var settled <-chan time.Time
	for {
		changed := true
		select {
		case <-ctx.Done():
			return false
		case <-settled:
			return true
		case event := <-w.notify.Events:
			changed = w.named[event.Name] || event.Op != fsnotify.Chmod && !isScratch(filepath.Base(event.Name))
		case <-w.notify.Errors: // events were lost
		}
		if changed && settled == nil {
			settled = time.After(settle)
		}
	}
}

func isScratch(name string) bool {
	return strings.HasPrefix(name, ".") || slices.ContainsFunc(scratchEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}
