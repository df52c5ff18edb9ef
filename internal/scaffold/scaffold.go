// Package scaffold starts a site in a folder: it finds the changelogs, and
// writes a config that lists them and an example topic. It overwrites nothing.
package scaffold

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
)

// ConfigFile is the name of the config that Init writes.
const ConfigFile = "site.yaml"

const (
	topicFile     = "topics/security.md"
	changelogFile = "CHANGELOG.md"
	sourcesSlot   = "  - " + changelogFile + "\n"
)

//go:embed starter
var starter embed.FS

// Result lists paths within the folder.
type Result struct {
	Found []string // changelogs, and folders of them
	Wrote []string
	Kept  []string // files that Init would have written
}

// Init starts a site in the folder, which need not exist. Where there is no changelog, it writes one to fill in.
func Init(dir string) (result Result, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return result, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()

	result.Found = findChangelogs(dir, root.FS())
	names := []string{ConfigFile, topicFile}
	if _, err := root.Lstat(ConfigFile); err != nil && len(result.Found) == 0 {
		names = append(names, changelogFile)
	}
	for _, name := range names {
		switch err := create(root, name, content(name, result.Found)); {
		case errors.Is(err, fs.ErrExist):
			result.Kept = append(result.Kept, name)
		case err != nil:
			return result, err
		default:
			result.Wrote = append(result.Wrote, name)
		}
	}
	return result, nil
}

func content(name string, sources []string) string {
	data, _ := starter.ReadFile("starter/" + name) // it is embedded
	if name != ConfigFile || len(sources) == 0 {
		return string(data)
	}
	var list strings.Builder
	for _, source := range sources {
		if strings.ContainsFunc(source, needsQuotes) {
			source = strconv.Quote(source)
		}
		list.WriteString("  - " + source + "\n")
	}
	return strings.Replace(string(data), sourcesSlot, list.String(), 1)
}

func needsQuotes(r rune) bool {
	return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-", r)
}

func create(root *os.Root, name, text string) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = root.Remove(name) // or the next run would keep half a file
	}
	return err
}
