package export

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// URL is where a site has a project's entries.
func URL(project *model.Project) string { return "data/" + project.Folder + ".json" }

// Write puts each project's entries under data/, for tools: an array of the
// records that Entries prints, without their paths on the machine that built them.
func Write(site *model.Site, sink model.Sink) {
	entries := map[*model.Project][]*model.Entry{}
	for _, entry := range site.Entries {
		entries[entry.Project] = append(entries[entry.Project], entry)
	}
	for _, project := range site.Projects {
		const usualRecord = 400 // bytes beside the text; a good guess saves copying megabytes
		size := 0
		for _, entry := range entries[project] {
			size += usualRecord + len(entry.Text)
		}
		out := append(make([]byte, 0, size), '[')
		for i, entry := range entries[project] {
			if i > 0 {
				out = append(out, ",\n"...)
			}
			out = AppendJSON(out, publicEntry(entry))
		}
		sink.Put(URL(project), append(out, "]\n"...))
	}
}

// AppendJSON appends plain data, with "<" and "&" as they are.
func AppendJSON(out []byte, value any) []byte {
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // fails only on types that JSON lacks
	return buffer.Bytes()[:buffer.Len()-1]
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
