package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"almanac/internal/diag"
	"almanac/internal/topic"
)

func explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explain TOPIC [PR or entry id] [PATH...]",
		Short: "Show what a topic's rule takes, and why",
		Long: `Show how many changes each clause of a topic's rule matches, then each change
with the words that brought it in. Given a pull request or an entry's id, show
clause by clause why that one is in the topic or out of it.`,
		Example: `  almanac explain security
  almanac explain security 1234
  almanac explain security server#1234 -c docs/site.yaml`,
		Args: cobra.MinimumNArgs(1),
	}
	in := newInput(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		entry, paths := "", args[1:]
		if len(paths) > 0 {
			if _, err := os.Stat(paths[0]); err != nil {
				entry, paths = paths[0], paths[1:]
			}
		}
		site := in.load(paths)
		if err := in.report(); err != nil {
			return err
		}
		account, err := topic.Explain(site, in.settings, args[0], entry)
		if err != nil {
			return wrongCall{err}
		}
		_, err = fmt.Fprint(command.OutOrStdout(), diag.Printable(account))
		return err
	}
	return command
}
