package changelog

import (
	"slices"
	"strings"

	"almanac/internal/words"
)

var (
	// Sphinx's roles, as reStructuredText and MyST write them.
	roleRewrites = newRewrites(
		`(^|[\s(])[:{](?:pr|pull)[:}]'#?(\d+)'`, "$1[PR #$2]",
		`(^|[\s(])[:{]issue[:}]'#?(\d+)'`, "$1[issue #$2]",
		`(^|[\s(])[:{]user[:}]'([\w-]+)'`, "$1@$2",
		`(^|[\s(])[:{](?:ref|doc)[:}]'([^'<]+?)(?: |(\n *))<[^'>\n]+>'`, "$1$2$3",
		`(^|[\s(])[:{][a-z:]+[:}]'[~!]?([^'<]+?)(?:(?: |(\n *))<[^'>\n]+>)?'`, "$1`$2`$3",
	)
	// The links, link targets and comments of reStructuredText. Its lists are Markdown's already.
	linkRewrites = newRewrites(
		`\B'([^'<]+?) ?<([^'>\s]+)>'__?`, "[$1]($2)",
		`(^|[\s(])'([^'\n]+)'__?\b`, "$1[$2]",
		`(?m)^\.\. _'?([^:'\n]+)'?: +(\S+)$`, "[$1]: $2",
		`(?m)^\.\.((?: [^\[:\n](?:[^:\n]|:[^:\n])*:?| (?:only|include|contents|toctree|highlight|(?:py:)?(?:current)?module)::.*)?$(?:\n+ .*)*)`, "<!--$1 -->",
	)
	directive = words.Pattern(`^( *)\.\. ([\w-]+):: *(.*)$`)
)

// admonitions gives the words with which a directive's text starts.
var admonitions = map[string]string{
	"note": "Note", "warning": "Warning", "important": "Important", "caution": "Caution", "attention": "Attention", "danger": "Danger",
	"tip": "Tip", "hint": "Hint", "seealso": "See also", "admonition": "Note",
	"versionadded": "Added in", "versionchanged": "Changed in", "deprecated": "Deprecated in",
}

func hasRoles(text string) bool {
	return strings.Contains(head(text), "{issue}`") || strings.Contains(head(text), "{pr}`")
}

func looksLikeRST(text string) bool {
	lines := strings.SplitN(strings.TrimLeft(text, "\n"), "\n", 4)
	return len(lines) > 2 && isOverlined(lines, 1) || strings.Contains(head(text), "\n.. _") || strings.Contains(head(text), ">`_")
}

// FromRST gives the Markdown for reStructuredText.
func FromRST(text string) string {
	lines := strings.Split(text, "\n")
	convertTitles(lines)
	for i, line := range lines {
		if strings.Contains(line, ".. ") {
			convertDirective(lines, i)
		}
	}
	return linkRewrites.apply(roleRewrites.apply(strings.Join(lines, "\n")))
}

// isAdornment reports whether a line is one mark over and over.
func isAdornment(line string) bool {
	line = strings.TrimRight(line, " ")
	return len(line) >= 3 && line[0] > ' ' && line[0] < 0x7f && !words.IsAlphanumeric(line[0]) && strings.Trim(line, line[:1]) == "" && line != "```"
}

func isOverlined(lines []string, i int) bool {
	return i > 0 && isAdornment(lines[i-1]) && !isBlank(lines[i]) && strings.TrimSpace(lines[i-1]) == strings.TrimSpace(lines[i+1])
}

// convertTitles gives each style of title the level at which it first appears.
func convertTitles(lines []string) {
	var styles []string
	for i := 0; i+1 < len(lines); i++ {
		if !isAdornment(lines[i+1]) || isBlank(lines[i]) || isAdornment(lines[i]) {
			continue
		}
		style := lines[i+1][:1]
		if _, isItem := parseBullet(lines[i]); isOverlined(lines, i) {
			style, lines[i-1] = style+style, ""
		} else if isItem || lines[i][0] == ' ' {
			continue
		}
		if !slices.Contains(styles, style) {
			styles = append(styles, style)
		}
		lines[i], lines[i+1] = strings.Repeat("#", min(slices.Index(styles, style)+1, 6))+" "+strings.TrimSpace(lines[i]), ""
	}
}

// convertDirective makes a bold word of ".. note::" and a fence of ".. code-block::", and takes the indentation off their text.
func convertDirective(lines []string, at int) {
	match := directive().FindStringSubmatch(lines[at])
	if match == nil {
		return
	}
	margin, name, argument := match[1], strings.ToLower(match[2]), match[3]
	isCode := name == "code" || name == "code-block" || name == "sourcecode"
	if !isCode && admonitions[name] == "" {
		return
	}
	end, width := at+1, 0
	for i := end; i < len(lines); i++ {
		indent, rest := indentOf(lines[i])
		if rest == "" {
			continue
		}
		if indent <= len(margin) {
			break
		}
		if width == 0 {
			width = indent
		}
		lines[i], end = margin+dedent(lines[i], width), i+1
	}
	if !isCode {
		lines[at] = strings.TrimRight(margin+"**"+admonitions[name]+":** "+argument, " ")
		return
	}
	// The code moves up over its options and the empty line after them, which makes room for the closing fence.
	code := slices.Clone(lines[at+1 : end])
	for len(code) > 0 && (isBlank(code[0]) || strings.HasPrefix(code[0], margin+":")) {
		code = code[1:]
	}
	if len(code) < end-at-1 {
		clear(lines[at:end])
		copy(lines[at:], slices.Concat([]string{margin + "```" + argument}, code, []string{margin + "```"}))
	}
}
