package output

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"sync"

	"almanac/internal/parallel"

	"github.com/cespare/xxhash/v2"
)

var (
	errNotFolder = errors.New("a file or link stands where a folder belongs")
	errNotFile   = errors.New("a folder or link stands where a file belongs")
)

// tree keeps a handle for each folder, so that reaching a file takes one system
// call however deep it lies. It follows no links.
type tree struct {
	root   *os.Root
	create bool // make the folders that are missing

	folders parallel.Memo[string, *os.Root]
	mu      sync.Mutex
	opened  []*os.Root
}

func newTree(root *os.Root, create bool) *tree {
	return &tree{root: root, create: create}
}

func (t *tree) folder(name string) (*os.Root, error) {
	if name == "." {
		return t.root, nil
	}
	return t.folders.Try(name, func() (*os.Root, error) {
		parent, err := t.folder(path.Dir(name))
		if err != nil {
			return nil, err
		}
		folder, err := openFolder(parent, path.Base(name), t.create)
		if err == nil {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.opened = append(t.opened, folder)
		}
		return folder, err
	})
}

// close forgets the handles. Windows moves or removes no folder that is open.
func (t *tree) close() {
	if t == nil {
		return
	}
	for _, folder := range t.opened {
		release(folder)
	}
	t.folders, t.opened = parallel.Memo[string, *os.Root]{}, nil
}

func (t *tree) write(name string, data []byte) error {
	folder, err := t.folder(path.Dir(name))
	if err != nil {
		return err
	}
	return create(folder, path.Base(name), data)
}

// hash returns the hash of a plain file.
func (t *tree) hash(name string) (uint64, error) {
	folder, err := t.folder(path.Dir(name))
	if err != nil {
		return 0, err
	}
	info, err := folder.Lstat(path.Base(name))
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, errNotFile
	}
	data, err := folder.ReadFile(path.Base(name))
	return xxhash.Sum64(data), err
}

// create writes a file that does not exist yet.
func create(folder *os.Root, name string, data []byte) error {
	file, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func openFolder(parent *os.Root, name string, create bool) (*os.Root, error) {
	if create {
		if err := parent.Mkdir(name, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
	}
	info, err := parent.Lstat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errNotFolder}
	}
	return parent.OpenRoot(name)
}

// release closes something that nothing was written through.
func release(closer io.Closer) { _ = closer.Close() }
