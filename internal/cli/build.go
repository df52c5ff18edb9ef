package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"almanac/internal/build"
)

func buildCommand() *cobra.Command {
	command := &cobra.Command{Use: "build [PATH...]", Short: "Write the site"}
	in := newInput(command)
	folder := command.Flags().StringP("output", "o", "public", "the output `DIR`")
	command.RunE = func(command *cobra.Command, paths []string) error {
		if site := in.load(paths); site != nil {
			build.Write(site, in.settings, plainFolder(*folder), &in.log)
		}
		return in.report(command)
	}
	return command
}

type plainFolder string

func (f plainFolder) Put(url string, data []byte) {
	name := filepath.Join(string(f), url)
	_ = os.MkdirAll(filepath.Dir(name), 0o755)
	_ = os.WriteFile(name, data, 0o644)
}
