package changelog

import (
	"regexp"
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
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
	meaning          // with that of the headings above
	own      meaning // of this heading alone
	title    string
	level    int
	shown    bool // in the folded part
	sigs     []string
	subjects []string // what it may be a component's name for
}

// walker turns the blocks of one region into entries.
type walker struct {
	*document
	region region
	stack  []section
	prose  []block // not yet made an entry

	entries []*model.Entry
	folded  []bulk
	skips   []Skip
}

func (d *document) walk(blocks []block, region region) *walker {
	w := &walker{document: d, region: region, stack: []section{{}}}
	for len(blocks) > 0 {
		blocks = blocks[w.step(blocks):]
	}
	w.flushProse()
	return w
}

func (w *walker) section() *section { return &w.stack[len(w.stack)-1] }

var (
	sigHeading    = regexp.MustCompile(`^(?i:sig) (\w+( [A-Z]\w+)?)$`)
	advisoryTitle = regexp.MustCompile(`^\W*(CVE-\d{4}-\d+|GHSA-\w{4}-)`)
	nothing       = regexp.MustCompile(`(?i)^\W*_?(nothing has changed|none|n/a)[\W_]*$`)
	warningText   = regexp.MustCompile(`(?i)^\W*(warning|caution)\b|\b(do not|don't|should not) (use|install|upgrade to) (this|these|v?\d)`)
	onlyLinks     = regexp.MustCompile(`^(\[\w+( \w+)?\]\(\S+\)[ &|·]*)+$`)
)

// step takes the first block, or a run of them, and returns how many.
func (w *walker) step(blocks []block) int {
	b, current := blocks[0], w.section()
	switch {
	case b.kind == heading:
		w.flushProse()
		return w.heading(blocks)
	case w.isContents(b):
		w.skips = append(w.skips, b.skip(SkipContents))
	case b.kind == item && w.region != introduction && (current.layout != essay || w.isSignedItem(b)):
		w.flushProse()
		return w.item(blocks)
	case b.kind == paragraph && w.region != introduction && slices.ContainsFunc(w.lines[b.start:b.end], hasSignature):
		w.flushProse()
		w.addNote(w.text(b), b.start, current)
	case b.end == b.start+1 && len(w.lines[b.start]) < 30 && current.title != "" && nothing.MatchString(w.lines[b.start]):
		w.skips = append(w.skips, b.skip(SkipNothing))
	case w.region == releaseNotes && current.layout == downloads && (b.kind == table || b.kind == code || !warningText.MatchString(w.text(b))):
		w.fold("Downloads", current, b)
	case w.region == releaseNotes && len(w.stack) == 1 && b.end == b.start+1 && onlyLinks.MatchString(w.lines[b.start]):
		w.fold("Links", current, b)
	case w.region == fragments:
		w.addFragment(b)
	default:
		w.prose = append(w.prose, b)
	}
	return 1
}

func (w *walker) heading(blocks []block) int {
	b := blocks[0]
	for len(w.stack) > 1 && w.section().level >= b.level {
		w.stack = w.stack[:len(w.stack)-1]
	}
	if strings.Contains(b.title, "-") && advisoryTitle.MatchString(b.title) && w.region == releaseNotes {
		return w.advisory(blocks)
	}
	next := w.subsection(b.title, b.level, w.section())
	hasContent := len(blocks) > 1 && blocks[1].kind != heading
	hasSubheading := len(blocks) > 1 && blocks[1].kind == heading && blocks[1].level > b.level
	switch {
	case w.region == introduction && (b.level == 1 || !hasContent || next.own.layout == frame):
		w.skips, next.title = append(w.skips, b.skip(SkipTitle)), ""
	case !hasContent && (hasSubheading || next.own != (meaning{}) && next.own.role != model.RoleWarning || lineHeading.MatchString(next.title)), next.title == "":
		w.skips = append(w.skips, b.skip(SkipHeading))
	case !hasContent:
		w.addProse(markup.Body{}, b.start, &next)
	case next.own.layout == frame && strings.HasPrefix(next.title, "("), next.layout == contents:
		// An aside, such as "(No, really...)", names no section.
		w.skips, next.title = append(w.skips, b.skip(SkipHeading)), w.section().title
	}
	w.stack = append(w.stack, next)
	return 1
}

