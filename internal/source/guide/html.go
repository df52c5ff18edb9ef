package guide

import (
	"iter"
	"regexp"
	"strings"
	"sync"

	"almanac/internal/markup"
	"almanac/internal/source/document"
)

var (
	htmlHeading = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^<h([1-6])(\s[^<>]*)?>(.+)</h[1-6]>\s*$`) })
	namedAnchor = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)<[a-z][a-z0-9]*\s(?:[^<>]*?\s)??(?:id|name)=["']?([^"'\s>]+)`)
	})
)

// lines yields each line, and whether it may hold HTML: it has a "<" and stands in no fenced code.
func lines(body string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		fence := ""
		for line := range strings.Lines(body) {
			content := strings.TrimSpace(line)
			rest := strings.TrimLeft(content, "`~")
			switch run := content[:len(content)-len(rest)]; {
			case fence == "" && len(run) >= 3 && !strings.Contains(rest, "`"):
				fence = run
			case rest == "" && strings.HasPrefix(run, fence):
				fence = ""
			}
			if !yield(line, fence == "" && strings.Contains(line, "<")) {
				return
			}
		}
	}
}

// withMarkdownHeadings turns a heading that is a block of HTML into one of Markdown, so that it starts a section.
func withMarkdownHeadings(body string) string {
	var out strings.Builder
	afterBlank := true
	for line, isHTML := range lines(body) {
		if isHTML && afterBlank {
			line = markdownHeading(line)
		}
		out.WriteString(line)
		afterBlank = strings.TrimSpace(line) == ""
	}
	return out.String()
}

func markdownHeading(line string) string {
	match := htmlHeading().FindStringSubmatch(line)
	if match == nil || strings.Contains(strings.ToLower(match[3]), "</h") {
		return line
	}
	heading := strings.Repeat("#", int(match[1][0]-'0')) + " " + match[3]
	if id := namedAnchor().FindStringSubmatch("<h" + match[2]); id != nil {
		heading += " {#" + strings.ReplaceAll(document.Anchor(id[1]), "_", `\_`) + "}"
	}
	return heading + "\n"
}

// namedAnchors finds the names of <a name="x">, by section. One just above a heading belongs to that heading.
func (d *draft) namedAnchors(sections []markup.Section) [][]string {
	const justAbove = 2 // lines
	names := make([][]string, len(sections))
	number, section := d.line, 0
	for line, isHTML := range lines(d.body) {
		for section+1 < len(sections) && sections[section+1].Line <= number+justAbove && sections[section].Line < number {
			section++
		}
		if isHTML {
			for _, match := range namedAnchor().FindAllStringSubmatch(line, -1) {
				names[section] = append(names[section], match[1])
			}
		}
		number++
	}
	return names
}
