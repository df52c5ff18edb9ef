package note

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/git"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/words"
)

// reference is a pull request, issue, commit or person that a note cites.
type reference struct {
	model.Link
	number int // of a pull request or issue in the project's repository
	isPR   bool
	author string
}

func (r reference) isPerson() bool    { return r.author != "" }
func (r reference) isLinked() bool    { return r.URL != "" || r.number > 0 }
func (r reference) linksCommit() bool { return strings.Contains(r.URL, "/commit/") }

// parseLink reads a Markdown link at the start of text and returns its length, or 0. Brackets alone give a link with no URL.
func parseLink(text string, definitions markup.Definitions) (model.Link, int) {
	if !strings.HasPrefix(text, "[") {
		return model.Link{}, 0
	}
	end := strings.IndexByte(text[:min(len(text), 200)], ']')
	if end < 0 {
		return model.Link{}, 0
	}
	label, rest := text[1:end], text[end+1:min(len(text), end+1000)]
	if closing := strings.IndexByte(rest, ')'); strings.HasPrefix(rest, "(") && closing > 0 {
		address, _, _ := strings.Cut(strings.TrimSpace(rest[1:closing]), " ")
		return model.Link{Label: label, URL: address}, end + closing + 2
	}
	if strings.HasPrefix(rest, "[]") {
		return model.Link{Label: label, URL: definitions.Target(label)}, end + len("][]")
	}
	if closing := strings.IndexByte(rest, ']'); strings.HasPrefix(rest, "[") && closing > 0 {
		if target := definitions.Target(rest[1:closing]); target != "" {
			return model.Link{Label: label, URL: target}, end + closing + 2
		}
	}
	return model.Link{Label: label, URL: definitions.Target(label)}, end + 1
}

// parseReference reads a reference at the start of text and returns its length, or 0.
func (reader *Reader) parseReference(text string) (reference, int) {
	link, n := parseLink(text, reader.Definitions)
	if n == 0 {
		n = words.Span(text[:min(len(text), 300)], func(c byte) bool { return c > ' ' && c < 0x7f && !strings.ContainsRune(",;()[]<>", rune(c)) })
		n = len(strings.TrimRight(text[:n], ".:!"))
		if link.Label = text[:n]; strings.HasPrefix(link.Label, "http") {
			link.URL = link.Label
		}
	}
	ref := reference{Link: model.Link{Label: strings.Trim(link.Label, " `*\\")}}
	if name, ok := strings.CutPrefix(ref.Label, "@"); ok {
		if strings.HasPrefix(text[n:], "[bot]") {
			n += len("[bot]")
		}
		if ref.author = name; name == "" || words.Span(name, isNameByte) < len(name) {
			return ref, 0
		}
		return ref, n
	}
	ref.URL = markup.WebURL(link.URL)
	repository, page, number := SplitAddress(ref.URL)
	if ref.Label == link.URL && number > 0 {
		if ref.Label = "#" + strconv.Itoa(number); !reader.owns(repository) {
			ref.Label = strings.TrimPrefix(repository.URL, repository.Host()) + ref.Label
		}
	}
	if isCommit(ref.Label) && (page == "commit" || ref.URL == "") {
		return ref, n
	}
	if !reader.readNumber(&ref, repository, page) {
		return ref, 0
	}
	return ref, n
}

// parseProfile reads a link that is labelled with the name of the profile it leads to, and returns its length, or 0.
func (reader *Reader) parseProfile(text string) (reference, int) {
	link, n := parseLink(text, reader.Definitions)
	if link.URL == "" || !strings.EqualFold(link.URL, cmp.Or(reader.Repository, git.RepositoryAt(link.URL)).User(link.Label)) || words.Span(link.Label, isNameByte) < len(link.Label) {
		return reference{}, 0
	}
	return reference{author: link.Label}, n
}

// numberWords may stand before the number of a pull request or issue.
var numberWords = []string{"", "gh", "pr", "issue"}

