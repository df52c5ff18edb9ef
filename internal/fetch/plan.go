package fetch

import (
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
)

// target is one address and the file that it goes to.
type target struct {
	url   *url.URL
	shown string // the address without its secrets
	path  string // from the working folder
	name  string // from the config's folder, with slashes
	pos   diag.Pos
}

// fileExtensions tell a path that names a file from a folder such as "v1.2" or "k8s.io".
var fileExtensions = []string{".md", ".markdown", ".mdx", ".rst", ".txt", ".json", ".yaml", ".yml", ".html", ".htm", ".proto"}

func plan(site *config.Site, log *diag.Log) []target {
	var targets []target
	taken := map[string]string{}
	for _, source := range site.Sources {
		for _, address := range source.URLs {
			parsed, _ := url.Parse(address) // package config has checked it
			file, problem := destination(source, parsed)
			other, again := taken[strings.ToLower(file)]
			switch {
			case problem != "":
				log.Error(source.Pos, "bad-value", problem, "give the address a source of its own, whose path is a file")
			case again && other != address:
				log.Error(source.Pos, "collision", "two addresses would both be saved as "+file, "give one a source with another path")
			case !again:
				taken[strings.ToLower(file)] = address
				targets = append(targets, target{parsed, config.WithoutSecrets(address), file, nameInLock(site.File, file), source.Pos})
			}
		}
	}
	return targets
}

// destination is the source's path if that is a file, else the address's last part within it.
func destination(source *config.Source, address *url.URL) (file, problem string) {
	info, err := os.Stat(source.Path)
	name := path.Base(address.Path)
	switch {
	case err != nil && strings.ContainsAny(source.Path, "*?"):
		return "", "a pattern is no place to download into"
	case err == nil && !info.IsDir(), err != nil && slices.Contains(fileExtensions, strings.ToLower(filepath.Ext(source.Path))):
		return source.Path, ""
	case strings.HasSuffix(address.Path, "/") || strings.HasPrefix(name, ".") || strings.ContainsAny(name, `\:`) || !filepath.IsLocal(name):
		return "", fmt.Sprintf("%s does not end in a file name", config.WithoutSecrets(address.String()))
	}
	return filepath.Join(source.Path, name), ""
}

func nameInLock(configFile, file string) string {
	dir, _ := filepath.Abs(filepath.Dir(configFile))
	absolute, _ := filepath.Abs(file)
	if name, err := filepath.Rel(dir, absolute); err == nil {
		return filepath.ToSlash(name)
	}
	return filepath.ToSlash(absolute) // on another drive
}
