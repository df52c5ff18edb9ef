package document

import (
	"slices"
	"strings"

	"almanac/internal/git"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/words"
)

// Comments renders the descriptions of one file's types and fields. Schemas
// repeat themselves, so each distinct text is rendered once.
type Comments struct {
	file     *source.File
	rendered map[string]comment
}

type comment struct {
	markup.Content
	markers []string
}

// NewComments starts on a file.
func NewComments(file *source.File) *Comments {
	return &Comments{file: file, rendered: map[string]comment{}}
}

// Describe gives the entry a comment as its text. Marker lines such as "+listType=map" become its labels.
func (c *Comments) Describe(entry *model.Entry, text string) {
	rendered, ok := c.rendered[text]
	if !ok && text != "" {
		var markdown string
		markdown, rendered.markers = commentMarkdown(text)
		options := c.file.Markup(entry.Source.Line)
		options.Repository = git.Repository{} // "#1" and "@type" in a schema are no issue and no person
		rendered.Content = markup.Note(markdown, options)
		c.rendered[text] = rendered
	}
	entry.Content = rendered.Content
	for _, marker := range rendered.markers {
		if len(entry.Reference.Labels) > maxCompared || !slices.Contains(entry.Reference.Labels, marker) {
			entry.Reference.Labels = append(entry.Reference.Labels, marker)
		}
	}
}

// maxCompared keeps the search for repeated labels linear.
const maxCompared = 100

// commentMarkdown takes the markers out of a comment and makes the rest safe to
// read as Markdown. Comments have paragraphs, lists and code as Markdown does,
// but their stars and backslashes are wildcards and patterns.
func commentMarkdown(text string) (markdown string, markers []string) {
	var out []byte
	fenced, inCode, inList := false, false, false
	margin := "" // of a list that is indented for looks, which Markdown would take for code
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		inCode = inCode && (content == "" || isIndented(line))
		if !fenced && !inCode && content != "" {
			if indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]; isItem(content) && !inList {
				inList, margin = true, indent
			} else if len(indent) <= len(margin) && startsBlock(out) && !isItem(content) {
				inList, margin = false, ""
			}
		}
		line = strings.TrimPrefix(line, margin)
		switch {
		case strings.HasPrefix(content, "~~~") || strings.HasPrefix(content, "```") && !strings.Contains(content[3:], "``"):
			fenced = !fenced
			out = append(out, line...)
		case fenced:
			out = append(out, line...)
		case isMarker(content):
			markers = append(markers, content[1:])
		case content == "":
			out = append(out, '\n')
		case strings.Trim(content, "-=") == "":
			// A rule, which must not turn the paragraph above into a heading.
			out = append(append(append(out, '\n'), content...), "\n\n"...)
		case isIndented(line) && (inCode || startsBlock(out)) && !inList:
			inCode = true
			out = append(out, line...)
		default:
			out = appendProse(out, line)
		}
	}
	return string(out), markers
}

func isMarker(line string) bool { return len(line) > 1 && line[0] == '+' && words.IsLetter(line[1]) }

func isIndented(line string) bool {
	return strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
}

func startsBlock(before []byte) bool {
	return len(before) == 0 || string(before[max(len(before)-2, 0):]) == "\n\n"
}

func isItem(content string) bool {
	marker, _, found := strings.Cut(strings.Replace(content, "\t", " ", 1), " ")
	return found && (marker == "-" || marker == "*" || len(marker) > 1 && strings.TrimLeft(marker, "0123456789") == ".")
}

// appendProse escapes what would be lost as emphasis or as an escape. Code spans, bullets and **bold** stay.
func appendProse(out []byte, line string) []byte {
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	if isItem(line[indent:]) {
		indent++
	}
	out, line = append(out, line[:indent]...), line[indent:]
	for {
		at := strings.IndexAny(line, "\\*_~`")
		if at < 0 {
			return append(out, line...)
		}
		out, line = append(out, line[:at]...), line[at:]
		if length := delimited(line); length > 0 {
			out, line = append(out, line[:length]...), line[length:]
		} else {
			out, line = append(out, '\\', line[0]), line[1:]
		}
	}
}

// delimited gives the length of the code span or bold phrase that text starts with, or 0.
func delimited(text string) int {
	for _, mark := range []string{"```", "``", "`", "**"} {
		if inner, ok := strings.CutPrefix(text, mark); ok {
			end := strings.Index(inner[:min(len(inner), MaxName)], mark)
			if end <= 0 || mark == "**" && strings.ContainsAny(inner[:end], `\/*`) {
				return 0
			}
			return end + 2*len(mark)
		}
	}
	return 0
}
