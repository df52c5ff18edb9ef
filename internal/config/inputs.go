package config

import (
	"path/filepath"
	"slices"
	"strings"
)

// Inputs lists the files and folders that the settings name, with patterns expanded. Some may not exist.
func (s *Site) Inputs() []string {
	inputs := append([]string{s.File, s.Topics, s.Synonyms, s.Theme.Logo, s.Theme.DarkLogo, s.Theme.Folder, s.Theme.Mermaid}, s.Theme.CSS...)
	for _, project := range s.Projects {
		inputs = append(inputs, project.Dates)
	}
	for _, source := range s.Sources {
		if strings.EqualFold(source.Kind, "git") {
			continue // its folder's files are not read
		}
		inputs = append(append(inputs, source.Path, source.SidebarFile()), slices.Concat(source.Shortcodes, source.Static)...)
		if !exists(source.Path) {
			matches, _ := filepath.Glob(source.Path) // a bad pattern matches nothing
			inputs = append(inputs, matches...)
		}
	}
	return slices.DeleteFunc(inputs, func(path string) bool { return path == "" })
}

// Candidates lists the config files that Resolve may read, given the same arguments.
func Candidates(file string, paths []string) []string {
	switch {
	case file != "":
		return []string{file}
	case len(paths) > 0:
		return nil
	}
	return defaultFiles
}
