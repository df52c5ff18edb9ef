package theme

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/assets"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/source"
	"almanac/internal/words"
	"almanac/templates"
)

// NoteTemplate has no built-in file: without the user's, notes are written in Go, which is faster.
const NoteTemplate = "note.html"

var cssURL = words.Pattern(`url\(\s*["']?([^"')#?\s]+)`)

// warnOfUnused reports the user's files that would do nothing, and the files that their style sheets lack.
func (t fileSet) warnOfUnused(settings config.Theme, log *diag.Log) {
	var own []sourceFile
	var all strings.Builder
	for _, file := range slices.Concat(t.templates, t.assets) {
		if extension := path.Ext(file.name); file.path != "" && (extension == ".html" || extension == ".js" || extension == ".css") {
			own = append(own, file)
			all.WriteString(file.text(log))
		}
	}
	for _, sheet := range settings.CSS {
		if _, err := os.Stat(sheet); err == nil {
			own = append(own, diskFile(sheet))
		}
	}
	isNamed := func(name string) bool {
		return regexp.MustCompile("[\"'`./]" + regexp.QuoteMeta(name) + `\b`).MatchString(all.String())
	}
	for _, file := range own {
		pos, stem := diag.Pos{File: file.path}, strings.TrimSuffix(path.Base(file.name), ".js")
		bundle := stem[strings.LastIndexByte(stem, '.')+1:]
		switch {
		case path.Ext(file.name) == ".css":
			t.warnOfMissingURLs(file, log)
		case slices.ContainsFunc(t.templates, func(other sourceFile) bool { return other.path == file.path }):
			if builtIn, _ := doublestar.Glob(templates.Files, "**/*.html"); !slices.Contains(builtIn, file.name) && file.name != NoteTemplate && !isNamed(file.name) {
				log.Warn(pos, "no-effect", "no page uses the template "+file.name, fmt.Sprintf("the nearest built-in name is %q", words.Nearest(file.name, builtIn)))
			}
		case path.Ext(file.name) == ".js" && strings.HasPrefix(file.name, "js/"):
			if _, err := fs.Stat(assets.Files, "js/"+bundle+".js"); err != nil && !isNamed(bundle) {
				log.Warn(pos, "no-effect", "no page loads the script "+file.name, fmt.Sprintf("name it %s.site.js to run it on every page", bundle))
			}
		}
	}
	warnOfMisplaced(settings, log)
}

func (t fileSet) warnOfMissingURLs(sheet sourceFile, log *diag.Log) {
	for i, line := range strings.Split(sheet.text(log), "\n") {
		for _, match := range cssURL().FindAllStringSubmatch(line, -1) {
			name, _ := url.PathUnescape(path.Clean(match[1]))
			isLocal := !strings.Contains(name, ":") && fs.ValidPath(name)
			if isLocal && !slices.ContainsFunc(t.assets, func(file sourceFile) bool { return file.name == name }) {
				log.Warn(diag.Pos{File: sheet.path, Line: i + 1}, "no-effect", "the site has no file for url("+match[1]+")", "put it at assets/"+name+" in the theme's folder")
			}
		}
	}
}

func warnOfMisplaced(settings config.Theme, log *diag.Log) {
	_ = fs.WalkDir(os.DirFS(settings.Folder), ".", func(name string, entry fs.DirEntry, err error) error {
		shown := filepath.Join(settings.Folder, name)
		switch {
		case err != nil || name == ".":
			return err // loadFiles reports the folder
		case entry.IsDir() && (name == "templates" || name == "assets" || source.SkipsFolder(os.DirFS(settings.Folder), name) != ""):
			return fs.SkipDir
		case slices.Contains([]string{".html", ".css", ".js"}, path.Ext(name)) && !slices.Contains(settings.CSS, shown):
			log.Warn(diag.Pos{File: shown}, "no-effect", "a theme's files count only in its templates/ and assets/", "move this one there")
		}
		return nil
	})
}
