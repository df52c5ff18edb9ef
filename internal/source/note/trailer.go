package note

import (
	"slices"
	"strconv"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/words"
)

// A trailer is a run of references that ends a line of a note, in any of the ways tools write it:
//
//	([#12](address), [@name](address)) [SIG Node and Storage]
//	([#12](address)) ([abc1234](address)), closes [#7](address)
//	by @name in https://host/owner/name/pull/12
//	#12 #13
//
// A signature is the first of these forms. It marks the end of one note, wherever it stands.

// IsSignature reports whether text starts with "([#12](" or "(#12, @".
func IsSignature(text string) bool {
	rest, follower := strings.TrimPrefix(text, "(#"), ", @"
	if len(rest) == len(text) {
		rest, follower = strings.TrimPrefix(text, "([#"), "]("
	}
	digits := words.Span(rest, words.IsDigit)
	return len(rest) < len(text) && digits > 0 && strings.HasPrefix(rest[digits:], follower)
}

func indexSignature(text string) int {
	for at := 0; ; at++ {
		skipped := strings.IndexByte(text[at:], '(')
		if skipped < 0 {
			return -1
		}
		if at += skipped; IsSignature(text[at:]) {
			return at
		}
	}
}

// HasSignature reports whether a signature stands anywhere in the text.
func HasSignature(text string) bool { return indexSignature(text) >= 0 }

// EndsInSignature reports whether one with an author closes the line.
func EndsInSignature(line string) bool {
	line = strings.TrimRight(line, " .")
	return (strings.HasSuffix(line, ")") || strings.HasSuffix(line, "]")) && HasSignature(line) && strings.Contains(line, "@")
}

// references moves what a note cites from its text into its entry.
type references struct {
	*Reader
	entry *model.Entry
}

// maxReferences is how many references are taken out of one note. Any more stay in its text.
const maxReferences = 200

func (r references) hasRoom() bool {
	return len(r.entry.Refs)+len(r.entry.Authors)+len(r.entry.SIGs) < maxReferences
}

func (r references) take(found run) {
	entry := r.entry
	// Tools that cite the commit link its pull request as an issue.
	issuesArePRs := slices.ContainsFunc(found.refs, reference.linksCommit) && !r.Repository.IsGitLab
	for _, ref := range found.refs {
		if ref.isPerson() {
			entry.Authors = appendNew(entry.Authors, ref.author)
			continue
		}
		if ref.isPR || issuesArePRs && ref.number > 0 && ref.Label[0] == '#' {
			entry.PRs = appendNew(entry.PRs, ref.number)
			if found.signed && !strings.Contains(ref.URL, "/pull/") && r.Repository.URL != "" {
				ref.URL = r.Repository.PR(ref.number)
			}
		}
		entry.Refs = appendNew(entry.Refs, ref.Link)
	}
	entry.SIGs = append(entry.SIGs, found.sigs...)
}

// cutLeader takes references off the start of a note: "[#12](address): Text", "1a2b3c4 Text".
func (r references) cutLeader(markdown string) string {
	if markdown == "" || !strings.ContainsRune(`[\#`, rune(markdown[0])) && !isCommit(markdown[:words.Span(markdown, words.IsAlphanumeric)]) {
		return markdown
	}
	found := r.parseRun(markdown)
	if found.length == 0 {
		return markdown
	}
	text, apart := cutSeparator(strings.TrimPrefix(markdown[found.length:], "!"))
	if label := found.refs[0].Label; isCommit(label) && strings.ContainsAny(label, "abcdef") && opensSentence(text) {
		apart = true
	}
	if !apart || text == "" {
		return markdown
	}
	r.take(found)
	return r.cutTags(text, r.entry)
}

func cutSeparator(text string) (rest string, found bool) {
	text = strings.TrimLeft(text, " ")
	for _, separator := range []string{":", "- ", "– "} {
		if rest, ok := strings.CutPrefix(text, separator); ok {
			return strings.TrimSpace(rest), true
		}
	}
	return text, false
}

// opensSentence reports whether text starts with a capital or with a tag such as "fix:".
func opensSentence(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return word != "" && (words.IsUpper(word[0]) || strings.HasSuffix(word, ":"))
}

// leadsInto lists the words after which a reference is part of the sentence.
var leadsInto = strings.Fields("see in of to from for by and or with at on as than via through like issue issues pr prs request revert reverts reverted fix fixes fixed closes resolves bug thanks also is was")

// cutTrailers takes the trailers out of a note.
func (r references) cutTrailers(markdown string) string {
	kept := make([]string, 0, 4)
	from := 0
	starts := runStarts{text: markdown, signed: HasSignature(markdown)}
	for at := starts.next(0); at >= 0 && r.hasRoom(); {
		found := r.parseRun(markdown[at:])
		end := at + found.length
		if !found.signed && (starts.inCode || !found.endsLine(markdown, at)) {
			skipped := max(found.read, 1)
			if starts.signed && !found.full {
				skipped = 1 // a whole signature may stand within a broken one
			}
			at = starts.next(at + skipped)
			continue
		}
		r.take(found)
		before := strings.TrimRight(markdown[from:at], " \n")
		if !found.signed {
			before = strings.TrimSuffix(strings.TrimSuffix(before, " -"), ",")
		}
		if strings.HasPrefix(markdown[end:], ".") && (before == "" || strings.HasSuffix(before, ".")) {
			end++
		}
		kept, from, at = append(kept, before), end, starts.next(end)
	}
	if from == 0 {
		return markdown
	}
	if rest := markdown[from:]; strings.TrimSpace(rest) != "" {
		kept = append(kept, rest)
	}
	return strings.Join(kept, "")
}

