// Package scaffold starts a site in a folder. It finds the docs, changelogs and APIs there, reads the config of
// the tool that the docs were written for as data, and writes a config of ours. It overwrites nothing.
package scaffold

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/git"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/words"
)

// ConfigFile is the name of the config that Init writes.
const ConfigFile = "site.yaml"

const (
	topicFile     = "topics/feature.md"
	changelogFile = "CHANGELOG.md"
)

var (
	//go:embed starter/topic.md
	topicText string
	//go:embed starter/CHANGELOG.md
	changelogText string
)

// Result lists paths within the folder.
type Result struct {
	Found    []string // each starts with a path
	Left     []string // what was seen and not taken over
	Projects []source.Identity
	Wrote    []string
	Kept     []string // files that Init would have written
}

// Init starts a site in the folder, which need not exist. Where there is no content, it writes a changelog and a topic to start from.
func Init(dir string) (result Result, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return result, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()

	r := openRepository(dir, root.FS())
	docs := r.findDocs()
	if docs.log.Failed() { // a config made without it would be wrong, and is never overwritten
		problem := docs.log.All()[0]
		return result, fmt.Errorf("%s: %s; %s", problem.Pos, problem.Message, problem.Remedy)
	}
	site, guides := &docs.site, docs.site.Sources
	result.Found, result.Left = docs.describe(), docs.left
	site.Format, site.Sources = config.Format, nil // the notes come before the guides
	result.addNotes(r, site, guides)
	result.addNoteFiles(r, site)
	site.Sources = append(site.Sources, guides...)
	result.addAPIs(r, site)

	var starters []file
	if len(site.Sources) == 0 {
		site.Sources = []*config.Source{{Path: changelogFile}}
		if !r.has(ConfigFile) {
			starters = []file{{changelogFile, changelogText}, {topicFile, topicText}}
		}
	}
	for _, file := range append([]file{{ConfigFile, configText(site)}}, starters...) {
		switch err := create(root, file.name, file.text); {
		case errors.Is(err, fs.ErrExist):
			result.Kept = append(result.Kept, file.name)
		case err != nil:
			return result, err
		default:
			result.Wrote = append(result.Wrote, file.name)
		}
	}
	return result, nil
}

type file struct{ name, text string }

// addNotes lists the changelogs, and writes down each project's name and repository so that they cannot drift.
func (result *Result) addNotes(r *repository, site *config.Site, guides []*config.Source) {
	names := slices.DeleteFunc(r.findChangelogs(), func(name string) bool {
		return isVersioned(name, guides) || slices.ContainsFunc(r.noteFolders, func(dir string) bool { return isBelow(dir, name) || isBelow(name, dir) })
	})
	// A changelog among placed guides, or Antora's, is most often a copy of one outside them, and Debian's is the packager's.
	best := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return path.Base(path.Dir(name)) == "debian" || strings.Contains(name, "modules/ROOT/") || slices.ContainsFunc(guides, func(from *config.Source) bool { return from.At != "" && isBelow(name, from.Path) })
	})
	if len(best) > 0 {
		names = best
	}
	if len(names) == 0 {
		return
	}
	results, _ := r.read(lists.Map(names, func(name string) config.Source { return config.Source{Path: name} })...)
	for _, name := range names {
		from := &config.Source{Path: name}
		var projects []string
		for _, read := range results {
			switch file := read.File; {
			case file.Source.Path != filepath.Join(r.root, name):
			case read.HasNotes():
				projects = append(projects, file.Identity.Name)
				result.addProject(site, file.Identity)
			case file.Kind == "guide" && len(guides) > 0:
				from.Exclude = append(from.Exclude, "/"+file.Name)
				if !slices.ContainsFunc(guides, func(docs *config.Source) bool { return isBelow(name, docs.Path) }) {
					result.Left = append(result.Left, path.Join(name, file.Name)+", which is neither release notes nor among the docs")
				}
			}
		}
		if len(slices.Compact(projects)) == 1 {
			from.Project = projects[0]
		}
		site.Sources, result.Found = append(site.Sources, from), append(result.Found, name)
	}
}

// addNoteFiles lists the folders of note files, and git's history where nothing else has releases.
func (result *Result) addNoteFiles(r *repository, site *config.Site) {
	hasReleases := len(site.Sources) > 0
	for _, dir := range r.noteFolders {
		// Most tools empty the folder at each release.
		from := &config.Source{Path: dir, Kind: source.NoteFilesKind, Optional: true, Ignore: []string{"missing-source"}}
		if len(site.Projects) == 1 {
			from.Project = site.Projects[0].Name
		}
		for _, read := range result.add(r, site, from, dir+": note files") {
			hasReleases = hasReleases || slices.ContainsFunc(read.Releases, func(release *model.Release) bool { return len(release.Version.Numbers) > 0 })
		}
	}
	switch remote, _ := git.Remote(r.absolute); {
	case hasReleases || !r.hasTags:
	case siteRepository().MatchString(remote):
		result.Left = append(result.Left, "the git tags, since the repository is named as a website's")
	default:
		result.add(r, site, &config.Source{Path: ".", Kind: source.GitKind}, "git tags: with no changelog, they are the releases and commits are the notes")
	}
}

var siteRepository = words.Pattern(`(?i)[-/.]((web)?site|docs?|documentation|book|io|org|com|dev)$`)

// add lists a source and returns what it gives, unless reading it would fail the build.
func (result *Result) add(r *repository, site *config.Site, from *config.Source, description string) []*source.Result {
	results, problem := r.read(*from)
	if problem != "" {
		result.Left = append(result.Left, from.Path+": "+problem)
		return nil
	}
	site.Sources, result.Found = append(site.Sources, from), append(result.Found, description)
	return results
}

func (result *Result) addProject(site *config.Site, id source.Identity) {
	if slices.ContainsFunc(result.Projects, func(other source.Identity) bool { return other.Name == id.Name }) {
		return
	}
	project := &config.Project{Name: id.Name, Repository: id.Repository.URL}
	if id.Title != id.Name {
		project.Title = id.Title
	}
	result.Projects, site.Projects = append(result.Projects, id), append(site.Projects, project)
}

func create(root *os.Root, name, text string) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = root.Remove(name) // or the next run would keep half a file
	}
	return err
}
