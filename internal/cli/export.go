package cli

import (
	"github.com/spf13/cobra"

	"almanac/internal/export"
)

func exportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "export [PATH...]",
		Short: "Print entries or releases as JSON Lines",
		Long:  "Print one JSON object for each entry of each release, or for each release.",
		Example: `  almanac export CHANGELOG.md | jq -r 'select(.kind == "security") | .version'
  almanac export --releases`,
	}
	in := newInput(command)
	releases := command.Flags().Bool("releases", false, "print releases instead of entries")
	command.RunE = func(command *cobra.Command, paths []string) error {
		site := in.load(paths)
		if err := in.report(); err != nil {
			return err
		}
		if *releases {
			return export.Releases(command.OutOrStdout(), site)
		}
		return export.Entries(command.OutOrStdout(), site)
	}
	return command
}
