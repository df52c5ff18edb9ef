package markup

import (
	"bytes"
	"strconv"
	"strings"

	"almanac/internal/ascii"
)

// flush writes the pending prose, linking bare addresses, #123 and @name as a code host would.
func (w *writer) flush() {
	prose := w.pending
	if len(prose) == 0 {
		return
	}
	w.pending = w.pending[:0]
	written := 0
	if mayHoldMention(prose) && !w.inside("a") && !w.inside("code") {
		for i := 0; i < len(prose); i++ {
			if c := prose[i]; c != ':' && c != '#' && c != '@' && c != '!' && c != 'G' {
				continue
			}
			if start, end, target := w.mention(prose[written:], i-written); target != "" {
				w.literal(prose[written : written+start])
				w.links = append(w.links, target)
				depth := w.push("a", "href", target)
				w.literal(prose[written+start : written+end])
				w.closeTo(depth)
				written += end
				i = written - 1
			}
		}
	}
	w.literal(prose[written:])
}

func mayHoldMention(prose []byte) bool {
	return hasAnyByte(prose, "#@!") || bytes.Contains(prose, []byte("://")) || bytes.Contains(prose, []byte("GH-"))
}

// mention recognises what the character at i belongs to. The target is "" if nothing.
func (w *writer) mention(prose []byte, i int) (start, end int, target string) {
	switch c := prose[i]; {
	case c == ':':
		return bareAddress(prose, i)
	case w.Repository.URL == "":
	case c == '@':
		return w.person(prose, i)
	case c == '#', c == '!' && w.Repository.IsGitLab:
		return w.number(prose, i, i+1)
	case bytes.HasPrefix(prose[i:], []byte("GH-")):
		return w.number(prose, i, i+len("GH-"))
	}
	return 0, 0, ""
}

func (w *writer) person(prose []byte, i int) (start, end int, target string) {
	end = i + 1 + ascii.Span(prose[i+1:], func(c byte) bool { return ascii.IsAlphanumeric(c) || c == '-' })
	opensWord := i == 0 || strings.ContainsRune(" ([,", rune(prose[i-1]))
	if end == i+1 || !opensWord || continuesName(prose[end:]) {
		return 0, 0, ""
	}
	return i, end, w.Repository.User(string(prose[i+1 : end]))
}

// number reads "#12", "!12", "GH-12" or "owner/name#12", given where its mark and its digits start.
func (w *writer) number(prose []byte, i, digits int) (start, end int, target string) {
	end = digits + ascii.Span(prose[digits:], ascii.IsDigit)
	number, err := strconv.Atoi(string(prose[digits:end]))
	if err != nil || prose[digits] == '0' || end < len(prose) && ascii.IsAlphanumeric(prose[end]) {
		return 0, 0, ""
	}
	for start = i; start > 0 && (ascii.IsAlphanumeric(prose[start-1]) || strings.ContainsRune("/-_.", rune(prose[start-1]))); {
		start--
	}
	owner := string(prose[start:i])
	followsWord := owner != "" && ascii.IsAlphanumeric(owner[len(owner)-1])
	switch {
	case followsWord && prose[i] == '#' && strings.Count(owner, "/") == 1 && ascii.IsAlphanumeric(owner[0]):
		return start, end, w.Repository.Sibling(owner).Issue(number)
	case followsWord && !strings.EqualFold(owner, "issue") && !strings.EqualFold(owner, "pr"):
		return 0, 0, ""
	case prose[i] == '!':
		return i, end, w.Repository.PR(number)
	}
	return i, end, w.Repository.Issue(number)
}

// continuesName tells a package (@types/node) or a version (@v1.2) from a person.
func continuesName(rest []byte) bool {
	return len(rest) > 1 && strings.ContainsRune("/._", rune(rest[0])) && ascii.IsAlphanumeric(rest[1])
}

func bareAddress(prose []byte, colon int) (start, end int, target string) {
	start = colon - len("http")
	if bytes.HasSuffix(prose[:colon], []byte("https")) {
		start--
	} else if !bytes.HasSuffix(prose[:colon], []byte("http")) {
		return 0, 0, ""
	}
	end = colon + ascii.Span(prose[colon:], func(c byte) bool { return c > ' ' && c < 0x7f && !strings.ContainsRune("<>\"`", rune(c)) })
	unopened := bytes.Count(prose[start:end], []byte{')'}) - bytes.Count(prose[start:end], []byte{'('})
	for ; end > colon; end-- {
		if last := prose[end-1]; last == ')' && unopened > 0 {
			unopened--
		} else if !strings.ContainsRune(".,:;!?'*_]", rune(last)) {
			break
		}
	}
	return start, end, WebURL(string(prose[start:end]))
}
