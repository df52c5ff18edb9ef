package changelog

import (
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/note"
	"almanac/internal/version"
	"almanac/internal/words"
)

// region is the part of a file that blocks come from.
type region uint8

const (
	releaseNotes region = iota
	introduction        // before the first release; all prose
	looseNotes
	fragments // loose, and no block has to do with its neighbours
)

// section is a heading that is in force.
type section struct {
	note.Meaning              // with that of the headings above
	own          note.Meaning // of this heading alone
	title        string
	level        int
	heading      block
	shown        bool // by an entry or in the folded part
	groups       bool // other headings stand below it
	sigs         []string
	components   []string // that a label above the notes names
	subjects     []string // what it may be a component's name for
}

// isFrame reports whether the heading says nothing without entries below it.
func (s *section) isFrame() bool {
	isLabel := s.own != (note.Meaning{}) && s.Role != model.RoleWarning
	return s.groups || s.title == "" || isLabel || lineHeading().MatchString(s.title)
}

// walker turns the blocks of one region into entries.
type walker struct {
	*document
	region  region
	isMinor bool // the release has a number, and not that of a major version
	stack   []section
	prose   []block // not yet made an entry

	entries []*model.Entry
	folded  []model.Folded
	skips   []source.Skip
}

func (d *document) walk(blocks []block, region region) *walker {
	return (&walker{document: d, region: region}).run(blocks)
}

func (d *document) walkRelease(blocks []block, v version.Version) *walker {
	return (&walker{document: d, region: releaseNotes, isMinor: v.Number(1) > 0 || !v.OpensLine()}).run(blocks)
}

func (w *walker) run(blocks []block) *walker {
	w.stack = []section{{}}
	for len(blocks) > 0 {
		b := blocks[0]
		blocks = blocks[w.step(blocks):]
		// Among fragments, a heading holds only up to the next gap.
		if w.region == fragments && (b.kind != heading || w.section().groups) && len(blocks) > 0 && blocks[0].start > b.end {
			w.closeSections(0)
		}
	}
	w.flushProse()
	w.closeSections(0)
	return w
}

func (w *walker) section() *section { return &w.stack[len(w.stack)-1] }

var (
	sigHeading = words.Pattern(`^(?i:sig) (\w+( [A-Z]\w+)?)$`)
	nothing    = words.Pattern(`(?i)^\W*_?(nothing has changed|none|n/a)[\W_]*$`)
	onlyLinks  = words.Pattern(`^(\[\w+( \w+)?\]\(\S+\)[ &|·]*)+$`)
)

// step takes the first block, or a run of them, and returns how many.
func (w *walker) step(blocks []block) int {
	b, current := blocks[0], w.section()
	hasNotes := w.region != introduction
	switch {
	case b.kind == heading:
		w.flushProse()
		return w.heading(blocks)
	case w.isPlainTitle(b):
		w.skips = append(w.skips, b.skip(skipTitle))
	case w.isContents(b):
		w.skips = append(w.skips, b.skip(skipContents))
	case w.region == releaseNotes && b.kind == item && isImageDigest(w.text(b)):
		w.fold("Downloads", current, b)
	case hasNotes && b.kind == table && w.isTableOfNotes(b):
		w.flushProse()
		w.tableOfNotes(b)
	case hasNotes && b.kind == item && (current.Layout != note.Essay || w.isSignedItem(b)):
		w.flushProse()
		return w.item(blocks)
	case hasNotes && b.kind == paragraph && w.isNoteParagraph(b):
		w.flushProse()
		w.addNote(w.text(b), b.start, current)
	case w.region == releaseNotes && b.kind == paragraph && w.isTaggedLines(b):
		w.flushProse()
		for i := b.start; i < b.end; i++ {
			w.addNote(w.lines[i], i, current)
		}
	case w.region == releaseNotes && w.isDownload(b):
		w.fold("Downloads", current, b)
	case w.region == releaseNotes && w.isLinkBar(b):
		w.fold("Links", current, b)
	case w.region == fragments:
		w.addFragment(b)
	case hasNotes && current.shown && isClosingRemark(blocks, w.lines[b.start]):
		w.flushProse()
		w.closeSections(0)
		w.prose = append(w.prose, b)
	default:
		w.prose = append(w.prose, b)
	}
	return 1
}

// isPlainTitle reports whether a block is a first line that only names the file.
func (w *walker) isPlainTitle(b block) bool {
	return w.region == introduction && b == w.blocks[0] && b.kind == paragraph && b.isOneLine() && isTitle(w.text(b))
}

// isNoteParagraph reports whether a paragraph is signed, or stands below a kind in a file that writes notes without bullets.
func (w *walker) isNoteParagraph(b block) bool {
	if in := w.section(); !w.hasLists && w.region == releaseNotes && (in.own.Kind != "" || in.own.Action) {
		return true
	}
	return slices.ContainsFunc(w.lines[b.start:b.end], note.HasSignature)
}

var taggedLine = words.Pattern(`^[a-z][\w/-]{1,15} *: +\S`)

// isTaggedLines reports whether a paragraph of plain text is a list without bullets, each line like "cli: text".
func (w *walker) isTaggedLines(b block) bool {
	return w.isPlain && !slices.ContainsFunc(w.lines[b.start:b.end], func(line string) bool { return !taggedLine().MatchString(line) })
}

