package manifest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/parallel"
	"almanac/internal/textfile"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// File is one of the user's files.
type File struct {
	Path    string
	Text    string
	Problem string // why it is not read
}

var (
	dataExtensions     = strings.Fields(".yaml .yml .json")
	settingsExtensions = append(strings.Fields(".service .conf .cfg .ini .env .toml .sh .properties .flags .args"), "")
)

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Read reads files, the files below folders, and standard input. A path that gives nothing is an error.
func Read(paths []string, stdin io.Reader) ([]File, error) {
	var files []File
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := find(path)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			if !seen[file.Path] {
				seen[file.Path] = true
				files = append(files, file)
			}
		}
	}
	parallel.For(len(files), func(_, i int) {
		if files[i].Problem == "" {
			files[i].load(stdin)
		}
	})
	// The command before the pipe has most likely failed, which must not pass for an all-clear.
	if slices.ContainsFunc(files, func(f File) bool { return f.Path == Stdin && f.Problem == "" && strings.TrimSpace(f.Text) == "" }) {
		return nil, errors.New("standard input is empty")
	}
	return files, nil
}

func find(root string) ([]File, error) {
	if root == Stdin {
		return []File{{Path: Stdin}}, nil
	}
	if info, err := os.Stat(root); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", root, errors.Unwrap(err))
	} else if !info.IsDir() {
		return []File{{Path: filepath.Clean(root)}}, nil
	}
	var files []File
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		file := File{Path: filepath.Join(root, name)}
		switch {
		case err != nil:
			file.Problem = "The folder cannot be read."
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.IsDir():
			return nil
		case !slices.Contains(dataExtensions, extension(name)) && !slices.Contains(settingsExtensions, extension(name)):
			file.Problem = "By its name the file is no YAML, JSON or file of settings, so it is not read."
		case entry.Type()&fs.ModeSymlink == 0 && !entry.Type().IsRegular():
			file.Problem = "It is no regular file."
		case entry.Type()&fs.ModeSymlink != 0:
			if info, err := os.Stat(file.Path); err != nil || !info.Mode().IsRegular() {
				file.Problem = "The link leads to no file, so it is not followed."
			}
		}
		files = append(files, file)
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("there are no files in %s", root)
	}
	return files, err
}

// load reads a stream, so that a named pipe such as <(helm template .) works too.
func (f *File) load(input io.Reader) {
	if f.Path != Stdin {
		file, err := os.Open(f.Path)
		if err != nil {
			f.Problem = "The file cannot be opened."
			return
		}
		defer func() { _ = file.Close() }()
		input = file
	}
	data, err := io.ReadAll(io.LimitReader(input, textfile.MaxSize+1))
	text, isText := textfile.Decode(data, f.Path, new(diag.Log))
	f.Text = text
	switch {
	case err != nil:
		f.Problem = "The file cannot be read."
	case len(data) > textfile.MaxSize:
		f.Problem = fmt.Sprintf("The file passes the limit of %d MiB.", textfile.MaxSize>>20)
	case !isText:
		f.Problem = "The file is no text in UTF-8 or UTF-16."
	}
}
