package changelog

import (
	"slices"
	"strconv"
	"strings"

	"almanac/internal/model"
)

// A trailer is a run of references that ends a line of a note, in any of the ways tools write it:
//
//	([#12](address), [@name](address)) [SIG Node and Storage]
//	([#12](address)) ([abc1234](address)), closes [#7](address)
//	by @name in https://host/owner/name/pull/12
//	#12 #13
//
// A signature is the first of these forms. It marks the end of one note, wherever it stands.

// isSignature reports whether text starts with "([#12](" or "(#12, @".
func isSignature(text string) bool {
	rest, follower := strings.TrimPrefix(text, "(#"), ", @"
	if len(rest) == len(text) {
		rest, follower = strings.TrimPrefix(text, "([#"), "]("
	}
	digits := span(rest, isDigit)
	return len(rest) < len(text) && digits > 0 && strings.HasPrefix(rest[digits:], follower)
}

func indexSignature(text string) int {
	for at := 0; ; at++ {
		skipped := strings.IndexByte(text[at:], '(')
		if skipped < 0 {
			return -1
		}
		if at += skipped; isSignature(text[at:]) {
			return at
		}
	}
}

func hasSignature(text string) bool { return indexSignature(text) >= 0 }

func endsInSignature(line string) bool {
	line = strings.TrimRight(line, " .")
	return (strings.HasSuffix(line, ")") || strings.HasSuffix(line, "]")) && hasSignature(line) && strings.Contains(line, "@")
}

// references moves what a note cites from its text into its entry.
type references struct {
	*document
	entry *model.Entry
}

// run is a stretch of references with the words and marks that join them.
type run struct {
	refs   []reference
	sigs   []string
	length int  // up to the last reference or bracket after which none is open
	signed bool // it holds a pull request with its author
	read   int  // how far parsing got
}

// joiners may stand between references. After those that map to true, numbers are issues.
var joiners = map[string]bool{
	"and": false, "by": false, "in": false, "via": false, "thanks": false, "to": false, "pr": false, "prs": false,
	"issue": true, "issues": true, "closes": true, "close": true, "fixes": true, "fix": true, "resolves": true, "refs": true, "ref": true,
}

// parseRun reads the run that text starts with, into refs.
func (r references) parseRun(text string, refs []reference) run {
	var found run
	depth, verb, at := 0, "", 0
	for at < len(text) && len(refs) < 100 {
		rest, n, complete := text[at:], 1, false
		if sigs, length := parseSIGs(rest); length > 0 && len(refs) > 0 {
			found.sigs, n, complete = sigs, length, true
		} else if strings.IndexByte(" ,;&/\\\t", rest[0]) >= 0 || rest[0] == '\n' && depth > 0 {
		} else if ref, length := r.parseReference(rest); length > 0 {
			if verb != "" && ref.author == "" && !strings.Contains(ref.URL, "/pull/") {
				ref.isPR, ref.Label = false, verb+" "+ref.Label
			}
			refs, n, complete = append(refs, ref), length, true
		} else if rest[0] == '(' || rest[0] == '[' {
			depth++
		} else if (rest[0] == ')' || rest[0] == ']') && depth > 0 {
			depth, verb, complete = depth-1, "", len(refs) > 0
		} else {
			n = span(rest, isLetter)
			word := strings.ToLower(rest[:min(n, 10)])
			namesIssues, ok := joiners[word]
			if !ok {
				break
			}
			if verb = ""; namesIssues {
				verb = word
			}
		}
		if at += n; complete && depth == 0 {
			found.refs, found.length = refs, at
		}
	}
	// A signature may lack its last bracket, or be cut off.
	if rest, _, _ := strings.Cut(text[at:], "\n"); found.length == 0 && len(refs) > 0 && isSignature(text) && isCutOff(rest) {
		found.refs, found.length = refs, at+len(rest)
	}
	found.read = at
	found.signed = len(found.refs) > 1 && found.refs[0].isPR && text[0] == '(' && slices.ContainsFunc(found.refs, func(ref reference) bool { return ref.author != "" })
	return found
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
	for part := range strings.SplitSeq(text[1:end], ",") {
		for name := range strings.SplitSeq(part, " and ") {
			if name = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(name), "SIG ")); name != "" {
				sigs = append(sigs, name)
			}
		}
	}
	return sigs, end + 1
}

func (r references) take(found run) {
	entry := r.entry
	conventional := slices.ContainsFunc(found.refs, func(ref reference) bool { return strings.Contains(ref.URL, "/commit/") })
	for _, ref := range found.refs {
		if ref.author != "" {
			entry.Authors = appendNew(entry.Authors, ref.author)
			continue
		}
		// Tools that cite the commit link its pull request as an issue.
		if ref.isPR || conventional && ref.number > 0 && ref.Label[0] == '#' && !r.repository.IsGitLab() {
			entry.PRs = appendNew(entry.PRs, ref.number)
			if found.signed && !strings.Contains(ref.URL, "/pull/") && r.repository != "" {
				ref.URL = r.repository.PR(ref.number)
			}
		}
		entry.Refs = appendNew(entry.Refs, ref.Link)
	}
	entry.SIGs = append(entry.SIGs, found.sigs...)
}

