package note

import (
	"slices"
	"strings"

	"almanac/internal/words"
)

// maxRunReferences ends a run, far beyond any real one, so that a line of nothing else costs linear time.
const maxRunReferences = 100

// run is a stretch of references with the words and marks that join them.
type run struct {
	refs   []reference
	sigs   []string
	length int  // up to the last reference or bracket after which none is open
	signed bool // it holds a pull request with its author
	read   int  // how far parsing got
	full   bool // parsing stopped at maxRunReferences
}

// joiners may stand between references. After those that map to true, numbers are issues.
var joiners = map[string]bool{
	"and": false, "by": false, "in": false, "via": false, "through": false, "thanks": false, "to": false, "pr": false, "prs": false, "pull": false,
	"backport": false, "upstream": false,
	"issue": true, "issues": true, "closes": true, "close": true, "fixes": true, "fix": true, "resolves": true, "refs": true, "ref": true,
}

// runParser reads a run piece by piece.
type runParser struct {
	*Reader
	refs    []reference
	sigs    []string
	depth   int    // of open brackets
	verb    string // such as "closes", while it is in force
	afterPR bool   // the last word was "PR"
}

// parseRun reads the run that text starts with.
func (reader *Reader) parseRun(text string) run {
	var found run
	p := runParser{Reader: reader}
	for found.read < len(text) && !found.full {
		n, mayEnd := p.piece(text[found.read:])
		if n == 0 {
			break
		}
		found.read, found.full = found.read+n, len(p.refs) == maxRunReferences
		if mayEnd && p.depth == 0 {
			found.refs, found.length = p.refs, found.read
		}
	}
	// A signature may lack its last bracket, or be cut off.
	if found.length == 0 && len(p.refs) > 0 && IsSignature(text) {
		if rest, _, _ := strings.Cut(text[found.read:], "\n"); isCutOff(rest) {
			found.refs, found.length = p.refs, found.read+len(rest)
		}
	}
	found.sigs = p.sigs
	found.signed = len(found.refs) > 1 && found.refs[0].isPR && text[0] == '(' && slices.ContainsFunc(found.refs, reference.isPerson)
	return found
}

// piece takes what text starts with. It returns the length, 0 if that is no part of a run, and whether the run may end after it.
func (p *runParser) piece(text string) (length int, mayEnd bool) {
	started := len(p.refs) > 0
	if sigs, n := parseSIGs(text); n > 0 && started {
		p.sigs = sigs
		return n, true
	}
	if started && (strings.HasPrefix(text, ",\n") || strings.HasPrefix(text, "- ([")) {
		return 2, false
	}
	if strings.IndexByte(" ,;&/\\\t", text[0]) >= 0 || text[0] == '\n' && p.depth > 0 {
		return 1, false
	}
	if n := p.reference(text); n > 0 {
		return n, true
	}
	switch text[0] {
	case '(', '[':
		p.depth++
		return 1, false
	case ')', ']':
		if p.depth == 0 || !started {
			return 0, false
		}
		p.depth, p.verb = p.depth-1, ""
		return 1, true
	}
	return p.joiner(text), false
}

func (p *runParser) reference(text string) int {
	ref, n := p.parseReference(text)
	if n == 0 && len(p.refs) > 0 {
		ref, n = p.parseProfile(text)
	}
	if n == 0 {
		return 0
	}
	if p.verb != "" && !ref.isPerson() && !strings.Contains(ref.URL, "/pull/") {
		ref.isPR, ref.Label = false, p.verb+" "+ref.Label
	}
	// "Upstream PR owner/name#12" does not say by itself that it is a pull request.
	if p.afterPR && !ref.isPR && p.Repository.URL != "" {
		if repository, page, number := SplitAddress(ref.URL); page == "issue" && p.owns(repository) && !repository.IsGitLab {
			ref.isPR, ref.number = true, number
		}
	}
	if p.refs == nil {
		p.refs = make([]reference, 0, 2) // a pull request and its author
	}
	p.refs, p.afterPR = append(p.refs, ref), false
	return n
}

func (p *runParser) joiner(text string) int {
	n := words.Span(text, words.IsLetter)
	word := strings.ToLower(text[:min(n, 10)])
	namesIssues, ok := joiners[word]
	if !ok {
		return 0
	}
	p.verb, p.afterPR = "", word == "pr"
	if namesIssues {
		p.verb = word
	}
	return n
}

func isCutOff(rest string) bool {
	rest = strings.TrimSpace(rest)
	return rest == "" || !strings.Contains(rest, " ") && (strings.HasSuffix(rest, "...") || strings.HasPrefix(rest, "http"))
}

// parseSIGs reads "[SIG A, B and C]" or "[SIG A, SIG B, and SIG C]".
func parseSIGs(text string) (sigs []string, length int) {
	if !strings.HasPrefix(text, "[SIG ") {
		return nil, 0
	}
	end := strings.IndexByte(text[:min(len(text), 600)], ']')
	if end < 0 || strings.HasPrefix(text[end+1:], "(") {
		return nil, 0
	}
	sigs = make([]string, 0, strings.Count(text[:end], ",")+strings.Count(text[:end], " and ")+1)
	for part := range strings.SplitSeq(text[len("[SIG "):end], ",") {
		for name := range strings.SplitSeq(part, " and ") {
			if _, after, marked := strings.Cut(name, "SIG "); marked {
				name = after
			}
			if name = strings.TrimSpace(name); name != "" {
				sigs = append(sigs, name)
			}
		}
	}
	return sigs, end + 1
}
