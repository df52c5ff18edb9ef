// Package scaffold starts a site in a folder: it finds the changelogs, and
// writes a config that lists them and an example topic. It overwrites nothing.
package scaffold

import (
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/model"
)

// ConfigFile is the name of the config that Init writes.
const ConfigFile = "site.yaml"

const (
	topicsFolder  = "topics"
	changelogFile = "CHANGELOG.md"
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
	Found []string // changelogs, and folders of them
	Wrote []string
	Kept  []string // files that Init would have written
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

	var kinds map[model.Kind]bool
	result.Found, kinds = findChangelogs(dir, root.FS())
	files := []file{{ConfigFile, configFor(result.Found)}}
	if _, err := root.Lstat(topicsFolder); err != nil {
		files = append(files, exampleTopic(kinds))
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
func exampleTopic(kinds map[model.Kind]bool) file {
	kind := model.KindFeature // as in the changelog that Init writes
	if at := slices.IndexFunc(model.Kinds, func(kind model.Kind) bool { return kinds[kind] }); at >= 0 {
		kind = model.Kinds[at]
	}
	return file{topicsFolder + "/" + string(kind) + ".md", strings.NewReplacer("$KIND", string(kind), "$TITLE", kind.Title()).Replace(topicText)}
}

func configFor(sources []string) string {
	if len(sources) == 0 {
		return configText
	}
	var list strings.Builder
	for _, source := range sources {
		if strings.ContainsFunc(source, needsQuotes) {
			source = strconv.Quote(source)
		}
		list.WriteString("  - " + source + "\n")
	}
	return strings.Replace(configText, sourcesSlot, list.String(), 1)
}

func needsQuotes(r rune) bool {
	return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-", r)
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
