// Package source finds the files of a site and hands each to the reader of its
// kind. A reader is a sub-package that exports one Kind; package build lists them.
package source

import (
	"io/fs"
	"net/url"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
)

// Kind is one format that Almanac reads.
type Kind struct {
	Name       string   // as in the config
	Extensions []string // in lower case, with the dot

	// Match reports whether a file with one of the extensions is of this kind.
	// The first kind that says so reads the file.
	Match func(*File) bool
	// Read runs side by side with other files. It logs what is wrong, and may then return nil.
	Read func(*File) *Result
	// Finish, if set, sees all results of the kind in order, to link them with each other.
	Finish func([]*Result)
}

// File is one input.
type File struct {
	Path string // as shown to the user
	Name string // within FS
	FS   fs.FS  // the source's folder; nothing outside it can be opened
	Text string // see package textfile

	Named   bool            // the user named this very file, not its folder
	Source  *config.Source  // that it was found through
	Project *config.Project // never nil; its name is "" when the file has to tell
	Log     *diag.Log
}

// Result is what a reader made of a file.
type Result struct {
	File *File // set by ReadAll

	// Of release notes.
	Project    string // the name that the file suggests; File.Project overrules it
	Title      string
	Repository model.Repository
	Releases   []*model.Release
	Intro      []*model.Entry
	Loose      []*model.Entry
	Supplement bool // its notes add to those that other files give for the same release

	// Of reference material and guides.
	Documents []*model.Document
	Files     []model.File
	Copied    []string // the paths of the originals of Files

	State any // the reader's own, for Finish
}

// Pos is a line of the file.
func (f *File) Pos(line int) diag.Pos { return diag.Pos{File: f.Path, Line: line} }

// Origin credits the file. The origin of a folder is extended by the file's name.
func (f *File) Origin() model.Origin {
	origin := model.Origin{URL: f.Source.Origin, Licence: f.Source.Licence}
	if origin.URL != "" && (!f.Named || strings.HasSuffix(origin.URL, "/")) {
		origin.URL = strings.TrimSuffix(origin.URL, "/") + "/" + (&url.URL{Path: f.Name}).EscapedPath()
	}
	return origin
}

// Markup gives the options for markup that starts on a line of the file.
func (f *File) Markup(line int) *markup.Options {
	return &markup.Options{Source: f.Pos(line), Log: f.Log, Base: f.Origin().URL, Repository: model.Repository(f.Project.Repository)}
}
