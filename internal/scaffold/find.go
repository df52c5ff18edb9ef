package scaffold

import (
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/build"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/notefile"
)

// repository is the folder that Init looks through.
type repository struct {
	root     string // as the user named it
	absolute string
	fsys     fs.FS
	files    []string // its own, in order

	noteFolders []string
	hasTags     bool
}

func openRepository(dir string, fsys fs.FS) *repository {
	r := &repository{root: dir, fsys: fsys}
	r.absolute, _ = filepath.Abs(dir)
	r.noteFolders, r.hasTags = notefile.Find(dir)
	_ = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".": // a folder that cannot be read holds nothing to list
		case entry.IsDir() && (source.SkipsFolder(fsys, name) != "" || source.IsBorrowed(name+"/")):
			return fs.SkipDir
		case entry.Type().IsRegular(): // a link's target is found under its own name
			r.files = append(r.files, name)
		}
		return nil //nolint:nilerr // see above
	})
	return r
}

func (r *repository) has(name string) bool {
	_, err := fs.Stat(r.fsys, name)
	return err == nil
}

// count gives the number of files below a folder that pass a test.
func (r *repository) count(dir string, passes func(string) bool) int {
	return lists.Count(r.files, func(name string) bool { return isBelow(name, dir) && passes(name) })
}

func isBelow(name, dir string) bool {
	rest, ok := strings.CutPrefix(name, dir)
	return dir == "." || ok && (rest == "" || rest[0] == '/')
}

func isOtherProse(name string) bool {
	return slices.Contains([]string{".rst", ".adoc", ".asciidoc"}, strings.ToLower(path.Ext(name)))
}

var isSample = regexp.MustCompile(`(^|/)(tests?|__tests__|e2e|examples?|exampleSite|samples?|templates?|themes|scripts)/`).MatchString

// findChangelogs returns the files and folders that are named as changelogs and read as ones.
func (r *repository) findChangelogs() (found []string) {
	tried := map[string]bool{}
	for _, file := range r.files {
		if isSample(file) || len(found) > 0 && isBelow(file, found[len(found)-1]) {
			continue
		}
		parts := strings.Split(file, "/")
		for i := range parts {
			name := path.Join(parts[:i+1]...)
			isNamedSo := name != file && (source.IsChangelogFolder(name) || parts[i] == "notes") || name == file && source.IsChangelogName(name)
			if isNamedSo && !tried[name] {
				tried[name] = true
				if r.hasReleases(name) {
					found = append(found, name)
					break
				}
			}
		}
	}
	return found
}

// hasReleases tells HISTORY.md from history.go.
func (r *repository) hasReleases(name string) bool {
	results, problem := r.read(config.Source{Path: name})
	if problem != "" && len(results) == 0 { // a changelog with errors counts, so that the build reports them
		info, err := fs.Stat(r.fsys, name)
		return err == nil && info.Size() > 100 && slices.Contains([]string{".md", ".markdown"}, strings.ToLower(path.Ext(name)))
	}
	return slices.ContainsFunc(results, func(result *source.Result) bool {
		// Schedules and checklists are named for versions too, but list no changes.
		return slices.ContainsFunc(result.Releases, func(release *model.Release) bool {
			return result.File.Named || slices.ContainsFunc(release.Entries, func(e *model.Entry) bool { return e.Kind != model.KindProse })
		})
	})
}

// read reads sources as the config would, and gives the first error, if any.
func (r *repository) read(sources ...config.Source) (results []*source.Result, problem string) {
	var log diag.Log
	settings := &config.Site{File: filepath.Join(r.root, ConfigFile)}
	for _, from := range sources {
		from.Path = filepath.Join(r.root, from.Path)
		settings.Sources = append(settings.Sources, &from)
	}
	results, _ = build.Read(settings, &log)
	for _, found := range log.All() {
		if found.Severity == diag.Error && found.Code != "no-sources" {
			return results, found.Message
		}
	}
	return results, ""
}