// runStarts finds the places in a note where a trailer could start.
type runStarts struct {
	text   string
	signed bool // beside a signature, other numbers are part of the text
	inCode bool // at the last place found
}

// next returns the first place from the given one on, or -1.
func (s *runStarts) next(at int) int {
	if s.signed {
		if skipped := indexSignature(s.text[at:]); skipped >= 0 {
			return at + skipped
		}
		return -1
	}
	for ; at < len(s.text); at++ {
		if s.text[at] == '`' && !strings.HasPrefix(s.text[at+1:], "`") {
			s.inCode = !s.inCode
		}
		if mayStartRun(s.text, at) {
			return at
		}
	}
	return -1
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

// endsLine reports whether a run that is no signature closes its line and stands apart from the sentence before it.
func (found run) endsLine(text string, at int) bool {
	if found.length == 0 {
		return false
	}
	before, after, bracketed := text[:at], text[at+found.length:], text[at] == '('
	if !isLineEnd(after) && (!bracketed || !isCredit(after)) {
		return false
	}
	if credits := found.refs[0].isPerson() && strings.HasSuffix(before, " "); !credits && !slices.ContainsFunc(found.refs, reference.isLinked) {
		return false
	}
	before = strings.TrimRight(before, " \n")
	wordStart := strings.LastIndexAny(before, " \n") + 1
	switch word := before[wordStart:]; {
	case word == "", word == "*", strings.HasSuffix(word, ",") && after != "":
		return false
	case word == "-":
		// A dash that opens its line is a bullet, whose text the run is.
		lead := strings.TrimRight(before[:wordStart], " ")
		return bracketed && lead != "" && !strings.HasSuffix(lead, "\n")
	default:
		return bracketed || !slices.Contains(leadsInto, strings.ToLower(strings.TrimSuffix(word, ":")))
	}
}

func isLineEnd(text string) bool {
	rest := strings.TrimLeft(text, " .。⚠"+variationSelector)
	return rest == "" || rest[0] == '\n' || strings.HasPrefix(rest, "([#")
}

// isCredit reports whether all that is left of a line is a name, as in " (Ann Lee)".
func isCredit(text string) bool {
	const maxName = 40
	end := strings.IndexByte(text[:min(len(text), maxName)], ')')
	if !strings.HasPrefix(text, " (") || end < len(" (a") || !isLineEnd(text[end+1:]) {
		return false
	}
	name := text[len(" ("):end]
	return words.IsUpper(name[0]) && strings.Count(name, " ") < 4 || words.Span(name, isNameByte) == len(name)
}

// takeFromText finds the pull requests of a note that links them on its own words. Those of
// its first line count; the ones below it only if there are none.
func (r references) takeFromText(markdown string) {
	first, _, _ := strings.Cut(markdown, "\n")
	links := r.entry.Links[:min(len(r.entry.Links), maxReferences)]
	for _, onlyFirst := range []bool{true, false} {
		for _, address := range links {
			repository, page, number := SplitAddress(address)
			if page == "pull" && number > 0 && r.Repository.URL != "" && r.owns(repository) && (!onlyFirst || strings.Contains(first, address)) {
				link := model.Link{Label: prLabel(repository, number), URL: repository.PR(number)}
				r.take(run{refs: []reference{{Link: link, number: number, isPR: true}}})
			}
		}
		if len(r.entry.PRs) > 0 {
			return
		}
	}
}

// sentenceNumber matches a number that ends a sentence within a note, "(#12, @name).", or that has its author after it.
var sentenceNumber = words.Pattern(`\((?:@[\w-]+,\s+)*#(\d{1,9})(?:,\s+[@#][\w-]+)*\)[.,;:]|\s#(\d{1,9})\s+\(@[\w-]+[,)]`)

// takeFromSentences finds the pull request of a note that goes on after citing it. The number stays in the text, so it is no Ref.
func (r references) takeFromSentences(markdown string) {
	if len(r.entry.PRs) > 0 || r.Repository.IsGitLab || !strings.Contains(markdown, "#") || strings.HasPrefix(markdown, "Revert") {
		return
	}
	if at := sentenceNumber().FindStringSubmatchIndex(markdown); at != nil && strings.Count(markdown[:at[0]], "`")%2 == 0 {
		if number, _ := strconv.Atoi(markdown[max(at[2], at[4]):max(at[3], at[5])]); number > 0 {
			r.entry.PRs = []int{number}
		}
	}
}

func appendNew[T comparable](list []T, item T) []T { return lists.Union(list, []T{item}) }
