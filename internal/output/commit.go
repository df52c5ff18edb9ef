package output

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/model"
)

// maxBlocked is how many files in the way are named one by one.
const maxBlocked = 10

// Changes counts what a commit did to the folder.
type Changes struct{ Written, Removed int }

// Commit publishes the staged files. If the log holds errors, it changes nothing.
func (f *Folder) Commit() Changes {
	f.reportBlocked()
	if f.log.Failed() {
		return Changes{}
	}
	slices.SortFunc(f.files, func(a, b file) int { return cmp.Compare(a.url, b.url) })
	var changes Changes
	records := make([]record, len(f.files))
	for i, file := range f.files {
		records[i] = file.record
		if file.staged {
			changes.Written++
		}
	}
	current := make(map[record]bool, len(records))
	for _, record := range records {
		current[record] = true
	}
	outgoing := slices.DeleteFunc(f.listed, func(old record) bool { return current[old] })

	if !f.saveManifest(slices.Concat(records, outgoing)) || !f.moveIn() {
		return changes
	}
	changes.Removed = f.removeStale(outgoing)
	if len(outgoing) > 0 && !f.failed.Load() {
		f.saveManifest(records)
	}
	return changes
}

func (f *Folder) reportBlocked() {
	const remedy = "move it away or choose another folder with -o; lasting changes belong in the theme"
	if f.manifest == "" && len(f.blocked) > 0 {
		message := fmt.Sprintf("the site would replace files in %s, such as %s, and there is no %s to say that Almanac wrote them",
			f.path, slices.Min(f.blocked), manifestFile)
		f.log.Error(diag.Pos{}, "not-ours", message,
			"if it is an old site, remove that site's files but nothing such as .git or CNAME, and keep "+stateFolder+" from now on; else choose another folder with -o")
		return
	}
	slices.Sort(f.blocked)
	for _, url := range f.blocked[:min(len(f.blocked), maxBlocked)] {
		f.log.Error(diag.Pos{File: filepath.Join(f.path, url)}, "not-ours",
			"the site needs this path, but what is there was changed or not written by Almanac", remedy)
	}
	if more := len(f.blocked) - maxBlocked; more > 0 {
		f.log.Error(diag.Pos{}, "not-ours", fmt.Sprintf("%d files in %s are in the way, %d more than are named here", len(f.blocked), f.path, more),
			"choose an empty folder with -o")
	}
}

func (f *Folder) saveManifest(records []record) bool {
	const staged = stageFolder + "/" + stateFolder // the one name that no file of the site has
	text := formatManifest(records)
	if text == f.manifest {
		return true
	}
	err := f.stage.write(staged, []byte(text))
	if err == nil {
		err = f.root.Rename(staged, manifestFile)
	}
	if err != nil {
		f.fail(manifestFile, err)
		return false
	}
	f.manifest = text
	return true
}

// moveIn renames the staged files into place, and a new folder as a whole. A
// reader who arrives meanwhile finds all that a new page needs.
func (f *Folder) moveIn() bool {
	turns := map[string]int{}
	for _, file := range f.files {
		if file.staged {
			name := f.topmostNew(file.url)
			turns[name] = max(turns[name], turn(file.url))
		}
	}
	f.stage.forget()
	inTurn := func(a, b string) int { return cmp.Or(cmp.Compare(turns[a], turns[b]), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(turns), inTurn) {
		if err := f.root.Rename(stageFolder+"/"+name, name); err != nil {
			f.fail(name, err)
			return false
		}
	}
	return true
}

// turn puts assets before pages, and the home page last.
func turn(url string) int {
	switch {
	case url == model.HomeURL:
		return 2
	case strings.HasSuffix(url, ".html"):
		return 1
	}
	return 0
}

// topmostNew returns the highest folder of a file that does not exist yet, else the file.
func (f *Folder) topmostNew(url string) string {
	for {
		if f.live.check(path.Dir(url)) == nil {
			return url
		}
		url = path.Dir(url)
	}
}

// removeStale removes the files that the site no longer has, unless someone changed them, and the folders that this empties.
func (f *Folder) removeStale(outgoing []record) (removed int) {
	folders, seen := map[string]bool{}, map[string]bool{}
	for _, old := range outgoing {
		if seen[old.url] || f.stillHas(old.url) {
			continue
		}
		seen[old.url] = true
		hash, err := f.live.hash(old.url)
		switch {
		case errors.Is(err, fs.ErrNotExist): // a killed build got this far
		case err != nil || !f.owns(old.url, hash):
			f.log.Warn(diag.Pos{File: filepath.Join(f.path, old.url)}, "not-ours",
				"the site no longer has this file, but it was changed, so it stays", "delete it if you do not need it")
			continue
		default:
			if err := f.root.Remove(old.url); err != nil {
				f.fail(old.url, err)
				return removed
			}
			removed++
		}
		for dir := path.Dir(old.url); dir != "."; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	for _, dir := range slices.Backward(slices.Sorted(maps.Keys(folders))) {
		_ = f.root.Remove(dir) // only if it is empty
	}
	return removed
}

// stillHas reports whether the new site has the file, perhaps in another letter case that this disk ignores.
func (f *Folder) stillHas(url string) bool {
	spelled, taken := f.taken[strings.ToLower(url)]
	if !taken || spelled == url {
		return taken
	}
	before, _ := f.root.Lstat(url)
	after, _ := f.root.Lstat(spelled)
	return os.SameFile(before, after)
}
