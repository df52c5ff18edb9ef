// Almanac turns release notes and reference material into a static site.
package main

import (
	"os"

	"almanac/internal/cli"
	"almanac/internal/heap"
)

func main() {
	heap.Pace()
	os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr))
}
