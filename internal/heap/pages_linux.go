package heap

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// askForHugePages lets the kernel back the next size bytes of heap with 2 MiB
// pages. Go has no setting for that, so a slice claims the addresses, untouched,
// and gives them back with the advice on them.
func askForHugePages(size int) {
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
