package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// sample is one run. What was not measured is zero.
type sample struct {
	Wall, CPU time.Duration
	Memory    int64 // peak resident bytes
}

// row is one thing to measure.
type row struct {
	name string
	run  func() (sample, error)
}

// launchFlag makes this program the parent of one measured process. A child's
// peak memory starts from its parent's, so the parent has to be new and small.
const launchFlag = "-launch"

func launch() error {
	command := exec.Command(os.Args[2], os.Args[3:]...)
	command.Stderr = os.Stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		return err
	}
	wall, state := time.Since(start), command.ProcessState
	return json.NewEncoder(os.Stdout).Encode(sample{wall, state.UserTime() + state.SystemTime(), peakMemory(state)})
}

// process runs the commands one after another, and adds up their times.
func process(commands ...[]string) (total sample, err error) {
	self, err := os.Executable()
	if err != nil {
		return total, err
	}
	flushDisk() // or this run would pay for the last one's writes
	for _, command := range commands {
		out, err := output(slices.Concat([]string{self, launchFlag}, command)...)
		var one sample
		if err = cmp.Or(err, json.Unmarshal(out, &one)); err != nil {
			return total, err
		}
		total = sample{total.Wall + one.Wall, total.CPU + one.CPU, max(total.Memory, one.Memory)}
	}
	return total, nil
}

// output runs a command that is not measured.
func output(args ...string) ([]byte, error) {
	var stderr strings.Builder
	command := exec.Command(args[0], args[1:]...)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%.2000s", strings.Join(args, " "), err, &stderr)
	}
	return out, nil
}

// medians runs the rows in turn.
func (b *bench) medians(rows []row) ([]sample, error) {
	samples := make([][]sample, len(rows))
	for range 1 + b.runs {
		for i, row := range rows {
			one, err := row.run()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", row.name, err)
			}
			samples[i] = append(samples[i], one)
		}
	}
	medians := make([]sample, len(rows))
	for i, all := range samples {
		warm := all[1:]
		medians[i] = sample{
			median(warm, func(s sample) time.Duration { return s.Wall }),
			median(warm, func(s sample) time.Duration { return s.CPU }),
			median(warm, func(s sample) int64 { return s.Memory }),
		}
	}
	return medians, nil
}

func median[T ~int64](samples []sample, field func(sample) T) T {
	values := make([]T, len(samples))
	for i, one := range samples {
		values[i] = field(one)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// Whether a table relates its rows to the first.
const withRatios, withoutRatios = true, false

// table measures the rows and prints them.
func (b *bench) table(title string, ratios bool, rows ...row) error {
	results, err := b.medians(rows)
	if err != nil {
		return err
	}
	lines := [][]string{{"", "Time", "CPU", "Peak memory", "Time to the first row's", "Memory to the first row's"}, slices.Repeat([]string{"---"}, 6)}
	for i, result := range results {
		lines = append(lines, []string{
			rows[i].name, figure("%.1f ms", result.Wall.Seconds()*1000), figure("%.0f ms", result.CPU.Seconds()*1000), figure("%.0f MiB", float64(result.Memory)/(1<<20)),
			figure("%.2f", float64(result.Wall)/float64(results[0].Wall)), figure("%.2f", float64(result.Memory)/float64(max(results[0].Memory, 1))),
		})
	}
	columns := 4
	if ratios {
		columns = 6
	} else if results[0].CPU == 0 {
		columns = 2
	}
	fmt.Printf("\n## %s\n\n", title)
	for _, line := range lines {
		fmt.Println("|", strings.Join(line[:columns], " | "), "|")
	}
	return nil
}

func figure(format string, value float64) string {
	if value == 0 {
		return ""
	}
	return fmt.Sprintf(format, value)
}
