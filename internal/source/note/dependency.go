package note

import (
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
)

// readDependency reads a line of a generated module list: "example.com/mod: [v1.0.0 → v1.1.0](address)".
func readDependency(markdown string, entry *model.Entry) bool {
	module, versions, ok := strings.Cut(strings.TrimSpace(markdown), ": ")
	if !ok || !strings.Contains(module, ".") || strings.ContainsAny(module, " *`[<") {
		return false
	}
	address := ""
	if link, n := parseLink(versions, nil); n == len(versions) {
		versions, address = link.Label, markup.WebURL(link.URL)
	}
	from, to, changed := strings.Cut(versions, " → ")
	if versions == "" || strings.ContainsAny(from+to, " \n*`[<") {
		return false
	}
	switch {
	case changed:
	case labels[LabelKey(entry.Section)].Kind == model.KindRemoval:
		to = ""
	default:
		from, to = "", from
	}
	entry.Dependency = &model.Dependency{Module: module, Old: from, New: to}
	entry.Text = module + ": " + versions
	if address == "" {
		entry.Body = markup.Text(entry.Text)
	} else {
		entry.Body = markup.Join(markup.Text(module+": "), markup.Outward(address, versions))
		entry.Links = []string{address}
	}
	return true
}
