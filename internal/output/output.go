// Package output takes the files of a site and keeps them: in a Folder, in an
// Archive or in Memory. Each is a model.Sink that logs its own failures.
//
// A Folder may hold other people's files too, so it keeps its own state apart:
//
//	.almanac/lock      held while a build runs
//	.almanac/manifest  the path and hash of each file that Almanac wrote
//	.almanac/stage/    new and changed files, until the build has succeeded
//
// Put compares each file with the one on disk and stages it if they differ.
// Commit first adds the staged files to the manifest, then renames them into
// place, and last removes what the site no longer has. Wherever a build stops,
// every file is whole and listed, so the next build can finish the job.
package output

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
	"unicode"

	"almanac/internal/diag"
)

// names admits each file once, and only if it can lie beside the others on every disk.
type names struct {
	log *diag.Log

	mu    sync.Mutex
	taken map[string]string // by lower-case path: as spelled, and with a final slash for a folder
	files int
}

// claim reports whether a file may be written, and logs why not.
func (n *names) claim(url string) bool {
	if !isSitePath(url) {
		n.log.Error(diag.Pos{}, "bad-name", fmt.Sprintf("%q cannot be a file of the site", url), "rename what it is made from")
		return false
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.taken == nil {
		n.taken = map[string]string{}
	}
	for name, spelled := url, url; name != "."; name, spelled = path.Dir(name), path.Dir(name)+"/" {
		key := strings.ToLower(name)
		other, taken := n.taken[key]
		if taken && other == spelled && name != url {
			break
		}
		if taken {
			n.log.Error(diag.Pos{}, "collision", fmt.Sprintf("%q and %q would be one file on some disks", min(other, spelled), max(other, spelled)),
				"rename what one of them is made from")
			return false
		}
		n.taken[key] = spelled
	}
	n.files++
	return true
}

// Count is the number of files so far.
func (n *names) Count() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.files
}

// isSitePath reports whether a name stays inside the site on every system, and clear of git's files and ours.
func isSitePath(name string) bool {
	if !fs.ValidPath(name) || name == "." || strings.ContainsAny(name, `\:`) || strings.ContainsFunc(name, unicode.IsControl) {
		return false
	}
	for part := range strings.SplitSeq(name, "/") {
		if strings.EqualFold(part, ".git") || strings.EqualFold(part, stateFolder) {
			return false
		}
	}
	return true
}

// Memory keeps a site's files by URL.
type Memory struct {
	names
	Files map[string][]byte
}

// NewMemory returns an empty site.
func NewMemory(log *diag.Log) *Memory {
	return &Memory{names: names{log: log}, Files: map[string][]byte{}}
}

// Put keeps a copy of the data.
func (m *Memory) Put(url string, pieces ...[]byte) {
	if !m.claim(url) {
		return
	}
	data := bytes.Join(pieces, nil)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Files[url] = data
}
