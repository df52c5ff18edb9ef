package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
)

// A manifest is this header and its version on one line, then a line "hash path"
// for each file. While a build replaces a file, it has a line for either content.
const (
	manifestHeader  = "almanac manifest "
	manifestVersion = "1"
)

// record says that Almanac wrote a file with this content.
type record struct {
	url  string
	hash uint64
}

// readManifest returns the manifest's text, which is empty if there is none.
func readManifest(root *os.Root) (string, error) {
	info, err := root.Lstat(manifestFile)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return "", nil
	}
	data, err := root.ReadFile(manifestFile)
	return string(data), err
}

// parseManifest passes over lines that it cannot trust. Their files then count as other people's, which is safe.
func parseManifest(text string) ([]record, error) {
	header, body, _ := strings.Cut(text, "\n")
	version, ok := strings.CutPrefix(strings.TrimSpace(header), manifestHeader)
	if !ok {
		return nil, nil
	}
	if version != manifestVersion {
		return nil, fmt.Errorf("a newer release of Almanac wrote it (manifest version %s)", version)
	}
	var records []record
	for line := range strings.Lines(body) {
		digits, url, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
		if hash, err := strconv.ParseUint(digits, 16, 64); err == nil && isSitePath(url) {
			records = append(records, record{url, hash})
		}
	}
	return records, nil
}

func formatManifest(records []record) string {
	text := []byte(manifestHeader + manifestVersion + "\n")
	for _, record := range records {
		text = fmt.Appendf(text, "%016x %s\n", record.hash, record.url)
	}
	return string(text)
}
