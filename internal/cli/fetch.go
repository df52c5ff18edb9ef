package cli

import (
	"fmt"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"almanac/internal/config"
	"almanac/internal/fetch"
	"almanac/internal/words"
)

func fetchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "fetch",
		Short: "Download the sources that the config lists",
		Long: `Download each source's urls into its path. Files that are already there cost no
request. The lock file beside the config holds the hash of every download, and a
file that no longer matches it upstream is refused until you pass --update.`,
		Example: `  almanac fetch
  almanac fetch --update -c content/upstream.yaml`,
		Args: cobra.NoArgs,
	}
	in := newInput(command)
	update := command.Flags().Bool("update", false, "take the newest version of every file and move the lock")
	command.RunE = func(command *cobra.Command, _ []string) error {
		settings := config.Resolve(in.configFile, nil, &in.log)
		if settings == nil {
			return in.report()
		}
		ctx, stopSignals := signal.NotifyContext(command.Context(), os.Interrupt)
		defer stopSignals()
		fetcher := fetch.New(*update, "almanac/"+ownVersion())
		stop := in.progress(func() string {
			done, total, bytes := fetcher.Progress()
			return fmt.Sprintf("Fetching: %d of %s, %.1f MB", done, words.Count(total, "file"), float64(bytes)/1e6)
		})
		results := fetcher.Run(ctx, settings, &in.log)
		stop()
		err := in.report()
		if err == nil || len(results) > 0 {
			printFetched(command, results)
		}
		return err
	}
	return command
}

func printFetched(command *cobra.Command, results []fetch.Result) {
	out := command.OutOrStdout()
	if len(results) == 0 {
		say(out, "No source has urls, so there is nothing to fetch.")
		return
	}
	tally := map[fetch.Outcome]int{}
	for _, result := range results {
		tally[result.Outcome]++
		if result.Outcome == fetch.Downloaded {
			say(out, "Downloaded %s", result.Path)
		}
	}
	var parts []string
	for _, outcome := range fetch.Outcomes {
		if tally[outcome] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", tally[outcome], outcome))
		}
	}
	say(out, "%s: %s.", words.Count(len(results), "file"), strings.Join(parts, ", "))
}
