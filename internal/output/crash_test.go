//go:build unix

package output

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain lets a test run this binary as a build that it can kill or starve.
func TestMain(m *testing.M) {
	switch dir := os.Getenv("OUTPUT_TEST_DIR"); os.Getenv("OUTPUT_TEST_CHILD") {
	case "endless":
		for n := 0; ; n++ {
			fmt.Println(n)
			try(dir, numbered(n))
		}
	case "full":
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: 100}); err != nil {
			panic(err)
		}
		_, log := try(dir, numbered(2))
		fmt.Println(log.All())
	default:
		m.Run()
	}
}

func child(t *testing.T, role, dir string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), os.Args[0])
	command.Env = append(os.Environ(), "OUTPUT_TEST_CHILD="+role, "OUTPUT_TEST_DIR="+dir)
	return command
}

func TestKilledBuildLeavesWholeFilesAndIsRepaired(t *testing.T) {
	dir := t.TempDir()
	for round := range 30 {
		command := child(t, "endless", dir)
		out, err := command.StdoutPipe()
		must(t, err)
		must(t, command.Start())
		bufio.NewScanner(out).Scan()
		time.Sleep(time.Duration(round) * 300 * time.Microsecond) // any moment must do
		must(t, command.Process.Kill())
		_ = command.Wait() // it reports the kill

		for name, text := range read(t, dir) {
			if !strings.HasSuffix(name, "/") && strings.Count(text, "\n") != 500 {
				t.Fatalf("%s is partial: %d bytes", name, len(text))
			}
		}
		publish(t, dir, numbered(1000))
		expect(t, dir, numbered(1000))
	}
}

func TestFullDiskChangesNothing(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, numbered(1))
	out, err := child(t, "full", dir).Output()
	if err != nil || strings.Count(string(out), "cannot write") != 1 {
		t.Fatalf("want one error, got %s, %v", out, err)
	}
	expect(t, dir, numbered(1))
	if _, err := os.Stat(dir + "/" + stageFolder); err == nil {
		t.Error("the staged files still take up the disk")
	}
	publish(t, dir, numbered(2))
	expect(t, dir, numbered(2))
}
