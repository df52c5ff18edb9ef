package config

import (
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/textfile"
	"almanac/internal/yamlfile"
)

// defaultFiles are tried in order when neither a config nor a path is given.
var defaultFiles = []string{"site.yaml", filepath.Join("content", "site.yaml")}

// Resolve reads the config file, if any, and adds the paths as sources. It returns nil after logging errors.
func Resolve(file string, paths []string, log *diag.Log) *Site {
	if file == "" && len(paths) == 0 {
		found := slices.IndexFunc(defaultFiles, exists)
		if found < 0 {
			log.Error(diag.Pos{}, "no-config", "there is no site.yaml or content/site.yaml here",
				"name a file, as in \"almanac build CHANGELOG.md\", or run \"almanac init\"")
			return nil
		}
		file = defaultFiles[found]
	}
	site := &Site{File: file}
	if file != "" {
		dir := filepath.Dir(file)
		text, ok := textfile.ReadPath(file, log)
		if !ok {
			return nil
		}
		yamlfile.Load(text, file, site, log)
		site.validate(text, log)
		site.rebase(dir)
	}
	for _, path := range paths {
		site.Sources = append(site.Sources, &Source{Path: path})
	}
	if log.Failed() {
		return nil
	}
	return site
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// rebase makes paths that were relative to the config file relative to the working folder.
func (s *Site) rebase(dir string) {
	if s.Topics == "" && exists(filepath.Join(dir, "topics")) {
		s.Topics = "topics"
	}
	if s.Synonyms == "" && exists(filepath.Join(dir, "synonyms.yaml")) {
		s.Synonyms = "synonyms.yaml"
	}
	paths := []*string{&s.Topics, &s.Synonyms, &s.Theme.Logo, &s.Theme.DarkLogo, &s.Theme.Folder, &s.Theme.Mermaid}
	for i := range s.Theme.CSS {
		paths = append(paths, &s.Theme.CSS[i])
	}
	for _, project := range s.Projects {
		paths = append(paths, &project.Dates)
	}
	for _, source := range s.Sources {
		paths = append(paths, &source.Path)
		for _, folders := range [][]string{source.Includes, source.Shortcodes, source.Static} {
			for i := range folders {
				paths = append(paths, &folders[i])
			}
		}
	}
	for _, path := range paths {
		if rest, ok := strings.CutPrefix(*path, "$GOROOT"); ok {
			*path = filepath.Join(goRoot(), rest)
		} else if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(dir, strings.ReplaceAll(*path, `\`, "/"))
		}
	}
}

// goRoot finds the installed Go. Without one it leaves the name, for the warning about a missing source.
func goRoot() string {
	if root := build.Default.GOROOT; root != "" && exists(root) {
		return root
	}
	if out, err := exec.Command("go", "env", "GOROOT").Output(); err == nil {
		return strings.TrimSpace(string(out))
	}
	return "$GOROOT"
}
