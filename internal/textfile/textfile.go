// Package textfile reads files as people save them and hands on one form:
// UTF-8, "\n" line ends, ordinary spaces. Every source, topic and config file
// comes through here.
package textfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"almanac/internal/diag"
)

// Limits on one file, far above any real changelog.
const (
	MaxSize  = 64 << 20
	MaxLine  = 256 << 10
	MaxLines = 2_000_000
)

// Read returns the text of the named file, or logs why not. Diagnostics call the file shown.
func Read(fsys fs.FS, name, shown string, log *diag.Log) (text string, ok bool) {
	Borrow(fsys, name, shown, log, func(data []byte) { text, ok = Decode(data, shown, log) })
	return text, ok
}

// ReadPath is Read for a file that the user names, such as the config.
func ReadPath(path string, log *diag.Log) (string, bool) {
	return Read(os.DirFS(filepath.Dir(path)), filepath.Base(path), path, log)
}

// ReadBytes returns the content of a regular file of at most MaxSize, or logs why not.
func ReadBytes(fsys fs.FS, name, shown string, log *diag.Log) (content []byte, ok bool) {
	Borrow(fsys, name, shown, log, func(data []byte) { content, ok = bytes.Clone(data), true })
	return content, ok
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Borrow is ReadBytes for a caller that does not keep the bytes. It calls use only if it could read them.
func Borrow(fsys fs.FS, name, shown string, log *diag.Log, use func(data []byte)) {
	pos := diag.Pos{File: shown}
	info, err := fs.Stat(fsys, name)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a regular file")
	}
	if err == nil && info.Size() > MaxSize {
		log.Error(pos, "limit", fmt.Sprintf("the file has %d MiB, over the limit of %d MiB", info.Size()>>20, MaxSize>>20), "split it")
		return
	}
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	if buffer.Reset(); err == nil {
		buffer.Grow(int(info.Size()) + bytes.MinRead)
		err = readInto(buffer, fsys, name)
	}
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		log.Error(pos, "unreadable", "cannot read the file: "+err.Error(), "check its path and permissions")
		return
	}
	use(buffer.Bytes())
}

func readInto(buffer *bytes.Buffer, fsys fs.FS, name string) error {
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	_, err = buffer.ReadFrom(file)
	return cmp.Or(err, file.Close())
}

// Decode turns bytes into text. It takes UTF-8, and UTF-16 with a byte order mark.
func Decode(data []byte, shown string, log *diag.Log) (string, bool) {
	decoded := data
	if !utf8.Valid(data) {
		// Whatever cannot be decoded comes out as U+FFFD, which is refused below.
		decoded, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
		if at := bytes.IndexRune(decoded, utf8.RuneError); at >= 0 {
			log.Error(position(shown, decoded[:at]), "encoding", "these bytes are not valid text", "save the file as UTF-8")
			return "", false
		}
	}
	if before, _, found := bytes.Cut(decoded, []byte{0}); found {
		log.Error(position(shown, before), "encoding", "a zero byte is not text", "save the file as UTF-8, or as UTF-16 with a byte order mark")
		return "", false
	}
	text := strings.TrimPrefix(string(decoded), "\ufeff")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	return strings.ReplaceAll(text, "\u00a0", " "), true
}

// LinesFit reports whether the text is within MaxLine and MaxLines, and logs where it is not.
// Formats that are read by line call it; JSON may be one long line.
func LinesFit(text, shown string, log *diag.Log) bool {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if number > MaxLines {
			log.Error(diag.Pos{File: shown, Line: number}, "limit", fmt.Sprintf("the file passes the limit of %d lines", MaxLines), "split it")
			return false
		}
		if len(line) > MaxLine {
			log.Error(diag.Pos{File: shown, Line: number}, "limit",
				fmt.Sprintf("the line has %d KiB, over the limit of %d KiB", len(line)>>10, MaxLine>>10), "break it up")
			return false
		}
	}
	return true
}

func position(file string, before []byte) diag.Pos {
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	return diag.Pos{File: file, Line: bytes.Count(before, []byte{'\n'}) + 1, Col: utf8.RuneCount(before[lineStart:]) + 1}
}

// FrontMatter splits off a leading block between two fences such as "---". The matter
// is padded with newlines, so that its lines keep their numbers. bodyLine is
// the number of the body's first line.
func FrontMatter(text, fence string) (matter, body string, bodyLine int) {
	offset, start, number := 0, -1, 0
	padding := ""
	for line := range strings.Lines(text) {
		number++
		trimmed := strings.TrimSpace(line)
		switch {
		case start < 0 && trimmed == "":
		case start < 0 && trimmed == fence:
			start, padding = offset+len(line), strings.Repeat("\n", number)
		case start < 0:
			return "", text, 1
		case strings.TrimRight(line, " \t\n") == fence:
			return padding + text[start:offset], text[offset+len(line):], number + 1
		}
		offset += len(line)
	}
	return "", text, 1
}
