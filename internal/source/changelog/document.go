package changelog

import (
	"path"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/source/note"
	"almanac/internal/textfile"
	"almanac/internal/words"
)

// document is a file cut into blocks, with what holds for all of its notes. After identify it is read-only.
type document struct {
	*note.Reader
	whole     string
	lines     []string
	offsets   []int // of the lines in whole
	cutUp     bool  // it is loose pieces, so only clear indentation joins two of them
	isPlain   bool  // it is no Markdown, by its name
	isDebian  bool
	matter    string // front matter
	blocks    []block
	hasLists  bool
	skips     []source.Skip
	labels    parallel.Memo[string, label] // by a heading's Markdown
	dateOrder string
	fixedLine int // if not 0, the line of everything
}

var frontMatterKey = words.Pattern(`^\s*(#.*\n\s*)*[\w-]+ *[:=]`)

func newDocument(file *source.File, text string) *document { return scanDocument(file, text, false) }

func scanDocument(file *source.File, text string, cutUp bool) *document {
	isPlain := slices.Contains(plainFiles, strings.ToLower(path.Ext(file.Name)))
	isDebian := isPlain && isDebian(text)
	text = toMarkdown(file.Name, text)
	d := &document{
		Reader: note.NewReader(file), cutUp: cutUp, isPlain: isPlain, isDebian: isDebian, whole: text, lines: strings.Split(text, "\n"), dateOrder: file.Project.DateOrder,
	}
	d.offsets = make([]int, len(d.lines))
	for i, line := range d.lines[:len(d.lines)-1] {
		d.offsets[i+1] = d.offsets[i] + len(line) + 1
	}
	first := 0
	// Two dividers with a release between them are not front matter.
	fence := "---"
	if strings.HasPrefix(text, "+++") {
		fence = "+++"
	}
	if matter, _, bodyLine := textfile.FrontMatter(text, fence); frontMatterKey().MatchString(matter) && !strings.Contains(matter, "\n## ") {
		d.matter, first = matter, bodyLine-1
		d.skips = append(d.skips, source.Skip{First: 1, Last: first, Rule: skipTitle})
	}
	d.blocks = make([]block, 0, len(d.lines)/3)
	d.scan(first)
	d.hasLists = slices.ContainsFunc(d.blocks, block.isItem)
	return d
}

// pos is the place of a line, by its index.
func (d *document) pos(index int) diag.Pos {
	if d.fixedLine > 0 {
		return d.File.Pos(d.fixedLine)
	}
	return d.File.Pos(index + 1)
}

func (d *document) render(markdown string, index int) markup.Content {
	return d.Render(markdown, d.pos(index).Line)
}

// text gives the lines of a block as they stand in the file.
func (d *document) text(b block) string {
	return d.whole[d.offsets[b.start] : d.offsets[b.end-1]+len(d.lines[b.end-1])]
}

// matterValue returns a plain value of the front matter, or "".
func (d *document) matterValue(key string) string {
	for line := range strings.Lines(d.matter) {
		if at := strings.IndexAny(line, ":="); at > 0 && strings.EqualFold(strings.TrimRight(line[:at], " "), key) {
			return strings.Trim(line[at+1:], " \t\n\"'")
		}
	}
	return ""
}

func (d *document) hasTitle() bool { return len(d.blocks) > 0 && d.blocks[0].isTopHeading() }

// title is that of the front matter, else the file's first heading.
func (d *document) title() string {
	if title := d.matterValue("title"); title != "" || !d.hasTitle() {
		return title
	}
	return note.PlainTitle(d.blocks[0].title)
}

// titleEnd is the index of the first block after the file's title.
func (d *document) titleEnd() int {
	if d.hasTitle() {
		d.skip(d.blocks[0], skipTitle)
		return 1
	}
	return 0
}

func (d *document) skip(b block, rule string) { d.skips = append(d.skips, b.skip(rule)) }
