package scaffold

import (
	"io/fs"
	"path/filepath"
	"slices"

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
		if entry.IsDir() && source.SkipsFolder(fsys, name) {
			return fs.SkipDir
		}
		isLink := entry.Type() == fs.ModeSymlink // its target is found under its own name
		if !isLink && source.IsChangelogName(name) && hasReleases(filepath.Join(dir, name)) {
			found = append(found, name)
			if entry.IsDir() {
				return fs.SkipDir
			}
		}
		return nil
	})
	return found
}

// hasReleases tells HISTORY.md from history.go. A changelog with errors counts, so that the build reports them.
func hasReleases(path string) bool {
	var log diag.Log
	site := build.Load(config.Resolve("", []string{path}, &log), &log)
	if site != nil {
		return slices.ContainsFunc(site.Projects, func(project *model.Project) bool { return len(project.Releases) > 0 })
	}
	extension := filepath.Ext(path)
	return extension == ".md" || extension == ".markdown"
}
