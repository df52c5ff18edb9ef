package cli

import (
	"fmt"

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
}

func newInput(command *cobra.Command) *input {
	in := new(input)
	command.Flags().StringVarP(&in.configFile, "config", "c", "", "the config `FILE` (default site.yaml, else content/site.yaml)")
	return in
}

// load returns the site, or nil when the log holds errors.
func (in *input) load(paths []string) *model.Site {
	if in.settings = config.Resolve(in.configFile, paths, &in.log); in.settings == nil {
		return nil
	}
	return build.Load(in.settings, &in.log)
}

// report prints the diagnostics, and returns errReported if one is an error.
func (in *input) report(command *cobra.Command) error {
	for _, diagnostic := range in.log.All() {
		fmt.Fprintln(command.ErrOrStderr(), diagnostic)
	}
	if in.log.Failed() {
		return errReported
	}
	return nil
}