// cutLeader takes references off the start of a note: "[#12](address): Text".
func (r references) cutLeader(markdown string) string {
	if markdown == "" || !strings.ContainsRune(`[\#`, rune(markdown[0])) && !isCommit(markdown[:span(markdown, isAlphanumeric)]) {
		return markdown
	}
	found := r.parseRun(markdown, nil)
	rest := strings.TrimLeft(strings.TrimPrefix(markdown[found.length:], "!"), " ")
	for _, separator := range []string{":", "- ", "– "} {
		if text, ok := strings.CutPrefix(rest, separator); ok && found.length > 0 && !isBlank(text) {
			r.take(found)
			return r.cutTags(strings.TrimSpace(text), r.entry)
		}
	}
	return markdown
}

// leadsInto lists the words after which a reference is part of the sentence.
var leadsInto = strings.Fields("see in of to from for by and or with at on as than via like issue pr request revert reverts reverted fix fixes fixed closes resolves bug thanks also is was")

// cutTrailers takes the trailers out of a note.
func (r references) cutTrailers(markdown string) string {
	kept := make([]string, 0, 4)
	from, inCode, signed := 0, false, hasSignature(markdown)
	for at := 0; at < len(markdown); at++ {
		if signed {
			// Beside a signature, other numbers are part of the text.
			skipped := indexSignature(markdown[at:])
			if skipped < 0 {
				break
			}
			at += skipped
		} else if markdown[at] == '`' {
			inCode = inCode != !strings.HasPrefix(markdown[at+1:], "`")
		}
		if !signed && !mayStartRun(markdown, at) {
			continue
		}
		found := r.parseRun(markdown[at:], make([]reference, 0, 4))
		end := at + found.length
		if found.length == 0 || !found.signed && (inCode || !isTrailer(markdown[:at], markdown[end:], markdown[at] == '(', found)) {
			if !signed {
				at += max(found.read-1, 0)
			}
			continue
		}
		r.take(found)
		before := strings.TrimRight(markdown[from:at], " \n")
		if strings.HasPrefix(markdown[end:], ".") && (before == "" || strings.HasSuffix(before, ".")) {
			end++
		}
		kept, from, at = append(kept, before), end, end-1
	}
	if from == 0 {
		return markdown
	}
	if rest := markdown[from:]; !isBlank(rest) {
		kept = append(kept, rest)
	}
	return strings.Join(kept, "")
}

func mayStartRun(text string, at int) bool {
	afterSpace := at == 0 || text[at-1] <= ' '
	switch text[at] {
	case '(':
		return at == 0 || text[at-1] != ']'
	case '[', '#':
		return afterSpace
	case 'b':
		return afterSpace && (strings.HasPrefix(text[at:], "by @") || strings.HasPrefix(text[at:], "by [@"))
	}
	return false
}

// isTrailer reports whether a run that is no signature stands apart from the sentence before it.
func isTrailer(before, after string, bracketed bool, found run) bool {
	if rest := strings.TrimLeft(after, " .。"); rest != "" && rest[0] != '\n' && !strings.HasPrefix(rest, "([#") {
		return false
	}
	if !slices.ContainsFunc(found.refs, func(ref reference) bool { return ref.URL != "" || ref.number > 0 }) && (found.refs[0].author == "" || !strings.HasSuffix(before, " ")) {
		return false
	}
	before = strings.TrimRight(before, " \n")
	word := before[strings.LastIndexAny(before, " \n")+1:]
	return before != "" && (after == "" || !strings.HasSuffix(word, ",")) && (bracketed || !slices.Contains(leadsInto, strings.ToLower(strings.TrimSuffix(word, ":")))) && word != "-" && word != "*"
}

// takeFromText finds the pull requests of a note that links them on its own words. Those of
// its first paragraph count; the ones below it only if there are none.
func (r references) takeFromText(markdown string) {
	first, _, _ := strings.Cut(markdown, "\n")
	for _, onlyFirst := range []bool{true, false} {
		for _, address := range r.entry.Links {
			repository, page, number := splitAddress(address)
			if page == "pull" && number > 0 && r.owns(repository) && (!onlyFirst || strings.Contains(first, address)) {
				r.take(run{refs: []reference{{Link: model.Link{Label: "#" + strconv.Itoa(number), URL: repository.PR(number)}, number: number, isPR: true}}})
			}
		}
		if len(r.entry.PRs) > 0 {
			return
		}
	}
}
