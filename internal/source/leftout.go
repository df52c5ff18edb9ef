package source

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
)

// Reason says why a file is not in the site.
type Reason string

const (
	excluded   Reason = "excluded by the config"
	setting    Reason = "part of the config"
	hidden     Reason = "hidden"
	generated  Reason = "filled by a tool"
	draft      Reason = "a draft"
	repeated   Reason = "read under another source or name"
	notContent Reason = "not content"
	copied     Reason = "copied for a link"

	badLink      Reason = "a link that leads out of the project, to a hidden file or to nothing"
	unknownKind  Reason = "of no kind that Almanac reads here"
	restructured Reason = "reStructuredText, which is read for release notes but not for guides"
	strayText    Reason = "plain text among other files"
	borrowed     Reason = "in a folder of other people's files"
	blank        Reason = "empty"
	invalid      Reason = "not valid"
)

// warnings holds the reasons that the user may not have meant.
var warnings = map[Reason]struct{ code, remedy string }{
	badLink:      {"symlink", "copy the file into the project, or exclude the link"},
	unknownKind:  {"unknown-kind", "give it a source with its kind, or exclude it"},
	restructured: {"unknown-kind", "convert it to Markdown, or exclude it"},
	strayText:    {"unknown-kind", "name it as a source, or exclude it"},
	borrowed:     {"unknown-kind", "name it as a source, or exclude it"},
	blank:        {"empty-source", "fill it, or exclude it"},
}

// proseExtensions are those of files that someone wrote to be read, whether Almanac can or not.
var proseExtensions = strings.Fields(".md .markdown .mdx .mdown .mkd .qmd .rmd .rst .adoc .asciidoc .txt .html .htm .ipynb .org .textile .proto")

// ReportLeftOut warns once per source and reason. A file that a guide links to is in the site as a copy.
func ReportLeftOut(files []*File, originals []string) {
	type group struct {
		source *config.Source
		reason Reason
	}
	groups := map[group][]*File{}
	for _, file := range files {
		if file.LeftOut == unknownKind && file.extension() == ".rst" {
			file.LeftOut = restructured
		}
		_, warns := warnings[file.LeftOut]
		switch {
		case warns && slices.Contains(originals, file.real):
			file.LeftOut = copied
		case warns:
			key := group{file.Source, file.LeftOut}
			groups[key] = append(groups[key], file)
		}
	}
	for key, list := range groups {
		message := "the file is left out: "
		if len(list) > 1 {
			message = fmt.Sprintf("this file and %d more, which \"almanac sources\" lists, are left out: ", len(list)-1)
		}
		list[0].Log.Warn(list[0].Pos(1), warnings[key.reason].code, message+string(key.reason), warnings[key.reason].remedy)
	}
}

// requireContent refuses a source that gives nothing, since building on would delete its pages.
func requireContent(source *config.Source, files []*File, results []*Result, log *diag.Log) {
	gives := func(r *Result) bool {
		return r.File.Source == source && (r.HasNotes() || len(r.Documents)+len(r.Published)+len(r.Advisories)+len(r.Support) > 0)
	}
	explains := func(f *File) bool {
		return f.Source == source && (f.LeftOut == draft || f.LeftOut == repeated || f.LeftOut == invalid)
	}
	if slices.ContainsFunc(results, gives) || slices.ContainsFunc(files, explains) {
		return
	}
	message, remedy := source.Path+" does not exist", "check the path"
	if _, err := os.Stat(source.Path); err == nil {
		message, remedy = source.Path+" holds nothing that Almanac reads", "see \"almanac sources\""
	}
	if len(source.URLs) > 0 {
		remedy = "run \"almanac fetch\""
	}
	if !source.Optional {
		log.Error(source.Pos, "missing-source", message, remedy)
	} else if !slices.Contains(source.Ignore, "missing-source") {
		log.Warn(source.Pos, "missing-source", message+", so the site lacks it", remedy)
	}
}
