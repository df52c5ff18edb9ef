package report

import (
	"fmt"
	"net/url"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/upgrade"
)

// Markdown gives the report as a checklist for a ticket. With the address of the hosted site, it links there.
func (r *Report) Markdown(detail Detail, baseURL string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s\n", markup.TicketText(r.title()))
	for _, sentence := range append(r.summary(), r.caveats()...) {
		fmt.Fprintf(&out, "\n%s\n", markup.TicketText(sentence))
	}
	if baseURL != "" {
		query := url.Values{"project": {r.To.Project.Name}, "from": {r.From.Version.Raw}, "to": {r.To.Version.Raw}}
		fmt.Fprintf(&out, "\n%s\n", markup.MarkdownLink("The whole report", baseURL+model.UpgradeURL+"?"+query.Encode()))
	}
	if len(r.Gaps) > 0 {
		out.WriteString("\n## What the sources cover\n\n")
	}
	for _, gap := range r.Gaps {
		fmt.Fprintf(&out, "- %s\n", markup.TicketText(gap))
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
		fmt.Fprintf(&out, "- [ ] %s See %s.\n", markup.TicketText(r.companionSentence(companion)), markup.CodeSpan(companionCommand(companion)))
	}
	return out.String()
}

func (r *Report) markdownList(s upgrade.Section, baseURL string) string {
	var out strings.Builder
	if s.Key == upgrade.SectionModules {
		for _, dependency := range r.Dependencies {
			fmt.Fprintf(&out, "- %s: %s\n", markup.CodeSpan(dependency.Module), markup.TicketText(describeMove(dependency)))
		}
	}
	for _, entry := range s.Entries {
		marker, label := "-", markup.TicketText(entry.Release.Version.Raw)
		if s.Tasks {
			marker = "- [ ]"
		}
		if baseURL != "" {
			label = markup.MarkdownLink(label, baseURL+entry.URL)
		}
		fmt.Fprintf(&out, "%s **%s**", marker, label)
		if remarks := r.remarks(s.Key, entry); remarks != nil {
			fmt.Fprintf(&out, " *(%s)*", markup.TicketText(strings.Join(remarks, "; ")))
		}
		if entry.Title != "" {
			out.WriteString(" **" + markup.TicketText(strings.Join(strings.Fields(entry.Title), " ")) + "**")
		}
		out.WriteString(strings.TrimRight(" "+entry.Body.Markdown(entry.Role == model.RoleAdvisory), " "))
		for _, pr := range entry.PRs {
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
