package markup

import (
	"fmt"
	"strings"

	"almanac/internal/diag"
)

// Limits on Markdown. Past them goldmark's time or memory stops being linear.
const (
	MaxNesting    = 64      // lists and quotes within each other
	MaxMarks      = 5_000   // of [ ] * _ ` < ~ in one paragraph
	MaxTableCells = 200_000 // columns times rows
	maxCodeMarks  = 10 * MaxMarks
)

// withinLimits reports whether the Markdown is safe to parse, and logs why not.
func withinLimits(markdown string, source diag.Pos, log *diag.Log) bool {
	if len(markdown) <= MaxNesting {
		return true
	}
	source.Line = max(source.Line, 1)
	marks, columns, cells, allowed := 0, 0, 0, MaxMarks
	for line := range strings.Lines(markdown) {
		depth, content := nesting(line)
		if content == "" {
			columns, cells = 0, 0
		}
		if content == "" || columns > 0 || strings.ContainsAny(line[:len(line)-len(content)], "-*+") || opensHTMLBlock(line) {
			marks = 0
		}
		// Code is not parsed inline. It still has a limit, in case the fence is not one to the parser.
		if strings.HasPrefix(line, "```") {
			marks, allowed = 0, MaxMarks+maxCodeMarks-allowed
		}
		if columns == 0 && strings.Contains(content, "|") && strings.Trim(content, "|-: \t\n") == "" {
			columns = strings.Count(content, "|") + 1
		}
		if len(markdown) > MaxMarks {
			marks += countMarks(content)
		}
		cells += columns
		problem := ""
		switch {
		case depth > MaxNesting:
			problem = fmt.Sprintf("lists or quotes nest deeper than the limit of %d", MaxNesting)
		case marks > allowed:
			problem = fmt.Sprintf("the paragraph passes the limit of %d markup characters", allowed)
		case cells > MaxTableCells:
			problem = fmt.Sprintf("the table passes the limit of %d cells", MaxTableCells)
		}
		if problem != "" {
			log.Error(source, "limit", problem, "split it up")
			return false
		}
		source.Line++
	}
	return true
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
	content = strings.TrimLeft(line, " \t")
	indent := len(line) - len(content)
	for {
		marker := strings.TrimLeft(content, "0123456789")
		isItem := len(marker) > 1 && strings.IndexByte("-*+.)", marker[0]) >= 0 && (marker[1] == ' ' || marker[1] == '\t')
		if !isItem && !strings.HasPrefix(content, ">") {
			break
		}
		depth, content = depth+1, strings.TrimLeft(marker[1:], " \t")
	}
	if depth > 0 {
		depth += indent / 4
	}
	if content == "\n" {
		content = ""
	}
	return depth, content
}

func countMarks(text string) int {
	marks := 0
	for i := range len(text) {
		switch text[i] {
		case '[', ']', '*', '_', '`', '<', '~':
			marks++
		}
	}
	return marks
}
