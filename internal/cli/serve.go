package cli

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"almanac/internal/serve"
)

func serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve [PATH...]",
		Short: "Preview the site, reloading on every change",
		Long: `Serve the site from memory to this machine only. A change to a source, a topic, the
theme or the config rebuilds it and reloads the browser. When a build fails, the
page shows the errors over the last good site.`,
		Example: `  almanac serve
  almanac serve --port 9000 CHANGELOG.md`,
	}
	in := newInput(command)
	port := command.Flags().Uint16P("port", "p", 8000, "the `PORT` to listen on; 0 for any that is free")
	command.RunE = func(command *cobra.Command, paths []string) error {
		listener, err := serve.Listen(*port)
		if err != nil && !command.Flags().Changed("port") {
			listener, err = serve.Listen(0)
		}
		if err != nil {
			return fmt.Errorf("%w; choose another with --port", err)
		}
		ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		out := command.OutOrStdout()
		say(out, "Serving at %s (Ctrl-C stops)", serve.Address(listener))
		return serve.Run(ctx, listener, serve.Options{ConfigFile: in.configFile, Paths: paths, Report: func(built serve.Build) {
			printDiagnostics(command.ErrOrStderr(), built.Log)
			if built.Log.Failed() {
				say(out, "The build failed. Waiting for a change.")
			} else {
				say(out, "Built %s in %s.", summary(built.Site, len(built.Files)), duration(built.Took))
			}
		}})
	}
	return command
}
