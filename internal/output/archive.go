package output

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"compress/flate"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"

	"almanac/internal/diag"
)

const (
	// archiveComment tells a bundle from a file that must not be replaced.
	archiveComment = "Unpack this site anywhere and open index.html. Made with Almanac."
	compression    = 4

	dosEpoch   = 1<<5 | 1 // 1 January 1980, the earliest date in a zip
	utf8Names  = 1 << 11
	zipVersion = 20
)

// Archive makes a zip whose bytes depend on the site alone. Files are compressed by the goroutines that put them.
type Archive struct {
	names
	members []member // guarded by names.mu
}

type member struct {
	header *zip.FileHeader
	data   []byte
}

type compressor struct {
	*flate.Writer
	out bytes.Buffer
}

var compressors = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, compression) // the level is valid
	return &compressor{Writer: writer}
}}

// NewArchive returns an empty archive.
func NewArchive(log *diag.Log) *Archive { return &Archive{names: names{log: log}} }

// Put compresses a file.
func (a *Archive) Put(url string, pieces ...[]byte) {
	if !a.claim(url) {
		return
	}
	c := compressors.Get().(*compressor)
	defer compressors.Put(c)
	c.out.Reset()
	c.Reset(&c.out)
	checksum, size := uint32(0), 0
	for _, piece := range pieces {
		_, _ = c.Write(piece) // a buffer takes everything
		checksum, size = crc32.Update(checksum, crc32.IEEETable, piece), size+len(piece)
	}
	_ = c.Close()
	header := &zip.FileHeader{
		Name: url, Method: zip.Deflate, Flags: utf8Names, CreatorVersion: zipVersion, ReaderVersion: zipVersion,
		ModifiedDate: dosEpoch, // CreateRaw reads no other date
		CRC32:        checksum, CompressedSize64: uint64(c.out.Len()), UncompressedSize64: uint64(size),
	}
	header.SetMode(0o644)
	next := member{header, bytes.Clone(c.out.Bytes())}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.members = append(a.members, next)
}

// Save writes the zip, over an earlier bundle but no other file. If the log holds errors, it changes nothing.
func (a *Archive) Save(path string) {
	if !isReplaceable(path) {
		a.log.Error(diag.Pos{}, "not-ours", path+" exists and is not a bundle of Almanac's", "move it away or choose another name with -o")
	}
	if a.log.Failed() {
		return
	}
	if err := Replace(path, a.write); err != nil {
		a.log.Error(diag.Pos{}, "output", fmt.Sprintf("cannot write %s: %v", path, err), "check the free space and permissions")
	}
}

func isReplaceable(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return true
	}
	if !info.Mode().IsRegular() {
		return false
	}
	old, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer release(old)
	return old.Comment == archiveComment
}

func (a *Archive) write(out io.Writer) error {
	slices.SortFunc(a.members, func(a, b member) int { return cmp.Compare(a.header.Name, b.header.Name) })
	buffered := bufio.NewWriterSize(out, 256<<10)
	archive := zip.NewWriter(buffered)
	for _, member := range a.members {
		writer, err := archive.CreateRaw(member.header)
		if err == nil {
			_, err = writer.Write(member.data)
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(archive.SetComment(archiveComment), archive.Close(), buffered.Flush())
}
