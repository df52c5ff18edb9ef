package cli

import (
	"github.com/spf13/cobra"

	"almanac/internal/build"
	"almanac/internal/config"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use: "schema", Short: "Print the config's JSON Schema, for editors", Example: "  almanac schema > site.schema.json", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return config.WriteSchema(command.OutOrStdout(), build.KindNames()...)
		},
	}
}
