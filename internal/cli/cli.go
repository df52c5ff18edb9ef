// Package cli is the command line. Commands are thin: they read flags, call one package and print.
package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"almanac/internal/diag"
)

// The exit statuses.
const (
	exitProblem   = 1
	exitWrongCall = 2
)

// errReported ends a command whose diagnostics are already printed.
var errReported = errors.New("problems were reported")

// wrongCall is an error in the command line, not in content.
type wrongCall struct{ error }

// Run carries out one command line and returns the exit status.
func Run(args []string, stdout, stderr io.Writer) int {
	started := false
	root := &cobra.Command{
		Use: "almanac", Short: "Build a site from release notes and reference material",
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRun: func(*cobra.Command, []string) { started = true },
	}
	root.AddCommand(buildCommand(), checkCommand(), exportCommand(), upgradeCommand(), explainCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.Execute()
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(stderr, "almanac: error:", diag.Printable(err.Error()))
	}
	if _, wrong := errors.AsType[wrongCall](err); wrong || !started {
		return exitWrongCall
	}
	return exitProblem
}
