// Package heap tunes the garbage collector for a process that builds a site.
// Most of what a build allocates stays in use, so frequent collections free little.
package heap

import (
	"os"
	"runtime/debug"
)

const (
	ballastSize = 80 << 20
	growth      = 150 // percent of the live heap, between collections
)

// ballast counts as live but is never touched, so it takes no memory. It spaces
// out the collections of a small heap, and means little to a large one.
var ballast []byte

// Prepare is for the start of the process. It does nothing if the user has set GOGC or GOMEMLIMIT.
func Prepare() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" && ballast == nil {
		debug.SetGCPercent(growth)
		ballast = make([]byte, ballastSize)
	}
}