// subsection reads a heading or label below the outer one.
func (w *walker) subsection(title string, level int, outer *section) section {
	next := section{own: w.meaning(title), level: level, sigs: outer.sigs, subjects: outer.subjects}
	next.meaning = next.own.within(outer.meaning)
	if next.title = title; strings.ContainsAny(title, "*_`[<&\\") {
		next.title = w.render(title, 0).Text
	}
	next.title = strings.TrimRight(next.title, ":： ")
	if sig := sigHeading.FindStringSubmatch(next.title); sig != nil {
		next.sigs = []string{sig[1]}
	} else if name := componentName(next.title); next.own == (meaning{}) && next.layout != essay && name != "" {
		next.subjects = []string{name}
	}
	return next
}

var advisoryParts = []string{"detection", "impact", "mitigation", "mitigations", "workaround", "workarounds", "affected versions", "fixed versions", "additional details"}

// advisory makes one entry of a heading that names a vulnerability and all that explains it.
func (w *walker) advisory(blocks []block) int {
	first, n := blocks[0], 1
	for ; n < len(blocks); n++ {
		b := blocks[n]
		if b.kind != heading || b.level > first.level && !advisoryTitle.MatchString(b.title) {
			continue
		}
		// "Am I vulnerable?" goes on with the advisory even at its level.
		if b.level < first.level || !strings.HasSuffix(b.title, "?") && !slices.Contains(advisoryParts, labelKey(b.title)) {
			break
		}
	}
	entry := &model.Entry{Kind: model.KindSecurity, Role: model.RoleAdvisory, Section: w.section().title, Source: w.pos(first.start)}
	entry.Title = w.render(first.title, first.start).Text
	if n > 1 {
		w.render(w.text(block{start: blocks[1].start, end: blocks[n-1].end}), blocks[1].start).Into(entry)
	}
	w.entries = append(w.entries, entry)
	return n
}

// isContents reports whether a block is nothing but links to places in the file.
func (w *walker) isContents(b block) bool {
	if b.kind == paragraph && w.region == introduction && strings.HasPrefix(w.lines[b.start], "<table") {
		return strings.Count(w.text(b), `href="#`) > 2
	}
	return b.kind == item && !slices.ContainsFunc(w.lines[b.start:b.end], func(line string) bool {
		start, _ := parseBullet(line)
		text := strings.TrimSpace(start.content)
		return !isBlank(line) && (!strings.HasPrefix(text, "[") || !strings.HasSuffix(text, ")") || !strings.HasPrefix(text[strings.LastIndex(text, "](")+1:], "(#"))
	})
}

func (w *walker) flushProse() {
	if len(w.prose) == 0 {
		return
	}
	parts := make([]string, len(w.prose))
	for i, b := range w.prose {
		parts[i] = w.text(b)
	}
	if body := w.render(strings.Join(parts, "\n\n"), w.prose[0].start); body.Text != "" {
		w.addProse(body, w.prose[0].start, w.section())
	}
	w.prose = w.prose[:0]
}

func (w *walker) addProse(body markup.Body, index int, in *section) {
	entry := &model.Entry{Kind: model.KindProse, Role: in.role, Section: in.title, Title: in.title, SIGs: in.sigs, Source: w.pos(index)}
	body.Into(entry)
	if entry.Role == "" && w.region == releaseNotes && warningText.MatchString(body.Text[:min(len(body.Text), 200)]) {
		entry.Role = model.RoleWarning
	}
	if in.action {
		entry.Action = model.ActionMarked
	}
	w.entries = append(w.entries, entry)
}
