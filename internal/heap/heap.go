// Package heap tunes Go's memory for a process that builds one site and ends.
// Nearly all that a build allocates stays in use, so early collections free
// little, and the first touch of each page costs more than the work done in it.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

// calm is how far the heap may grow before the collector starts. It holds all of Kubernetes' release notes.
const calm = 208 << 20

// Prepare is for the start of the process. It does nothing if the user has set GOGC or GOMEMLIMIT.
func Prepare() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	usual := debug.SetGCPercent(-1)
	askForHugePages(calm)
	noLimit := debug.SetMemoryLimit(calm)
	// The limit starts the first collection, which then ends this arrangement.
	runtime.AddCleanup(new([32]byte), func(int) {
		debug.SetGCPercent(usual)
		debug.SetMemoryLimit(noLimit)
	}, 0)
}
