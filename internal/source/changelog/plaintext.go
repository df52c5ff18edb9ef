package changelog

import (
	"slices"
	"strings"

	"almanac/internal/date"
	"almanac/internal/words"
)

var (
	debianHeading = words.Pattern(`(?i)^\s*[a-z0-9][\w.+-]* \((?:\d+:)?([^)\s]+)\) ([\w .-]+); *urgency=`)
	debianCredit  = words.Pattern(`^\s*\[ .* \]\s*$`)
	debianBugs    = newRewrites(`(LP: )#(\d+)`, "$1[#$2](https://bugs.launchpad.net/bugs/$2)", `([ (:,])#(\d{4,})`, "$1[#$2](https://bugs.debian.org/$2)")
)

func isDebian(text string) bool {
	return strings.Contains(head(text), "rgency=") && slices.ContainsFunc(strings.SplitN(head(text), "\n", 10), debianHeading().MatchString)
}

// fromDebian moves the date of each sign-off into its heading, and leaves out the name and mail address.
func fromDebian(text string) string {
	lines := strings.Split(debianBugs.apply(text), "\n")
	heading := -1
	for i, line := range lines {
		switch match := debianHeading().FindStringSubmatch(line); {
		case match != nil:
			heading = i
			if lines[i] = "## " + match[1]; strings.EqualFold(match[2], "unreleased") {
				lines[i] += " (unreleased)"
			}
		case strings.HasPrefix(line, " -- ") && heading >= 0:
			lines[heading] += " " + date.Find(line[strings.LastIndexByte(line, '>')+1:], "").ISO
			lines[i], heading = hidden, -1
		case debianCredit().MatchString(line), strings.HasPrefix(line, "#"):
			lines[i] = hidden
		}
	}
	return strings.Join(lines, "\n")
}

var (
	outlineRelease = words.Pattern(`(?im)^\* +((\w+ )?changes in|version|release) .*\d\.\d`)
	// Old releases at the end of such a file often have no star.
	bareRelease     = words.Pattern(`(?i)^((\w+ )?changes in( \w+){0,2}|\w+) v?\d+\.\d\w*(\.\w+)*( *\(.*\)| - .*|:)?$`)
	outlineRewrites = newRewrites(`\s*-\*-.*-\*-`, "", `(?im)^\* .*release \?\.\?.*`, "* Unreleased", `(?m)^(\* .*) \[stable\]$`, "$1")
)

// isOutline reports whether stars mark headings, as in GNU's NEWS files. The first such line names a release.
func isOutline(text string) bool {
	_, rest, _ := strings.Cut("\n"+head(text), "\n* ")
	first, _, _ := strings.Cut(rest, "\n")
	return rest != "" && (outlineRelease().MatchString("* "+first) || strings.Contains(first, "release ?.?") || strings.Contains(head(text), "\n** ") && outlineRelease().MatchString(head(text)))
}

// fromOutline makes headings of the stars, and notes of the paragraphs that are indented below them.
func fromOutline(text string) string {
	lines := strings.Split(outlineRewrites.apply(text), "\n")
	inRelease, inNote, above := false, false, "" // above is the last line with text
	for i, line := range lines {
		stars := words.Span(line, func(c byte) bool { return c == '*' })
		indent, rest := indentOf(line)
		_, isItem := parseBullet(line)
		switch title, isHeading := strings.CutPrefix(line[stars:], " "); {
		case rest == "":
			continue
		case isHeading && stars == 1 && (outlineRelease().MatchString(line) || title == "Unreleased"):
			lines[i], inRelease, inNote = "## "+title, true, false
		case inRelease && (isBlank(lines[i-1]) || isDivider(lines[i-1])) && bareRelease().MatchString(line):
			lines[i], inNote = "## "+line, false
		case isHeading && stars > 0 && (strings.HasSuffix(title, ".") || len(title) > 55):
			lines[i], inNote = "- "+title, true
		case isHeading && stars > 0:
			lines[i], inNote = strings.Repeat("#", min(max(stars, 2)+1, 6))+" "+title, false
		case inNote:
			lines[i] = "  " + line
		case inRelease && indent > 0 && indent < 4 && !isItem && (isBlank(lines[i-1]) || lines[i-1][0] == '#') && !strings.HasSuffix(above, ":") && !goesOnAfterCode(above, rest):
			lines[i] = "- " + rest
		}
		above = line
	}
	return strings.Join(lines, "\n")
}

// goesOnAfterCode reports whether a line of code came before a paragraph that goes on with its sentence.
func goesOnAfterCode(above, text string) bool {
	indent, _ := indentOf(above)
	return indent >= 4 && !strings.HasSuffix(above, ".") && !strings.HasSuffix(above, "]") && !words.IsUpper(text[0])
}
