package output

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/cespare/xxhash/v2"

	"almanac/internal/parallel"
)

var (
	errNotFolder = errors.New("a file or link stands where a folder belongs")
	errNotFile   = errors.New("a folder or link stands where a file belongs")
)

// tree reaches the files below a folder, and follows no links. It checks each folder once and holds
// none open, since Linux stalls a process for milliseconds whenever its table of open files grows.
type tree struct {
	dir     string
	create  bool // make the folders that are missing
	checked parallel.Memo[string, error]
}

func (t *tree) path(name string) string { return filepath.Join(t.dir, filepath.FromSlash(name)) }

// check fails unless the name, and each above it, is a folder.
func (t *tree) check(folder string) error {
	if folder == "." {
		return nil
	}
	return t.checked.Get(folder, func() error {
		if err := t.check(path.Dir(folder)); err != nil {
			return err
		}
		if t.create {
			if err := os.Mkdir(t.path(folder), 0o777); !errors.Is(err, fs.ErrExist) {
				return err
			}
		}
		info, err := os.Lstat(t.path(folder))
		if err == nil && !info.IsDir() {
			return &fs.PathError{Op: "open", Path: folder, Err: errNotFolder}
		}
		return err
	})
}

// forget is for when folders have been moved or removed.
func (t *tree) forget() { t.checked = parallel.Memo[string, error]{} }

// write writes a file that does not exist yet.
func (t *tree) write(name string, pieces ...[]byte) error {
	if err := t.check(path.Dir(name)); err != nil {
		return err
	}
	// O_NONBLOCK means nothing to a file, and spares the four system calls with which Go would try it out.
	file, err := os.OpenFile(t.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, 0o666)
	if err != nil {
		return err
	}
	for i := 0; i < len(pieces) && err == nil; i++ {
		_, err = file.Write(pieces[i])
	}
	return errors.Join(err, file.Close())
}

// hash returns the hash of a plain file.
func (t *tree) hash(name string) (uint64, error) {
	if err := t.check(path.Dir(name)); err != nil {
		return 0, err
	}
	info, err := os.Lstat(t.path(name))
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, errNotFile
	}
	file, err := os.Open(t.path(name))
	if err != nil {
		return 0, err
	}
	defer release(file)
	buffer, sum := buffers.Get().(*[32 << 10]byte), xxhash.New()
	defer buffers.Put(buffer)
	_, err = io.CopyBuffer(sum, struct{ io.Reader }{file}, buffer[:]) // a file's own WriteTo would make a buffer each time
	return sum.Sum64(), err
}

var buffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// release closes something that nothing was written through.
func release(closer io.Closer) { _ = closer.Close() }
