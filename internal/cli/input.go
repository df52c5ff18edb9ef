package cli

import (
	"time"

	"github.com/spf13/cobra"

	"almanac/internal/build"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
)

// input is what every command that reads content takes: -c FILE and paths.
type input struct {
	configFile string
	log        diag.Log
	settings   *config.Site

	command *cobra.Command
	start   time.Time
}

func newInput(command *cobra.Command) *input {
	in := &input{command: command, start: time.Now()}
	command.Flags().StringVarP(&in.configFile, "config", "c", "", "the config `FILE` (default site.yaml, else content/site.yaml)")
	cobra.CheckErr(command.MarkFlagFilename("config", "yaml", "yml"))
	return in
}

// load returns the site, or nil when the log holds errors.
func (in *input) load(paths []string) *model.Site {
	if in.settings = config.Resolve(in.configFile, paths, &in.log); in.settings == nil {
		return nil
	}
	defer in.progress(func() string { return "Reading the sources" })()
	return build.Load(in.settings, &in.log)
}

func (in *input) progress(status func() string) (stop func()) {
	return showProgress(in.command.ErrOrStderr(), in.start, status)
}

// report prints the diagnostics, and returns errReported if one is an error.
func (in *input) report() error {
	printDiagnostics(in.command.ErrOrStderr(), &in.log)
	if in.log.Failed() {
		return errReported
	}
	return nil
}
