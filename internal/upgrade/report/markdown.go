package report

import (
	"fmt"
	"net/url"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/upgrade"
	"almanac/internal/words"
)

// Markdown gives the report as a checklist for a ticket. With the address of the hosted site, it links there.
// The page's checklist (assets/js/checklist.upgrade.js) is the brief one, byte for byte.
func (r *Report) Markdown(detail Detail, baseURL string) string {
	var out strings.Builder
	sections := r.Sections()
	fmt.Fprintf(&out, "# %s\n", markup.TicketText(r.title()))
	for _, sentence := range append([]string{r.summary(sections)}, r.notes()...) {
		fmt.Fprintf(&out, "\n%s\n", markup.TicketText(sentence))
	}
	if guides := r.Facts[upgrade.PlaceGuides]; len(guides) > 0 {
		links := lists.Map(guides, func(guide upgrade.Fact) string { return linked(guide.Text, guide.URL, baseURL) })
		fmt.Fprintf(&out, "\n%s %s.\n", say("guides"), strings.Join(links, ", "))
	}
	if baseURL != "" {
		query := url.Values{"project": {r.Project.Name}, "from": {r.From.Name()}, "to": {r.To.Name()}}
		fmt.Fprintf(&out, "\n%s\n", markup.MarkdownLink("The whole report", baseURL+model.UpgradeURL+"?"+query.Encode()))
	}
	limits := strings.Join(lists.Map(r.limits(), func(limit string) string { return "- " + markup.TicketText(limit) + "\n" }), "")
	out.WriteString(folded(say("limits"), limits))
	for _, s := range sections {
		fmt.Fprintf(&out, "\n## %s (%d)\n", s.Title, s.Count)
		if s.Count == 0 {
			s.About = s.Empty
		}
		if s.About != "" {
			fmt.Fprintf(&out, "\n%s\n", s.About)
		}
		switch {
		case s.Count == 0 || detail == Brief && !s.Tasks:
		case s.Folded && detail != Everything:
			out.WriteString(folded("Show them", r.markdownList(s, baseURL)))
		default:
			out.WriteString("\n" + r.markdownList(s, baseURL))
		}
	}
	if len(r.Companions) > 0 {
		out.WriteString("\n## Other projects\n\n")
	}
	for _, companion := range r.Companions {
		fmt.Fprintf(&out, "- [ ] %s See %s.\n", markup.TicketText(r.companionSentence(companion)), markup.CodeSpan(companionCommand(companion)))
	}
	return out.String()
}

func folded(summary, list string) string {
	return fmt.Sprintf("\n<details><summary>%s</summary>\n\n%s\n</details>\n", summary, list)
}

// linked gives a text as a link, if its URL works outside the site.
func linked(text, url, baseURL string) string {
	switch {
	case strings.Contains(url, "://"):
		return markup.MarkdownLink(markup.TicketText(text), url)
	case url != "" && baseURL != "":
		return markup.MarkdownLink(markup.TicketText(text), baseURL+url)
	}
	return markup.TicketText(text)
}

func (r *Report) markdownList(s upgrade.Section, baseURL string) string {
	var out strings.Builder
	marker := "-"
	if s.Tasks {
		marker = "- [ ]"
	}
	if s.Key == upgrade.SectionModules {
		for _, dependency := range r.Dependencies {
			fmt.Fprintf(&out, "- %s: %s\n", markup.CodeSpan(dependency.Module), markup.TicketText(describeMove(dependency)))
		}
	}
	for _, fact := range s.Facts {
		fmt.Fprintf(&out, "%s **%s** %s\n", marker, linked(fact.Label, fact.URL, baseURL), markup.TicketText(fact.Text))
	}
	for _, entry := range s.Entries {
		wording := r.Wording(entry)
		fmt.Fprintf(&out, "%s **%s**", marker, linked(entry.Release.Name(), wording.URL, baseURL))
		if remarks := r.Remarks(s.Heading, entry); remarks != nil {
			fmt.Fprintf(&out, " *(%s)*", markup.TicketText(strings.Join(remarks, "; ")))
		}
		out.WriteString(strings.TrimRight(" "+noteMarkdown(wording), " "))
		for _, pr := range wording.PRs {
			// A bare number would link to whichever repository the ticket is in.
			if address := entry.Project.Repository.PR(pr); address != "" {
				fmt.Fprintf(&out, " (%s)", markup.MarkdownLink(fmt.Sprintf("#%d", pr), address))
			} else {
				fmt.Fprintf(&out, " (`#%d`)", pr)
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// noteMarkdown gives a note's title and text on one line.
func noteMarkdown(entry *model.Entry) string {
	text := entry.Body.Markdown(entry.Role == model.RoleAdvisory)
	if entry.Title == "" {
		return text
	}
	return strings.TrimSpace("**" + markup.TicketText(words.OneLine(entry.Title)) + "** " + text)
}
