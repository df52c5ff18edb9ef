// Package history reads release notes from git: tags are releases, and commits are notes.
//
//	tags.go     which tags are versions, and of which package
//	graph.go    which tag each builds on, and the commits between the two
//	message.go  what a commit says: title, pull request, footers
//	notes.go    which commits become notes, and which are folded away
package history

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"almanac/internal/git"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/source/note"
	"almanac/internal/words"
)

// Kind reads the history of a source's folder. Only the config can choose it.
var Kind = source.Kind{Name: source.GitKind, HasNotes: true, Read: read}

type reader struct {
	*note.Reader
	*Graph
}

// span is a release before its commits are read.
type span struct {
	tag    *Tag
	before commitSet
	only   map[string]bool // the commits that touch its package's folder, if it has one
}

func read(file *source.File) *source.Result {
	r := &reader{Reader: note.NewReader(file)}
	spans, err := r.findSpans()
	if err != nil {
		file.Log.Error(file.Pos(0), "git", "cannot read the history: "+err.Error(), "")
		return nil
	}
	releases := make([]*model.Release, len(spans))
	parallel.For(len(spans), func(_, i int) {
		s := spans[i]
		releases[i] = s.tag.Release(file)
		releases[i].Origin.URL = ""
		if s.tag.Parent != nil {
			releases[i].Origin.URL = r.Repository.Comparison(s.tag.Parent.Name, cmp.Or(s.tag.Name, s.tag.Commit))
		}
		r.fill(releases[i], r.list(s.tag, s.before), s.only)
	})
	// Beside a changelog, commits add only the pull requests that it lacks.
	return &source.Result{Supplement: true, Releases: slices.DeleteFunc(releases, func(release *model.Release) bool {
		return release.Status == model.Unreleased && len(release.Entries) == 0
	})}
}

func (r *reader) findSpans() ([]span, error) {
	file := r.File
	top, inner := file.InRepository()
	folder := path.Dir(inner)
	head, err := git.Head(top)
	if err != nil || head == "" {
		return nil, err
	}
	series, err := ReadTags(top, file.Source.Tags, r.Repository.Name())
	if err != nil {
		return nil, err
	}
	if own := series.Of(file, ""); folder != "." && own != nil {
		series = Series{own[0].Version.Package: own}
	} else if folder != "." || len(series) == 0 {
		series = Series{"": series[""]}
	}
	tips := append(Tips(slices.Concat(slices.Collect(maps.Values(series))...)), head)
	if len(tips) == 1 {
		file.Log.Warn(file.Pos(0), "no-release", "no tag names a version, so all commits are unreleased", `run "git fetch --tags", or check the source's tags`)
	}
	var touching map[string]map[string]bool
	var folders map[string]string
	var graphErr error
	parallel.Do(func() { r.Graph, graphErr = ReadGraph(top, tips, true) }, func() {
		if folders, err = packageFolders(top, head, folder, series); len(folders) > 0 {
			touching, err = git.Touching(top, tips, slices.Collect(maps.Values(folders)))
		}
	})
	if err = cmp.Or(graphErr, err); err != nil {
		return nil, err
	}
	var spans []span
	total := 0
	for _, name := range series.Packages() {
		for _, tag := range r.releasesOf(name, series[name], head) {
			s := span{tag, r.holds(tag.Parent), touching[folders[name]]}
			spans = append(spans, s)
			if s.only == nil {
				total += r.holds(tag).size - s.before.shared(r.holds(tag))
			}
		}
	}
	if total > source.MaxEntries {
		return nil, fmt.Errorf("its releases have %s commits, over the limit of %s: narrow the source's tags", words.Number(total), words.Number(source.MaxEntries))
	}
	return spans, nil
}

// releasesOf traces a package's tags, and adds what is checked out if none of them holds it.
func (r *reader) releasesOf(name string, tags []*Tag, head string) []*Tag {
	tags, strays := r.Trace(tags)
	if len(strays) > 0 {
		names := lists.Map(strays[:min(len(strays), 5)], func(t *Tag) string { return t.Name })
		r.File.Log.Warn(r.File.Pos(0), "stray-tag", "tags that read as pre-releases but come after their version are left out, such as "+strings.Join(names, ", "),
			"narrow the source's tags, or ignore this code")
	}
	if slices.ContainsFunc(tags, func(t *Tag) bool { return r.holds(t).has(r.numbers[head]) }) {
		return tags
	}
	next := Unreleased(name)
	next.Commit = head
	next.Parent = r.nearest(next, tags)
	return append(tags, next)
}

// packageFolders finds the folder of each package: the one that its tags' prefix names, else the highest of that name.
func packageFolders(top, head, folder string, series Series) (map[string]string, error) {
	if folder != "." {
		return map[string]string{series.Packages()[0]: folder}, nil
	}
	if len(series) == 1 {
		return nil, nil
	}
	all, err := git.Folders(top, head)
	all = slices.DeleteFunc(all, func(folder string) bool { return source.IsBorrowed(folder + "/") })
	slices.SortStableFunc(all, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	folders := map[string]string{}
	for name := range series {
		at := slices.Index(all, name)
		if at < 0 {
			at = slices.IndexFunc(all, func(folder string) bool { return path.Base(folder) == path.Base(name) })
		}
		if at >= 0 {
			folders[name] = all[at]
		}
	}
	return folders, err
}
