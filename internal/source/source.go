// Package source finds the files of a site and hands each to the reader of its
// kind. A reader is a sub-package that exports one Kind; package build lists them.
package source

import (
	"cmp"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/version"
)

// Kind is one format that Almanac reads.
type Kind struct {
	Name       string                 // as in the config
	Extensions []string               // in lower case, with the dot
	TakesName  func(name string) bool // if set, takes more files than the extensions do
	HasNotes   bool                   // its files belong to a project, which is identified before they are read

	// Match reports whether a file with one of the extensions is of this kind. The first kind
	// that says so reads the file. Without Match, only the config can choose the kind.
	Match func(*File) bool

	// Count, if set, estimates from above how many entries a text gives, so that too many are refused unread.
	Count func(text string) int

	// Read runs side by side with other files. It logs what is wrong, and may then return nil.
	Read func(*File) *Result

	// Finish, if set, sees all results of the kind in order, to link them with each other.
	Finish func([]*Result)

	// Start, if set, gives Read and Finish afresh for each build, so that they can share what they learn.
	Start func() (read func(*File) *Result, finish func([]*Result))
}

// Started gives the kind for one build.
func (k Kind) Started() Kind {
	if k.Start != nil {
		k.Read, k.Finish = k.Start()
	}
	return k
}

// File is one input.
type File struct {
	Path string // as shown to the user
	Name string // within FS
	FS   fs.FS  // the source's folder, without what the source excludes
	Text string // see package textfile

	Version version.Version // of its source, if that has versions
	Tag     string          // the git tag that it is read from, if any
	Copies                  // of its source

	Named    bool // the user named this very file, not its folder
	Site     *config.Site
	Source   *config.Source  // that it was found through
	Project  *config.Project // the settings of its project; never nil
	Identity Identity        // of its project, where its kind has notes
	Log      *diag.Log

	Kind    string // of the reader that took it
	LeftOut Reason // why the site lacks it, if so

	real    string // the absolute path, with links followed
	root    string // the absolute folder that its source starts from
	base    string // the config's folder
	size    int64
	matched bool // by a pattern
	isLink  bool
	kind    *Kind
	entries int // by its kind's Count
	result  *Result
}

// Result is what a reader made of a file.
type Result struct {
	File *File // set by ReadAll

	// Of release notes.
	Releases   []*model.Release
	Intro      []*model.Entry
	Loose      []*model.Entry
	Headings   []Heading
	Skips      []Skip
	Supplement bool             // its notes add to those that other files give for the same release
	OfPackages bool             // its source has notes of several packages, whatever this file has
	Published  []*model.Release // releases that are known to be out, without their notes

	// Of files that tell of a project's versions.
	Advisories []*model.Advisory
	Support    []model.Support

	// Of reference material and guides.
	Documents []*model.Document
	Redirects []model.Redirect
	Matter    *yaml.Node                 // the front matter of a guide
	Included  []string                   // the real paths of the files that its text draws in
	APIs      []*model.API               // of its source, on the first result that describes them
	Folders   map[string]*model.Document // the pages that stand for folders, by their real paths
}

// Heading is one of a file of notes, which links may name.
type Heading struct {
	Markdown string
	Release  *model.Release // that it stands in; nil above the first
}

// HasNotes reports whether the result adds to a project.
func (r *Result) HasNotes() bool { return len(r.Releases)+len(r.Intro)+len(r.Loose) > 0 }

// Pos is a line of the file.
func (f *File) Pos(line int) diag.Pos { return diag.Pos{File: f.Path, Line: line} }

// Origin credits the file. The origin of a folder is extended by the file's name.
func (f *File) Origin() model.Origin {
	origin := model.Origin{URL: strings.ReplaceAll(f.Source.Origin, config.VersionSlot, cmp.Or(f.Tag, f.Version.Raw)), Licence: f.Source.Licence}
	if origin.URL != "" && (!f.Named || strings.HasSuffix(origin.URL, "/")) {
		origin.URL = strings.TrimSuffix(origin.URL, "/") + "/" + (&url.URL{Path: f.Name}).EscapedPath()
	}
	return origin
}

// Markup gives the options for markup that starts on a line of the file.
func (f *File) Markup(line int) *markup.Options {
	return &markup.Options{Source: f.Pos(line), Log: f.Log, Base: f.Origin().URL, Repository: RepositoryOf(f.Project)}
}

// RealPath is the file's absolute path with all links followed.
func (f *File) RealPath() string { return f.real }

// IsAskedFor reports whether the user named the file, by itself or in a pattern.
func (f *File) IsAskedFor() bool { return f.Named || f.matched }

// InProject gives a path from the config's folder, which is the same wherever the build runs.
func (f *File) InProject(name string) string {
	inner, _ := below(f.base, realPath(name))
	return inner
}

// Skip is a run of lines that the site does not show, with the rule that says so.
type Skip struct {
	First, Last int
	Rule        string
}

// Locate gives the name within FS, and the real path, of what a link in the file leads to.
// A leading slash stands for the top of the source, as on a site of its own.
func (f *File) Locate(link string) (name, absolute string) {
	if rest, ok := strings.CutPrefix(link, "/"); ok {
		link = path.Join(".", model.Root(f.Name), rest)
	}
	return path.Join(path.Dir(f.Name), link), filepath.Join(filepath.Dir(f.real), filepath.FromSlash(link))
}

// Beside stands for a file that is no source but has links, such as a topic's. They may lead to anything in the folder.
func Beside(site *config.Site, dir, name string, log *diag.Log) *File {
	inner, _ := below(dir, name)
	return &File{Path: name, Name: inner, FS: openFolder(dir, projectFolder(site), nil), Source: new(config.Source), Log: log, real: realPath(name), base: realPath(site.Dir())}
}
