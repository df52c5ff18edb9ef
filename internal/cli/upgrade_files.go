package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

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

// fileFlags are those with which upgrade holds the user's files against the report.
type fileFlags struct {
	paths  []string
	strict bool
	files  []manifest.File
}

func newFileFlags(command *cobra.Command) *fileFlags {
	f := new(fileFlags)
	command.Flags().StringArrayVar(&f.paths, "files", nil, "check the manifests and settings in this file or folder (`PATH`); - reads standard input")
	command.Flags().BoolVar(&f.strict, "strict", false, "with --files, also fail if something needs review")
	command.Example += `
  almanac upgrade --from 1.4.2 --files deploy/ --files /etc/default/server
  helm template ./chart | almanac upgrade --from 1.4.2 --files - --strict`
	return f
}

func (f *fileFlags) validate(flags *upgradeFlags) error {
	switch {
	case len(f.paths) == 0 && (f.strict || flags.format == "github"):
		return errors.New("--strict and --format github are about your files; name them with --files")
	case slices.Contains(f.paths, manifest.Stdin) && slices.Contains(flags.names, manifest.Stdin):
		return errors.New("only one of --files and --names can read standard input")
	}
	return nil
}

// read comes before the sources are read, so that a wrong path is refused at once.
func (f *fileFlags) read(stdin io.Reader) (err error) {
	f.files, err = manifest.Read(f.paths, stdin)
	return err
}

// check prints the findings: within the JSON report, after a report that --brief or --all asks for, or else alone.
func (f *fileFlags) check(out io.Writer, site *model.Site, r *report.Report, flags *upgradeFlags, settings *config.Site) error {
	result := manifest.Check(f.files, manifest.Upgrade{Site: site, From: r.From, To: r.To, Todo: r.Todo(), Programs: settings.Project(r.To.Project.Name).Programs})
	closing := append(api.Gaps(r.To.Project, r.From.Version, r.To.Version), result.Summary())
	var err error
	if r.Findings = result.Findings; flags.format == "json" || flags.format != "github" && (flags.brief || flags.all) {
		err = flags.print(out, r, settings.BaseURL)
	} else if todo := len(r.Todo()); todo > 0 {
		closing = append(closing, fmt.Sprintf("Files cannot show all that an upgrade needs: --brief adds its to-do list, which has %s.", words.Count(todo, "note")))
	}
	text, title := "", fmt.Sprintf("Your files, from %s to %s", r.From.Title(), r.To.Name())
	switch flags.format {
	case "github":
		text = check.Formats["github"](lists.Map(result.Findings, manifest.Finding.Diagnostic)) + diag.Printable(strings.Join(closing, "\n")) + "\n"
	case "markdown":
		text = diag.Printable(findingsMarkdown(title, result.Sections(flags.all), closing, settings.BaseURL))
	case "text":
		text = diag.Printable(findingsText(title, result.Sections(flags.all), closing))
	}
	if err == nil && (flags.brief || flags.all) && text != "" {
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
