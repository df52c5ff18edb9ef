// Package heap tunes the garbage collector for a process that builds a site.
// Most of what a build allocates stays in use, so early collections free little.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	calm   = 208 << 20 // the collector does not start below this
	growth = 150       // percent, from then on
)

// Prepare is for the start of the process. It does nothing if the user has set GOGC or GOMEMLIMIT.
func Prepare() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	noLimit := debug.SetMemoryLimit(calm)
	// The limit starts the first collection, which then lifts it.
	runtime.AddCleanup(new([32]byte), func(int) {
		debug.SetGCPercent(growth)
		debug.SetMemoryLimit(noLimit)
	}, 0)
}
