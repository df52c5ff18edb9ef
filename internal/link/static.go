package link

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/textfile"
)

var (
	// hostFiles are settings for a host, which have no extension.
	hostFiles = []string{"CNAME", "_redirects"}
	// ownFiles are those that Almanac writes itself.
	ownFiles = []string{"robots.txt", "llms.txt"}
)

// staticFile is one of a folder that is published as it is.
type staticFile struct {
	folder *source.File
	name   string
	real   string
	data   []byte
}

// addStatic lists the files of the sources' static folders, by their addresses.
func (a *attachments) addStatic(settings *config.Site, log *diag.Log) {
	for _, from := range settings.Sources {
		for _, dir := range from.Static {
			if info, err := os.Stat(dir); err != nil || !info.IsDir() {
				log.Error(from.Pos, "missing-source", "the static folder "+dir+" does not exist", "check the path")
				continue
			}
			a.addFolder(from, source.Beside(settings, dir, filepath.Join(dir, "index.md"), log))
		}
	}
}

func (a *attachments) addFolder(from *config.Source, folder *source.File) {
	_ = fs.WalkDir(folder.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil //nolint:nilerr // a link to it will say that it is missing
		}
		if entry.IsDir() && source.SkipsFolder(folder.FS, name) != "" {
			return fs.SkipDir
		}
		if info, err := fs.Stat(folder.FS, name); err == nil && info.Mode().IsRegular() && !document.IsMarkdown(name) && !slices.Contains(ownFiles, name) &&
			!slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return !model.IsSafeName(part) }) {
			if _, absolute := folder.Locate(name); a.guard.Check(from, absolute) == nil {
				a.static["/"+name] = &staticFile{folder: folder, name: name, real: absolute}
				a.staticPaths[absolute] = "/" + name
			}
		}
		return nil
	})
}

// copyStatic puts those static files into the site that cannot run script there. The others get a harmless name if a link asks for them.
func (a *attachments) copyStatic() {
	var files []*staticFile
	for _, file := range a.static {
		extension := strings.ToLower(path.Ext(file.name))
		if slices.Contains(imageExtensions, extension) || slices.Contains(inertExtensions, extension) || slices.Contains(hostFiles, file.name) {
			files = append(files, file)
		}
	}
	parallel.Each(files, func(file *staticFile) {
		var problems diag.Log // a file that cannot be read fails the build only if a link asks for it
		data, ok := textfile.ReadBytes(file.folder.FS, file.name, file.real, &problems)
		wanted := strings.ToLower(path.Ext(file.name))
		if extension, safe := disarm(wanted, data); ok && (extension == wanted || wanted == "") {
			file.data = safe
		}
	})
	for _, file := range files {
		if file.data != nil {
			a.urls[file.real], a.files[file.name] = file.name, file.data
		}
	}
}
