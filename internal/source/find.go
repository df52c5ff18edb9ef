package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
)

// finder turns the config's sources into files.
type finder struct {
	site  *config.Site
	kinds []Kind
	log   *diag.Log

	files    []foundFile
	seen     map[string]bool // absolute paths; a file that two sources reach is read once
	settings map[string]bool // absolute paths that are no sources
	roots    []*os.Root
}

type foundFile struct {
	*File
	size int64
}

// skippedFolders hold other people's files, as do hidden ones.
var skippedFolders = []string{"node_modules", "vendor", "third_party", "testdata", "fixtures", "__fixtures__", "venv"}

// builtSite marks a folder that Almanac wrote.
const builtSite = ".almanac"

const changelogWords = `(?i)^(change[-_ ]?logs?|changes|history|news|releases|release[-_ ]?notes|whats[-_ ]?new)`

var (
	changelogName   = regexp.MustCompile(changelogWords + `($|[^a-z])`)
	changelogFolder = regexp.MustCompile(changelogWords + `$`)
	licenceName     = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)($|[^a-z])`)
	// Any other plain text in a folder is taken for notes.
	toolText = regexp.MustCompile(`(?i)(^|/)(tests?/.*|requirements/.*|([^/]*[-_.])?(requirements|constraints)[^/]*|cmakelists|robots|llms|runtime)\.txt$`)
)

// IsChangelogName reports whether a file is named as changelogs are.
func IsChangelogName(name string) bool { return changelogName.MatchString(path.Base(name)) }

// IsChangelogFolder reports the same of a folder. "changelog-git" is more likely a package.
func IsChangelogFolder(name string) bool { return changelogFolder.MatchString(path.Base(name)) }

func (f *finder) add(source *config.Source) {
	paths := []string{source.Path}
	if _, err := os.Lstat(source.Path); err != nil {
		paths, _ = filepath.Glob(source.Path)
	}
	found := 0
	for _, name := range paths {
		count, err := f.addPath(source, name, name != source.Path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			f.log.Error(source.Pos, "unreadable", fmt.Sprintf("cannot read the source: %v", err), "check its path and permissions")
			return
		}
		found += count
	}
	if found > 0 {
		return
	}
	message, remedy := source.Path+" does not exist", "check the path"
	if _, err := os.Stat(source.Path); err == nil {
		message = source.Path + " holds no file that Almanac reads"
	}
	if len(source.URLs) > 0 {
		remedy = "run \"almanac fetch\""
	}
	if !source.Optional {
		f.log.Error(source.Pos, "missing-source", message, remedy)
	} else if !slices.Contains(source.Ignore, "missing-source") {
		f.log.Warn(source.Pos, "missing-source", message+", so the site lacks it", remedy)
	}
}

// addPath adds a file, or the files below a folder, and returns how many there are.
func (f *finder) addPath(source *config.Source, name string, matched bool) (int, error) {
	info, err := os.Stat(name)
	if err != nil {
		return 0, err
	}
	dir := name
	if !info.IsDir() {
		dir = filepath.Dir(name)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return 0, err
	}
	f.roots = append(f.roots, root)
	if !info.IsDir() {
		f.addFile(&File{Name: filepath.Base(name), FS: root.FS(), Named: !matched, Source: source}, dir, info.Size())
		return 1, nil
	}
	count := 0
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (SkipsFolder(root.FS(), name) || f.settings[absolutePath(filepath.Join(dir, name))]):
			return fs.SkipDir
		case entry.IsDir() || !f.isCandidate(source, entry.Name()) || toolText.MatchString(name):
			return nil
		}
		info, err := entry.Info()
		if err == nil {
			count++
			f.addFile(&File{Name: name, FS: root.FS(), Source: source}, dir, info.Size())
		}
		return err
	})
	return count, err
}

// SkipsFolder reports whether a folder within a source is passed over.
func SkipsFolder(fsys fs.FS, folder string) bool {
	name := path.Base(folder)
	if strings.HasPrefix(name, ".") || slices.Contains(skippedFolders, name) {
		return true
	}
	_, err := fs.Lstat(fsys, path.Join(folder, builtSite))
	return err == nil
}

// isCandidate reports whether a file that was met in a folder is worth opening.
func (f *finder) isCandidate(source *config.Source, name string) bool {
	if strings.HasPrefix(name, ".") || licenceName.MatchString(name) || path.Ext(name) == "" && !IsChangelogName(name) {
		return false
	}
	return slices.ContainsFunc(f.kinds, func(kind Kind) bool {
		return (source.Kind == "" || source.Kind == kind.Name) && kind.takes(name)
	})
}

func (f *finder) addFile(file *File, dir string, size int64) {
	file.Path, file.Log = filepath.Join(dir, filepath.FromSlash(file.Name)), f.log
	absolute := absolutePath(file.Path)
	if f.seen[absolute] || f.settings[absolute] {
		return
	}
	f.seen[absolute] = true
	file.Project = f.site.Project(f.projectName(file, absolute))
	f.log.Silence(file.Path, file.Source.Ignore)
	f.files = append(f.files, foundFile{file, size})
}

// settingsPaths gives the config and the files and folders that it gives another job than being a source.
func settingsPaths(site *config.Site) map[string]bool {
	names := []string{site.File, site.Topics, site.Theme.Folder}
	for _, project := range site.Projects {
		names = append(names, project.Dates)
	}
	paths := map[string]bool{}
	for _, name := range names {
		if name != "" {
			paths[absolutePath(name)] = true
		}
	}
	return paths
}

func absolutePath(name string) string {
	absolute, _ := filepath.Abs(name)
	return absolute
}

// projectName is "" when the file has to tell.
func (f *finder) projectName(file *File, absolute string) string {
	inConfig := file.Source.Pos.File != ""
	switch {
	case file.Source.Project != "":
		return file.Source.Project
	case !file.Named:
		return filepath.Base(filepath.Dir(absolute))
	case inConfig && len(f.site.Projects) == 1:
		return f.site.Projects[0].Name
	}
	return ""
}

func (f *finder) close() {
	for _, root := range f.roots {
		_ = root.Close() // nothing was written
	}
}
