package changelog

import (
	"iter"
	"math"
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/note"
)

const (
	maxLabel       = 60 // bytes of a bullet that is a mere label for those below it
	maxStrayBlocks = 20 // between an item and its signature
)

// item reads the first block, a list item, and returns how many blocks it took.
func (w *walker) item(blocks []block) int {
	b, taken := blocks[0], 1
	if w.region != fragments && !w.isSignedItem(b) {
		// The rest of a note whose author did not indent it runs up to its signature.
		for n := 1; n < len(blocks) && n < maxStrayBlocks && blocks[n].kind != item && blocks[n].kind != heading; n++ {
			if note.EndsInSignature(w.lines[blocks[n].end-1]) && (w.signs() || note.IsSignature(w.lines[blocks[n].end-1])) {
				b.end, taken = blocks[n].end, n+1
				break
			}
		}
	}
	w.splitItem(b.start, b.end, w.section(), 0)
	return taken
}

// signs reports whether the notes so far carry pull requests.
func (w *walker) signs() bool {
	return len(w.entries) == 0 || len(w.entries[len(w.entries)-1].PRs) > 0
}

func (d *document) isSignedItem(b block) bool {
	return b.kind == item && slices.ContainsFunc(d.lines[b.start:b.end], note.HasSignature)
}

// splitItem makes one note of an item, or several: below a label such
// as "kubelet:", and where the next note was indented by mistake.
func (w *walker) splitItem(start, end int, in *section, depth int) {
	signedUpTo := end
	for signedUpTo > start && !note.HasSignature(w.lines[signedUpTo-1]) {
		signedUpTo--
	}
	for start < end {
		signed := start < signedUpTo
		if _, isBullet := parseBullet(w.lines[start]); !isBullet && !signed {
			w.addFragment(block{start: start, end: end})
			return
		}
		first, stop := w.nextChild(start+1, end, math.MaxInt), end
		if first < end && depth < markup.MaxNesting && w.isLabelItem(start, first, end, signed) {
			w.labelledItems(start, first, end, in, depth)
			return
		}
		if first < end || w.region == fragments {
			stop = w.noteEnd(start, end, signed)
		}
		w.addNote(w.itemText(start, stop), start, in)
		start = stop
	}
}

// nextChild finds the first bullet outside code that is indented by at most the given width, else end.
func (w *walker) nextChild(from, end, indent int) int {
	inCode := false
	for i := from; i < end; i++ {
		if isFence(w.lines[i]) {
			inCode = !inCode
		}
		if child, ok := parseBullet(w.lines[i]); ok && !inCode && child.indent <= indent {
			return i
		}
	}
	return end
}

