package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Most of what a build allocates stays in use, so frequent collections free little.
const (
	minHeap    = 64 << 20 // no collection runs below it
	heapGrowth = 100      // in percent, from one collection to the next
)

// paceCollector sets when garbage is collected, unless the user does.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		planCollection(struct{}{})
	}
}

// planCollection sets when the next collection runs, and is called again after it.
func planCollection(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	// Go's own least heap is 4 MiB, times the percentage.
	const goMinHeap = 4 << 20
	toMinHeap := 100*minHeap/max(int64(live[0].Value.Uint64()), 1) - 100
	debug.SetGCPercent(max(heapGrowth, int(min(toMinHeap, 100*minHeap/goMinHeap))))
	runtime.AddCleanup(new([32]byte), planCollection, struct{}{})
}
