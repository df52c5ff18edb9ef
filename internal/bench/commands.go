package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"almanac/internal/export"
	"almanac/internal/model"
	"almanac/internal/version"
)

func (b *bench) commands() (err error) {
	corpus, site, err := b.corpusSite()
	if err != nil {
		return err
	}
	releases, err := b.releases(site.config)
	if err != nil {
		return err
	}
	from, to := threeLines(releases)
	command := func(name string, args ...string) row {
		return row{name, func() (sample, error) {
			return process(slices.Concat([]string{b.almanac}, args, []string{"-c", site.config}))
		}}
	}
	err = b.table("Each command, on the corpus's Markdown", withoutRatios,
		b.build("`build`", "-c", site.config),
		command("`build`, with nothing changed", "build", "-o", b.fresh()), // the run that warms up fills the folder
		command("`check`", "check"),
		command("`export`", "export"),
		command("`upgrade` from "+from.Version+" to "+to.Version, "upgrade", "--project", to.Project, "--from", from.Version, "--to", to.Version),
		command("`bundle`", "bundle", "-o", b.fresh()+".zip"),
	)
	if err != nil {
		return err
	}

	small, err := corpus.smallChangelog().write(b.fresh())
	if err != nil {
		return err
	}
	one, all := &preview{project: small[0]}, &preview{project: site.projects[0]}
	defer func() { err = errors.Join(err, one.stop(), all.stop()) }()
	if err := cmp.Or(one.start(b.almanac, small[0]), all.start(b.almanac, "-c", site.config)); err != nil {
		return err
	}
	return b.table("From a save to `serve`'s signal to reload", withoutRatios, row{"One changelog", one.save}, row{"The corpus's Markdown", all.save})
}

func (b *bench) releases(config string) (releases []export.Release, err error) {
	out, err := output(b.almanac, "export", "--releases", "-c", config)
	for line := range bytes.Lines(out) {
		var release export.Release
		err = cmp.Or(err, json.Unmarshal(line, &release))
		releases = append(releases, release)
	}
	return releases, err
}

// threeLines picks an upgrade across three lines, to the latest release of the project that has the most.
func threeLines(releases []export.Release) (from, to export.Release) {
	final := map[string][]export.Release{}
	largest := ""
	for _, release := range releases {
		if release.Status == model.Released {
			final[release.Project] = append(final[release.Project], release)
			if len(final[release.Project]) > len(final[largest]) {
				largest = release.Project
			}
		}
	}
	latestOfLines := slices.CompactFunc(final[largest], func(a, b export.Release) bool { return lineOf(a) == lineOf(b) })
	return latestOfLines[min(3, len(latestOfLines)-1)], latestOfLines[0]
}

func lineOf(release export.Release) string {
	parsed, _ := version.Parse(release.Version)
	return parsed.Line()
}

// preview is a running "almanac serve" with a listener for its builds.
type preview struct {
	project string // a folder that it watches
	command *exec.Cmd
	stream  io.Closer
	builds  *bufio.Scanner
	saves   int
}

func (p *preview) start(almanac string, args ...string) error {
	command := exec.Command(almanac, append([]string{"serve", "--port", "0"}, args...)...)
	out, err := command.StdoutPipe()
	if err = cmp.Or(err, command.Start()); err != nil {
		return err
	}
	p.command = command
	greeting, _ := bufio.NewReader(out).ReadString('\n') // without one, the request fails
	client := http.Client{Timeout: 10 * time.Minute}
	response, err := client.Get(regexp.MustCompile(`http://\S+`).FindString(greeting) + ".almanac/builds") //nolint:bodyclose // stop closes it
	if err != nil {
		return err
	}
	p.stream, p.builds = response.Body, bufio.NewScanner(response.Body)
	return p.awaitBuild()
}

func (p *preview) awaitBuild() error {
	for p.builds.Scan() {
		if bytes.HasPrefix(p.builds.Bytes(), []byte("data:")) {
			return nil
		}
	}
	return cmp.Or(p.builds.Err(), errors.New("the preview has ended"))
}

func (p *preview) save() (sample, error) {
	p.saves++
	text := fmt.Sprintf("## v99.0.0\n\n- Edit number %d.\n", p.saves)
	start := time.Now()
	if err := os.WriteFile(filepath.Join(p.project, "CHANGELOG-next.md"), []byte(text), 0o666); err != nil {
		return sample{}, err
	}
	err := p.awaitBuild()
	return sample{Wall: time.Since(start)}, err
}

func (p *preview) stop() (err error) {
	if p.stream != nil {
		err = p.stream.Close()
	}
	if p.command != nil {
		err = errors.Join(err, p.command.Process.Kill())
		_ = p.command.Wait() // it reports the kill
	}
	return err
}
