package scaffold

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/build"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/source"
)

// findChangelogs returns the files and folders that are named as changelogs and read as ones, and the kinds of their notes.
func findChangelogs(dir string, fsys fs.FS) (found []string, kinds map[model.Kind]bool) {
	kinds = map[model.Kind]bool{}
	_ = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil //nolint:nilerr // a folder that cannot be read holds nothing to list
		}
		if entry.IsDir() && source.SkipsFolder(fsys, name) {
			return fs.SkipDir
		}
		isLink := entry.Type() == fs.ModeSymlink // its target is found under its own name
		isNamedSo := source.IsChangelogFolder(name) || !entry.IsDir() && source.IsChangelogName(name)
		if !isLink && isNamedSo && hasReleases(filepath.Join(dir, name), kinds) {
			found = append(found, name)
			if entry.IsDir() {
				return fs.SkipDir
			}
		}
		return nil
	})
	return found, kinds
}

// hasReleases tells HISTORY.md from history.go, and adds the kinds of its notes to the set.
func hasReleases(path string, kinds map[model.Kind]bool) (found bool) {
	var log diag.Log
	site := build.Load(config.Resolve("", []string{path}, &log), &log)
	if site == nil { // a changelog with errors counts, so that the build reports them
		return slices.Contains([]string{".md", ".markdown"}, strings.ToLower(filepath.Ext(path)))
	}
	for _, project := range site.Projects {
		for _, release := range project.Releases {
			found = true
			for _, entry := range release.Entries {
				kinds[entry.Kind] = true
			}
		}
	}
	return found
}
