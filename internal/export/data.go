package export

import (
	"almanac/internal/model"
)

// URL is where a site has a project's entries.
func URL(project *model.Project) string { return "data/" + project.Folder + ".json" }

// Write puts each project's entries under data/, for tools: an array of the
// records that Entries prints, without their paths on the machine that built them.
func Write(site *model.Site, sink model.Sink) {
	entries := make(map[*model.Project][]*model.Entry, len(site.Projects))
	for _, entry := range site.Entries {
		entries[entry.Project] = append(entries[entry.Project], entry)
	}
	for _, project := range site.Projects {
		sink.Put(URL(project), array(entries[project]))
	}
}

func array(entries []*model.Entry) []byte {
	const usualOverhead = 360 // keys and short values; a good guess saves copying megabytes
	size := 0
	for _, entry := range entries {
		size += usualOverhead + len(entry.Text)
	}
	out := append(make([]byte, 0, size), '[')
	for i, entry := range entries {
		if i > 0 {
			out = append(out, ",\n"...)
		}
		record := publicEntry(entry)
		out = record.appendJSON(out)
	}
	return append(out, "]\n"...)
}
