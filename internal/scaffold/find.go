package scaffold

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/build"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/source"
)

// findChangelogs returns the files and folders that are named as changelogs and read as ones.
func findChangelogs(dir string, fsys fs.FS) (found []string) {
	_ = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil //nolint:nilerr // a folder that cannot be read holds nothing to list
		}
		if entry.IsDir() && (source.SkipsFolder(fsys, name) != "" || source.IsBorrowed(name+"/") || isSample.MatchString(name)) {
			return fs.SkipDir
		}
		isLink := entry.Type() == fs.ModeSymlink // its target is found under its own name
		isNamedSo := entry.IsDir() && (source.IsChangelogFolder(name) || entry.Name() == "notes") || !entry.IsDir() && source.IsChangelogName(name)
		if !isLink && isNamedSo && hasReleases(dir, name) {
			if found = append(found, name); entry.IsDir() {
				return fs.SkipDir
			}
		}
		return nil
	})
	return found
}

var isSample = regexp.MustCompile(`(^|/)(tests?|__tests__|examples?|samples?|templates?)$`)

// hasReleases tells HISTORY.md from history.go.
func hasReleases(dir, name string) bool {
	results, failed := read(dir, name)
	if failed && len(results) == 0 { // a changelog with errors counts, so that the build reports them
		info, err := os.Stat(filepath.Join(dir, name))
		return err == nil && info.Size() > 100 && slices.Contains([]string{".md", ".markdown"}, strings.ToLower(path.Ext(name)))
	}
	return slices.ContainsFunc(results, func(result *source.Result) bool {
		// Schedules and checklists are named for versions too, but list no changes.
		return slices.ContainsFunc(result.Releases, func(release *model.Release) bool {
			return result.File.Named || slices.ContainsFunc(release.Entries, func(e *model.Entry) bool { return e.Kind != model.KindProse })
		})
	})
}

// read reads paths as the config in dir would.
func read(dir string, names ...string) (results []*source.Result, failed bool) {
	var log diag.Log
	settings := &config.Site{File: filepath.Join(dir, ConfigFile)}
	for _, name := range names {
		settings.Sources = append(settings.Sources, &config.Source{Path: filepath.Join(dir, name)})
	}
	results, _ = build.Read(settings, &log)
	return results, log.Failed()
}
