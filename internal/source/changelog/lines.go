package changelog

import (
	"strings"

	"almanac/internal/source/note"
	"almanac/internal/words"
)

// indentOf measures the white space that opens a line, with tab stops of four, and returns the rest.
func indentOf(line string) (width int, rest string) {
	for i := range len(line) {
		switch line[i] {
		case ' ':
			width++
		case '\t':
			width += 4 - width%4
		default:
			return width, line[i:]
		}
	}
	return width, ""
}

// dedent removes up to width columns of white space.
func dedent(line string, width int) string {
	indent, rest := indentOf(line)
	if indent <= width {
		return rest
	}
	return strings.Repeat(" ", indent-width) + rest
}

// bullet is the start of a list item.
type bullet struct {
	indent  int // of the marker
	width   int // up to the content
	content string
}

func parseBullet(line string) (bullet, bool) {
	indent, rest := indentOf(line)
	var marker int
	switch {
	case rest == "":
		return bullet{}, false
	case rest[0] == '-' || rest[0] == '*' || rest[0] == '+':
		marker = 1
	case strings.HasPrefix(rest, "•"):
		marker = len("•")
	default:
		digits := words.Span(rest, words.IsDigit)
		if digits == 0 || digits > 3 || digits == len(rest) || rest[digits] != '.' && rest[digits] != ')' {
			return bullet{}, false
		}
		marker = digits + 1
	}
	gap, content := indentOf(rest[marker:])
	if gap == 0 && content != "" || isDivider(rest) {
		return bullet{}, false
	}
	return bullet{indent, indent + marker + min(max(gap, 1), 3), content}, true
}

// atxHeading reads "## Title".
func atxHeading(line string) (level int, title string) {
	indent, rest := indentOf(line)
	level = words.Span(rest, func(c byte) bool { return c == '#' })
	if indent > 3 || level == 0 || level > 6 {
		return 0, ""
	}
	title = rest[level:]
	// "##1.2.0" is a heading to all but CommonMark; "#123" is not.
	if title != "" && title[0] != ' ' && title[0] != '\t' && (level == 1 || !strings.Contains(title, ".")) {
		return 0, ""
	}
	title = strings.TrimSpace(title)
	if open := strings.TrimRight(title, "#"); strings.HasSuffix(open, " ") {
		title = strings.TrimSpace(open)
	}
	return level, title
}

// markedHeading reads "== Title", as RDoc and AsciiDoc write it.
func markedHeading(line string) (level int, title string) {
	level = words.Span(line, func(c byte) bool { return c == '=' })
	if level < 2 || level > 6 || !strings.HasPrefix(line[level:], " ") {
		return 0, ""
	}
	if title = strings.Trim(line, "= "); title == "" {
		return 0, ""
	}
	return level, title
}

var underlineLevels = map[byte]int{'=': 1, '-': 2, '~': 3, '^': 3, '+': 3}

// underlineLevel is the level of the heading that a line such as "=====" makes of the text above it, or 0.
func underlineLevel(line, above string) int {
	if line == "" || underlineLevels[line[0]] == 0 {
		return 0
	}
	line, above = strings.TrimSpace(line), strings.TrimSpace(above)
	level := underlineLevels[line[0]]
	if len(line) < 2 || strings.Trim(line, line[:1]) != "" || level == 3 && len(line) < max(len(above), 4) {
		return 0
	}
	// Dashes below a sentence were meant as a divider.
	if level == 2 && len(line) < len(above) && (strings.HasSuffix(above, ".") || len(note.PlainTitle(above)) > 80) {
		return 0
	}
	return level
}

func isDivider(rest string) bool {
	if len(rest) < 3 || strings.IndexByte("-*_=", rest[0]) < 0 {
		return false
	}
	onlyMarks := words.Span(rest, func(c byte) bool { return c == rest[0] || c == ' ' || c == '\t' }) == len(rest)
	return onlyMarks && strings.Count(rest, rest[:1]) >= 3
}

// fenceOf returns the marks of a code fence, such as "```", and what follows them.
func fenceOf(rest string) (marks, info string) {
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return "", ""
	}
	n := words.Span(rest, func(c byte) bool { return c == rest[0] })
	if strings.Contains(rest[n:], "`") {
		return "", ""
	}
	return rest[:n], strings.TrimSpace(rest[n:])
}

func isFence(line string) bool {
	marks, _ := fenceOf(strings.TrimSpace(line))
	return marks != ""
}

// isTableRule reports whether a line is the "--- | ---" below the head of a table.
func isTableRule(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-: \t") == ""
}

var definitionLine = words.Pattern(`^\[([^\]^][^\]]*)\]:\s*<?([^\s>]+)>?(\s+["'(].*["')])?\s*$`)

// parseDefinition reads "[label]: address".
func parseDefinition(rest string) (label, target string) {
	if rest == "" || rest[0] != '[' || !strings.Contains(rest, "]:") {
		return "", ""
	}
	if match := definitionLine().FindStringSubmatch(rest); match != nil && strings.ContainsAny(match[2], "/#.") {
		return match[1], match[2]
	}
	return "", ""
}

func isBlank(line string) bool { return strings.TrimLeft(line, " \t") == "" }
