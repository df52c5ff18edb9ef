package markup

import (
	"fmt"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/words"
)

// Limits on Markdown. Past them goldmark's time or memory stops being linear.
const (
	MaxNesting    = 64      // lists and quotes within each other
	MaxMarks      = 5_000   // of [ ] * _ ` < ~ in one paragraph
	MaxTableCells = 200_000 // columns times rows
	maxCodeMarks  = 10 * MaxMarks
)

var nestingProblem = fmt.Sprintf("lists or quotes nest deeper than the limit of %d", MaxNesting)

// withinLimits reports whether the Markdown is safe to parse, and logs why not.
func withinLimits(markdown string, source diag.Pos, lines []int, log *diag.Log) bool {
	if len(markdown) <= MaxNesting {
		return true
	}
	number := 0
	used := usage{allowed: MaxMarks, atStart: true, countsMarks: len(markdown) > MaxMarks}
	for line := range strings.Lines(markdown) {
		if problem := used.add(line); problem != "" {
			log.Error(diag.Pos{File: source.File, Line: fileLine(number, source, lines)}, "limit", problem, "split it up")
			return false
		}
		number++
	}
	return true
}

// usage is how much of the limits the current paragraph or table has taken.
type usage struct {
	marks, allowed  int
	columns, cells  int
	inList, atStart bool
	countsMarks     bool // the text is long enough to pass that limit
}

// add counts a line, and says which limit it passes, if any.
func (u *usage) add(line string) (problem string) {
	depth, content := nesting(line)
	if content == "" {
		u.columns, u.cells = 0, 0
	}
	// A number starts an item only in a list or after a gap. Elsewhere it goes on with the paragraph.
	markers := line[:len(line)-len(content)]
	opensItem := strings.ContainsAny(markers, "-*+") || strings.ContainsAny(markers, ".)") && (u.inList || u.atStart || strings.HasPrefix(markers, "1."))
	u.inList = opensItem || u.inList && (!u.atStart || content == "" || markers != "")
	u.atStart = content == "" || strings.HasPrefix(line, "#")
	if content == "" || u.columns > 0 || opensItem || opensHTMLBlock(line) {
		u.marks = 0
	}
	// Code is not parsed inline. It still has a limit, in case the fence is not one to the parser.
	if strings.HasPrefix(line, "```") {
		u.marks, u.allowed = 0, MaxMarks+maxCodeMarks-u.allowed
	}
	if u.columns == 0 && strings.Contains(content, "|") && strings.Trim(content, "|-: \t\n") == "" {
		u.columns = strings.Count(content, "|") + 1
	}
	if u.countsMarks {
		u.marks += countMarks(content)
	}
	u.cells += u.columns
	switch {
	case depth > MaxNesting:
		return nestingProblem
	case u.marks > u.allowed:
		return fmt.Sprintf("the paragraph passes the limit of %d markup characters", u.allowed)
	case u.cells > MaxTableCells:
		return fmt.Sprintf("the table passes the limit of %d cells", MaxTableCells)
	}
	return ""
}

// opensHTMLBlock reports whether a line starts with a tag that ends any paragraph above it.
func opensHTMLBlock(line string) bool {
	name, ok := strings.CutPrefix(strings.TrimPrefix(line, "  "), "<")
	name = strings.TrimPrefix(name, "/")
	end := strings.IndexAny(name, "> ")
	return ok && end > 0 && tags[name[:end]].block && name[:end] != "br"
}

// nesting counts the list and quote markers that open a line, and the levels that its indentation could continue.
func nesting(line string) (depth int, content string) {
	indent := words.Span(line, isBlank)
	for content = line[indent:]; ; {
		marker := content[words.Span(content, words.IsDigit):]
		isItem := len(marker) > 1 && strings.IndexByte("-*+.)", marker[0]) >= 0 && isBlank(marker[1])
		if !isItem && !strings.HasPrefix(content, ">") {
			break
		}
		depth, content = depth+1, marker[1+words.Span(marker[1:], isBlank):]
	}
	if depth > 0 {
		depth += indent / 4
	}
	if content == "\n" {
		content = ""
	}
	return depth, content
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

var countedMarks = words.BytesOf("[]*_`<~")

func countMarks(text string) (marks int) {
	for at := words.Before(text, countedMarks); at < len(text); at += 1 + words.Before(text[at+1:], countedMarks) {
		marks++
	}
	return marks
}
