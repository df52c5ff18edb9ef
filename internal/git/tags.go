package git

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// Tags lists the tags that match a pattern such as "v*". A shallow clone is an error, since it lacks most.
func Tags(top, pattern string) ([]string, error) {
	if _, err := Head(top); err != nil {
		return nil, err
	}
	out, err := Run(top, nil, "tag", "--list", "--no-column", "--", pattern)
	return strings.Fields(string(out)), err
}

// Blob is a file as a tag has it.
type Blob struct {
	Path   string // from the top
	ID     string // equal for equal content
	Size   int
	IsLink bool
}

// List gives the files at or below a path, as of a tag.
func List(top, tag, path string) (blobs []Blob, err error) {
	out, err := Run(top, nil, "--literal-pathspecs", "ls-tree", "-r", "-l", "-z", "refs/tags/"+tag, "--", path)
	for line := range strings.SplitSeq(string(out), "\x00") {
		head, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(head); len(fields) == 4 && fields[1] == "blob" {
			size, _ := strconv.Atoi(fields[3])
			blobs = append(blobs, Blob{name, fields[2], size, fields[0] == "120000"})
		}
	}
	return blobs, err
}

// Contents reads blobs by ID, all in one run of git.
func Contents(top string, ids []string) (map[string][]byte, error) {
	out, err := Run(top, strings.NewReader(strings.Join(ids, "\n")), "cat-file", "--batch")
	contents := map[string][]byte{}
	for err == nil && len(out) > 0 {
		head, rest, _ := bytes.Cut(out, []byte{'\n'})
		var id string
		var size int
		if _, err := fmt.Sscanf(string(head), "%s blob %d", &id, &size); err != nil || size >= len(rest) {
			return nil, fmt.Errorf("git: %s", head)
		}
		contents[id], out = rest[:size], rest[size+1:]
	}
	return contents, err
}
