package config

import (
	"fmt"
	"go/build"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/textfile"
	"almanac/internal/yamlfile"
)

// defaultFiles are tried in order when neither a config nor a path is given.
var defaultFiles = []string{"site.yaml", filepath.Join("content", "site.yaml")}

// Resolve reads the config file, if any, and adds the paths as sources. It returns nil after logging errors.
func Resolve(file string, paths []string, log *diag.Log) *Site {
	if file == "" && len(paths) == 0 {
		found := slices.IndexFunc(defaultFiles, exists)
		if found < 0 {
			log.Error(diag.Pos{}, "no-config", "there is no site.yaml or content/site.yaml here",
				"name a file, as in \"almanac build CHANGELOG.md\", or run \"almanac init\"")
			return nil
		}
		file = defaultFiles[found]
	}
	site := &Site{File: file}
	if file != "" {
		dir := filepath.Dir(file)
		text, ok := textfile.Read(os.DirFS(dir), filepath.Base(file), file, log)
		if !ok {
			return nil
		}
		yamlfile.Load(text, file, site, log)
		site.validate(log)
		site.rebase(dir)
	}
	for _, path := range paths {
		site.Sources = append(site.Sources, &Source{Path: path})
	}
	if log.Failed() {
		return nil
	}
	return site
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// rebase makes paths that were relative to the config file relative to the working folder.
func (s *Site) rebase(dir string) {
	if s.Topics == "" && exists(filepath.Join(dir, "topics")) {
		s.Topics = "topics"
	}
	paths := []*string{&s.Topics, &s.Theme.Logo, &s.Theme.Folder}
	for i := range s.Theme.CSS {
		paths = append(paths, &s.Theme.CSS[i])
	}
	for _, project := range s.Projects {
		paths = append(paths, &project.Dates)
	}
	for _, source := range s.Sources {
		paths = append(paths, &source.Path)
	}
	for _, path := range paths {
		if rest, ok := strings.CutPrefix(*path, "$GOROOT"); ok {
			*path = filepath.Join(goRoot(), rest)
		} else if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(dir, strings.ReplaceAll(*path, `\`, "/"))
		}
	}
}

// goRoot finds the installed Go. Without one it leaves the name, for the warning about a missing source.
func goRoot() string {
	if root := build.Default.GOROOT; root != "" && exists(root) {
		return root
	}
	if out, err := exec.Command("go", "env", "GOROOT").Output(); err == nil {
		return strings.TrimSpace(string(out))
	}
	return "$GOROOT"
}

var hexColour = regexp.MustCompile(`^#([[:xdigit:]]{3}|[[:xdigit:]]{6})$`)

func (s *Site) validate(log *diag.Log) {
	top := diag.Pos{File: s.File}
	require := func(ok bool, pos diag.Pos, message, remedy string) {
		if !ok {
			log.Error(pos, "bad-value", message, remedy)
		}
	}
	requireURL := func(pos diag.Pos, key, value string) {
		require(value == "" || isWebURL(value), pos, fmt.Sprintf("%s %q is not a web address", key, value), "start it with https://")
	}
	require(s.Format <= Format, top, fmt.Sprintf("the file has format %d, and this release reads up to %d", s.Format, Format), "upgrade almanac")
	var err error
	if s.BaseURL, err = BaseURL(s.BaseURL); err != nil {
		log.Error(top, "bad-value", "base_url "+err.Error(), "write it like https://example.org/notes/")
	}
	require(s.Theme.Accent == "" || hexColour.MatchString(s.Theme.Accent), s.Theme.Pos,
		fmt.Sprintf("accent %q is not a colour", s.Theme.Accent), `write it in quotes, like "#0b62d6"`)
	for _, link := range s.Nav {
		address, err := url.Parse(link.URL)
		require(link.Title != "" && link.URL != "", link.Pos, "a link needs a title and a url", "add the missing one")
		require(err == nil && (isWebURL(link.URL) || address.Scheme == "" && address.Host == ""), link.Pos,
			fmt.Sprintf("url %q is neither a web address nor a path in the site", link.URL), "start it with https://")
	}
	for _, project := range s.Projects {
		require(project.Name != "", project.Pos, "a project needs a name", "add name:")
		require(s.Project(project.Name) == project, project.Pos, fmt.Sprintf("the project %q is listed twice", project.Name), "join the two")
		requireURL(project.Pos, "repository", project.Repository)
		if project.ReleaseHeading != "" {
			pattern, err := regexp.Compile(project.ReleaseHeading)
			require(err == nil, project.Pos, fmt.Sprintf("release_heading is not a regular expression: %v", err), "use Go's syntax")
			require(err != nil || pattern.SubexpIndex("version") >= 0, project.Pos, "release_heading has no group named version", "add (?P<version>...)")
		}
	}
	for _, source := range s.Sources {
		require(source.Path != "", source.Pos, "a source needs a path", "add path:")
		requireURL(source.Pos, "origin", source.Origin)
		for _, address := range source.URLs {
			require(isWebURL(address), source.Pos, fmt.Sprintf("url %q is not a web address", address), "start it with https://")
		}
	}
}

// BaseURL checks the address of a site, if there is one, and gives it a final slash.
func BaseURL(address string) (string, error) {
	if address == "" {
		return "", nil
	}
	if !isWebURL(address) || strings.ContainsAny(address, "?#") {
		return "", fmt.Errorf("%q is not the web address of a folder", address)
	}
	parsed, _ := url.Parse(strings.TrimSuffix(address, "/") + "/")
	return parsed.String(), nil
}

func isWebURL(s string) bool {
	address, err := url.Parse(s)
	return err == nil && (address.Scheme == "https" || address.Scheme == "http") && address.Host != ""
}