// isDownload reports whether a block is bulk. A warning that stands among downloads is not.
func (w *walker) isDownload(b block) bool {
	return w.section().Layout == note.Downloads && (b.kind == table || b.kind == code || !warningText.Matches(w.text(b)))
}

// isImageDigest reports whether an item is nothing but a container image, as in "* example.org/lamp:v1@sha256:…".
func isImageDigest(item string) bool {
	const digest = len("@sha256:") + 64
	item = strings.TrimRight(item, "` ")
	return len(item) > digest && strings.HasPrefix(item[len(item)-digest:], "@sha256:") && len(strings.Fields(item)) == 2
}

// isLinkBar reports whether a block is a line such as "[Documentation](…) & [Examples](…)" below a release's heading.
func (w *walker) isLinkBar(b block) bool {
	return len(w.stack) == 1 && b.isOneLine() && onlyLinks().MatchString(w.lines[b.start])
}

func (w *walker) heading(blocks []block) int {
	b := blocks[0]
	w.closeSections(b.level)
	w.section().groups = true
	if strings.Contains(b.title, "-") && advisoryTitle().MatchString(b.title) && w.region == releaseNotes {
		return w.advisory(blocks)
	}
	next := w.subsection(b.title, b.level, w.section())
	next.heading = b
	switch {
	case w.region == introduction && (b.level == 1 || next.own.Layout == note.Frame):
		next.title = ""
	case next.own.Layout == note.Frame && strings.HasPrefix(next.title, "("):
		// An aside, such as "(No, really...)", names no section.
		next.title = w.section().title
		w.skips = append(w.skips, b.skip(skipHeading))
	}
	w.stack = append(w.stack, next)
	if len(blocks) > 1 && w.saysNothing(blocks[1]) {
		w.section().groups, w.skips = true, append(w.skips, blocks[1].skip(skipNothing))
		return 2
	}
	return 1
}

// closeSections ends the sections at a level or below. A heading with nothing under it may be a statement of its own.
func (w *walker) closeSections(level int) {
	for len(w.stack) > 1 && w.section().level >= level {
		switch last := w.section(); {
		case last.shown:
		case w.region == introduction || last.isFrame():
			w.skips = append(w.skips, last.heading.skip(skipHeading))
		default:
			w.addProse(markup.Content{}, last.heading.start, last)
		}
		w.stack = w.stack[:len(w.stack)-1]
	}
}

func (w *walker) saysNothing(b block) bool {
	return len(w.text(b)) < 30 && nothing().MatchString(w.text(b))
}

// subsection reads a heading or label below the outer one.
func (w *walker) subsection(title string, level int, outer *section) section {
	label := w.labels.Get(title, func() label { return w.readLabel(title) })
	next := section{own: label.Meaning, title: label.title, level: level, sigs: outer.sigs, subjects: outer.subjects}
	if w.isMinor && next.own.Action && note.LabelKey(title) == "major changes" {
		next.own, _ = w.Configured(title) // here it means large ones
	}
	next.Meaning = next.own.Within(outer.Meaning)
	if label.sigs != nil {
		next.sigs = label.sigs
	} else if label.subjects != nil && next.own == (note.Meaning{}) && next.Layout != note.Essay {
		next.subjects = label.subjects
	}
	return next
}

// label is what a heading says wherever it stands. Most come again in every release.
type label struct {
	note.Meaning
	title          string // as plain text
	sigs, subjects []string
}

func (d *document) readLabel(markdown string) label {
	l := label{Meaning: d.Heading(markdown), title: markdown}
	if strings.ContainsAny(markdown, "*_`[<&\\") {
		l.title = d.render(markdown, 0).Text
	}
	if strings.HasPrefix(l.title, ":") {
		l.title = note.PlainTitle(l.title) // without the likes of ":bug:"
	}
	l.title = strings.TrimRight(l.title, ":： ")
	if sig := sigHeading().FindStringSubmatch(l.title); sig != nil {
		l.sigs = []string{sig[1]}
	} else if name := note.ComponentName(l.title); isSubject(name) {
		l.subjects = []string{name}
	}
	return l
}

// generalWords show that a heading, such as "New languages" or "Older releases", names no part of the software.
var generalWords = strings.Fields("new other more general misc important major minor notable highlights notes updates releases edition relevant everything some the for at")

func isSubject(name string) bool {
	isGeneral := func(word string) bool {
		return slices.Contains(generalWords, word) || strings.Contains(word, ".") && words.HasDigit(word)
	}
	return name != "" && !slices.ContainsFunc(strings.Fields(name), isGeneral)
}

// isContents reports whether a block is nothing but links to places in the file.
func (w *walker) isContents(b block) bool {
	if b.kind == paragraph && w.region == introduction && strings.HasPrefix(w.lines[b.start], "<table") {
		return strings.Count(w.text(b), `href="#`) > 2
	}
	return b.kind == item && !slices.ContainsFunc(w.lines[b.start:b.end], func(line string) bool { return !isBlank(line) && !isAnchorItem(line) })
}

// isAnchorItem reports whether a line is like "- [Title](#title)".
func isAnchorItem(line string) bool {
	start, _ := parseBullet(line)
	text := strings.TrimSpace(start.content)
	return strings.HasPrefix(text, "[") && strings.HasSuffix(text, ")") && strings.HasPrefix(text[strings.LastIndex(text, "](")+1:], "(#")
}
