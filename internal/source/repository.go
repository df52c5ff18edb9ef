package source

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"almanac/internal/config"
	"almanac/internal/git"
)

// The kinds for which a source's tags name releases, and not copies of its files.
const (
	GitKind       = "git"
	NoteFilesKind = "note-files"
)

// addRepository adds one File, with no text, that stands for the history of the source's folder.
func (f *finder) addRepository(source *config.Source) error {
	const name = "git log"
	dir := realPath(source.Path)
	if info, err := os.Stat(dir); err != nil {
		return err
	} else if !info.IsDir() || git.Top(dir) == "" {
		return errors.New("its kind is git, but it is no folder of a git repository")
	}
	file := &File{
		Path: filepath.Join(source.Path, name), Name: name, FS: fstest.MapFS{name: {Data: []byte(name)}}, Named: true, Source: source, Log: f.log,
		real: filepath.Join(dir, name), root: dir, base: realPath(f.site.Dir()),
	}
	f.log.Silence(file.Path, source.Ignore)
	f.files = append(f.files, file)
	return nil
}

// InRepository gives the work tree that holds the file, or "", and the file's path from there.
func (f *File) InRepository() (top, path string) {
	if top = git.Top(f.real); top != "" {
		path, _ = below(top, f.real)
	}
	return top, path
}

// PackageFolder gives the folder of the package that the file belongs to, from the top of its repository. It is "." outside any.
func (f *File) PackageFolder() string {
	top := git.Top(f.real)
	folder, _ := below(top, homeOf(f.real, top))
	return folder
}

// IsAtHome reports whether the repository that holds the file is its project's, so that the tags are too.
func (f *File) IsAtHome() bool {
	top := git.Top(f.real)
	switch id := f.Identity; {
	case top == "" || len(f.Source.URLs) > 0:
		return false
	case id.RepositoryFrom == FromRemote:
		return id.Repository.URL != ""
	case f.root != top && git.Ignores(top, f.root):
		return false
	default:
		// A fork has another owner, so the name decides.
		remote, _ := git.Remote(top)
		return remote == "" && id.RepositoryFrom != FromAddress || strings.EqualFold(git.RepositoryAt(remote).Name(), id.Repository.Name())
	}
}
