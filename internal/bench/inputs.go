package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// notes holds the text of changelogs by "project/file".
type notes map[string]string

// releaseHeading matches what the script that lays out Hugo's site splits at.
var releaseHeading = regexp.MustCompile(`(?m)^#{1,2} \[?(v\d+\.\d+\.\d+[\w.-]*)`)

// readCorpus reads the Markdown changelogs, the part of the corpus that the peers can publish too.
func (b *bench) readCorpus() (notes, error) {
	files, _ := filepath.Glob(filepath.Join(b.corpus, "*", "CHANGELOG*.md"))
	if len(files) == 0 {
		return nil, fmt.Errorf("there are no changelogs in %s; run \"make site-full\" first", b.corpus)
	}
	corpus := notes{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		corpus[filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file)] = string(text)
	}
	return corpus, nil
}

func (n notes) names() []string { return slices.Sorted(maps.Keys(n)) }

func (n notes) size() string {
	size := 0
	for _, text := range n {
		size += len(text)
	}
	if size < 1e6 {
		return fmt.Sprintf("%d kB", size/1000)
	}
	return fmt.Sprintf("%.1f MB", float64(size)/1e6)
}

// smallChangelog is the run of whole releases that comes nearest to 50 kB from the top of a file.
func (n notes) smallChangelog() notes {
	const size = 50_000
	best := ""
	distance := func(text string) int { return max(len(text)-size, size-len(text)) }
	for _, name := range n.names() {
		for _, heading := range releaseHeading.FindAllStringIndex(n[name], -1) {
			if text := n[name][:heading[0]]; distance(text) < distance(best) {
				best = text
			}
		}
	}
	return notes{"small/CHANGELOG.md": best}
}

// write returns the folder of each project.
func (n notes) write(dir string) (projects []string, err error) {
	for _, name := range n.names() {
		project := filepath.Join(dir, path.Dir(name))
		if err := cmp.Or(os.MkdirAll(project, 0o777), os.WriteFile(filepath.Join(dir, name), []byte(n[name]), 0o666)); err != nil {
			return nil, err
		}
		projects = append(projects, project)
	}
	return slices.Compact(projects), nil
}

// site is changelogs on disk with a config.
type site struct {
	config   string
	projects []string // folders
}

// newSite gives the projects' folders the full site's settings and topics.
func (b *bench) newSite(projects []string) (site, error) {
	full, err := os.ReadFile(b.config)
	if err != nil {
		return site{}, err
	}
	settings, _, _ := strings.Cut(string(full), "\nsources:")
	settings += "\nsources:\n"
	for _, project := range projects {
		absolute, _ := filepath.Abs(project)
		settings += fmt.Sprintf("  - {path: %q, project: %q}\n", absolute, filepath.Base(project))
	}
	dir := b.fresh()
	made := site{filepath.Join(dir, filepath.Base(b.config)), projects}
	if err := cmp.Or(os.Mkdir(dir, 0o777), os.WriteFile(made.config, []byte(settings), 0o666)); err != nil {
		return site{}, err
	}
	// The settings name topics and dates that lie beside them.
	original, _ := filepath.Abs(filepath.Dir(b.config))
	neighbours, err := os.ReadDir(original)
	for _, neighbour := range neighbours {
		if name := neighbour.Name(); name != filepath.Base(b.config) {
			err = cmp.Or(err, os.Symlink(filepath.Join(original, name), filepath.Join(dir, name)))
		}
	}
	return made, err
}

func (b *bench) corpusSite() (notes, site, error) {
	corpus, err := b.readCorpus()
	if err != nil {
		return nil, site{}, err
	}
	projects, err := corpus.write(b.fresh())
	if err != nil {
		return nil, site{}, err
	}
	made, err := b.newSite(projects)
	return corpus, made, err
}

// writeConfig returns the path of a new config.
func (b *bench) writeConfig(text string) (string, error) {
	dir := b.fresh()
	config := filepath.Join(dir, "site.yaml")
	return config, cmp.Or(os.Mkdir(dir, 0o777), os.WriteFile(config, []byte(text), 0o666))
}
