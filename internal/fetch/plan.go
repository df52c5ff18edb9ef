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
	"almanac/internal/version"
)

// target is one address and the file that it goes to.
type target struct {
	url   *url.URL
	shown string // the address without its secrets, escaped as the lock has it
	path  string // from the working folder
	name  string // from the config's folder, with slashes
	pos   diag.Pos
}

// fileExtensions tell a path that names a file from a folder such as "v1.2" or "k8s.io".
var fileExtensions = []string{".md", ".markdown", ".mdx", ".rst", ".adoc", ".asciidoc", ".txt", ".json", ".yaml", ".yml", ".html", ".htm", ".proto"}

func plan(site *config.Site, log *diag.Log) []target {
	var targets []target
	taken := map[string]string{}
	for _, source := range site.Sources {
		for _, wanted := range downloads(source, log) {
			address := wanted.address
			parsed, _ := url.Parse(address) // package config has checked it
			file, problem := destination(wanted.path, parsed)
			other, isTaken := taken[strings.ToLower(file)]
			switch {
			case problem != "":
				log.Error(source.Pos, "bad-value", problem, "give the address a source of its own, whose path is a file")
			case isTaken && other != address:
				log.Error(source.Pos, "collision", "two addresses would both be saved as "+file, "give one a source with another path")
			case !isTaken:
				taken[strings.ToLower(file)] = address
				targets = append(targets, target{parsed, config.WithoutSecrets(parsed.String()), file, nameInLock(site.File, file), source.Pos})
			}
		}
	}
	return targets
}

// wish is an address with the path that it is for.
type wish struct{ address, path string }

// downloads fills in {version}: with each of the source's versions, or else with the one that an address has among its folders.
func downloads(source *config.Source, log *diag.Log) []wish {
	var all []wish
	for _, address := range source.URLs {
		versions := source.Versions
		switch hasSlot := strings.Contains(address, config.VersionSlot); {
		case !hasSlot && !strings.Contains(source.Path, config.VersionSlot):
			all = append(all, wish{address, source.Path})
			continue
		case !hasSlot:
			parsed, _ := url.Parse(address)
			versions = slices.DeleteFunc(strings.Split(path.Dir(parsed.Path), "/"), func(part string) bool { return !isVersion(part) || !strings.Contains(part, ".") })
			if versions = slices.Compact(versions); len(versions) > 1 {
				versions = nil
			}
		}
		if len(versions) == 0 || slices.ContainsFunc(versions, func(v string) bool { return !isVersion(v) }) {
			log.Error(source.Pos, "bad-value", fmt.Sprintf("it is not clear which versions %s stands for", config.WithoutSecrets(address)),
				"write {version} in the address, and list versions such as v1.2.0")
			continue
		}
		for _, v := range versions {
			all = append(all, wish{strings.ReplaceAll(address, config.VersionSlot, v), strings.ReplaceAll(source.Path, config.VersionSlot, v)})
		}
	}
	return all
}

// isVersion takes only what can be the name of a folder.
func isVersion(name string) bool {
	_, ok := version.Parse(name)
	return ok && !strings.Contains(name, "/")
}

// destination is the source's path if that is a file, else the address's last part within it.
func destination(into string, address *url.URL) (file, problem string) {
	info, err := os.Stat(into)
	name := path.Base(address.Path)
	switch {
	case err != nil && strings.ContainsAny(into, "*?"):
		return "", "a pattern is no place to download into"
	case err == nil && !info.IsDir(), err != nil && slices.Contains(fileExtensions, strings.ToLower(filepath.Ext(into))):
		return into, ""
	case strings.HasSuffix(address.Path, "/") || strings.HasPrefix(name, ".") || strings.ContainsAny(name, `\:`) || !filepath.IsLocal(name):
		return "", fmt.Sprintf("%s does not end in a file name", config.WithoutSecrets(address.String()))
	}
	return filepath.Join(into, name), ""
}

func nameInLock(configFile, file string) string {
	dir, _ := filepath.Abs(filepath.Dir(configFile))
	absolute, _ := filepath.Abs(file)
	if name, err := filepath.Rel(dir, absolute); err == nil {
		return filepath.ToSlash(name)
	}
	return filepath.ToSlash(absolute) // on another drive
}
