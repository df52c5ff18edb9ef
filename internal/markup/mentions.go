package markup

import (
	"bytes"
	"strconv"
	"strings"

	"almanac/internal/words"
)

// flush writes the pending prose, linking bare addresses, #123 and @name as a code host would.
func (w *Writer) flush() {
	prose := w.pending
	if len(prose) == 0 {
		return
	}
	w.pending = w.pending[:0]
	written := 0
	if mayHoldMention(prose) && !w.inside("a") && !w.inside("code") {
		for i := 0; i < len(prose); i++ {
			if c := prose[i]; c != ':' && c != '#' && c != '@' && c != '!' && c != 'G' && c != 'w' {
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
	return bytes.IndexByte(prose, '#') >= 0 || bytes.IndexByte(prose, '@') >= 0 || bytes.IndexByte(prose, '!') >= 0 ||
		bytes.Contains(prose, []byte("www.")) || bytes.Contains(prose, []byte("://")) || bytes.Contains(prose, []byte("GH-"))
}

// mention recognises what the character at i belongs to. The target is "" if nothing.
func (w *Writer) mention(prose []byte, i int) (start, end int, target string) {
	switch c := prose[i]; {
	case c == ':':
		return bareAddress(prose, i)
	case c == 'w':
		if bytes.HasPrefix(prose[i:], []byte("www.")) && (i == 0 || strings.IndexByte(" (*_~", prose[i-1]) >= 0) {
			if end = addressEnd(prose, i); bytes.Count(prose[i:end], []byte{'.'}) > 1 {
				return i, end, WebURL("http://" + string(prose[i:end]))
			}
		}
	case c == '@' && w.sections != nil && i > 0 && isMailByte(prose[i-1]):
		return mailAddress(prose, i)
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

func (w *Writer) person(prose []byte, i int) (start, end int, target string) {
	end = i + 1 + words.Span(prose[i+1:], func(c byte) bool { return words.IsAlphanumeric(c) || c == '-' })
	opensWord := i == 0 || strings.ContainsRune(" ([,", rune(prose[i-1]))
	if end == i+1 || !opensWord || continuesName(prose[end:]) {
		return 0, 0, ""
	}
	return i, end, w.Repository.User(string(prose[i+1 : end]))
}

// number reads "#12", "!12", "GH-12" or "owner/name#12", given where its mark and its digits start.
func (w *Writer) number(prose []byte, i, digits int) (start, end int, target string) {
	end = digits + words.Span(prose[digits:], words.IsDigit)
	number, err := strconv.Atoi(string(prose[digits:end]))
	if err != nil || prose[digits] == '0' || end < len(prose) && words.IsAlphanumeric(prose[end]) {
		return 0, 0, ""
	}
	for start = i; start > 0 && (words.IsAlphanumeric(prose[start-1]) || strings.ContainsRune("/-_.", rune(prose[start-1]))); {
		start--
	}
	owner := string(prose[start:i])
	followsWord := owner != "" && words.IsAlphanumeric(owner[len(owner)-1])
	switch {
	case followsWord && prose[i] == '#' && strings.Count(owner, "/") == 1 && words.IsAlphanumeric(owner[0]):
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
	return len(rest) > 1 && strings.ContainsRune("/._", rune(rest[0])) && words.IsAlphanumeric(rest[1])
}

func bareAddress(prose []byte, colon int) (start, end int, target string) {
	for _, scheme := range []string{"http", "https"} {
		if bytes.HasSuffix(prose[:colon], []byte(scheme)) {
			start = colon - len(scheme)
			end = max(addressEnd(prose, start), colon)
			return start, end, WebURL(string(prose[start:end]))
		}
	}
	return 0, 0, ""
}

// addressEnd leaves out the punctuation of the sentence, and a further address after a comma.
func addressEnd(prose []byte, start int) int {
	address := prose[start:]
	address = address[:words.Span(address, func(c byte) bool { return c > ' ' && c < 0x7f && !strings.ContainsRune("<>\"`", rune(c)) })]
	address, _, _ = bytes.Cut(address, []byte(",http"))
	unopened, end := bytes.Count(address, []byte{')'})-bytes.Count(address, []byte{'('}), len(address)
	for ; end > 0; end-- {
		if last := address[end-1]; last == ')' && unopened > 0 {
			unopened--
		} else if last == ';' && trailingReference().Match(address[:end]) {
			end = bytes.LastIndexByte(address[:end], '&') + 1
		} else if !strings.ContainsRune(".,:;!?'*_~]&", rune(last)) {
			break
		}
	}
	return start + end
}

var trailingReference = words.Pattern(`&[[:alnum:]]+;$`)

var mailDomain = words.Pattern(`^@([\w-]+\.)+[a-zA-Z]+\b`)

// mailAddress is for pages. In notes, "tool@v1.2" and "git@host.example:repo" are more common than mail.
func mailAddress(prose []byte, at int) (start, end int, target string) {
	for start = at; start > 0 && isMailByte(prose[start-1]); {
		start--
	}
	end = at + len(mailDomain().Find(prose[at:min(len(prose), at+255)]))
	if end == at || end < len(prose) && strings.IndexByte("-_:/", prose[end]) >= 0 {
		return 0, 0, ""
	}
	return start, end, "mailto:" + string(prose[start:end])
}

func isMailByte(c byte) bool { return words.IsAlphanumeric(c) || strings.IndexByte(".+-_", c) >= 0 }
