package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"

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
	command := func(name string, args ...string) row { return b.command(name, append(args, "-c", site.config)...) }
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
	one, all := nextRelease(small[0]), nextRelease(site.projects[0])
	defer func() { err = errors.Join(err, one.stop(), all.stop()) }()
	if err := cmp.Or(one.start(b.almanac, small[0]), all.start(b.almanac, "-c", site.config)); err != nil {
		return err
	}
	return b.table("From a save to `serve`'s signal to reload", withoutRatios, row{"One changelog", one.save}, row{"The corpus's Markdown", all.save})
}

// nextRelease is a preview whose saves go to a new changelog of the project.
func nextRelease(project string) *preview {
	return &preview{file: filepath.Join(project, "CHANGELOG-next.md"), text: "## v99.0.0\n"}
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
