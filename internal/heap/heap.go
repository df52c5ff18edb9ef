// Package heap sets when garbage is collected, which by Go's defaults takes a sixth of a build.
//
// A build keeps most of what it allocates, so early collections free little. None runs until the
// heap has the size that the build will need anyway, and one runs between loading and writing.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// The floor is the size of the heap below which nothing is collected unasked. All are in bytes.
const (
	minFloor      = 64 << 20
	floorPerEntry = 3300 // as readers count entries before they read them, which is about twice their number
)

var floor atomic.Int64 // 0 until Pace is called

// Pace takes the collector over for the whole process, unless the user has set GOGC.
func Pace() {
	if os.Getenv("GOGC") == "" {
		floor.Store(minFloor)
		afterCollection(struct{}{})
	}
}

// Expect says how many entries are about to be read, at most.
func Expect(entries int) {
	if floor.Load() > 0 {
		floor.Store(max(floorPerEntry*int64(entries), minFloor))
		setGoal()
	}
}

// Tidy collects if there is much to free. Between two stages that costs least, since nothing else waits for a core or moves a pointer.
func Tidy() {
	if size := floor.Load(); size > 0 && measure(allObjects)-measure(liveObjects) > size/2 {
		runtime.GC()
	}
}

const (
	allObjects  = "/memory/classes/heap/objects:bytes"
	liveObjects = "/gc/heap/live:bytes" // at the last collection
)

func measure(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

func afterCollection(none struct{}) {
	setGoal()
	runtime.AddCleanup(new([32]byte), afterCollection, none)
}

func setGoal() { debug.SetGCPercent(percent(measure(liveObjects), floor.Load())) }

// percent gives the GOGC with which the next collection runs at the floor, or when the live heap has doubled if that is later.
func percent(live, floor int64) int {
	const leastGoal = 4 << 20 // Go's own, at 100 percent
	return int(max(100, min(100*floor/max(live, 1)-100, 100*floor/leastGoal)))
}
