package export

import (
	"fmt"
	"io"
	"strings"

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
	const usualRecord = 400 // bytes beside the text; a good guess saves copying megabytes
	size := 0
	for _, entry := range entries {
		size += usualRecord + len(entry.Text)
	}
	array, rest := appendArray(make([]byte, 0, min(size, limit)), entries, limit)
	if len(rest) == 0 {
		sink.Put(URL(project), array)
		return
	}
	var parts []string
	for {
		part := fmt.Sprintf("%s/%d.json", project.Folder, len(parts)+1)
		sink.Put("data/"+part, array)
		if parts = append(parts, part); len(rest) == 0 {
			break
		}
		array, rest = appendArray(array[:0], rest, limit)
	}
	sink.Put(URL(project), append(AppendJSON(nil, map[string]any{"parts": parts}), '\n'))
}

// appendArray takes as many entries as fit the limit, and at least one.
func appendArray(out []byte, entries []*model.Entry, limit int) (array []byte, rest []*model.Entry) {
	const end = "]\n"
	out = append(out, '[')
	var record Entry
	for i, entry := range entries {
		before := len(out)
		if i > 0 {
			out = append(out, ",\n"...)
		}
		record = publicEntry(entry)
		if out = AppendJSON(out, &record); i > 0 && len(out)+len(end) > limit {
			return append(out[:before], end...), entries[i:]
		}
	}
	return append(out, end...), nil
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
	lines := make([]string, len(items))
	parallel.For(len(items), func(_, i int) { lines[i] = diag.Printable(string(AppendJSON(nil, record(items[i])))) + "\n" })
	_, err := io.WriteString(out, strings.Join(lines, ""))
	return err
}
