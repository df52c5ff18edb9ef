// Package config reads site.yaml, or makes the same settings from bare paths.
// The `doc` tags are the text of the JSON Schema and the reference.
package config

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
)

// Format is the newest version of the config format that this release reads.
const Format = 1

// Site is one site's settings. After Resolve, its paths are relative to the working folder.
type Site struct {
	Format      int        `yaml:"format" doc:"Version of this file's format. 1 if left out."`
	Title       string     `yaml:"title" doc:"The site's name. By default it is made from the projects' names."`
	Description string     `yaml:"description" doc:"One or two sentences for the home page and for search engines."`
	Notice      string     `yaml:"notice" doc:"A line shown on every page, such as a warning that the site is a digest."`
	BaseURL     string     `yaml:"base_url" doc:"Where the site is hosted. It switches on canonical links, the sitemap and feeds."`
	Language    string     `yaml:"language" doc:"Language of the content, as a BCP 47 tag. en if left out."`
	Theme       Theme      `yaml:"theme" doc:"The site's look."`
	Nav         []Link     `yaml:"nav" doc:"More links for the header."`
	Topics      string     `yaml:"topics" doc:"Folder of topic files. By default, topics beside this file if it exists."`
	Synonyms    string     `yaml:"synonyms" doc:"A YAML file of words and what else search finds for them. By default, synonyms.yaml beside this file if it exists."`
	Projects    []*Project `yaml:"projects" doc:"Settings per project. A project needs none."`
	Sources     []*Source  `yaml:"sources" doc:"The files and folders to read."`
	Links       []LinkRule `yaml:"links" doc:"How notes name the releases of other projects."`

	Redirects map[string]string `yaml:"redirects" doc:"Former paths of the site, each with the path or web address that it leads to."`

	File string // the config file, or "" when there is none
}

// Theme is the look of a site.
type Theme struct {
	Logo     string   `yaml:"logo" doc:"An image file for the header and the browser tab."`
	DarkLogo string   `yaml:"dark_logo" doc:"The header's logo in the dark scheme."`
	Accent   string   `yaml:"accent" doc:"The accent colour, such as \"#0b62d6\"."`
	CSS      []string `yaml:"css" doc:"Style sheets added after the built-in one."`
	Mermaid  string   `yaml:"mermaid" doc:"Your copy of mermaid.min.js, which draws mermaid code blocks. Without it they are shown as code."`
	Folder   string   `yaml:"folder" doc:"A folder whose templates/ and assets/ replace built-in files of the same name."`
	Pos      diag.Pos
}

// Link is an item of the header.
type Link struct {
	Title string `yaml:"title" doc:"The link's text."`
	URL   string `yaml:"url" doc:"An http(s) address, or a path from the site's root."`
	Pos   diag.Pos
}

// Project holds what a project's files cannot say themselves.
type Project struct {
	Name           string            `yaml:"name" doc:"The project's name in URLs, in export and in sources."`
	Title          string            `yaml:"title" doc:"The name shown to readers."`
	Description    string            `yaml:"description" doc:"One sentence about the project."`
	Repository     string            `yaml:"repository" doc:"Address of the repository, for linking #123 and @name. By default it comes from the address that the notes were fetched from, or the git remote."`
	Host           string            `yaml:"host" enum:"github,gitlab" doc:"What the repository's host runs, where its address does not tell."`
	Programs       []string          `yaml:"programs" doc:"Components that share the project's version numbers, such as kube*. Those that start with its name always do."`
	History        string            `yaml:"history" enum:"branched,linear" doc:"branched if lines are maintained side by side, linear if each release contains all lower ones. By default, dates and backports decide."`
	Dates          string            `yaml:"dates" doc:"A YAML file of version: date, for releases whose headings have no date."`
	DateOrder      string            `yaml:"date_order" enum:"dmy,mdy" doc:"How to read dates such as 03/04/2024."`
	Sections       map[string]string `yaml:"sections" enum:"feature,fix,api,deprecation,removal,security,dependency,docs,other,action,known-issues,contributors,downloads" doc:"More section names, each with its meaning."`
	ReleaseHeading string            `yaml:"release_heading" doc:"A regular expression for release headings, with a group named version and optionally one named date."`
	EndOfLife      map[string]string `yaml:"end_of_life" doc:"For each release line, the date on which its support ends."`
	OneLineAtATime bool              `yaml:"one_line_at_a_time" doc:"An upgrade may skip no release line. Reports then name the stops."`
	API            []APIFact         `yaml:"api" doc:"Facts about API versions that overrule their descriptions."`
	Join           []PRSet           `yaml:"join" doc:"Sets of pull requests that are one change."`
	Part           []PRSet           `yaml:"part" doc:"Sets of pull requests that are all different changes."`
	Pos            diag.Pos
}

