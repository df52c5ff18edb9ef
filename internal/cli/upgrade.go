package cli

import "github.com/spf13/cobra"

func upgradeCommand() *cobra.Command { return &cobra.Command{Use: "upgrade"} }
