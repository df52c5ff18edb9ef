package changelog

import (
	"slices"
	"strings"

	"almanac/internal/markup"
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
			if endsInSignature(w.lines[blocks[n].end-1]) && (w.signs() || isSignature(w.lines[blocks[n].end-1])) {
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
	return b.kind == item && slices.ContainsFunc(d.lines[b.start:b.end], hasSignature)
}

// splitItem makes one note of an item, or one per signature: below a label such
// as "kubelet:", and where the next note was indented by mistake.
func (w *walker) splitItem(start, end int, in *section, depth int) {
	for start < end {
		if _, isBullet := parseBullet(w.lines[start]); !isBullet && !slices.ContainsFunc(w.lines[start:end], hasSignature) {
			w.addFragment(block{start: start, end: end})
			return
		}
		children, stop := w.children(start, end), end
		if depth < markup.MaxNesting && w.isLabelItem(start, end, children) {
			w.labelledItems(start, end, children, in, depth)
			return
		}
		if len(children) > 0 || w.region == fragments {
			stop = w.noteEnd(start, end)
		}
		w.addNote(w.itemText(start, stop), start, in)
		start = stop
	}
}

// children lists the lines on which the bullets directly below an item start.
func (w *walker) children(start, end int) []int {
	var lines []int
	indent, inCode := 0, false
	for i := start + 1; i < end; i++ {
		if marks, _ := fenceOf(strings.TrimSpace(w.lines[i])); marks != "" {
			inCode = !inCode
		}
		if child, ok := parseBullet(w.lines[i]); ok && !inCode && (lines == nil || child.indent <= indent) {
			lines, indent = append(lines, i), child.indent
		}
	}
	return lines
}

// isLabelItem reports whether an item has no signature of its own and several of its children have.
func (w *walker) isLabelItem(start, end int, children []int) bool {
	if len(children) < 2 || slices.ContainsFunc(w.lines[start:children[0]], hasSignature) {
		return false
	}
	parent, _ := parseBullet(w.lines[start])
	child, _ := parseBullet(w.lines[children[0]])
	signed, firstSigned := 0, false
	for i, from := range children {
		if slices.ContainsFunc(w.lines[from:childEnd(children, i, end)], hasSignature) {
			signed, firstSigned = signed+1, firstSigned || i == 0
		}
	}
	return signed >= 2 && child.indent >= parent.indent+2 && (firstSigned || len(w.itemText(start, children[0])) <= maxLabel) && !callsForAction(parent.content)
}

func childEnd(children []int, i, end int) int {
	if i+1 < len(children) {
		return children[i+1]
	}
	return end
}

func (w *walker) labelledItems(start, end int, children []int, in *section, depth int) {
	if label := w.itemText(start, children[0]); len(label) <= maxLabel && !strings.ContainsAny(label, "[\n") {
		inner := w.subsection(label, labelLevel, in)
		if in.title != "" && in.own.layout != frame {
			inner.title = in.title + ": " + inner.title
		}
		in.groups, in = true, &inner
	} else {
		w.addNote(label, start, in)
	}
	for i, from := range children {
		w.splitItem(from, childEnd(children, i, end), in, depth+1)
	}
}

// noteEnd finds where the note that opens at start ends: at the first bullet after its signature
// that has a signature of its own, or at a bullet that is indented by a single space too many.
func (w *walker) noteEnd(start, end int) int {
	parent, _ := parseBullet(w.lines[start])
	signature := slices.IndexFunc(w.lines[start:end], hasSignature)
	from := start + max(signature, 0) + 1
	next := end
	for i := from; i < end; i++ {
		child, isBullet := parseBullet(w.lines[i])
		switch {
		case w.region == fragments && signature >= 0 && isBlank(w.lines[i-1]) && !isBlank(w.lines[i]):
			return i
		case isBullet && child.indent <= parent.indent+1 && (signature >= 0 || !strings.HasSuffix(strings.TrimSpace(w.lines[start]), ":")):
			return i
		case isBullet && (next == end || !endsInSignature(w.lines[from-1]) || child.indent > 2):
			next = i
		}
		if signature >= 0 && next < end && hasSignature(w.lines[i]) {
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
		if marks, _ := fenceOf(strings.TrimSpace(line)); marks != "" && openFence == 0 {
			openFence = len(lines)
		} else if marks != "" {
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
