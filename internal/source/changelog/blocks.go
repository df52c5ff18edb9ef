package changelog

import (
	"strings"

	"almanac/internal/source"
	"almanac/internal/source/note"
	"almanac/internal/words"
)

type blockKind uint8

const (
	paragraph blockKind = iota // also quotes and HTML
	heading
	item // with all that is nested in it
	code
	table
)

// labelLevel is the level of a label such as "Bug fixes:", below all headings.
const labelLevel = 7

// block is the lines from start up to end.
type block struct {
	kind       blockKind
	start, end int
	level      int
	title      string
}

func (b block) isItem() bool       { return b.kind == item }
func (b block) isOneLine() bool    { return b.end == b.start+1 }
func (b block) isTopHeading() bool { return b.kind == heading && b.level == 1 }
func (b block) skip(rule string) source.Skip {
	return source.Skip{First: b.start + 1, Last: b.end, Rule: rule}
}

var (
	htmlHeading = words.Pattern(`(?i)^<h([1-6])\b[^>]*>(.*)</h[1-6]>$`)
	bareAnchor  = words.Pattern(`(?i)^<a (name|id)=[^>]*>\s*(</a>)?$`)
)

// scan cuts the lines from the given one into blocks.
func (d *document) scan(i int) {
	for i < len(d.lines) {
		_, rest := indentOf(d.lines[i])
		b := block{start: i, end: i + 1}
		if rest == "" {
			i++
			continue
		}
		if rule := d.invisible(&b, rest); rule != "" {
			d.skip(b, rule)
		} else {
			d.shape(&b, rest)
			d.blocks = append(d.blocks, b)
		}
		i = b.end
	}
}

// invisible returns the rule for a block that holds no text for readers, and finds its end.
func (d *document) invisible(b *block, rest string) string {
	if label, target := parseDefinition(rest); label != "" {
		d.Definitions.Add(label, target)
		return skipDefinition
	}
	if isDivider(rest) || rest[0] == '<' && bareAnchor().MatchString(strings.TrimSpace(rest)) {
		return skipDivider
	}
	if strings.HasPrefix(rest, "<!--") {
		for i := b.start; i < len(d.lines) && (i == b.start || !strings.Contains(d.lines[i], "<!--")); i++ {
			if _, after, closed := strings.Cut(d.lines[i], "-->"); closed {
				if !isBlank(after) {
					break
				}
				b.end = i + 1
				return skipComment
			}
		}
	}
	return ""
}

// shape finds a block's kind and end.
func (d *document) shape(b *block, rest string) {
	if start, ok := parseBullet(d.lines[b.start]); ok {
		b.kind, b.end = item, d.itemEnd(b.start, start)
		return
	}
	if b.level, b.title, b.end = d.headingAt(b.start); b.level > 0 {
		b.kind = heading
		return
	}
	if isFence(rest) {
		b.kind = code
		if b.end = d.fenceEnd(b.start, false); b.end == 0 {
			b.end = d.nextHeading(b.start + 1)
		}
		return
	}
	b.end = b.start + 1
	if b.end < len(d.lines) && isTableRule(d.lines[b.end]) {
		for b.kind = table; b.end < len(d.lines) && strings.Contains(d.lines[b.end], "|"); {
			b.end++
		}
		return
	}
	for b.end < len(d.lines) && !isBlank(d.lines[b.end]) && !d.interrupts(b.end) && !isFence(d.lines[b.end]) {
		b.end++
	}
}

// headingAt reads any form of heading at a line, and returns the line after it.
func (d *document) headingAt(i int) (level int, title string, end int) {
	line := d.lines[i]
	if level, title = atxHeading(line); level > 0 {
		return level, title, i + 1
	}
	if level, title = markedHeading(line); level > 0 {
		return level, title, i + 1
	}
	if i+1 < len(d.lines) {
		if level = underlineLevel(d.lines[i+1], line); level > 0 {
			return level, strings.TrimSpace(line), i + 2
		}
	}
	if strings.HasPrefix(line, "<h") || strings.HasPrefix(line, "<H") {
		if match := htmlHeading().FindStringSubmatch(strings.TrimSpace(line)); match != nil {
			return int(match[1][0] - '0'), match[2], i + 1
		}
	}
	if d.isLabel(i) {
		return labelLevel, strings.TrimSpace(line), i + 1
	}
	return 0, "", i + 1
}

