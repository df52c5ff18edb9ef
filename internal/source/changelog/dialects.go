package changelog

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// dialect is a form of changelog that is turned into Markdown before it is read. Each line keeps its number.
type dialect struct {
	extensions []string          // of the files that it may be in
	is         func(string) bool // nil if the extension is proof
	convert    func(string) string
}

var (
	markdownFiles = []string{".md", ".markdown", ".mdx"}
	asciidocFiles = []string{".adoc", ".asciidoc"}
	plainFiles    = []string{"", ".txt"}
)

var dialects = []dialect{
	{[]string{".rst"}, nil, FromRST},
	{asciidocFiles, nil, fromADoc},
	{plainFiles, isDebian, fromDebian},
	{plainFiles, isOutline, fromOutline},
	{plainFiles, looksLikeRST, FromRST},
	{markdownFiles, hasRoles, roleRewrites.apply},
	{markdownFiles, hasHTMLCommits, fromHTMLCommits},
}

func toMarkdown(name, text string) string {
	extension := strings.ToLower(path.Ext(name))
	if slices.Contains(plainFiles, extension) {
		text = strings.ReplaceAll(text, "\f", "") // page breaks
	}
	for _, d := range dialects {
		if slices.Contains(d.extensions, extension) && (d.is == nil || d.is(text)) {
			return d.convert(text)
		}
	}
	return text
}

// hidden replaces a line that has no text for readers. The rule "comment" then leaves it out.
const hidden = "<!-- -->"

// head is the start of a text, which is enough to tell its dialect.
func head(text string) string { return text[:min(len(text), 64<<10)] }

// rewrites turns constructs into Markdown by patterns, in order.
type rewrites func() []rewrite

type rewrite struct {
	pattern *regexp.Regexp
	with    string
}

// newRewrites takes pairs of a pattern, in which ' stands for a backtick, and its replacement.
func newRewrites(pairs ...string) rewrites {
	return sync.OnceValue(func() (list []rewrite) {
		for i := 0; i < len(pairs); i += 2 {
			list = append(list, rewrite{regexp.MustCompile(strings.ReplaceAll(pairs[i], "'", "`")), pairs[i+1]})
		}
		return list
	})
}

func (list rewrites) apply(text string) string {
	for _, r := range list() {
		text = r.pattern.ReplaceAllString(text, r.with)
	}
	return text
}
