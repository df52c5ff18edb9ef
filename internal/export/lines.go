package export

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// chunkSize is how many entries a worker encodes at a time.
const chunkSize = 256

// Entries prints one JSON object per entry.
func Entries(out io.Writer, site *model.Site) error {
	chunks := slices.Collect(slices.Chunk(site.Entries, chunkSize))
	buffers := make([][]byte, 4*parallel.Workers())
	for round := range slices.Chunk(chunks, len(buffers)) {
		parallel.For(len(round), func(_, i int) {
			buffer := buffers[i][:0]
			for _, entry := range round[i] {
				record := NewEntry(entry)
				buffer = append(record.appendJSON(buffer), '\n')
			}
			buffers[i] = buffer
		})
		for _, buffer := range buffers[:len(round)] {
			if _, err := out.Write(buffer); err != nil {
				return err
			}
		}
	}
	return nil
}

// Releases prints one JSON object per release.
func Releases(out io.Writer, site *model.Site) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, project := range site.Projects {
		for _, release := range project.Releases {
			if err := encoder.Encode(NewRelease(release)); err != nil {
				return err
			}
		}
	}
	_, err := io.WriteString(out, diag.Printable(text.String()))
	return err
}
