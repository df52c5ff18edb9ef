package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"almanac/internal/scaffold"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a config for the docs, changelogs and APIs in a folder",
		Long: `Find the docs, changelogs and APIs in a folder, and write a commented site.yaml that
lists them. The config of MkDocs, Hugo, mdBook or Docusaurus is read, and never run.
Nothing is overwritten.`,
		Example: `  almanac init
  almanac init ../my-library`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(command *cobra.Command, args []string) error {
			dir, next := ".", "almanac serve"
			if len(args) > 0 && filepath.Clean(args[0]) != "." {
				dir = args[0]
				next += " -c " + filepath.Join(dir, scaffold.ConfigFile)
			}
			result, err := scaffold.Init(dir)
			out := command.OutOrStdout()
			for _, name := range result.Found {
				say(out, "Found %s", name)
			}
			for _, thing := range result.Left {
				say(out, "Left  %s", thing)
			}
			for _, id := range result.Projects {
				say(out, "%s", describeIdentity(id))
			}
			for _, name := range result.Kept {
				say(out, "Kept  %s, which was there already", filepath.Join(dir, name))
			}
			for _, name := range result.Wrote {
				say(out, "Wrote %s", filepath.Join(dir, name))
			}
			if err == nil {
				say(out, "Next: %s", next)
			}
			return err
		},
	}
}
