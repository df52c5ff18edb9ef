// Package parallel spreads independent work over all cores. Callers store
// results by index, so one worker and many give the same outcome.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is the number of goroutines that For and Each use.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For calls do for each i below n and waits. The worker number is below
// Workers and lets callers keep scratch space without locks.
func For(n int, do func(worker, i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	workers := min(Workers(), n)
	// Taking small items in runs keeps the workers off the shared counter.
	run := max(1, n/(max(workers, 1)*256))
	for worker := range workers {
		group.Go(func() {
			for {
				end := int(next.Add(int64(run)))
				if end-run >= n {
					return
				}
				for i := end - run; i < min(end, n); i++ {
					do(worker, i)
				}
			}
		})
	}
	group.Wait()
}

// Each calls do for each item and waits.
func Each[T any](items []T, do func(T)) {
	For(len(items), func(_, i int) { do(items[i]) })
}

// Do runs the tasks side by side and waits.
func Do(tasks ...func()) {
	var group sync.WaitGroup
	for _, task := range tasks {
		group.Go(task)
	}
	group.Wait()
}
