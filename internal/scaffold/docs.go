package scaffold

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/source"
	"almanac/internal/source/datafile"
	"almanac/internal/source/document"
	"almanac/internal/textfile"
	"almanac/internal/words"
)

// tool is another documentation generator.
type tool struct {
	name   string
	config *regexp.Regexp // the end of its config's path
	read   func(*docs)
}

var tools = []tool{
	{"MkDocs", regexp.MustCompile(`(^|/)(mkdocs|properdocs)\.ya?ml$`), readMkDocs},
	{"Zensical", regexp.MustCompile(`(^|/)zensical\.toml$`), readMkDocs},
	{"mdBook", regexp.MustCompile(`(^|/)book\.toml$`), readMdBook},
	{"Docusaurus", regexp.MustCompile(`(^|/)docusaurus\.config\.[cm]?[jt]s$`), readDocusaurus},
	{"Hugo", regexp.MustCompile(`(^|/)(config/_default/)?(hugo|config)\.(toml|ya?ml|json)$`), readHugo},
}

// docs is a documentation site while its tool's config is turned into ours. All paths are within the repository.
type docs struct {
	*repository
	tool     string
	file     string // the tool's config
	dir      string // that its paths start from
	settings datafile.Value
	site     config.Site
	left     []string // what was not taken over, as ends of sentences
	log      diag.Log
}

// findDocs gives the site with the most pages, or else a plain folder of guides. It has no sources if there is neither.
func (r *repository) findDocs() *docs {
	var found []*docs
	var left []string
	for _, name := range r.files {
		for _, t := range tools {
			at := t.config.FindStringIndex(name)
			if at == nil || isSample(name) {
				continue
			}
			d := &docs{repository: r, tool: t.name, file: name, dir: path.Clean(name[:at[0]])}
			d.settings = d.data(name)
			if t.read(d); d.pages() > 0 {
				found = append(found, d)
			} else if t.name != "Hugo" { // whose config has a common name
				left = append(left, name+", whose pages were not found")
			}
		}
	}
	slices.SortStableFunc(found, func(a, b *docs) int { return cmp.Compare(b.pages(), a.pages()) })
	if len(found) == 0 {
		found = append(found, r.plainDocs())
	}
	best := found[0]
	for _, other := range found[1:] {
		if other.site.Sources[0].Path != best.site.Sources[0].Path {
			left = append(left, fmt.Sprintf("%s, the config of a smaller %s site", other.file, other.tool))
		}
	}
	best.left = append(best.left, left...)
	best.tidy()
	return best
}

// plainDocs takes a folder of Markdown that no tool of ours describes.
func (r *repository) plainDocs() *docs {
	d := &docs{repository: r, dir: "."}
	for _, name := range []string{"docs", "doc", "documentation", "Documentation", "guides", "website/docs", "site/docs", "site/content"} {
		if r.count(name, document.IsMarkdown) > r.count(name, isOtherProse) && len(d.site.Sources) == 0 {
			d.addGuides(&config.Source{Path: name, Edit: d.editAt(name)})
		} else if count := r.count(name, isOtherProse); count > 0 {
			d.leave("%s: its %d pages are reStructuredText or AsciiDoc, and guides must be Markdown", name, count)
		}
	}
	return d
}

func (d *docs) leave(format string, values ...any) {
	d.left = append(d.left, fmt.Sprintf(format, values...))
}

func (d *docs) data(name string) datafile.Value {
	text, _ := textfile.Read(d.fsys, name, name, &d.log)
	return datafile.Parse(text, name, &d.log)
}

// path gives the path of a name in the tool's config.
func (d *docs) path(names ...string) string { return path.Join(append([]string{d.dir}, names...)...) }

// existing keeps the paths that name something in the repository.
func (d *docs) existing(names ...string) (found []string) {
	for _, name := range names {
		if d.has(name) && !slices.Contains(found, name) {
			found = append(found, name)
		}
	}
	return found
}

// existingPaths is existing for names in the tool's config.
func (d *docs) existingPaths(names ...string) []string {
	return d.existing(lists.Map(names, func(name string) string { return d.path(name) })...)
}