// PRSet names pull requests of one project.
type PRSet struct {
	PRs []int `yaml:"prs" doc:"Pull request numbers."`
	Pos diag.Pos
}

// Source is a file or folder to read. A bare path in the config stands for a source with that path.
type Source struct {
	Path       string            `yaml:"path" short:"true" doc:"A file, a folder or a pattern such as packages/*/CHANGELOG.md. It may start with $GOROOT. With {version} in it, each match is one version."`
	Kind       string            `yaml:"kind" doc:"The kind of the files, such as changelog, guide or crd. By default each file's name and content decide."`
	Tags       string            `yaml:"tags" doc:"A pattern such as v*. The path is read as each matching git tag has it."`
	Exclude    []string          `yaml:"exclude" doc:"Patterns of files to leave out, such as internal/**, from the source's folder. One without a slash matches at any depth, and one that starts with ! takes files back."`
	Project    string            `yaml:"project" doc:"The project that the files belong to. By default it comes from the git remote or the package's folder."`
	Title      string            `yaml:"title" doc:"The name of this group of reference pages or guides."`
	Origin     string            `yaml:"origin" doc:"Address where people can read the file or folder upstream. Relative links resolve against it."`
	Licence    string            `yaml:"licence" doc:"The licence, shown on the source's pages."`
	Optional   bool              `yaml:"optional" doc:"Warn and go on when there are no files."`
	Ignore     []string          `yaml:"ignore" doc:"Codes of warnings to silence for these files."`
	Dialect    string            `yaml:"dialect" enum:"github,mkdocs,mkdocs-macros,hugo,mdbook,docusaurus" doc:"The tool that the guides were written for. It decides heading ids, and what is filled in within code. By default all spellings are read; with github, none."`
	Variables  map[string]string `yaml:"variables" doc:"Values that guides show with {{ name }} or Hugo's param."`
	Includes   []string          `yaml:"includes" doc:"Folders in which a guide's includes are looked for, after the guide's own."`
	Shortcodes []string          `yaml:"shortcodes" doc:"Folders of a Hugo site's own shortcodes, such as layouts/shortcodes."`
	At         string            `yaml:"at" doc:"Where the guides stand in the site, such as /, /docs or /docs/{version}. Their names are then kept as written. By default they stand under /guides."`
	Addresses  string            `yaml:"addresses" enum:"files,folders" doc:"Whether a guide is ops/backup.html or ops/backup/index.html. By default, with at, as its dialect's tool has it; otherwise files."`
	Permalinks map[string]string `yaml:"permalinks" doc:"Hugo's patterns of addresses, such as /:section/:year/:slug/, by top folder."`
	Sidebar    *yaml.Node        `yaml:"sidebar" doc:"The order and titles of the guides: a list as in MkDocs' nav, or a file that has them, such as mkdocs.yml or sidebars.js. By default SUMMARY.md, or the folders."`
	Static     []string          `yaml:"static" doc:"Folders whose images and downloads are published at the site's root."`
	Edit       string            `yaml:"edit" doc:"Address at which the source's folder is edited. Each guide links to its file there."`
	Version    string            `yaml:"version" doc:"Makes these guides one version, such as next, beside those of the sources with the same at."`
	Latest     string            `yaml:"latest" doc:"The version of the guides to read by default. The highest that is no pre-release if left out."`
	LatestAt   string            `yaml:"latest_at" doc:"Where the latest version of the guides stands, in place of at."`
	URLs       []string          `yaml:"urls" doc:"Addresses that almanac fetch downloads into the path."`
	Versions   []string          `yaml:"versions" doc:"The versions that almanac fetch puts for {version} in the urls and the path."`
	Pos        diag.Pos
}

// Project returns the settings of the named project; empty ones if it has none.
func (s *Site) Project(name string) *Project {
	for _, project := range s.Projects {
		if project.Name == name {
			return project
		}
	}
	return &Project{Name: name}
}

// Dir is the folder that the config's paths start from; without a config, the working folder.
func (s *Site) Dir() string {
	dir, _ := filepath.Abs(filepath.Dir(s.File))
	return dir
}

// HasProgram reports whether a name matches one of the project's programs, in any letter case.
func (p *Project) HasProgram(name string) bool {
	return slices.ContainsFunc(p.Programs, func(pattern string) bool {
		return doublestar.MatchUnvalidated(strings.ToLower(pattern), strings.ToLower(name))
	})
}

// SharesVersions reports whether a component has the project's version numbers: it is a program, or starts with the project's name.
func (p *Project) SharesVersions(name string) bool {
	return strings.HasPrefix(strings.ToLower(name), strings.ToLower(p.Name)) || p.HasProgram(name)
}
