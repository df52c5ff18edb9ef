package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"almanac/internal/diag"
)

const (
	stateFolder  = ".almanac"
	lockFile     = stateFolder + "/lock"
	manifestFile = stateFolder + "/manifest"
	stageFolder  = stateFolder + "/stage"
)

// A first build that fails takes its folder away, so those that race it may have to start over.
const maxAttempts = 50

// Open makes the folder if need be and waits until no other build uses it. The
// folder must hold none of the sources. Open returns nil after logging errors.
func Open(dir string, sources []string, log *diag.Log) *Folder {
	dir = filepath.Clean(dir)
	if source := firstInside(dir, sources); source != "" {
		log.Error(diag.Pos{}, "output", fmt.Sprintf("the output folder %s holds the source %s", dir, source), "choose another with -o")
		return nil
	}
	for attempt := 1; ; attempt++ {
		folder := &Folder{names: names{log: log}, path: dir}
		err := folder.open()
		if err == nil {
			return folder
		}
		folder.Close()
		if attempt == maxAttempts || !errors.Is(err, fs.ErrExist) && !errors.Is(err, fs.ErrNotExist) {
			log.Error(diag.Pos{}, "output", fmt.Sprintf("cannot use the output folder %s: %v", dir, err), "choose another with -o")
			return nil
		}
	}
}

// firstInside returns a path that is the folder or lies below it, by whatever links, or "".
func firstInside(dir string, paths []string) string {
	folder, err := os.Stat(dir)
	if err != nil {
		return ""
	}
	seen := map[string]bool{}
	for _, path := range paths {
		absolute, _ := filepath.Abs(path)
		for at, err := filepath.EvalSymlinks(absolute); err == nil && !seen[at]; at = filepath.Dir(at) {
			seen[at] = true
			if info, err := os.Stat(at); err == nil && os.SameFile(info, folder) {
				return path
			}
		}
	}
	return ""
}

func (f *Folder) open() (err error) {
	for at := filepath.Join(f.path, stateFolder); isMissing(at); at = filepath.Dir(at) {
		f.made = append(f.made, at)
	}
	if err = os.MkdirAll(f.path, 0o777); err != nil {
		return err
	}
	if f.root, err = os.OpenRoot(f.path); err != nil {
		return err
	}
	f.live, f.stage = &tree{dir: f.path}, &tree{dir: f.path, create: true}
	if err = f.acquire(); err != nil {
		return err
	}
	if f.manifest, err = readManifest(f.root); err != nil {
		return err
	}
	if f.listed, err = parseManifest(f.manifest); err != nil {
		return err
	}
	f.ours = make(map[record]bool, len(f.listed))
	for _, old := range f.listed {
		f.ours[record{strings.ToLower(old.url), old.hash}] = true
	}
	return f.root.RemoveAll(stageFolder) // of a build that was killed
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist) && path != filepath.Dir(path)
}

// acquire takes the lock, which the system releases when a build is killed.
func (f *Folder) acquire() error {
	if err := f.stage.write(lockFile); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	// The lock is opened by its path, outside the root's protection, so it must be no link.
	if info, err := f.root.Lstat(lockFile); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file", lockFile)
	}
	lock := flock.New(filepath.Join(f.path, lockFile), flock.SetFlag(os.O_RDWR))
	if err := lock.Lock(); err != nil {
		return err
	}
	held, _ := lock.Stat()
	if current, _ := f.root.Lstat(lockFile); !os.SameFile(held, current) {
		release(lock)
		return fs.ErrNotExist
	}
	f.lock = lock
	return nil
}

// Close drops whatever was not committed and lets other builds in.
func (f *Folder) Close() {
	// Nothing below can lose data, and the next build clears what stays behind.
	if f.lock != nil {
		_ = f.root.RemoveAll(stageFolder)
		if f.manifest == "" && slices.Contains(f.made, filepath.Join(f.path, stateFolder)) {
			_ = f.root.Remove(lockFile)
			for _, dir := range f.made {
				_ = os.Remove(dir) // only if it is empty
			}
		}
		release(f.lock)
	}
	if f.root != nil {
		release(f.root)
	}
}
