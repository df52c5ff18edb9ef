package proto

import (
	"math"
	"slices"
	"strings"

	ast "github.com/emicklei/proto"
)

// commentText gives comments as paragraphs, without the margin that their lines share.
func commentText(comments ...*ast.Comment) string {
	var text strings.Builder
	for _, comment := range comments {
		if comment == nil {
			continue
		}
		lines := comment.Lines
		if comment.Cstyle {
			lines = withoutStars(lines)
		}
		margin := commonMargin(lines)
		for _, line := range lines {
			text.WriteString(strings.TrimRight(line[min(margin, indent(line)):], " \t"))
			text.WriteByte('\n')
		}
		text.WriteByte('\n')
	}
	return strings.Trim(text.String(), "\n")
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// commonMargin is at least 1, so that one "//word" does not indent all the other lines.
func commonMargin(lines []string) int {
	margin := math.MaxInt
	for _, line := range lines {
		if indent(line) < len(line) {
			margin = min(margin, indent(line))
		}
	}
	return max(margin, 1)
}

// withoutStars takes the frame off a block comment, if each line after the first has one.
func withoutStars(lines []string) []string {
	bare := slices.Clone(lines)
	for i := 1; i < len(lines); i++ {
		content := strings.TrimLeft(lines[i], " \t")
		if content != "" && content[0] != '*' {
			// The first line starts after the "/*", so it says nothing about the margin.
			return append([]string{strings.Repeat(" ", min(commonMargin(lines[1:]), indent(lines[i]))) + strings.TrimSpace(lines[0])}, lines[1:]...)
		}
		bare[i] = strings.TrimPrefix(content, "*")
	}
	return bare
}
