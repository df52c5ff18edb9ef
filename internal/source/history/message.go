package history

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"almanac/internal/git"
	"almanac/internal/words"
)

// message is what a commit says, taken apart.
type message struct {
	title    string // "" for a merge that only names branches
	pr       int
	block    string // the text of a release-note block
	breaking string // the text of a BREAKING CHANGE footer
	reverts  string // a commit's ID or its start
	pickedOf string // the commit that it is a cherry-pick of
}

// mergeSubjects are how hosts and bots name a merged pull request. Without a group for the title, the body starts with it.
var mergeSubjects = []*regexp.Regexp{
	regexp.MustCompile(`^Merge pull request #(?P<pr>\d+) (?:from|in) `),         // GitHub
	regexp.MustCompile(`^Merge pull request '(?P<title>.*)' \(#(?P<pr>\d+)\) `), // Gitea
	regexp.MustCompile(`^Merged in .* \(pull request #(?P<pr>\d+)\)`),           // Bitbucket
	regexp.MustCompile(`^Merged PR (?P<pr>\d+): (?P<title>.*)`),                 // Azure
	regexp.MustCompile(`^(?:Auto|Rollup) merge of #(?P<pr>\d+) `),               // bors
}

// footer finds a value in a body. Its pattern is tried only where the clue is, since most bodies have none.
type footer struct {
	clue    string
	pattern func() *regexp.Regexp
}

func (f footer) find(body string) string {
	if at := strings.Index(body, f.clue); at >= 0 {
		if match := f.pattern().FindStringSubmatch(body[strings.LastIndexByte(body[:at], '\n')+1:]); match != nil {
			return strings.TrimSpace(match[1])
		}
	}
	return ""
}

var (
	prFooters = []footer{
		{"See merge request", words.Pattern(`(?m)^See merge request \S*(?:!|/merge_requests/)(\d+)`)},
		{"PR-URL: ", words.Pattern(`(?m)^PR-URL: \S+/pull/(\d+)`)},
		{"PR Close", words.Pattern(`(?m)^PR Closes? #(\d+)`)},
	}
	noteBlock      = footer{"```release-note", words.Pattern("(?s)```release-notes?[ \t]*\n(.*?)```")}
	breakingFooter = footer{"BREAKING", words.Pattern(`(?ms)^(?:[*-] )?BREAKING[ -]CHANGES?:\s*(.+?)(?:\n\s*\n|\n[A-Z][\w-]*-[\w-]+: |\n(?:Closes|Fixes|Refs):? |\z)`)}
	revertLine     = footer{"This reverts commit", words.Pattern(`This reverts commit\s+([0-9a-f]{7,64})`)}
	pickLine       = footer{"(cherry picked from", words.Pattern(`\(cherry picked from commit ([0-9a-f]{40,64})\)`)}
	branchMerge    = words.Pattern(`^Merged? (remote[- ]|branch|tag |commit |pull request|in |'|\S+ (in)?to |\S+$)|^Merge$`)
	mailAddress    = words.Pattern(`<?(?:mailto:)?[\pL\d][\pL\d._%+\[\]-]*@[\pL\d-]+(?:\.[\pL\d-]+)*\.\pL{2,}\b>?`)
)

// maxText is the most bytes of a title, block or footer that are shown. It keeps any commit within the limits on markup, since none can be corrected.
const maxText = 4000

func parse(commit git.Commit) message {
	subject, body := firstParagraph(strings.ReplaceAll(commit.Message, "\r", ""))
	m := message{title: subject, block: clean(noteBlock.find(body)), breaking: clean(breakingFooter.find(body)), reverts: revertLine.find(body), pickedOf: pickLine.find(body)}
	for _, f := range prFooters {
		if m.pr == 0 {
			m.pr, _ = strconv.Atoi(f.find(body))
		}
	}
	if strings.HasPrefix(subject, "Merge") || strings.Contains(subject, " merge of #") {
		m.readMerge(subject, body, len(commit.Parents) > 1)
	}
	if open := strings.LastIndex(m.title, " (#"); open > 0 && strings.HasSuffix(m.title, ")") {
		if number, err := strconv.Atoi(m.title[open+len(" (#") : len(m.title)-1]); err == nil && (m.pr == 0 || m.pr == number) {
			m.title, m.pr = m.title[:open], number
		}
	}
	m.title = clean(m.title)
	return m
}

