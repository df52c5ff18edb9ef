package upgrade

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"almanac/internal/markup"
	"almanac/internal/model"
)

// Markdown gives the report as a checklist for a ticket. With the address of the hosted site, it links there.
func (r *Report) Markdown(detail Detail, baseURL string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s\n", escapeMarkdown(r.title()))
	for _, sentence := range append(r.summary(), r.caveats()...) {
		fmt.Fprintf(&out, "\n%s\n", escapeMarkdown(sentence))
	}
	if baseURL != "" {
		query := url.Values{"project": {r.To.Project.Name}, "from": {r.From.Version.Raw}, "to": {r.To.Version.Raw}}
		fmt.Fprintf(&out, "\n%s\n", markdownLink("The whole report", baseURL+model.UpgradeURL+"?"+query.Encode()))
	}
	if len(r.Gaps) > 0 {
		out.WriteString("\n## What the sources cover\n\n")
	}
	for _, gap := range r.Gaps {
		fmt.Fprintf(&out, "- %s\n", escapeMarkdown(gap))
	}
	for _, s := range r.Sections() {
		fmt.Fprintf(&out, "\n## %s (%d)\n", s.Title, r.count(s))
		if r.count(s) == 0 {
			s.About = s.Empty
		}
		if s.About != "" {
			fmt.Fprintf(&out, "\n%s\n", s.About)
		}
		switch {
		case r.count(s) == 0 || detail == Brief && !s.Tasks:
		case s.Folded && detail != Everything:
			fmt.Fprintf(&out, "\n<details><summary>Show them</summary>\n\n%s\n</details>\n", r.markdownList(s, baseURL))
		default:
			out.WriteString("\n" + r.markdownList(s, baseURL))
		}
	}
	if len(r.Companions) > 0 {
		out.WriteString("\n## Other projects\n\n")
	}
	for _, companion := range r.Companions {
		fmt.Fprintf(&out, "- [ ] %s See %s.\n", escapeMarkdown(companion.sentence(r)), codeSpan(companion.command()))
	}
	return out.String()
}

func (r *Report) markdownList(s Section, baseURL string) string {
	var out strings.Builder
	if s.Key == sectionModules {
		for _, dependency := range r.Dependencies {
			fmt.Fprintf(&out, "- %s: %s\n", codeSpan(dependency.Module), escapeMarkdown(describeMove(dependency)))
		}
	}
	for _, entry := range s.Entries {
		marker, label := "-", escapeMarkdown(entry.Release.Version.Raw)
		if s.Tasks {
			marker = "- [ ]"
		}
		if baseURL != "" {
			label = markdownLink(label, baseURL+entry.URL)
		}
		fmt.Fprintf(&out, "%s **%s**", marker, label)
		if remarks := r.remarks(s.Key, entry); remarks != nil {
			fmt.Fprintf(&out, " *(%s)*", escapeMarkdown(strings.Join(remarks, "; ")))
		}
		out.WriteString(" " + markdownText(entry))
		for _, pr := range entry.PRs {
			// A bare number would link to whichever repository the ticket is in.
			if address := entry.Project.Repository.PR(pr); address != "" {
				fmt.Fprintf(&out, " (%s)", markdownLink(fmt.Sprintf("#%d", pr), address))
			} else {
				fmt.Fprintf(&out, " (`#%d`)", pr)
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

var inlineTags = []string{"a", "b", "i", "em", "strong", "del", "sub", "sup", "span", "kbd"}

// markdownText gives a note on one line, with its code and its links to other sites.
func markdownText(entry *model.Entry) string {
	body := entry.HTML
	if entry.Role == model.RoleAdvisory {
		body, _, _ = strings.Cut(body, "</p>")
	}
	var out, code strings.Builder
	if entry.Title != "" {
		out.WriteString("**" + escapeMarkdown(entry.Title) + "** ")
	}
	write := func(text string) {
		// Two code spans that touch would read as one fence.
		if strings.HasPrefix(text, "`") && strings.HasSuffix(out.String(), "`") {
			out.WriteByte(' ')
		}
		out.WriteString(text)
	}
	depth, target := 0, "" // of code elements; of the open link
	for tokens := html.NewTokenizer(strings.NewReader(body)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		opens := token.Type == html.StartTagToken
		switch {
		case token.Type == html.TextToken && depth > 0:
			code.WriteString(token.Data)
		case token.Type == html.TextToken && target != "":
			out.WriteString(escapeMarkup(token.Data))
		case token.Type == html.TextToken:
			write(escapeMarkdown(token.Data))
		case (token.Data == "code" || token.Data == "pre") && opens:
			depth++
		case token.Data == "code" || token.Data == "pre":
			if depth--; depth == 0 {
				write(codeSpan(code.String()))
				code.Reset()
			}
		case depth > 0:
		case token.Data == "a" && opens:
			if target = webLink(token); target != "" {
				out.WriteByte('[')
			}
		case token.Data == "a" && target != "":
			out.WriteString("](" + destination(target) + ")")
			target = ""
		case token.Data == "li" && opens:
			out.WriteString(" • ")
		case !slices.Contains(inlineTags, token.Data):
			out.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

func webLink(anchor html.Token) string {
	for _, attribute := range anchor.Attr {
		if attribute.Key == "href" {
			return markup.WebURL(attribute.Val)
		}
	}
	return ""
}

func markdownLink(label, address string) string {
	return "[" + label + "](" + destination(address) + ")"
}

var destinationEscaper = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", `\`, "%5C", "`", "%60")

func destination(address string) string { return destinationEscaper.Replace(address) }

func codeSpan(code string) string {
	if code = strings.Join(strings.Fields(code), " "); code == "" {
		return ""
	}
	if !strings.Contains(code, "`") {
		return "`" + code + "`"
	}
	fence := "``"
	for strings.Contains(code, fence) {
		fence += fence
	}
	return fence + " " + code + " " + fence
}

// trackerReferences matches what GitHub and GitLab turn into a ping, or a link into the ticket's own repository.
var trackerReferences = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:\B@\w[\w/-]*|[\w./-]*#\d+\b|\B!\d+\b|\bGH-\d+\b)+`)
})

// escapeMarkdown keeps text as it is in a ticket. Trackers find references behind a backslash too, but not in code.
func escapeMarkdown(text string) string {
	var out strings.Builder
	start := 0
	for _, match := range trackerReferences().FindAllStringIndex(text, -1) {
		out.WriteString(escapeMarkup(text[start:match[0]]) + codeSpan(text[match[0]:match[1]]))
		start = match[1]
	}
	return out.String() + escapeMarkup(text[start:])
}

// escapeMarkup keeps text from becoming markup. A final "!" would make an image of a link after it.
func escapeMarkup(text string) string {
	var out strings.Builder
	for i, r := range text {
		if strings.ContainsRune("\\`*_[]<>~&", r) || r == '!' && i == len(text)-1 {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
