// Package changelog reads release notes in Markdown, whatever tool or habit wrote them.
//
// There is no parser per dialect. A file goes through four steps, each driven by general rules:
//
//	blocks.go    cuts lines into headings, list items and paragraphs, more kindly than CommonMark
//	outline.go   decides which headings are releases
//	sections.go  walks a release's blocks, with package note saying what each heading means
//	items.go     finds where each note ends, and hands it to package note
//
// Only the text of each entry meets a Markdown parser, so nothing can spill from one note into the next.
// Every block ends up in an entry, in a release's folded part, or in the list of Skips.
package changelog

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/source/history"
	"almanac/internal/source/note"
	"almanac/internal/textfile"
)

// Kind reads a file of releases, or the file of one release that is named after its version.
var Kind = source.Kind{
	Name: "changelog", Extensions: []string{".md", ".markdown", ".mdx", ".txt", ".rst", ""},
	HasNotes: true, Match: isChangelog, Count: source.CountLines, Read: read, Finish: history.DateReleases,
}

// The reasons to leave a block out.
const (
	skipTitle      = "title"             // the file's own title and front matter
	skipContents   = "table of contents" // the site has its own
	skipComment    = "comment"
	skipDefinition = "link definition" // used by the links that name it
	skipDivider    = "divider"
	skipDate       = "date line"     // shown as the release's date
	skipHeading    = "frame heading" // only groups other headings, or names an empty list
	skipNothing    = "empty list"    // "Nothing has changed."
)

var certainName = regexp.MustCompile(`(?i)^(change[-_ ]?log|changes\b)`)

func isChangelog(file *source.File) bool {
	if certainName.MatchString(path.Base(file.Name)) && (file.Named || len(file.Text) > 64<<10) {
		return true
	}
	if _, ok := source.VersionInName(file.Name); ok {
		return true
	}
	// Among guides, only a name makes release notes.
	if !file.IsAskedFor() && !source.IsChangelogName(file.Name) && !source.IsNotesFolder(filepath.Dir(file.RealPath())) {
		return false
	}
	// A file that is past the limits is refused by the reader, whatever it is.
	if !textfile.LinesFit(file.Text, "", new(diag.Log)) || source.CountLines(file.Text) > source.MaxFileEntries {
		return true
	}
	doc := newDocument(file, file.Text)
	releases := doc.findReleases()
	switch {
	case len(releases) == 0:
		return strings.EqualFold(strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name)), "changelog")
	case source.IsChangelogName(file.Name):
		return true
	case slices.ContainsFunc(doc.blocks[:releases[0].block], doc.isSignedItem),
		len(releases) < 3 && slices.ContainsFunc(doc.blocks[:releases[0].block], block.isItem):
		return false
	}
	// A guide may number its sections or mention a version in a heading; a changelog is mostly releases.
	first, peers := doc.blocks[releases[0].block], 0
	for _, b := range doc.blocks {
		if b.kind == heading && b.level == first.level && doc.Heading(b.title) == (note.Meaning{}) {
			peers++
		}
	}
	return 2*len(releases) > peers && slices.ContainsFunc(releases, releaseHeading.isUnmistakable)
}

func read(file *source.File) *source.Result {
	if !textfile.LinesFit(file.Text, file.Path, file.Log) {
		return nil
	}
	doc := newDocument(file, file.Text)
	headings := doc.findReleases()
	if v, ok := source.VersionInName(file.Name); ok {
		headings = doc.releasesOfNamed(v, headings)
	}
	result := &source.Result{}
	doc.identify(headings)
	if len(headings) == 0 {
		file.Log.Warn(file.Pos(1), "no-release", "no heading names a release, so the notes have no version",
			"write headings like \"## 1.2.0 - 2024-03-28\", or set release_heading in the config")
		w := doc.walk(doc.blocks[doc.titleEnd():], looseNotes)
		result.Loose, result.Skips = w.entries, slices.Concat(doc.skips, w.skips)
		return result
	}

	intro := doc.walk(doc.blocks[:max(headings[0].block, 0)], introduction)
	releases, walks := make([]*model.Release, len(headings)), make([]*walker, len(headings))
	parallel.For(len(headings), func(_, i int) {
		end := len(doc.blocks)
		if i+1 < len(headings) {
			end = headings[i+1].block
		}
		releases[i], walks[i] = doc.release(headings[i], doc.blocks[headings[i].block+1:end])
	})
	skips := slices.Concat(doc.skips, intro.skips)
	for i, release := range releases {
		if release != nil {
			result.Releases = append(result.Releases, release)
		} else {
			result.Loose = append(result.Loose, walks[i].entries...)
		}
		skips = append(skips, walks[i].skips...)
	}
	result.Intro, result.Skips = intro.entries, skips
	var within *model.Release
	for i, b := range doc.blocks {
		for len(headings) > 0 && headings[0].block <= i {
			within, headings, releases = releases[0], headings[1:], releases[1:]
		}
		if b.kind == heading {
			result.Headings = append(result.Headings, source.Heading{Markdown: b.title, Release: within})
		}
	}
	return result
}

// release reads the blocks below a heading. A heading with a date and no version gives loose notes and no release.
func (d *document) release(h releaseHeading, blocks []block) (*model.Release, *walker) {
	if h.unversioned {
		return nil, d.walk(d.blocks[h.block:h.block+1+len(blocks)], looseNotes)
	}
	var skips []source.Skip
	if h.date == "" {
		h.date, blocks, skips = d.dateBelow(blocks)
	}
	if len(blocks) > 0 && h.date == "" && h.status == "" && saysUnreleased(d.text(blocks[0])) {
		h.status = model.Unreleased
	}
	w := d.walk(blocks, releaseNotes)
	w.skips = append(w.skips, skips...)
	release := &model.Release{
		Version: h.version, Heading: h.remark, Date: h.date, Status: cmp.Or(h.status, model.StatusOf(h.version)),
		Entries: w.entries, Folded: w.folded, Source: d.File.Pos(h.line), Origin: d.File.Origin(),
	}
	return release, w
}

// ReadBody reads the notes of one release from Markdown that another format carries. All of them get the given line.
func ReadBody(file *source.File, body string, release *model.Release) {
	doc := newDocument(file, body)
	doc.fixedLine = release.Source.Line
	blocks := doc.blocks
	if len(blocks) > 0 && blocks[0].kind == heading {
		if h, ok := doc.parseHeading(blocks[0].title); ok && h.remark == "" && h.version.Key() == release.Version.Key() {
			blocks = blocks[1:]
		}
	}
	w := doc.walk(blocks, releaseNotes)
	release.Entries, release.Folded = w.entries, w.folded
}

// CountNotes counts the notes that a file would have with other content.
func CountNotes(file *source.File, content []byte) (count int) {
	other := *file
	other.Log = new(diag.Log)
	other.Text, _ = textfile.Decode(content, file.Path, other.Log)
	if result := read(&other); result != nil {
		count = len(result.Loose)
		for _, release := range result.Releases {
			count += lists.Count(release.Entries, func(e *model.Entry) bool { return !asksNothing.MatchString(e.Text) || e.Kind != model.KindProse })
		}
	}
	return count
}