// children yields the start and end of each bullet directly below an item, from its first.
func (w *walker) children(first, end int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for from := first; from < end; {
			indent, _ := indentOf(w.lines[from])
			to := w.nextChild(from+1, end, indent)
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}

// isLabelItem reports whether an item only heads its children: it names
// a kind, as "Bugfixes" does, or they have signatures and it has none.
func (w *walker) isLabelItem(start, first, end int, signed bool) bool {
	parent, _ := parseBullet(w.lines[start])
	if indent, _ := indentOf(w.lines[first]); indent < parent.indent+2 {
		return false
	}
	label := w.itemText(start, first)
	if !signed {
		if len(packagesIn(label)) > 0 {
			return true
		}
		m, known := w.Label(note.LabelKey(label))
		return known && m.Layout == 0 && m.Kind != model.KindDependency && !strings.ContainsAny(label, "#[`\n")
	}
	if note.HasSignature(label) || note.CallsForAction(parent.content) {
		return false
	}
	signatures := 0
	for from, to := range w.children(first, end) {
		if slices.ContainsFunc(w.lines[from:to], note.HasSignature) {
			signatures++
		}
		if signatures == 2 || signatures == 0 && len(label) > maxLabel {
			break
		}
	}
	return signatures == 2
}

func (w *walker) labelledItems(start, first, end int, in *section, depth int) {
	if label := w.itemText(start, first); len(packagesIn(label)) > 0 && !w.isSignedItem(block{kind: item, start: start, end: end}) {
		inner := *in
		inner.components, in.shown = packagesIn(label), true
		in = &inner
	} else if len(label) <= maxLabel && !strings.ContainsAny(label, "[\n") {
		inner := w.subsection(label, labelLevel, in)
		if in.title != "" && in.own.Layout != note.Frame {
			inner.title = in.title + ": " + inner.title
		}
		in.groups, in = true, &inner
	} else {
		w.addNote(label, start, in)
	}
	for from, to := range w.children(first, end) {
		w.splitItem(from, to, in, depth+1)
	}
}

// packagesIn gives the names of a label such as "`core`, `@acme/cord`", or nil for any other text.
func packagesIn(label string) (names []string) {
	for part := range strings.SplitSeq(strings.TrimSuffix(label, ":"), ", ") {
		name := strings.Trim(part, "`")
		if len(name) != len(part)-2 || part[0] != '`' || strings.Contains(name, " ") || note.ComponentName(name) == "" {
			return nil
		}
		names = append(names, name)
	}
	return names
}

// noteEnd finds where the note that opens at start ends: at the first bullet after its signature
// that has a signature of its own, or at a bullet that is indented by a single space too many.
func (w *walker) noteEnd(start, end int, signed bool) int {
	parent, _ := parseBullet(w.lines[start])
	last := start // the line that surely is the note's
	if signed {
		last += slices.IndexFunc(w.lines[start:end], note.HasSignature)
	}
	announcesList := !signed && strings.HasSuffix(strings.TrimSpace(w.lines[start]), ":")
	closed := note.EndsInSignature(w.lines[last])
	next := end
	for i := last + 1; i < end; i++ {
		child, isBullet := parseBullet(w.lines[i])
		switch {
		case w.region == fragments && signed && isBlank(w.lines[i-1]) && !isBlank(w.lines[i]):
			return i
		case isBullet && child.indent <= parent.indent+1 && !announcesList:
			return i
		case isBullet && (next == end || !closed || child.indent > 2):
			next = i
		}
		if signed && next < end && note.HasSignature(w.lines[i]) {
			return next
		}
	}
	return end
}

// itemText gives the Markdown of an item without its marker and indentation.
func (w *walker) itemText(start, end int) string {
	opening, ok := parseBullet(w.lines[start])
	if !ok {
		opening.width, opening.content = indentOf(w.lines[start])
	}
	if end == start+1 {
		return opening.content
	}
	lines := append(make([]string, 0, end-start), opening.content)
	openFence := 0
	for _, line := range w.lines[start+1 : end] {
		if fence := isFence(line); fence && openFence == 0 {
			openFence = len(lines)
		} else if fence {
			openFence = 0
		}
		lines = append(lines, dedent(line, opening.width))
	}
	// A bare fence that nothing closes is the end of a pull request's template, not the start of code.
	if openFence > 0 && strings.Trim(lines[openFence], "`~ ") == "" && !strings.HasPrefix(lines[0], "```") {
		lines[openFence] = ""
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// addNote makes an entry of a note's Markdown.
func (w *walker) addNote(markdown string, index int, in *section) {
	entry := w.Entry(note.Draft{Markdown: markdown, Line: w.pos(index).Line, Section: in.title, Meaning: in.Meaning})
	if entry.Body.IsEmpty() && len(entry.Refs) == 0 {
		w.skips = append(w.skips, source.Skip{First: index + 1, Last: index + 1 + strings.Count(markdown, "\n"), Rule: skipNothing})
		return
	}
	if in.shown = true; len(entry.SIGs) == 0 {
		entry.SIGs = in.sigs
	}
	entry.Subjects = append(entry.Subjects, in.subjects...)
	note.AddComponents(entry, in.components...)
	w.entries = append(w.entries, entry)
}
