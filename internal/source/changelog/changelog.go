// Package changelog reads release notes, whatever tool or habit wrote them.
//
// There is no parser per tool. A file goes through five steps, each driven by general rules:
//
//	dialects.go  turns reStructuredText, AsciiDoc, GNU's NEWS and Debian's changelogs into Markdown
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
	"fmt"
	"path"
	"path/filepath"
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
	"almanac/internal/version"
	"almanac/internal/words"
)

// Kind reads a file of releases, or the file of one release that is named after its version.
var Kind = source.Kind{
	Name: "changelog", Extensions: []string{".md", ".markdown", ".mdx", ".txt", ".rst", ".adoc", ".asciidoc", ".rdoc", ""},
	HasNotes: true, Match: isChangelog, Count: source.CountLines, Read: read, Finish: finish,
}

// The reasons to leave a block out.
const (
	skipTitle      = "title"             // the file's own title and front matter
	skipContents   = "table of contents" // the site has its own
	skipComment    = "comment"
	skipDefinition = "link definition" // used by the links that name it
	skipDivider    = "divider"
	skipDate       = "date line"        // shown as the release's date
	skipHeading    = "frame heading"    // only groups other headings, or names an empty list
	skipPackages   = "list of packages" // shown as their releases
	skipNothing    = "empty list"       // "Nothing has changed."
)

var certainName = words.Pattern(`(?i)^(change[-_ ]?log|changes\b)`)

func isChangelog(file *source.File) bool {
	if certainName().MatchString(path.Base(file.Name)) && (file.Named || len(file.Text) > 64<<10) {
		return true
	}
	if _, ok := source.VersionInName(file.Name); ok {
		return true
	}
	// Among guides, only a name makes release notes.
	if !file.IsAskedFor() && !source.IsChangelogName(file.Name) && !isInNotesFolder(file) {
		return false
	}
	// A file that is past the limits is refused by the reader, whatever it is.
	if !textfile.LinesFit(file.Text, "", new(diag.Log)) || source.CountLines(file.Text) > source.MaxFileEntries {
		return true
	}
	doc := newDocument(file, file.Text)
	if doc.isChangelog() {
		return true
	}
	if doc.looksLikeNotes() {
		warnOfNoRelease(file)
	}
	return false
}

func (d *document) isChangelog() bool {
	if _, ok := d.ownVersion(); ok {
		return true
	}
	releases := d.findReleases()
	switch {
	case len(releases) == 0:
		return stemOf(d.File) == "changelog"
	case source.IsChangelogName(d.File.Name):
		return true
	case slices.ContainsFunc(d.blocks[:releases[0].block], d.isSignedItem),
		len(releases) < 3 && slices.ContainsFunc(d.blocks[:releases[0].block], block.isItem):
		return false
	}
	// A guide may number its sections or mention a version in a heading; a changelog is mostly releases.
	first, peers := d.blocks[releases[0].block], 0
	for _, b := range d.blocks {
		if b.kind == heading && b.level == first.level && d.Heading(b.title) == (note.Meaning{}) {
			peers++
		}
	}
	return 2*len(releases) > peers && slices.ContainsFunc(releases, releaseHeading.isUnmistakable)
}

// looksLikeNotes reports whether a file with no release is named as notes are, or lies among them, and has a list.
func (d *document) looksLikeNotes() bool {
	name := strings.ToLower(path.Base(d.File.Name))
	if source.IsChangelogName(name) && d.File.IsAskedFor() {
		return true
	}
	isIndex := strings.Contains(name, "index.") || strings.HasPrefix(name, "readme")
	isAmongNotes := source.IsChangelogName(name) || source.IsChangelogFolder(filepath.Dir(d.File.RealPath())) || isInNotesFolder(d.File) && words.HasDigit(name)
	return isAmongNotes && !isIndex && slices.ContainsFunc(d.blocks, func(b block) bool { return b.isItem() && !isAnchorItem(d.lines[b.start]) })
}

func warnOfNoRelease(file *source.File) {
	file.Log.Warn(file.Pos(1), "no-release", "no heading names a release, so the notes have no version",
		"write headings like \"## 1.2.0 - 2024-03-28\", or set release_heading in the config")
}

func finish(results []*source.Result) {
	shareIdentity(results)
	separatePackages(results)
	history.DateReleases(results)
}

