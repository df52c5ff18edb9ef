package markup

import (
	"slices"
	"strings"

	"almanac/internal/words"
)

var yamlConstants = strings.Fields("true false null ~ True False Null TRUE FALSE NULL")

// highlightYAML colours keys, quoted and block text, numbers and comments, line by line. With chroma, YAML took a seventh of a build of guides.
func highlightYAML(code string) Body {
	out := make([]byte, 0, 2*len(code))
	depth := 0       // of open brackets
	blockFloor := -1 // within a block of text, the column that its lines lie beyond
	for line := range strings.Lines(code) {
		indent := words.Span(line, isBlank)
		if blockFloor >= 0 && (indent > blockFloor || strings.TrimSpace(line) == "") {
			out = appendToken(out, "hl-string", line)
			continue
		}
		blockFloor = -1
		for rest, column := line, indent; rest != ""; {
			length, class := yamlToken(rest, depth > 0)
			switch text := rest[:length]; {
			case class == "hl-type":
				column = len(line) - len(rest)
			case text == "[" || text == "{":
				depth++
			case text == "]" || text == "}":
				depth = max(depth-1, 0)
			case (text[0] == '|' || text[0] == '>') && strings.Trim(text[1:], "-+0123456789") == "":
				blockFloor = column
			}
			out, rest = appendToken(out, class, rest[:length]), rest[length:]
		}
	}
	return Body{html: string(out)}
}

// yamlToken reads from the start of a part of a line. Within brackets, commas and brackets end a plain value.
func yamlToken(text string, inBrackets bool) (length int, class string) {
	standsAlone := func(i int) bool { return i+1 >= len(text) || text[i+1] <= ' ' }
	switch c := text[0]; {
	case c <= ' ':
		return words.Span(text, func(c byte) bool { return c <= ' ' }), ""
	case c == '#':
		return len(strings.TrimSuffix(text, "\n")), "hl-comment"
	case strings.IndexByte("[]{},", c) >= 0, (c == '-' || c == ':' || c == '?') && standsAlone(0):
		return 1, ""
	case c == '"' || c == '\'':
		if length, class = shellToken(text, true); class == "" {
			return len(text), "" // it is not closed on this line
		}
	default:
		for length = 1; length < len(text) && text[length] != '\n'; length++ {
			if c := text[length]; c == ':' && standsAlone(length) || c == '#' && isBlank(text[length-1]) || inBrackets && strings.IndexByte(",]}", c) >= 0 {
				break
			}
		}
		length = len(strings.TrimRight(text[:length], " \t"))
		if value := text[:length]; slices.Contains(yamlConstants, value) || isYAMLNumber(value) {
			class = "hl-number"
		}
	}
	if strings.HasPrefix(text[length:], ":") {
		class = "hl-type"
	}
	return length, class
}

func isYAMLNumber(value string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(value, "-"), ".")
	return whole != "" && words.Span(whole, words.IsDigit)+words.Span(fraction, words.IsDigit) == len(whole)+len(fraction)
}
