// Package cli is the command line. Commands are thin: they read flags, call one package and print.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"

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
	defer startProfile(stderr)()
	started := false
	root := rootCommand(stdout, stderr)
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		// Cobra checks these only later, when a failure could not be told from one in content.
		err := cmp.Or(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
		started = err == nil
		return err
	}
	root.SetArgs(args)
	command, err := root.ExecuteC()
	switch {
	case err == nil || errors.Is(err, syscall.EPIPE): // a reader such as head has seen enough
		return 0
	case errors.Is(err, errReported):
		return exitProblem
	}
	fmt.Fprintln(stderr, colourSeverity(stderr, diag.Error, "almanac: error: "+diag.Printable(strings.TrimSpace(err.Error()))))
	if _, wrong := errors.AsType[wrongCall](err); wrong || !started {
		fmt.Fprintf(stderr, "Run \"%s --help\" for usage.\n", command.CommandPath())
		return exitWrongCall
	}
	return exitProblem
}

func rootCommand(stdout, stderr io.Writer) *cobra.Command {
	root := &cobra.Command{
		Use:   "almanac",
		Short: "Build a site from release notes and reference material",
		Long: `Almanac builds a static site from release notes and reference material: by version
and by topic, with search and upgrade reports.

Commands that read content take a config file (-c), paths, or both. With neither
they use site.yaml, else content/site.yaml.`,
		Example: `  almanac build CHANGELOG.md     # a site in public/, with no config
  almanac init && almanac serve  # a config to edit, and a live preview`,
		Version:       ownVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetVersionTemplate("almanac {{.Version}}\n")
	groups := []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Make a site:", []*cobra.Command{initCommand(), fetchCommand(), sourcesCommand(), serveCommand(), checkCommand(), buildCommand(), bundleCommand()}},
		{"Ask the notes:", []*cobra.Command{upgradeCommand(), notesCommand(), explainCommand(), exportCommand()}},
	}
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	root.AddCommand(schemaCommand(), versionCommand())
	addBuiltIns(root)
	return root
}

// addBuiltIns adds cobra's own commands, which by themselves have no examples and take an unknown argument for success.
func addBuiltIns(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Short = "Print a completion script for bash, zsh, fish or powershell"
	completion.Example = `  source <(almanac completion bash)
  almanac completion fish > ~/.config/fish/completions/almanac.fish`
	completion.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }

	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Example = "  almanac help build"
	help.Args = func(_ *cobra.Command, args []string) error {
		_, _, err := root.Find(args)
		return err
	}
}
