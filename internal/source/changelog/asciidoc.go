package changelog

import (
	"cmp"
	"strings"

	"almanac/internal/words"
)

var (
	attributeLine      = words.Pattern(`^:([\w-]+)!?:(?: +(.*))?$`)
	attributeReference = words.Pattern(`\{[\w-]+\}`)
	// Comments, conditions, anchors and a block's attributes.
	asciidocSilent = words.Pattern(`^(//.*|(ifn?def|ifeval|endif|include|toc)::.*|\[[^ \]][^\]]*\]\]?|={4,}|_{4,}|\*{4,}|--)$`)
	asciidocList   = words.Pattern(`^\s*(\*+|\.+|-) +`)

	asciidocRewrites = newRewrites(
		`^= `, "# ",
		`^\.(\w.*)$`, "*$1*",
		`\(\*(@[\w-]+)\*\)`, "($1)",
		`(^|[\s(])\*([^\s*'][^*']*)\*($|[\s).,:;])`, "$1**$2**$3",
		`^([^\s*].*)::$`, "**$1**",
		`^(NOTE|TIP|IMPORTANT|WARNING|CAUTION): `, "**$1:** ",
		`'(?:\+([^']+)\+|pass:\[([^']+)\])'`, "`$1$2`",
		`\\\.\.\.`, "...",
		`(?:link:)?(https?://[^\s\[]+)\[\]`, "<$1>",
		`(?:link:([^\s\[]+)|(https?://[^\s\[]+))\[([^\]]+?)\^?\]`, "[$3]($1$2)",
		`xref:[^\s\[]+\[([^\]]+)\]|<<[\w#.-]+, *([^>]+)>>`, "$1$2",
		` \+$`, `\`,
	)
)

// fromADoc converts what changelogs use of AsciiDoc. Its headings with "==" are read as they are.
func fromADoc(text string) string {
	lines := strings.Split(text, "\n")
	attributes := map[string]string{"{nbsp}": " ", "{plus}": "+"}
	expand := func(line string) string {
		if len(line) > maxExpanded {
			return line
		}
		return attributeReference().ReplaceAllStringFunc(line, func(name string) string { return cmp.Or(attributes[name], name) })
	}
	fence := ""  // of the open block of code
	margin := "" // of a block that "+" joins to an item
	for i, line := range lines {
		line = strings.TrimRight(line, " ")
		marker := asciidocList().FindStringSubmatch(line)
		switch attribute := attributeLine().FindStringSubmatch(line); {
		case fence != "" && line != fence:
			lines[i] = margin + line
		case fence != "":
			lines[i], fence = margin+"```", ""
		case len(line) >= 4 && (strings.Trim(line, "-") == "" || strings.Trim(line, ".") == ""):
			lines[i], fence = margin+"```", line
		case line == "":
			margin = ""
		case line == "+":
			lines[i], margin = "", "  "
		case attribute != nil:
			if lines[i] = hidden; len(expand(attribute[2])) <= maxAttribute {
				attributes["{"+attribute[1]+"}"] = expand(attribute[2])
			}
		case asciidocSilent().MatchString(line):
			if lines[i] = hidden; margin != "" {
				lines[i] = ""
			}
		case marker != nil:
			lines[i], margin = strings.Repeat("  ", len(marker[1])-1)+"- "+asciidocRewrites.apply(expand(line[len(marker[0]):])), ""
		default:
			lines[i] = margin + asciidocRewrites.apply(expand(line))
		}
	}
	return strings.Join(lines, "\n")
}

// Limits in bytes that keep attributes from multiplying a text without end.
const (
	maxAttribute = 200
	maxExpanded  = 2000
)
