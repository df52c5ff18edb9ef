package theme

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/assets"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/markup/dialect"
	"almanac/internal/textfile"
	"almanac/templates"
)

// sourceFile is a template or an asset.
type sourceFile struct {
	name string // within its folder: "css/base.css"
	path string // on disk; "" if built in
	fsys fs.FS
}

// fileSet is the built-in files with the user's laid over them, sorted by name.
type fileSet struct {
	templates, assets []sourceFile
}

func loadFiles(settings config.Theme, log *diag.Log) fileSet {
	require := func(key, path string, folder bool) bool {
		info, err := os.Stat(path)
		found := err == nil && info.IsDir() == folder
		if path != "" && !found {
			log.Error(settings.Pos, "no-theme", fmt.Sprintf("there is no theme %s %s", key, path), "give its path from the config file's folder")
		}
		return found
	}
	require("logo", settings.Logo, false)
	require("script", settings.Mermaid, false)
	for _, sheet := range settings.CSS {
		require("style sheet", sheet, false)
	}
	hasFolder := require("folder", settings.Folder, true)
	overlay := func(builtIn fs.FS, folder string) []sourceFile {
		files := map[string]sourceFile{}
		listFiles(builtIn, "", files, log)
		if dir := filepath.Join(settings.Folder, folder); hasFolder && !isLink(dir, log) {
			listFiles(os.DirFS(dir), dir, files, log)
		}
		return slices.SortedFunc(maps.Values(files), func(a, b sourceFile) int { return strings.Compare(a.name, b.name) })
	}
	loaded := fileSet{templates: overlay(templates.Files, "templates"), assets: overlay(assets.Files, "assets")}
	// Shortcodes are run when guides are read.
	loaded.templates = slices.DeleteFunc(loaded.templates, func(file sourceFile) bool { return strings.HasPrefix(file.name, dialect.ThemeFolder+"/") })
	loaded.warnOfUnused(settings, log)
	return loaded
}

// listFiles adds the files of fsys, which is the folder dir on disk or, without one, built in.
func listFiles(fsys fs.FS, dir string, files map[string]sourceFile, log *diag.Log) {
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != "." && strings.HasPrefix(path.Base(name), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case dir == "" && !entry.IsDir():
			files[name] = sourceFile{name: name, fsys: fsys}
		case !entry.IsDir() && !isLink(filepath.Join(dir, name), log):
			files[name] = sourceFile{name: name, path: filepath.Join(dir, name), fsys: fsys}
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		log.Error(diag.Pos{File: dir}, "unreadable", err.Error(), "check the folder's permissions")
	}
}

// isLink refuses a symbolic link, which could publish any file of the machine.
func isLink(path string, log *diag.Log) bool {
	if info, err := os.Lstat(path); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return false
	}
	log.Error(diag.Pos{File: path}, "symlink", "a theme's files cannot be links", "copy the file here")
	return true
}

// diskFile stands for a file that the config names.
func diskFile(path string) sourceFile {
	return sourceFile{name: filepath.Base(path), path: path, fsys: os.DirFS(filepath.Dir(path))}
}

// shown names the file in diagnostics.
func (f sourceFile) shown() string {
	if f.path == "" {
		return "(built in) " + f.name
	}
	return f.path
}

func (f sourceFile) text(log *diag.Log) string {
	text, _ := textfile.Read(f.fsys, f.name, f.shown(), log)
	return text
}

func (f sourceFile) bytes(log *diag.Log) []byte {
	data, _ := textfile.ReadBytes(f.fsys, f.name, f.shown(), log)
	return data
}
