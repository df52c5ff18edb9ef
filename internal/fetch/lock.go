package fetch

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/output"
	"almanac/internal/textfile"
)

const lockVersion = 1

// lock is the file site.lock beside site.yaml.
type lock struct {
	path    string
	Version int   `json:"version"`
	Files   []pin `json:"files"` // sorted by path
}

// pin records one download.
type pin struct {
	Path         string `json:"path"`
	URL          string `json:"url"`
	SHA256       string `json:"sha256"`
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`
}

func readLock(configFile string, log *diag.Log) *lock {
	l := &lock{path: strings.TrimSuffix(configFile, filepath.Ext(configFile)) + ".lock"}
	if _, err := os.Lstat(l.path); errors.Is(err, fs.ErrNotExist) {
		return l
	}
	text, ok := textfile.ReadPath(l.path, log)
	if !ok {
		return l
	}
	pos := diag.Pos{File: l.path}
	err := json.Unmarshal([]byte(text), l)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		pos.Line = strings.Count(text[:max(syntax.Offset-1, 0)], "\n") + 1
	}
	switch {
	case l.Version > lockVersion:
		log.Error(pos, "lock", fmt.Sprintf("the lock file has version %d, and this release reads up to %d", l.Version, lockVersion), "upgrade almanac")
	case err != nil || l.Version != lockVersion:
		log.Error(pos, "lock", "this is not a valid lock file", `restore it, or delete it and run "almanac fetch --update"`)
	}
	return l
}

func (l *lock) find(path string) pin {
	if at := slices.IndexFunc(l.Files, func(p pin) bool { return p.Path == path }); at >= 0 {
		found := l.Files[at]
		found.URL = config.WithoutSecrets(found.URL) // the first release stored the whole query
		return found
	}
	return pin{}
}

// save writes the lock if the pins differ from those it has.
func (l *lock) save(pins []pin, log *diag.Log) {
	pins = slices.DeleteFunc(pins, func(p pin) bool { return p.SHA256 == "" })
	slices.SortFunc(pins, func(a, b pin) int { return cmp.Compare(a.Path, b.Path) })
	if slices.Equal(pins, l.Files) {
		return
	}
	l.Version, l.Files = lockVersion, pins
	err := output.Replace(l.path, func(out io.Writer) error {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(l)
	})
	if err != nil {
		log.Error(diag.Pos{File: l.path}, "lock", "cannot write the lock file: "+err.Error(), "check the free space and permissions")
	}
}

// hashFile returns "" for a file that cannot be read.
func hashFile(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	return hash(data)
}

func hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
