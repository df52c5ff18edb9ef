package config

import (
	"fmt"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
)

// SidebarFile gives the file that the source's sidebar names, or "" if it names none.
func (s *Source) SidebarFile() string {
	if s.Sidebar == nil || s.Sidebar.Kind != yaml.ScalarNode {
		return ""
	}
	return filepath.Join(filepath.Dir(s.Pos.File), s.Sidebar.Value)
}

// validateGuides reports bad values among the keys that place guides.
func (s *Site) validateGuides(text string, log *diag.Log) {
	isPath := func(value string) bool {
		return !strings.ContainsAny(value, `:?\`) && !strings.Contains("/"+value+"/", "/../")
	}
	for _, source := range s.Sources {
		for key, value := range map[string]string{"at": source.At, "latest_at": source.LatestAt, "version": source.Version} {
			if !isPath(value) {
				log.Error(source.Pos, "bad-value", fmt.Sprintf("%s %q cannot be part of an address", key, value), "write a path such as /docs, or a name such as next")
			}
		}
		hasVersions := source.Version != "" || source.Tags != "" || strings.Contains(source.Path, VersionSlot)
		if !hasVersions && (strings.Contains(source.At, VersionSlot) || source.Latest != "" || source.LatestAt != "") {
			log.Error(source.Pos, "bad-value", "at, latest or latest_at speaks of versions, but the source has none", "put {version} in its path, or set tags or version")
		}
	}
	for from, to := range s.Redirects {
		if !isPath(from) || !isWebURL(to) && !isPath(to) {
			log.Error(s.keyPos(text, "redirects"), "bad-value", fmt.Sprintf("the redirect from %q needs a path and a path or web address", from), "write it like /old/: /new/")
		}
	}
}
