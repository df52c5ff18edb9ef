package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/internal/config"
	"almanac/internal/diag"
)

// finder turns the config's sources into files.
type finder struct {
	site    *config.Site
	log     *diag.Log
	project string // the folder within which links are followed

	files    []*File
	settings map[string]bool // real paths that the config gives another job
	walked   map[string]bool // real paths of the linked folders, which could lead in a circle
}

func newFinder(site *config.Site, log *diag.Log) *finder {
	f := &finder{site: site, log: log, project: projectFolder(site), settings: map[string]bool{}, walked: map[string]bool{}}
	names := []string{site.File, site.Topics, site.Theme.Folder}
	for _, project := range site.Projects {
		names = append(names, project.Dates)
	}
	for _, name := range names {
		if name != "" {
			f.settings[realPath(name)] = true
		}
	}
	return f
}

// add finds the files of one source, those that will be left out too.
func (f *finder) add(source *config.Source) {
	provide := f.addMatches
	switch {
	case source.Kind == GitKind:
		provide = f.addRepository
	case source.Tags != "" && source.Kind != NoteFilesKind:
		provide = f.addTags
	case strings.Contains(source.Path, config.VersionSlot):
		provide = f.addVersionFolders
	}
	if err := provide(source); err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.log.Error(source.Pos, "unreadable", fmt.Sprintf("cannot read the source: %v", err), "check its path and permissions")
	}
}

// addMatches adds a path, or what it matches as a pattern.
func (f *finder) addMatches(source *config.Source) (err error) {
	paths, root := matches(source.Path)
	for _, name := range paths {
		err = cmp.Or(err, f.addPath(File{Source: source}, name, root))
	}
	return err
}

// matches gives a path that exists, or else what it matches as a pattern, with the part before any wildcard.
func matches(pattern string) (paths []string, root string) {
	if _, err := os.Lstat(pattern); err == nil {
		return []string{pattern}, pattern
	}
	var options []doublestar.GlobOption
	if strings.Contains(pattern, "**") {
		options = append(options, doublestar.WithNoFollow()) // links could lead in a circle
	}
	paths, _ = doublestar.FilepathGlob(pattern, options...) // a bad pattern matches nothing
	slices.Sort(paths)
	for root = pattern; strings.ContainsAny(root, "*?[{"); {
		root = filepath.Dir(root)
	}
	return paths, root
}

// addPath adds a file, or all below a folder. The root is the part of the source's path before any pattern.
func (f *finder) addPath(like File, name, root string) error {
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	dir := name
	if !info.IsDir() {
		dir = filepath.Dir(name)
	}
	in := openFolder(dir, f.project, like.Source.Exclude)
	like.Path, like.real, like.FS, like.Log = dir, in.dir, in, f.log
	like.root, like.base = realPath(root), realPath(f.site.Dir())
	if reason := skipsMatch(in, like.Source, root, name); reason != "" {
		like.Path, like.LeftOut = name, reason
		f.files = append(f.files, &like)
		return nil
	}
	if info.IsDir() {
		f.walked[in.dir] = true
		return f.walk(in, &like)
	}
	if info, err = os.Lstat(name); err != nil {
		return err
	}
	like.Named, like.matched = name == root, name != root
	return f.addEntry(in, &like, fs.FileInfoToDirEntry(info))
}

// skipsMatch says why what a pattern matched is left out: a wildcard enters no folder that a walk would not.
func skipsMatch(in *folder, source *config.Source, root, name string) Reason {
	inner, _ := below(root, name)
	if name == root {
		return ""
	} else if in.excludes(inner) {
		return excluded
	}
	written := strings.Split(filepath.ToSlash(source.Path), "/")
	for folder := inner; folder != "." && fs.ValidPath(folder); folder = path.Dir(folder) {
		if slices.Contains(written, path.Base(folder)) {
			continue
		}
		if reason := SkipsFolder(os.DirFS(root), folder); reason != "" {
			return reason
		} else if IsBorrowed(path.Base(folder)+"/") && source.Kind == "" {
			return borrowed
		}
	}
	return ""
}

func (f *finder) walk(in *folder, dir *File) error {
	entries, err := fs.ReadDir(in, cmp.Or(dir.Name, "."))
	for _, entry := range entries {
		err = cmp.Or(err, f.addEntry(in, dir, entry))
	}
	return err
}

func (f *finder) addEntry(in *folder, dir *File, entry fs.DirEntry) error {
	file := *dir
	file.Name, file.Path, file.real = path.Join(dir.Name, entry.Name()), filepath.Join(dir.Path, entry.Name()), filepath.Join(dir.real, entry.Name())
	f.log.Silence(file.Path, file.Source.Ignore)
	info, err := entry.Info()
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if file.real, err = in.follow(file.Name); err == nil {
			info, err = os.Stat(file.real)
		}
		file.isLink = true
	}
	switch {
	case in.excludes(file.Name), errors.Is(err, errExcluded):
		file.LeftOut = excluded
	case f.settings[file.real]:
		file.LeftOut = setting
	case strings.HasPrefix(entry.Name(), ".") && !file.IsAskedFor():
		file.LeftOut = hidden
	case err != nil:
		file.LeftOut = badLink
	case !info.IsDir():
		file.size = info.Size()
	case file.isLink && f.walked[file.real]:
		file.LeftOut = repeated
	case isDraftBundle(file.Source, in, file.Name):
		file.LeftOut = draft
	default:
		if file.LeftOut = SkipsFolder(in, file.Name); file.LeftOut == "" {
			f.walked[file.real] = true
			return f.walk(in, &file)
		}
	}
	f.files = append(f.files, &file)
	return nil
}

// dropRepeats lets a file that several paths reach belong to the first source, and to itself sooner than to a link.
func (f *finder) dropRepeats() {
	seen := map[string]bool{}
	for _, links := range []bool{false, true} {
		for _, file := range f.files {
			if file.isLink != links || file.LeftOut != "" {
				continue
			}
			key := file.real + "\n" + file.Version.Raw + "\n" + file.Source.At
			if file.isLink && file.Source.At != "" {
				key = file.Path // where the config places guides, each name is an address
			}
			if seen[key] {
				file.LeftOut = repeated
			}
			seen[key] = true
		}
	}
}