// isLabel reports whether a short line, such as "BUG FIXES:" or "**Added**", heads the list below it.
func (d *document) isLabel(i int) bool {
	line := strings.TrimSpace(d.lines[i])
	if len(line) > 50 || strings.ContainsAny(line, "[`") || strings.HasSuffix(line, ".") {
		return false
	}
	next := i + 1
	for next < len(d.lines) && isBlank(d.lines[next]) {
		next++
	}
	if next == len(d.lines) {
		return false
	}
	if _, ok := parseBullet(d.lines[next]); !ok {
		return false
	}
	count := len(strings.Fields(line))
	colon := strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：")
	bold := strings.HasPrefix(line, "**") && strings.HasSuffix(strings.TrimRight(line, ":："), "**")
	opens := i == 0 || isBlank(d.lines[i-1]) || strings.HasPrefix(d.lines[i-1], "#")
	return note.IsLabel(line) && (colon || bold || opens) || opens && (bold && count <= 6 || colon && count <= 3)
}

// interrupts reports whether a line starts a new block even though no blank line is above it.
func (d *document) interrupts(i int) bool {
	if _, ok := parseBullet(d.lines[i]); ok {
		return true
	}
	_, rest := indentOf(d.lines[i])
	level, _, _ := d.headingAt(i)
	label, _ := parseDefinition(rest)
	return level > 0 || label != "" || isDivider(rest) || strings.HasPrefix(rest, "<!--")
}

// itemEnd finds the end of a list item. Whatever is indented more than its marker belongs to it.
func (d *document) itemEnd(start int, opening bullet) int {
	end := start + 1
	for i := end; i < len(d.lines); i++ {
		indent, rest := indentOf(d.lines[i])
		if rest == "" {
			if d.cutUp && opening.indent == 0 && i+1 < len(d.lines) && !strings.HasPrefix(d.lines[i+1], "  ") {
				break
			}
			continue
		}
		if isFence(rest) && underlineLevel(d.lines[i], d.lines[i-1]) == 0 {
			i = max(i, d.fenceEnd(i, indent > 0)-1)
		} else if label, target := parseDefinition(rest); label != "" && indent > 0 {
			d.Definitions.Add(label, target)
		} else if !d.continuesItem(i, end, indent, opening) {
			break
		}
		end = i + 1
	}
	return end
}

func (d *document) continuesItem(i, end, indent int, opening bullet) bool {
	if _, ok := parseBullet(d.lines[i]); ok {
		return indent > opening.indent
	}
	if indent >= 2 || indent > 0 && !d.interrupts(i) {
		return true
	}
	return i == end && !d.interrupts(i) || strings.HasPrefix(d.lines[i], "([#")
}

// fenceEnd returns the line after the code block that opens at start, or 0 if nothing closes it.
// An indented block cannot reach past the next item or heading.
func (d *document) fenceEnd(start int, indented bool) int {
	opening, _ := fenceOf(strings.TrimSpace(d.lines[start]))
	for i := start + 1; i < len(d.lines); i++ {
		indent, rest := indentOf(d.lines[i])
		if marks, info := fenceOf(rest); strings.HasPrefix(marks, opening) {
			if info != "" && !strings.HasPrefix(info, "(") {
				return 0
			}
			return i + 1
		}
		if indent == 0 {
			_, isItem := parseBullet(rest)
			if isItem && (indented || note.HasSignature(rest)) || indented && strings.HasPrefix(rest, "##") {
				return 0
			}
		}
	}
	return 0
}

func (d *document) nextHeading(i int) int {
	for ; i < len(d.lines); i++ {
		_, isItem := parseBullet(d.lines[i])
		if level, _, _ := d.headingAt(i); level > 0 || isItem || isFence(d.lines[i]) {
			break
		}
	}
	return i
}
