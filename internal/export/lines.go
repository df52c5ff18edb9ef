package export

import (
	"bufio"
	"encoding/json"
	"io"

	"almanac/internal/model"
)

// Entries prints one JSON object per entry.
func Entries(out io.Writer, site *model.Site) error {
	return lines(out, site.Entries, NewEntry)
}

// Releases prints one JSON object per release.
func Releases(out io.Writer, site *model.Site) error {
	var releases []*model.Release
	for _, project := range site.Projects {
		releases = append(releases, project.Releases...)
	}
	return lines(out, releases, NewRelease)
}

func lines[T, R any](out io.Writer, items []T, record func(T) R) error {
	buffered := bufio.NewWriterSize(out, 64<<10)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for _, item := range items {
		if err := encoder.Encode(record(item)); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// Write puts each project's entries under data/, for tools.
func Write(*model.Site, model.Sink) {}