func read(file *source.File) *source.Result {
	if !textfile.LinesFit(file.Text, file.Path, file.Log) {
		return nil
	}
	doc := newDocument(file, file.Text)
	headings := doc.findReleases()
	if v, ok := doc.ownVersion(); ok {
		headings = doc.claimText(v, doc.releasesOfNamed(v, headings))
	}
	result := &source.Result{}
	doc.identify(headings)
	if len(headings) == 0 {
		warnOfNoRelease(file)
		w := doc.walk(doc.blocks[doc.titleEnd():], looseNotes)
		result.Loose, result.Skips = w.entries, slices.Concat(doc.skips, w.skips)
		return result
	}

	intro := doc.walk(doc.blocks[:max(headings[0].block, 0)], introduction)
	parts := make([]part, len(headings))
	parallel.For(len(headings), func(_, i int) {
		end := len(doc.blocks)
		if i+1 < len(headings) {
			end = headings[i+1].block
		}
		parts[i] = doc.readPart(headings[i], doc.blocks[headings[i].block+1:end])
	})
	result.Intro, result.Skips = intro.entries, slices.Concat(doc.skips, intro.skips)
	if headings[0].isPreface {
		joinPreface(parts)
	}
	for _, p := range parts {
		result.Loose, result.Skips = append(result.Loose, p.loose...), append(result.Skips, p.skips...)
	}
	var within *model.Release
	for i, b := range doc.blocks {
		for ; len(headings) > 0 && headings[0].block <= i; headings, parts = headings[1:], parts[1:] {
			if within = nil; len(parts[0].releases) > 0 {
				within = parts[0].releases[0]
			}
			if !headings[0].isPreface {
				result.Releases = append(result.Releases, parts[0].releases...)
			}
		}
		if b.kind == heading {
			result.Headings = append(result.Headings, source.Heading{Markdown: b.title, Release: within})
		}
	}
	for _, p := range parts { // of a file with no block
		result.Releases = append(result.Releases, p.releases...)
	}
	return result
}

// part is what stands below one release heading. One with a date and no version gives loose notes and no release.
type part struct {
	releases []*model.Release // one, or one for each package
	loose    []*model.Entry
	skips    []source.Skip
}

// joinPreface moves the notes of the first part to the front of the same version's own part.
func joinPreface(parts []part) {
	preface := parts[0].releases[0]
	for _, p := range parts[1:] {
		if len(p.releases) > 0 && p.releases[0].Version.Key() == preface.Version.Key() {
			own := p.releases[0]
			own.Entries, own.Folded, own.Date = append(preface.Entries, own.Entries...), append(preface.Folded, own.Folded...), cmp.Or(own.Date, preface.Date)
			parts[0].releases[0] = own
			return
		}
	}
}

func (d *document) readPart(h releaseHeading, blocks []block) (p part) {
	if h.unversioned {
		w := d.walk(d.blocks[h.block:h.block+1+len(blocks)], looseNotes)
		return part{loose: w.entries, skips: w.skips}
	}
	if h.date == "" {
		h.date, blocks, p.skips = d.dateBelow(blocks)
	}
	for _, b := range blocks[:h.listed] {
		p.skips = append(p.skips, b.skip(skipPackages))
	}
	if blocks = blocks[h.listed:]; len(blocks) > 0 && h.date == "" && h.status == "" && saysUnreleased(d.text(blocks[0])) {
		h.status = model.Unreleased
	}
	versions := []version.Version{h.version}
	if len(h.packages) > maxPackages {
		d.File.Log.Error(d.File.Pos(h.line), "limit", fmt.Sprintf("the heading releases more than %d packages", maxPackages), "split it")
	} else if len(h.packages) > 0 {
		versions = h.packages
	}
	for _, v := range versions {
		w := d.walkRelease(blocks, v)
		p.skips = append(p.skips, w.skips...)
		p.releases = append(p.releases, &model.Release{
			Version: v, Aliases: h.aliases, Heading: h.remark, Date: h.date, Status: cmp.Or(h.status, model.StatusOf(v)),
			Entries: forPackage(w.entries, v, h.packages), Folded: w.folded, Source: d.File.Pos(h.line), Origin: d.File.Origin(),
		})
	}
	return p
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
	w := doc.walkRelease(blocks, release.Version)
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
			count += lists.Count(release.Entries, func(e *model.Entry) bool { return !asksNothing().MatchString(e.Text) || e.Kind != model.KindProse })
		}
	}
	return count
}
