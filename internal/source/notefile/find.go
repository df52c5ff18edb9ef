package notefile

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/source"
	"almanac/internal/source/history"
)

// Find looks at a project for "almanac init". It gives the folders of note files, from dir and with
// slashes, and reports whether dir is the top of a repository in which the kind git would find releases.
func Find(dir string) (folders []string, hasTags bool) {
	fsys := os.DirFS(dir)
	_ = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || !entry.IsDir() {
			return nil //nolint:nilerr // a folder that cannot be read holds nothing to list
		}
		base := entry.Name()
		isTools := toolFolder().MatchString(base) || strings.HasSuffix(name, ".changes/unreleased")
		switch {
		case !isTools && base != ".changes" && source.SkipsFolder(fsys, name) != "", source.IsBorrowed(name + "/"), slices.Contains(samples, base):
			return fs.SkipDir
		case isTools || source.IsNotesFolder(base) && holdsNoteFiles(dir, fsys, name):
			folders = append(folders, name)
			return fs.SkipDir
		}
		return nil
	})
	if absolute, _ := filepath.Abs(dir); git.Top(absolute) == absolute {
		series, _ := history.ReadTags(absolute, "", "")
		hasTags = len(series) > 0
	}
	return folders, hasTags
}

var samples = []string{"test", "tests", "__tests__", "example", "examples"}

// holdsNoteFiles reports whether most of a few files directly in a folder are notes.
func holdsNoteFiles(dir string, fsys fs.FS, folder string) bool {
	const sample = 10
	entries, _ := fs.ReadDir(fsys, folder)
	site := &config.Site{File: filepath.Join(dir, "site.yaml")}
	for _, entry := range entries {
		if name := entry.Name(); entry.Type().IsRegular() && name[0] != '.' && !toolsOwn().MatchString(name) && len(site.Sources) < sample {
			site.Sources = append(site.Sources, &config.Source{Path: filepath.Join(dir, path.Join(folder, name))})
		}
	}
	sniffer := Kind
	sniffer.Start, sniffer.HasNotes, sniffer.Read = nil, false, func(*source.File) *source.Result { return &source.Result{} }
	results, _ := source.ReadAll(site, []source.Kind{sniffer}, new(diag.Log))
	return 2*len(results) > len(site.Sources)
}
