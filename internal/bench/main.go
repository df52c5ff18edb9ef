// Bench measures Almanac beside Hugo and Pagefind, and prints Markdown tables.
// "make bench" runs it from the top of the repository.
//
// Every figure is a median of whole processes that write into empty folders,
// after one run to warm up. The rows of a table take turns, so that a slow
// moment of the machine falls on all of them.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

type bench struct {
	almanac, hugo, pagefind, hugoSite, hugoDocs string // programs; a peer that is not installed is ""
	corpus, config, docsFolder                  string
	keep, query                                 string
	runs                                        int

	scratch string
	folders int // made so far in scratch
}

type group struct {
	name string
	run  func(*bench) error
}

var groups = []group{
	{"small", (*bench).small}, {"corpus", (*bench).whole}, {"tenfold", (*bench).tenfold}, {"docs", (*bench).docs},
	{"apis", (*bench).apis}, {"git", (*bench).history}, {"commands", (*bench).commands}, {"kinds", (*bench).kinds}, {"browser", (*bench).browser},
}

func main() {
	run := run
	if len(os.Args) > 1 && os.Args[1] == launchFlag {
		run = launch
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	var names []string
	for _, group := range groups {
		names = append(names, group.name)
	}
	b := new(bench)
	only := flag.String("only", strings.Join(names, ","), "the `GROUPS` of measurements")
	flag.IntVar(&b.runs, "runs", 5, "how many runs each median is of")
	flag.StringVar(&b.keep, "keep", "", "keep the tenfold input in this `DIR`")
	flag.StringVar(&b.query, "query", "certificate rotation", "what the browser searches for")
	flag.StringVar(&b.config, "config", "content/upstream.yaml", "the full site's config")
	flag.StringVar(&b.corpus, "corpus", "content/upstream", "the full site's sources")
	flag.StringVar(&b.almanac, "almanac", "bin/almanac", "the program to measure")
	flag.StringVar(&b.hugo, "hugo", "hugo", "Hugo")
	flag.StringVar(&b.pagefind, "pagefind", nativePagefind(), "Pagefind")
	flag.StringVar(&b.hugoSite, "hugo-site", "../shared/peers/hugo-site", "the script that lays out changelogs as a Hugo site")
	flag.StringVar(&b.hugoDocs, "hugo-docs", "../shared/peers/hugo-docs", "the script that lays out docs as a Hugo site")
	flag.StringVar(&b.docsFolder, "docs", "", "the content `FOLDER` of a Hugo site, such as content/en/docs of etcd-io/website")
	flag.Parse()

	chosen := strings.Split(*only, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no group %q; choose from %s", name, strings.Join(names, ", "))
		}
	}
	if b.runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	b.describeMachine()
	for _, group := range groups {
		if !slices.Contains(chosen, group.name) {
			continue
		}
		if b.scratch, err = os.MkdirTemp("", "almanac-bench"); err != nil {
			return err
		}
		if err := errors.Join(group.run(b), os.RemoveAll(b.scratch)); err != nil {
			return fmt.Errorf("%s: %w", group.name, err)
		}
	}
	return nil
}

// nativePagefind avoids npm's wrapper, which would charge Pagefind with the start of Node.js.
func nativePagefind() string {
	found, _ := filepath.Glob("node_modules/@pagefind/*/bin/pagefind_extended")
	return append(found, "pagefind")[0]
}

// describeMachine also forgets the peers that are not installed.
func (b *bench) describeMachine() {
	processor := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if _, rest, ok := strings.Cut(string(info), "model name\t: "); ok {
		processor, _, _ = strings.Cut(rest, "\n")
	}
	fmt.Printf("%s, %d cores, %s. Medians of %d runs.\n\n", processor, runtime.NumCPU(), runtime.GOOS, b.runs)
	for _, program := range []struct {
		path *string
		flag string
	}{{&b.almanac, "version"}, {&b.hugo, "version"}, {&b.pagefind, "--version"}, {&b.hugoSite, ""}, {&b.hugoDocs, ""}} {
		if _, err := exec.LookPath(*program.path); err != nil {
			fmt.Printf("- %s is not there, so it is left out.\n", *program.path)
			*program.path = ""
		} else if program.flag != "" {
			version, _ := exec.Command(*program.path, program.flag).Output()
			fmt.Println("-", cmp.Or(strings.TrimSpace(string(version)), *program.path))
		}
	}
}

// fresh returns a path that does not exist yet.
func (b *bench) fresh() string {
	b.folders++
	return filepath.Join(b.scratch, fmt.Sprint(b.folders))
}
