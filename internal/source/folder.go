package source

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"almanac/internal/config"
	"almanac/internal/git"

	"github.com/bmatcuk/doublestar/v4"
)

// folder is a source's folder as its readers see it. It lacks what the source
// excludes, and its links lead anywhere in the project but never out of it.
type folder struct {
	dir     string // absolute, with links followed
	project string // likewise
	exclude []string
	tagged  fs.FS    // in place of dir, where the files are those of a git tag
	plain   sync.Map // the names that lookUp has passed
}

var (
	errLeavesProject = errors.New("the link leads out of the project, or to a hidden file")
	errNotPlain      = errors.New("a link is on the way")
)

// isHidden lets pass the folders in which hosts look for files such as CONTRIBUTING.md.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") && !slices.Contains([]string{".", ".github", ".gitlab"}, name)
}

func openFolder(dir, project string, exclude []string) *folder {
	return &folder{dir: realPath(dir), project: project, exclude: exclude}
}

// projectFolder is where links are followed: the git repository that holds the config, else the config's folder.
func projectFolder(site *config.Site) string {
	dir := realPath(site.Dir())
	return cmp.Or(git.Top(dir), dir)
}

// Open implements fs.FS.
func (f *folder) Open(name string) (fs.File, error) {
	// Without O_NONBLOCK, opening a named pipe would wait for ever.
	return reach(f, name, fs.FS.Open, func(target string) (fs.File, error) { return os.OpenFile(target, os.O_RDONLY|syscall.O_NONBLOCK, 0) })
}

// Stat implements fs.StatFS.
func (f *folder) Stat(name string) (fs.FileInfo, error) { return reach(f, name, fs.Stat, os.Stat) }

// reach does something with a name that readers may see: in a tag's files, or else with its real path.
func reach[T any](f *folder, name string, inTag func(fs.FS, string) (T, error), onDisk func(string) (T, error)) (none T, _ error) {
	if !fs.ValidPath(name) || f.excludes(name) {
		return none, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if f.tagged != nil {
		return inTag(f.tagged, name)
	}
	target, err := f.follow(name)
	if err != nil {
		return none, err
	}
	return onDisk(target)
}

// follow gives the real path of a name.
func (f *folder) follow(name string) (string, error) {
	if f.tagged != nil {
		return "", errLeavesProject
	}
	plain := filepath.Join(f.dir, filepath.FromSlash(name))
	if err := f.lookUp(name); !errors.Is(err, errNotPlain) {
		return plain, err
	}
	target, err := filepath.EvalSymlinks(plain)
	if err != nil {
		return target, err
	}
	if inner, ok := below(f.dir, target); ok && f.excludes(inner) {
		return "", &fs.PathError{Op: "open", Path: name, Err: errExcluded}
	}
	for _, bound := range []string{f.dir, f.project} {
		if inner, ok := below(bound, target); ok && !slices.ContainsFunc(strings.Split(inner, "/"), isHidden) {
			return target, nil
		}
	}
	return "", &fs.PathError{Op: "open", Path: name, Err: errLeavesProject}
}

// lookUp fails for a name that does not exist, and with errNotPlain where a link is on the way.
// It remembers only the names that pass, since a missing file may be there when "serve" looks again.
func (f *folder) lookUp(name string) error {
	if _, isKnown := f.plain.Load(name); isKnown || name == "." {
		return nil
	}
	if err := f.lookUp(path.Dir(name)); err != nil {
		return err
	}
	info, err := os.Lstat(filepath.Join(f.dir, filepath.FromSlash(name)))
	if err != nil {
		return err
	}
	if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		return errNotPlain
	}
	f.plain.Store(name, true)
	return nil
}

// excludes matches as git does: a pattern takes all below a folder, one without a slash matches at any depth, and the last that matches counts.
// One that starts with "!" takes files back, so a folder then stays open for them.
func (f *folder) excludes(name string) (isExcluded bool) {
	hasExceptions := false
	for _, written := range f.exclude {
		pattern, isException := strings.CutPrefix(strings.TrimSuffix(written, "/"), "!")
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(path.Clean(pattern), "/")
		hasExceptions = hasExceptions || isException
		if name != "." && (doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)) {
			isExcluded = !isException
		}
	}
	if isExcluded && hasExceptions {
		info, err := fs.Stat(cmp.Or(f.tagged, os.DirFS(f.dir)), name)
		return err != nil || !info.IsDir()
	}
	return isExcluded
}

// below gives the way from a folder down to a path, with slashes, if there is one.
func below(dir, name string) (string, bool) {
	inner, err := filepath.Rel(dir, name)
	return filepath.ToSlash(inner), err == nil && filepath.IsLocal(inner)
}

func realPath(name string) string {
	absolute, _ := filepath.Abs(name)
	if followed, err := filepath.EvalSymlinks(absolute); err == nil {
		return followed
	}
	return absolute
}
