package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
	"github.com/gofrs/flock"

	"almanac/internal/diag"
)

// Folder is an output folder during one build. Call Commit to publish, and Close in any case.
type Folder struct {
	names
	path        string
	made        []string // the folders that Open made, deepest first
	root        *os.Root
	lock        *flock.Flock
	live, stage *tree

	manifest string          // as it is on disk
	listed   []record        // by the manifest, when the build began
	ours     map[record]bool // the same with lower-case URLs, since a disk may ignore case
	failed   atomic.Bool

	// Guarded by names.mu.
	files   []file
	blocked []string // URLs whose place holds something that is not ours
}

type file struct {
	record
	staged bool
}

// emptyHash marks a file that a power cut left empty. Replacing it loses nothing.
var emptyHash = xxhash.Sum64(nil)

// Put stages a file, unless the folder has it already.
func (f *Folder) Put(url string, pieces ...[]byte) {
	if f.failed.Load() || !f.claim(url) {
		return
	}
	var sum xxhash.Digest
	sum.Reset()
	for _, piece := range pieces {
		_, _ = sum.Write(piece) // it never fails
	}
	next := file{record: record{url, sum.Sum64()}}
	current, err := f.live.hash(url)
	switch {
	case err == nil && current == next.hash:
	case err == nil && (current == emptyHash || f.owns(url, current)), errors.Is(err, fs.ErrNotExist):
		next.staged, err = true, f.stage.write(stageFolder+"/"+url, pieces...)
	case err == nil, errors.Is(err, errNotFile), errors.Is(err, errNotFolder):
		f.mu.Lock()
		defer f.mu.Unlock()
		f.blocked = append(f.blocked, url)
		return
	}
	if err != nil {
		f.fail(url, err)
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.files = append(f.files, next)
}

func (f *Folder) owns(url string, hash uint64) bool {
	return f.ours[record{strings.ToLower(url), hash}]
}

// fail logs the first failure of the disk. The others would only repeat it.
func (f *Folder) fail(url string, err error) {
	if f.failed.Swap(true) {
		return
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	f.log.Error(diag.Pos{}, "output", fmt.Sprintf("cannot write %s in %s: %v", url, f.path, err), "check the free space and permissions, then build again")
}