func (m *message) readMerge(subject, body string, hasSides bool) {
	inBody, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
	if strings.HasPrefix(inBody, "See merge request") || strings.HasPrefix(inBody, "```") || strings.Contains(inBody, "-by: ") {
		inBody = ""
	}
	for _, pattern := range mergeSubjects {
		if match := pattern.FindStringSubmatch(subject); match != nil {
			m.pr, _ = strconv.Atoi(match[pattern.SubexpIndex("pr")])
			m.title = inBody
			if at := pattern.SubexpIndex("title"); at > 0 {
				m.title = match[at]
			}
			return
		}
	}
	if hasSides && branchMerge().MatchString(subject) {
		m.title = ""
		if m.pr > 0 {
			m.title = inBody
		}
	}
}

// firstParagraph cuts off the subject, as git does. A list or footer that follows without a gap is no part of it.
func firstParagraph(text string) (subject, body string) {
	subject, body, _ = strings.Cut(strings.TrimLeft(text, "\n "), "\n")
	for body != "" && words.IsLetter(body[0]) && len(subject) < maxText {
		line, rest, _ := strings.Cut(body, "\n")
		if strings.Contains(line, ":") {
			break
		}
		subject, body = subject+" "+line, rest
	}
	return strings.TrimSpace(subject), body
}

// clean makes text fit to publish: of bounded length, valid, and without mail addresses.
func clean(text string) string {
	if len(text) > maxText {
		text = text[:maxText] + "…"
	}
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, strings.ToValidUTF8(text, ""))
	if strings.Contains(text, "@") {
		text = mailAddress().ReplaceAllString(text, "…")
	}
	return text
}

// conventional gives the "fix" and "api" of "fix(api)!: …".
func (m message) conventional() (kind, scope string) {
	label, _, ok := strings.Cut(m.title, ":")
	if !ok {
		return "", ""
	}
	kind, scope, _ = strings.Cut(strings.TrimRight(strings.ToLower(label), "!)"), "(")
	return kind, scope
}

var (
	choreKinds     = []string{"chore", "ci", "build", "test", "tests", "style", "refactor", "release"}
	dependencyBots = []string{"dependabot", "renovate", "snyk", "pyup", "greenkeeper", "depfu"}
)

func (m message) isChore() bool {
	kind, _ := m.conventional()
	return m.block == "" && (slices.Contains(choreKinds, kind) || strings.HasPrefix(m.title, "🌱") || strings.HasPrefix(m.title, ":seedling:")) || m.wantsNoNote()
}

func (m message) wantsNoNote() bool {
	return slices.Contains([]string{"none", "n/a", "na"}, strings.ToLower(strings.Trim(m.block, `"'. `)))
}

func (m message) isAboutDependency(author string) bool {
	kind, scope := m.conventional()
	isByBot := slices.ContainsFunc(dependencyBots, func(bot string) bool { return strings.HasPrefix(strings.ToLower(author), bot) })
	return isByBot || kind == "deps" || scope == "deps" || scope == "deps-dev"
}

func isBot(author string) bool {
	author = strings.ToLower(author)
	return slices.ContainsFunc([]string{"[bot]", "-bot", " bot", "-robot", " robot", "github-actions", "github actions"}, func(end string) bool { return strings.HasSuffix(author, end) })
}

// revertedTitle gives the title that `Revert "…"` quotes, or "".
func (m message) revertedTitle() string {
	quoted, ok := strings.CutPrefix(m.title, `Revert "`)
	if end := strings.LastIndexByte(quoted, '"'); ok && end > 0 {
		return parse(git.Commit{Message: quoted[:end]}).title
	}
	return ""
}

// handle gives the user's name on GitHub, where the commit's address is the one that stands for it.
func handle(commit git.Commit) string {
	local, ok := strings.CutSuffix(commit.Mail, "@users.noreply.github.com")
	number, name, _ := strings.Cut(local, "+")
	if name = cmp.Or(name, number); !ok || words.Span(name, func(c byte) bool { return words.IsAlphanumeric(c) || c == '-' }) < len(name) {
		return ""
	}
	return name
}
