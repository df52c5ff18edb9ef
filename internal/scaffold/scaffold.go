// Package scaffold starts a site in a folder: it finds the changelogs, and
// writes a config that lists them and an example topic. It overwrites nothing.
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
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/model"
	"almanac/internal/source"
)

// ConfigFile is the name of the config that Init writes.
const ConfigFile = "site.yaml"

const (
	topicsFolder  = "topics"
	changelogFile = "CHANGELOG.md"
	projectsSlot  = "# projects:\n#   - name: my-project\n#     title: My project\n#     repository: https://github.com/my-org/my-project\n"
	sourcesSlot   = "  - " + changelogFile + "\n"
)

var (
	//go:embed starter/site.yaml
	configText string
	//go:embed starter/topic.md
	topicText string
	//go:embed starter/CHANGELOG.md
	changelogText string
)

// Result lists paths within the folder.
type Result struct {
	Found    []string // changelogs, and folders of them
	Projects []source.Identity
	Wrote    []string
	Kept     []string // files that Init would have written
}

// Init starts a site in the folder, which need not exist. Where there is no changelog, it writes one to fill in.
func Init(dir string) (result Result, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return result, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()

	result.Found = findChangelogs(dir, root.FS())
	results, _ := read(dir, result.Found...)
	files := []file{{ConfigFile, result.config(dir, results)}}
	if _, err := root.Lstat(topicsFolder); err != nil {
		files = append(files, exampleTopic(results))
	}
	if _, err := root.Lstat(ConfigFile); err != nil && len(result.Found) == 0 {
		files = append(files, file{changelogFile, changelogText})
	}
	for _, file := range files {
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

// exampleTopic gathers the weightiest kind of change that the notes have, so that its page is not empty.
func exampleTopic(results []*source.Result) file {
	kinds := map[model.Kind]bool{}
	for _, result := range results {
		for _, release := range result.Releases {
			for _, entry := range release.Entries {
				kinds[entry.Kind] = true
			}
		}
	}
	kind := model.KindFeature // as in the changelog that Init writes
	if at := slices.IndexFunc(model.Kinds, func(kind model.Kind) bool { return kinds[kind] }); at >= 0 {
		kind = model.Kinds[at]
	}
	return file{topicsFolder + "/" + string(kind) + ".md", strings.NewReplacer("$KIND", string(kind), "$TITLE", kind.Title()).Replace(topicText)}
}

// config lists the sources, and writes down each project's name and repository so that they cannot drift.
func (r *Result) config(dir string, results []*source.Result) string {
	if len(r.Found) == 0 {
		return configText
	}
	var sources, projects strings.Builder
	for _, name := range r.Found {
		var names []string
		for _, result := range results {
			if id := result.File.Identity; result.File.Source.Path == filepath.Join(dir, name) && result.HasNotes() {
				names = append(names, id.Name)
				if !slices.ContainsFunc(r.Projects, func(other source.Identity) bool { return other.Name == id.Name }) {
					r.Projects = append(r.Projects, id)
				}
			}
		}
		if fmt.Fprintf(&sources, "  - path: %s\n", quoted(name)); len(slices.Compact(names)) == 1 {
			fmt.Fprintf(&sources, "    project: %s\n", quoted(names[0]))
		}
	}
	for _, id := range r.Projects {
		fmt.Fprintf(&projects, "  - name: %s\n", quoted(id.Name))
		if id.Title != "" && id.Title != id.Name {
			fmt.Fprintf(&projects, "    title: %s\n", quoted(id.Title))
		}
		if id.Repository.URL != "" {
			fmt.Fprintf(&projects, "    repository: %s\n", quoted(id.Repository.URL))
		}
	}
	return strings.NewReplacer(sourcesSlot, sources.String(), projectsSlot, "projects:\n"+projects.String()).Replace(configText)
}

// quoted gives a string as YAML.
func quoted(text string) string {
	encoded, _ := yaml.Marshal(text) // a string cannot fail
	if value := strings.TrimSpace(string(encoded)); !strings.Contains(value, "\n") {
		return value
	}
	return strconv.Quote(text)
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
