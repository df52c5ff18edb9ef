// Almanac turns release notes and reference material into a static site.
package main

import (
	"os"
	"runtime/debug"

	"almanac/internal/cli"
)

func main() {
	// Most of what a build allocates stays in use, so frequent collections free little.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(150)
	}
	os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr))
}
