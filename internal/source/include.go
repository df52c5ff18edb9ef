package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/lists"
	"almanac/internal/parallel"
	"almanac/internal/textfile"
)

// Includer reads the files that guides include, each once. It keeps to the project, and to what the project means to publish.
type Includer struct {
	guard   *Guard
	project string
	texts   parallel.Memo[[2]string, string]              // by tag and path
	trees   parallel.Memo[[2]string, map[string]git.Blob] // by repository and tag
	blobs   parallel.Memo[string, []byte]                 // by id
}

// NewIncluder gives the includer of one build.
func NewIncluder(site *config.Site) *Includer {
	return &Includer{guard: NewGuard(site), project: projectFolder(site)}
}

var (
	errNoFile  = fmt.Errorf("the %w", fs.ErrNotExist)
	errOutside = errors.New("it lies outside the project")
	errHidden  = errors.New("it is hidden")
)

// Find looks for a name in the folders that a file's includes may lie in, and gives the first such file's real path and text.
// From is the path of the included file that asks, or "" for the file itself. The folder of that one is the nearby one.
func (in *Includer) Find(file *File, name, from string, nearbyFirst bool) (path, text string, err error) {
	from = cmp.Or(from, file.real)
	folders := lists.Map(file.Source.Includes, realPath)
	if nearby := filepath.Dir(from); nearbyFirst && !strings.HasPrefix(name, "/") {
		folders = slices.Concat([]string{nearby}, folders, []string{file.folder(), file.base, in.project})
	} else {
		folders = append(folders, file.base, file.folder(), nearby, in.project)
	}
	var refusal error
	for i, folder := range folders {
		path = filepath.Join(folder, filepath.FromSlash(name))
		if path == from || path == file.real {
			refusal = cmp.Or(refusal, errors.New("the file includes itself"))
			continue
		}
		switch text, err = in.Read(file, path); {
		case err == nil:
			return path, text, nil
		case errors.Is(err, errOutside) && i == 0: // "../a" leads out from most of the other folders, which says nothing of what was meant
			refusal = err
		case !errors.Is(err, errOutside) && !errors.Is(err, fs.ErrNotExist):
			return "", "", err // a file that is withheld must not give way to another of its name
		}
	}
	return "", "", cmp.Or(refusal, errNoFile)
}

// folder is the absolute folder of the file's source, or of its version.
func (f *File) folder() string {
	if in, ok := f.FS.(*folder); ok && in.dir != "" {
		return in.dir
	}
	return filepath.Join(f.real, strings.Repeat("../", strings.Count(f.Name, "/")+1))
}

// Read gives the text at an absolute path, as the file's version of the project has it.
func (in *Includer) Read(file *File, path string) (string, error) {
	if err := in.allows(file, path); err != nil {
		return "", err
	}
	if file.Tag == "" {
		target, err := filepath.EvalSymlinks(path)
		if info, _ := os.Stat(target); err != nil || info == nil || info.IsDir() {
			return "", errNoFile
		}
		if err := in.allows(file, target); err != nil {
			return "", err
		}
	}
	return in.texts.Try([2]string{file.Tag, path}, func() (string, error) {
		files, name := os.DirFS(filepath.Dir(path)), filepath.Base(path)
		if file.Tag != "" {
			data, err := in.tagged(git.Top(file.real), file.Tag, path)
			if err != nil {
				return "", err
			}
			files = fstest.MapFS{name: {Data: data}}
		}
		var log diag.Log
		text, ok := textfile.Read(files, name, name, &log)
		switch {
		case !ok || !textfile.LinesFit(text, name, &log):
			return "", errors.New(log.All()[0].Message)
		case isDraftIn(file.Source, text):
			return "", errDraft
		}
		return text, nil
	})
}

func (in *Includer) allows(file *File, path string) error {
	inner, ok := below(file.folder(), path)
	if !ok {
		if inner, ok = below(in.project, path); !ok {
			return errOutside
		}
	} else if (&folder{dir: file.folder(), exclude: file.Source.Exclude}).excludes(inner) {
		return errExcluded
	}
	switch {
	case strings.Contains("/"+inner, "/."):
		return errHidden
	case InDrafts(inner):
		return errDraft
	}
	return in.guard.Check(file.Source, path)
}

// tagged reads a file from a git tag. Its tree is listed once, and content that tags share is read once.
func (in *Includer) tagged(top, tag, path string) ([]byte, error) {
	tree, err := in.trees.Try([2]string{top, tag}, func() (map[string]git.Blob, error) {
		blobs, err := git.List(top, tag, ".")
		byPath := make(map[string]git.Blob, len(blobs))
		for _, blob := range blobs {
			byPath[blob.Path] = blob
		}
		return byPath, err
	})
	inner, _ := below(top, path)
	switch blob, ok := tree[inner]; {
	case err != nil:
		return nil, err
	case !ok || blob.IsLink:
		return nil, errNoFile
	case blob.Size > textfile.MaxSize:
		return nil, fmt.Errorf("it is over the limit of %d MiB", textfile.MaxSize>>20)
	default:
		return in.blobs.Try(blob.ID, func() ([]byte, error) {
			contents, err := git.Contents(top, []string{blob.ID})
			return contents[blob.ID], err
		})
	}
}