// readNumber fills in a reference that is labelled like "#12", "!12", "GH-12", "PR 12" or "owner/name#12".
func (reader *Reader) readNumber(ref *reference, repository git.Repository, page string) bool {
	prefix := strings.TrimRight(ref.Label, "0123456789")
	digits := ref.Label[len(prefix):]
	if digits == "" {
		return false
	}
	number, err := strconv.Atoi(digits)
	if err != nil || number == 0 {
		return false
	}
	word := strings.ToLower(strings.TrimRight(prefix, "#-! "))
	if other, ok := strings.CutSuffix(prefix, "#"); ok && strings.Count(other, "/") == 1 {
		if ref.URL == "" {
			ref.URL = reader.Repository.Sibling(other).Issue(number)
		}
		if page != "pull" || !reader.owns(repository) {
			return true
		}
	} else if !slices.Contains(numberWords, word) || prefix == "" && page == "" {
		return false
	}
	switch {
	case ref.URL == "" && (prefix == "!" || word == "pr"):
		ref.isPR, ref.URL = true, reader.Repository.PR(number)
	case ref.URL == "":
		ref.isPR, ref.URL = word != "issue" && !reader.Repository.IsGitLab, reader.Repository.Issue(number)
	case !reader.owns(repository):
		return true
	case page == "pull":
		ref.isPR = true
		// Where label and target differ, the target was cut short or pasted wrongly.
		if !strings.HasSuffix(ref.URL, digits) && !strings.Contains(ref.URL, "/"+digits) {
			ref.URL = repository.PR(number)
		}
	default:
		ref.isPR = reader.IssuesArePRs && word != "issue"
	}
	ref.number = number
	return true
}

// prLabel gives "#12", or GitLab's "!12".
func prLabel(repository git.Repository, number int) string {
	if repository.IsGitLab {
		return "!" + strconv.Itoa(number)
	}
	return "#" + strconv.Itoa(number)
}

// owns goes by the name alone, because repositories move to new owners and keep their numbers.
// Where the project's repository is unknown, what a note cites is taken for the note's own.
func (reader *Reader) owns(repository git.Repository) bool {
	return repository.URL != "" && (reader.Repository.URL == "" || strings.EqualFold(repository.Name(), reader.Repository.Name()))
}

var repositoryPages = []struct{ path, page string }{
	{"/pull/", "pull"}, {"/issues/", "issue"}, {"/commit/", "commit"}, {"/merge_requests/", "pull"}, {"/compare/", "compare"}, {"/releases/tag/", "tag"},
}

// SplitAddress takes apart the address of a page of a repository.
func SplitAddress(address string) (repository git.Repository, page string, number int) {
	if strings.Count(address, "/") < strings.Count("https://host/owner/name/pull/1", "/") {
		return repository, "", 0
	}
	for _, known := range repositoryPages {
		if before, after, ok := strings.Cut(address, known.path); ok && strings.Count(before, "/") >= 4 && !strings.Contains(before, "@") {
			if known.page == "pull" || known.page == "issue" {
				number, _ = strconv.Atoi(after[:words.Span(after, words.IsDigit)])
			}
			before = strings.Replace(before, "://www.", "://", 1)
			before, isGitLab := strings.CutSuffix(before, "/-")
			repository = git.RepositoryAt(before)
			repository.IsGitLab = repository.IsGitLab || isGitLab
			return repository, known.page, number
		}
	}
	return repository, "", 0
}

func isNameByte(c byte) bool { return words.IsAlphanumeric(c) || c == '-' || c == '_' || c == '.' }

func isCommit(label string) bool {
	isHex := func(c byte) bool { return words.IsDigit(c) || c >= 'a' && c <= 'f' }
	return len(label) >= 7 && len(label) <= 40 && words.Span(label, isHex) == len(label) && strings.ContainsAny(label, "0123456789")
}
