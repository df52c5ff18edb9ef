package cli

import (
	"fmt"
	"io"
	"os"
	"runtime/pprof"
)

// startProfile writes a CPU profile to the file that ALMANAC_CPUPROFILE names, if any, until stop is called.
func startProfile(stderr io.Writer) (stop func()) {
	path := os.Getenv("ALMANAC_CPUPROFILE")
	if path == "" {
		return func() {}
	}
	file, err := os.Create(path)
	if err == nil {
		err = pprof.StartCPUProfile(file)
	}
	return func() {
		if err == nil {
			pprof.StopCPUProfile()
			err = file.Close()
		}
		if err != nil {
			fmt.Fprintln(stderr, "almanac: warning: no CPU profile:", err)
		}
	}
}
