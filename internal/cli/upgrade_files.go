package cli

import (
	"fmt"
	"io"
	"strings"

	"almanac/internal/api"
	"almanac/internal/check"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/manifest"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/upgrade/report"
	"almanac/internal/words"
)

// checkFiles prints the findings: within the JSON report, after a report that --brief or --all asks for, or else alone.
func (f *upgradeFlags) checkFiles(out io.Writer, site *model.Site, r *report.Report, settings *config.Site) error {
	result := manifest.Check(f.files, manifest.Upgrade{Site: site, From: r.From, To: r.To, Todo: r.Todo(), Settings: *settings.Project(r.To.Project.Name)})
	closing := append(api.Gaps(r.To.Project, r.From.Version, r.To.Version), result.Summary())
	var err error
	r.Findings = result.Findings
	if f.format == "json" || f.format != "github" && (f.brief || f.all) {
		err = f.print(out, r, settings.BaseURL)
	} else if todo := len(r.Todo()); todo > 0 {
		closing = append(closing, fmt.Sprintf("Files cannot show all that an upgrade needs: --brief adds its to-do list, which has %s.", words.Count(todo, "note")))
	}
	var text string
	title := fmt.Sprintf("Your files, from %s to %s", r.From.Title(), r.To.Name())
	switch f.format {
	case "github":
		text = check.Formats["github"](lists.Map(result.Findings, manifest.Finding.Diagnostic)) + diag.Printable(strings.Join(closing, "\n")) + "\n"
	case "markdown":
		text = diag.Printable(findingsMarkdown(title, result.Sections(f.all), closing, settings.BaseURL))
	case "text":
		text = diag.Printable(findingsText(title, result.Sections(f.all), closing))
	}
	if err == nil && (f.brief || f.all) && text != "" {
		text = "\n" + text
	}
	if err == nil {
		_, err = io.WriteString(out, text)
	}
	// A reader that stops early must not turn a failed check into a success.
	if result.Count(api.Breaks) > 0 || f.strict && result.Count(api.Review) > 0 {
		return errReported
	}
	return err
}

func findingsText(title string, sections []manifest.Section, closing []string) string {
	var out strings.Builder
	out.WriteString(title + "\n")
	for _, section := range sections {
		out.WriteString("\n" + section.Title + "\n")
		for _, item := range section.Items {
			out.WriteString("  " + item.Message + "\n    " + strings.Join(item.Places, "\n    ") + "\n")
		}
	}
	return out.String() + "\n" + strings.Join(closing, "\n") + "\n"
}

func findingsMarkdown(title string, sections []manifest.Section, closing []string, baseURL string) string {
	var out strings.Builder
	out.WriteString("## " + markup.EscapeMarkdown(title) + "\n")
	for _, section := range sections {
		out.WriteString("\n### " + section.Title + "\n\n")
		for _, item := range section.Items {
			out.WriteString("- [ ] " + markup.EscapeMarkdown(item.Message))
			if baseURL != "" && item.URL != "" {
				out.WriteString(" ([details](<" + baseURL + item.URL + ">))")
			}
			out.WriteString("\n  - " + strings.Join(lists.Map(item.Places, markup.EscapeMarkdown), "\n  - ") + "\n")
		}
	}
	return out.String() + "\n" + markup.EscapeMarkdown(strings.Join(closing, " ")) + "\n"
}
