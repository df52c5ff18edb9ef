package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"almanac/internal/build"
	"almanac/internal/check"
	"almanac/internal/diag"
)

func checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report problems, and write nothing",
		Long: `Check builds the site in memory and reports broken links and anchors, duplicate
releases and notes, gaps in a line, impossible dates, empty topics and pins that
match nothing. To silence a warning for a source, list its code under ignore.`,
		Example: `  almanac check CHANGELOG.md
  almanac check --strict --format github
  almanac check --require-version v1.2.0
  almanac check --require-note-since origin/main`,
	}
	in := newInput(command)
	strict := command.Flags().Bool("strict", false, "fail on warnings too")
	format := command.Flags().String("format", "text", "the `FORMAT`: text, json or github")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"text", "json", "github"}, cobra.ShellCompDirectiveNoFileComp))
	required := command.Flags().String("require-version", "", "fail unless this `VERSION` or tag has notes")
	project := command.Flags().String("project", "", "the project's `NAME`, if the required version does not tell")
	branch := command.Flags().String("require-note-since", "", "fail unless a note was added since the work left this `BRANCH`")
	command.RunE = func(command *cobra.Command, paths []string) error {
		encode := check.Formats[*format]
		if encode == nil {
			return wrongCall{fmt.Errorf("there is no format %q; use text, json or github", *format)}
		}
		// A script's unset variable must not switch a requirement off.
		for _, name := range []string{"require-version", "require-note-since"} {
			if flag := command.Flag(name); flag.Changed && flag.Value.String() == "" {
				return wrongCall{fmt.Errorf("--%s is empty", name)}
			}
		}
		if site := in.load(paths); site != nil {
			config := diag.Pos{File: in.settings.File}
			var links check.Links
			check.Content(site, in.settings, time.Now(), &in.log)
			build.Write(site, in.settings, &links, &in.log)
			// After an error, pages are missing that links may rightly lead to.
			if !in.log.Failed() {
				links.Report(site, in.settings.File, &in.log)
			}
			if *required != "" {
				if _, err := releaseWithNotes(site, *project, *required); err != nil {
					in.log.Error(config, "missing-note", err.Error(), "write its notes before the release")
				}
			}
			if *branch != "" {
				results, _ := build.Read(in.settings, new(diag.Log))
				check.BranchAddsNote(results, *branch, config, &in.log)
			}
		}
		all, out := in.log.All(), command.OutOrStdout()
		if *format == "text" {
			out = command.ErrOrStderr()
		}
		if _, err := fmt.Fprint(out, encode(all)); err != nil {
			return err
		}
		fmt.Fprintln(command.ErrOrStderr(), check.Summary(all))
		if in.log.Failed() || *strict && len(all) > 0 {
			return errReported
		}
		return nil
	}
	return command
}
