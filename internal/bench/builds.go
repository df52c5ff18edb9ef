package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// build is a row for "almanac build" into an empty folder.
func (b *bench) build(name string, args ...string) row {
	return row{name, func() (sample, error) {
		return process(slices.Concat([]string{b.almanac, "build", "-o", b.fresh()}, args))
	}}
}

// command is a row for any other command.
func (b *bench) command(name string, args ...string) row {
	return row{name, func() (sample, error) { return process(append([]string{b.almanac}, args...)) }}
}

// withPeers prints the rows followed by Hugo, and Hugo then Pagefind, on the site that the script lays out from the folders.
func (b *bench) withPeers(title, script string, folders []string, rows ...row) error {
	if b.hugo != "" && script != "" {
		source := b.fresh()
		if _, err := output(slices.Concat([]string{script, source}, folders)...); err != nil {
			return err
		}
		hugo := func(out string) []string { return []string{b.hugo, "-s", source, "-d", out, "--minify", "--quiet"} }
		rows = append(rows, row{"Hugo", func() (sample, error) { return process(hugo(b.fresh())) }})
		if b.pagefind != "" {
			rows = append(rows, row{"Hugo, then Pagefind", func() (sample, error) {
				out := b.fresh()
				return process(hugo(out), []string{b.pagefind, "--site", out})
			}})
		}
	}
	return b.table(title, withRatios, rows...)
}

func (b *bench) small() error {
	corpus, err := b.readCorpus()
	if err != nil {
		return err
	}
	small := corpus.smallChangelog()
	projects, err := small.write(b.fresh())
	if err != nil {
		return err
	}
	return b.withPeers("One changelog of "+small.size(), b.hugoSite, projects, b.build("Almanac", projects...))
}

func (b *bench) whole() error {
	corpus, site, err := b.corpusSite()
	if err != nil {
		return err
	}
	return b.withPeers("The corpus's Markdown, "+corpus.size(), b.hugoSite, site.projects, b.build("Almanac, with the shipped topics", "-c", site.config))
}

func (b *bench) tenfold() error {
	corpus, once, err := b.corpusSite()
	if err != nil {
		return err
	}
	projects, err := corpus.timesTen().write(cmp.Or(b.keep, b.fresh()))
	if err != nil {
		return err
	}
	tenfold, err := b.newSite(projects)
	if err != nil {
		return err
	}
	return b.withPeers("Ten times the corpus", b.hugoSite, projects, b.build("Almanac", "-c", tenfold.config), b.build("Almanac, the corpus once", "-c", once.config))
}

func (b *bench) kinds() error {
	corpus, err := b.readCorpus()
	if err != nil {
		return err
	}
	releases := b.fresh() + ".json"
	if err := os.WriteFile(releases, asGitHubReleases(corpus), 0o666); err != nil {
		return err
	}
	inCorpus := func(pattern string) string { return filepath.Join(b.corpus, pattern) }
	var rows []row
	for _, kind := range [][2]string{
		{"Markdown changelogs", inCorpus("*/CHANGELOG*.md")}, {"krel JSON", inCorpus("*/*.json")}, {"GitHub's releases", releases},
		{"HTML specification", inCorpus("*/*.html")}, {"CRDs", inCorpus("*/*.yaml")}, {"Protobuf", inCorpus("*/*/*.proto")},
		{"Unicode table", inCorpus("*/*.txt")}, {"Guides", "docs/*.md"},
	} {
		files, _ := filepath.Glob(kind[1])
		size := int64(0)
		for _, file := range files {
			if info, err := os.Stat(file); err == nil {
				size += info.Size()
			}
		}
		if size > 0 {
			rows = append(rows, b.build(fmt.Sprintf("%s, %d kB", kind[0], size/1000), files...))
		}
	}
	return b.table("Each kind of source, with no config", withoutRatios, rows...)
}

// asGitHubReleases gives the corpus's first hundred releases as a page of GitHub's API.
func asGitHubReleases(corpus notes) []byte {
	var releases []map[string]any
	for _, name := range corpus.names() {
		bodies := releaseHeading.Split(corpus[name], -1)[1:]
		for i, heading := range releaseHeading.FindAllStringSubmatch(corpus[name], -1) {
			_, body, _ := strings.Cut(bodies[i], "\n")
			releases = append(releases, map[string]any{"tag_name": heading[1], "body": body, "draft": false, "prerelease": false})
		}
	}
	page, _ := json.Marshal(releases[:min(len(releases), 100)]) // it holds only strings and booleans
	return page
}