// image gives the first of the paths that is an image in the repository, or "".
func (d *docs) image(names ...string) string {
	for _, name := range d.existing(names...) {
		if slices.Contains([]string{".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".ico"}, strings.ToLower(path.Ext(name))) {
			return name
		}
	}
	return ""
}

func (d *docs) pages() (count int) {
	for _, from := range d.site.Sources {
		before, _, _ := strings.Cut(from.Path, config.VersionSlot)
		count += d.count(path.Clean(before), document.IsMarkdown)
	}
	return count
}

var numberedVersion = words.Pattern(`^(v?)\d+\.[\dx].*`)

// addGuides adds a source if it has pages. A folder of versions in it becomes a source of its own.
func (d *docs) addGuides(from *config.Source) {
	from.Kind = "guide"
	parent, names := d.versionFolders(from.Path)
	if len(names) < 2 || from.Dialect != "hugo" && from.Dialect != "" {
		if d.count(from.Path, document.IsMarkdown) > 0 {
			d.site.Sources = append(d.site.Sources, from)
		}
		return
	}
	inner := strings.TrimPrefix(strings.TrimPrefix(parent, from.Path), "/")
	versioned := *from
	versioned.Path, versioned.Sidebar, versioned.Permalinks = parent+"/"+config.VersionSlot, nil, nil
	if from.At != "" {
		versioned.At, versioned.Title = path.Join(from.At, inner, config.VersionSlot), "Docs"
	}
	if from.Edit != "" {
		versioned.Edit = from.Edit + "/" + path.Join(inner, config.VersionSlot)
	}
	d.site.Sources = append(d.site.Sources, &versioned)
	rest := d.count(from.Path, document.IsMarkdown)
	for _, name := range names {
		pattern := numberedVersion().ReplaceAllString(name, "$1[0-9]*.[0-9x]*") // so that the next release needs no change
		from.Exclude = lists.Union(from.Exclude, []string{"/" + path.Join(inner, pattern)})
		rest -= d.count(path.Join(parent, name), document.IsMarkdown)
	}
	// The pages beside the versions may be the current version of them.
	last := path.Join(parent, names[len(names)-1])
	isCurrentToo := func(name string) bool {
		return document.IsMarkdown(name) && d.has(parent+strings.TrimPrefix(name, last))
	}
	if inner == "" && 2*d.count(last, isCurrentToo) > d.count(last, document.IsMarkdown) && !slices.Contains(names, "current") {
		from.Version, from.LatestAt, from.At = "current", cmp.Or(from.At, "/guides"), versioned.At
	} else if from.At != "" {
		from.Title = "More"
	}
	if rest > 0 {
		versioned.Static = nil
		d.site.Sources = append(d.site.Sources, from)
	}
}

// versionFolders finds the folder, at most two below dir, that holds over a third of the pages in folders named for versions.
func (d *docs) versionFolders(dir string) (parent string, names []string) {
	byParent := map[string][]string{}
	for _, name := range d.files {
		rest, inside := strings.CutPrefix(name, dir+"/")
		parts := strings.Split(rest, "/")
		for i := 0; inside && document.IsMarkdown(name) && i < min(3, len(parts)-1); i++ {
			v, ok := source.GuideVersion(parts[i])
			if ok && v.Package == "" && (len(v.Numbers) != 1 || parts[i][0] == 'v') {
				above := path.Join(dir, path.Join(parts[:i]...))
				byParent[above] = append(byParent[above], parts[i])
				break
			}
		}
	}
	for _, above := range slices.Sorted(maps.Keys(byParent)) {
		if pages := byParent[above]; 3*len(pages) > d.count(dir, document.IsMarkdown) && len(slices.Compact(slices.Clone(pages))) > 1 {
			return above, slices.Compact(pages)
		}
	}
	return "", nil
}

// editAt gives the address at which a folder is edited, by the repository's remote and its default branch.
func (d *docs) editAt(dir string) string {
	top := git.Top(d.absolute)
	if top == "" {
		return ""
	}
	remote, _ := git.Remote(top)
	branch, _ := git.Run(top, nil, "symbolic-ref", "--short", "refs/remotes/origin/HEAD")
	inner, _ := filepath.Rel(top, filepath.Join(d.absolute, dir))
	return editURL(remote, strings.TrimPrefix(strings.TrimSpace(string(branch)), "origin/"), filepath.ToSlash(inner))
}

// editURL gives that address on GitHub and GitLab, or "".
func editURL(repository, branch, dir string) string {
	address, err := url.Parse(strings.TrimSuffix(strings.TrimSuffix(repository, "/"), ".git"))
	switch {
	case err != nil || branch == "":
	case address.Host == "github.com":
		return address.JoinPath("edit", branch, dir).String()
	case strings.Contains(address.Host, "gitlab"):
		return address.JoinPath("-/edit", branch, dir).String()
	}
	return ""
}

// addLink adds a link to another site to the header.
func (d *docs) addLink(title, address string) {
	if markup.WebURL(address) != "" && !slices.ContainsFunc(d.site.Nav, func(l config.Link) bool { return l.URL == address }) {
		d.site.Nav = append(d.site.Nav, config.Link{Title: cmp.Or(title, "Repository"), URL: config.WithoutCredentials(address)})
	}
}

func (d *docs) addRedirect(from, to string) {
	if d.site.Redirects == nil {
		d.site.Redirects = map[string]string{}
	}
	if from != "" && to != "" && !strings.ContainsAny(from, `:?\#*`) && !strings.Contains(from+to, "../") && (markup.WebURL(to) != "" || !strings.ContainsAny(to, `:?\`)) {
		d.site.Redirects[from] = to
	} else {
		d.leave("the redirect from %s to %s", from, to)
	}
}

// usedVariables keeps those of the values whose names some file below the folders holds. The rest may be secrets.
func (d *docs) usedVariables(values map[string]string, dirs ...string) map[string]string {
	used := map[string]string{}
	for _, name := range d.files {
		if !slices.ContainsFunc(dirs, func(dir string) bool { return isBelow(name, dir) }) || !document.IsMarkdown(name) && path.Ext(name) != ".html" {
			continue
		}
		data, _ := fs.ReadFile(d.fsys, name)
		if !bytes.Contains(data, []byte("{")) && !bytes.Contains(data, []byte("<<")) {
			continue
		}
		for _, tag := range templateTag().FindAllString(strings.ToLower(string(data)), -1) {
			for key, value := range values {
				if strings.Contains(tag, strings.ToLower(key)) && (strings.Contains(tag, "param") || d.tool != "Hugo" || strings.HasPrefix(key, "site.")) {
					used[key] = value
				}
			}
		}
	}
	return used
}

var templateTag = words.Pattern(`\{\{[^}]*|\{%[^%]*|<<[^>\n]*`)

// flatten adds a map's single values, with nested keys joined by dots.
func flatten(values map[string]string, prefix string, value datafile.Value) {
	for key, inner := range value.Pairs() {
		if _, known := values[prefix+key]; !known && inner.Text() != "" {
			values[prefix+key] = inner.Text()
		}
		flatten(values, prefix+key+".", inner)
	}
}

// tidy drops what our config would refuse.
func (d *docs) tidy() {
	var err error
	if d.site.BaseURL, err = config.BaseURL(d.site.BaseURL); err != nil {
		d.site.BaseURL = ""
	}
	if d.site.Language == "en" {
		d.site.Language = ""
	}
	for _, from := range d.site.Sources {
		if from.Edit = strings.TrimSuffix(from.Edit, "/"); markup.WebURL(from.Edit) == "" {
			from.Edit = ""
		}
		from.Edit = strings.ReplaceAll(config.WithoutSecrets(from.Edit), url.PathEscape(config.VersionSlot), config.VersionSlot)
	}
}

// describe says what was found.
func (d *docs) describe() []string {
	return lists.Map(d.site.Sources, func(from *config.Source) string {
		if d.tool == "" {
			return from.Path + ": guides"
		}
		return fmt.Sprintf("%s: %s pages, as %s has them", from.Path, d.tool, d.file)
	})
}

func sortedKeys(value datafile.Value) []string {
	return slices.Sorted(maps.Keys(maps.Collect(value.Pairs())))
}
