package markup

import (
	"slices"
	"strings"

	"almanac/internal/words"
)

var (
	shellNames    = strings.Fields("bash sh shell zsh ksh")
	shellKeywords = strings.Fields("if then elif else fi for while until do done case esac function export local return")
	endsShellWord = words.BytesOf(" \t\n;|&()'\"$\\")
)

// highlightShell colours comments, strings, variables and keywords. Most code in guides is shell, and with chroma it took a tenth of a build.
func highlightShell(code string) Body {
	out := make([]byte, 0, 2*len(code))
	startsWord, startsCommand := true, true
	for code != "" {
		length, class := shellToken(code, startsWord)
		text := code[:length]
		if startsCommand && slices.Contains(shellKeywords, text) {
			class = "hl-keyword"
		}
		out, code = appendToken(out, class, text), code[length:]
		if startsWord = length == 1 && strings.ContainsAny(text, " \t\n;|&("); text != " " && text != "\t" {
			startsCommand = startsWord || class == "hl-keyword"
		}
	}
	return Body{html: string(out)}
}

func shellToken(code string, startsWord bool) (length int, class string) {
	switch c := code[0]; {
	case c == '#' && startsWord:
		line, _, _ := strings.Cut(code, "\n")
		return len(line), "hl-comment"
	case c == '\\' && len(code) > 1 && code[1] < 0x80:
		return 2, ""
	case c == '\'' || c == '"':
		for i := 1; i < len(code); i++ {
			switch {
			case code[i] == c:
				return i + 1, "hl-string"
			case code[i] == '\\' && c == '"':
				i++
			case code[i] == '\n' && c == '\'' && !startsWord:
				return 1, "" // "can't", in a command's output
			}
		}
	case strings.HasPrefix(code, "${"):
		if line, _, _ := strings.Cut(code, "\n"); strings.Contains(line, "}") {
			return strings.IndexByte(line, '}') + 1, "hl-function"
		}
	case c == '$':
		if name := words.Span(code[1:], func(c byte) bool { return words.IsAlphanumeric(c) || c == '_' }); name > 0 {
			return 1 + name, "hl-function"
		}
	}
	return max(words.Before(code, endsShellWord), 1), ""
}
