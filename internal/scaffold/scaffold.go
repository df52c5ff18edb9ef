// Package scaffold starts a site in a folder. It finds the docs, changelogs and APIs there, reads the config of
// the tool that the docs were written for as data, and writes a config of ours. It overwrites nothing.
package scaffold

import (
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/source"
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
	site, guides := &docs.site, docs.site.Sources
	site.Format, site.Sources, result.Found, result.Left = config.Format, nil, docs.describe(), docs.left
	result.addNotes(r, site, guides)
	site.Sources = append(site.Sources, guides...)

	var more []file
	if len(site.Sources) == 0 {
		if site.Sources = []*config.Source{{Path: changelogFile}}; !r.has(ConfigFile) {
			more = append(more, file{changelogFile, changelogText}, file{topicFile, topicText})
		}
	}
	for _, file := range append([]file{{ConfigFile, configText(site)}}, more...) {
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
	names := r.findChangelogs()
	// A changelog among the guides stays a page. It is most often a copy of one outside them.
	outside := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(guides, func(from *config.Source) bool {
			before, _, _ := strings.Cut(from.Path, versionSlot)
			return isBelow(name, path.Dir(before+"/x")) && (from.At != "" || before != from.Path) || before != from.Path && strings.HasPrefix(name, before)
		})
	})
	if len(outside) > 0 || slices.ContainsFunc(guides, func(from *config.Source) bool { return strings.Contains(from.Path, versionSlot) }) {
		names = outside
	}
	if len(names) == 0 {
		return
	}
	results, _ := read(r.root, names...)
	for _, name := range names {
		from := &config.Source{Path: name}
		var projects []string
		for _, read := range results {
			if id := read.File.Identity; read.File.Source.Path == filepath.Join(r.root, name) && read.HasNotes() {
				projects = append(projects, id.Name)
				result.addProject(site, id)
			}
		}
		if len(slices.Compact(projects)) == 1 {
			from.Project = projects[0]
		}
		site.Sources, result.Found = append(site.Sources, from), append(result.Found, name)
	}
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
