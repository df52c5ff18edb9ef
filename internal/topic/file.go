package topic

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/slug"
	"almanac/internal/textfile"
	"almanac/internal/yamlfile"
)

// format is the newest version of topic files that this release reads.
const format = 1

// frontMatter is the top of a topic file: a rule, and what only a topic has.
type frontMatter struct {
	Format      int       `yaml:"format"`
	Title       string    `yaml:"title"`
	Description string    `yaml:"description"`
	Pin         []*scalar `yaml:"pin"`
	Exclude     []*scalar `yaml:"exclude"`
	Rule
}

// definition is one topic file, and the topic that is made from it.
type definition struct {
	frontMatter
	topic    *model.Topic
	body     string
	bodyLine int
}

// readFolder returns the well-formed topic files in and below a folder, and logs what is wrong with the others.
func readFolder(folder string, log *diag.Log) []*definition {
	if folder == "" {
		return nil
	}
	var names []string
	root, err := os.OpenRoot(folder)
	if err == nil {
		defer func() { _ = root.Close() }() // nothing was written
		names, err = topicFiles(root.FS())
	}
	if err != nil {
		log.Error(diag.Pos{File: folder}, "unreadable", fmt.Sprintf("cannot read the topics: %v", err), "check the path of topics in the config")
		return nil
	}
	definitions := make([]*definition, len(names))
	parallel.For(len(names), func(_, i int) {
		file := filepath.Join(folder, filepath.FromSlash(names[i]))
		if text, ok := textfile.Read(root.FS(), names[i], file, log); ok {
			definitions[i] = parseFile(text, file, log)
		}
	})
	owners := map[string]string{"index": "the list of topics"}
	return slices.DeleteFunc(definitions, func(d *definition) bool {
		if d == nil {
			return true
		}
		owner, taken := owners[d.topic.Slug]
		if taken {
			log.Error(d.topic.Source, "same-page", fmt.Sprintf("this and %s would both be the page %s", owner, d.topic.URL), "rename this file")
		}
		owners[d.topic.Slug] = cmp.Or(owner, d.topic.Source.File)
		return taken
	})
}

func topicFiles(folder fs.FS) (names []string, err error) {
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		base := strings.ToLower(entry.Name())
		isHidden, isMarkdown := strings.HasPrefix(base, "."), path.Ext(base) == ".md" || path.Ext(base) == ".markdown"
		if isHidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !isHidden && isMarkdown && !entry.IsDir() && base != "readme.md" {
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

func parseFile(text, file string, log *diag.Log) *definition {
	top := diag.Pos{File: file, Line: 1}
	heading, text := cutHeading(text)
	matter, body, bodyLine := textfile.FrontMatter(text, "---")
	if matter == "" {
		log.Error(top, "bad-rule", "the topic has no front matter", "start the file with its rule between two --- lines, such as any: [backup, restore]")
		return nil
	}
	d := &definition{body: body, bodyLine: bodyLine}
	decoded := decode(matter, file, &d.frontMatter, log)
	if d.Format > format {
		log.Error(top, "bad-value", fmt.Sprintf("the file has format %d, and this release reads up to %d", d.Format, format), "upgrade almanac")
		return nil
	}
	if !decoded || !d.compile(log) {
		return nil
	}
	d.walk(func(clause *Rule) {
		if len(clause.Topic) > 0 {
			log.Error(clause.Topic[0].Pos, "bad-rule", "a topic cannot be limited to another topic", "repeat that topic's rule here")
		}
	})
	d.Title = cmp.Or(d.Title, heading)
	d.topic = &model.Topic{
		Group:       groupOf(file, d.Title),
		Description: strings.TrimSpace(d.Description),
		Source:      top,
	}
	return d
}

func groupOf(file, title string) model.Group {
	// A slug has no dot, which leaves names with one to the pages of a split topic.
	name := strings.ReplaceAll(slug.File(baseName(file)), ".", "-")
	return model.Group{Facet: model.FacetNamed("topic"), Slug: name, Title: title, URL: "topics/" + name + ".html"}
}

// Validate logs what is wrong with a folder's topic files, where there is no site to apply them to.
func Validate(folder string, log *diag.Log) { readFolder(folder, log) }

// cutHeading takes off a title that stands above the front matter. Lines keep their numbers.
func cutHeading(text string) (heading, rest string) {
	first, rest, _ := strings.Cut(text, "\n")
	if heading, ok := strings.CutPrefix(first, "# "); ok {
		return strings.TrimSpace(heading), "\n" + rest
	}
	return "", text
}

func baseName(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

// decode reads the YAML of a topic or an embed, and reports whether all was well.
func decode(text, file string, out any, log *diag.Log) bool {
	var root *yaml.Node
	if ok := yamlfile.Load(text, file, &root, log); root == nil {
		return ok
	}
	if countValues(root) > maxValues {
		log.Error(yamlfile.Pos(file, root), "limit", fmt.Sprintf("the rule has more than %d keys and values", maxValues), "split it into several")
		return false
	}
	return yamlfile.Decode(root, file, out, log) && hasAllValues(root, file, log)
}

// maxValues bounds one rule, each of whose terms costs a set of all entries.
const maxValues = 5_000

func countValues(node *yaml.Node) int {
	count := 1
	for _, child := range node.Content {
		count += countValues(child)
	}
	return count
}

// hasAllValues refuses empty values. Dropping one would change the rule in silence, and "- #123" is one.
func hasAllValues(node *yaml.Node, file string, log *diag.Log) bool {
	ok := true
	for i, child := range node.Content {
		key := ""
		if node.Kind == yaml.MappingNode && i%2 == 1 {
			key = strings.ToLower(node.Content[i-1].Value)
		}
		isEmptyList := child.Kind == yaml.SequenceNode && len(child.Content) == 0
		switch {
		case key == "title" || key == "description" || isEmptyList && (key == "pin" || key == "exclude"):
		case isEmptyList || child.ShortTag() == "!!null":
			ok = false
			log.Error(yamlfile.Pos(file, child), "bad-rule", "a value is missing here",
				"add one or remove the line; quote null, and anything that starts with #")
		default:
			ok = hasAllValues(child, file, log) && ok
		}
	}
	return ok
}
