package dialect

import (
	"strconv"
	"strings"
)

// arguments are those of a shortcode, a component, a code block or an attribute list. Positional ones are named "0", "1" and so on.
type arguments map[string]string

// get returns the first of the named arguments that has a value.
func (a arguments) get(names ...string) string {
	for _, name := range names {
		if a[name] != "" {
			return a[name]
		}
	}
	return ""
}

// has reports whether a flag is set, by its bare name or as name=true.
func (a arguments) has(name string) bool {
	for _, word := range a.positional() {
		if strings.EqualFold(word, name) {
			return true
		}
	}
	return a[name] != "" && !strings.EqualFold(strings.Trim(a[name], "{}"), "false")
}

func (a arguments) positional() (words []string) {
	for {
		word, ok := a[strconv.Itoa(len(words))]
		if !ok {
			return words
		}
		words = append(words, word)
	}
}

// parseArguments reads `one "two 2" key=value key="a b" key={expression}`. Keys come in lower case, and braces stay.
func parseArguments(text string) arguments {
	args, position := arguments{}, 0
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimLeft(text, " \t\n,") {
		var word string
		word, text = cutValue(text, " \t\n=")
		if rest, isKey := strings.CutPrefix(strings.TrimLeft(text, " \t"), "="); isKey {
			args[strings.ToLower(word)], text = cutValue(strings.TrimLeft(rest, " \t"), " \t\n")
		} else {
			args[strconv.Itoa(position)] = word
			position++
		}
	}
	return args
}

// cutValue takes a quoted value, a bracketed one, or a word up to one of the stops.
func cutValue(text, stops string) (value, rest string) {
	if text == "" {
		return "", ""
	}
	switch end := valueEnd(text); {
	case end > 0 && text[0] == '"':
		return strings.ReplaceAll(text[1:end-1], `\"`, `"`), text[end:]
	case end > 0 && (text[0] == '\'' || text[0] == '`'):
		return text[1 : end-1], text[end:]
	case end > 0:
		return text[:end], text[end:]
	}
	if end := strings.IndexAny(text, stops); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// valueEnd gives the length of the quoted or bracketed value that starts a text, or 0.
func valueEnd(text string) int {
	switch opener := text[0]; opener {
	case '"', '\'', '`':
		for i := 1; i < len(text); i++ {
			if text[i] == '\\' && opener != '`' {
				i++
			} else if text[i] == opener {
				return i + 1
			}
		}
	case '{', '[':
		depth := 0
		for i := 0; i < len(text); i++ {
			switch text[i] {
			case '{', '[':
				depth++
			case '}', ']':
				if depth--; depth == 0 {
					return i + 1
				}
			case '"', '`':
				i += max(valueEnd(text[i:]), 1) - 1
			}
		}
	}
	return 0
}
