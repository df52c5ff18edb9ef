package export

import (
	"bufio"
	"fmt"
	"io"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// URL is where a site has a project's entries.
func URL(project *model.Project) string { return "data/" + project.Folder + ".json" }

// Write puts each project's entries under data/, for tools: an array of the
// records that Entries prints, without their paths on the machine that built them.
func Write(site *model.Site, sink model.Sink) {
	entries := map[*model.Project][]*model.Entry{}
	for run := range lists.EachRun(site.Entries, func(e *model.Entry) *model.Project { return e.Project }) {
		entries[run[0].Project] = append(entries[run[0].Project], run...)
	}
	for _, project := range site.Projects {
		writeProject(project, entries[project], sink, model.MaxFileSize)
	}
}

// writeProject puts one array if it fits the limit. Otherwise it puts several, and an
// object that lists them, which a script that expects the array cannot take for the whole.
func writeProject(project *model.Project, entries []*model.Entry, sink model.Sink, limit int) {
	array, rest := encodeArray(entries, limit)
	if len(rest) == 0 {
		sink.Put(URL(project), array...)
		return
	}
	var parts []string
	for {
		part := fmt.Sprintf("%s/%d.json", project.Folder, len(parts)+1)
		sink.Put("data/"+part, array...)
		if parts = append(parts, part); len(rest) == 0 {
			break
		}
		array, rest = encodeArray(rest, limit)
	}
	sink.Put(URL(project), append(AppendJSON(nil, map[string]any{"parts": parts}), '\n'))
}

// pieceSize is small enough for the gaps that loading leaves in the heap. One buffer would add its megabytes to the peak.
const pieceSize = 32 << 10

// encodeArray takes as many entries as fit the limit, and at least one.
func encodeArray(entries []*model.Entry, limit int) (pieces [][]byte, rest []*model.Entry) {
	const end = "]\n"
	piece, separator, size := []byte("["), "", len("[")+len(end)
	var record Entry
	var line []byte
	for i, entry := range entries {
		record = publicEntry(entry)
		line, separator = AppendJSON(append(line[:0], separator...), &record), ",\n"
		if size += len(line); i > 0 && size > limit {
			rest = entries[i:]
			break
		}
		if len(piece)+len(line) > cap(piece) {
			pieces, piece = append(pieces, piece), make([]byte, 0, pieceSize)
		}
		piece = append(piece, line...)
	}
	return append(pieces, piece, []byte(end)), rest
}

// Entries prints one JSON object per entry.
func Entries(out io.Writer, site *model.Site) error { return printLines(out, site.Entries, NewEntry) }

// Releases prints one JSON object per release.
func Releases(out io.Writer, site *model.Site) error {
	var releases []*model.Release
	for _, project := range site.Projects {
		releases = append(releases, project.Releases...)
	}
	return printLines(out, releases, NewRelease)
}

func printLines[Item, Record any](out io.Writer, items []Item, record func(Item) Record) error {
	lines, buffers := make([]string, len(items)), make([][]byte, parallel.Workers())
	parallel.For(len(items), func(worker, i int) {
		buffers[worker] = AppendJSON(buffers[worker][:0], record(items[i]))
		lines[i] = diag.Printable(string(buffers[worker]))
	})
	buffered := bufio.NewWriterSize(out, 64<<10)
	for _, line := range lines {
		_, _ = buffered.WriteString(line) // Flush returns the first error
		_ = buffered.WriteByte('\n')
	}
	return buffered.Flush()
}
