package notefile

import (
	"maps"
	"path"
	"slices"
	"strings"

	"almanac/internal/git"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source/history"
)

// place gives the files of one source and project their releases. A file belongs to each tag that holds
// it while the tag before does not: one tag, or one on each branch that the change was backported to.
func place(files []*noteFile) {
	first := files[0].File
	byPackage := map[string][]*noteFile{}
	for _, f := range files {
		for _, same := range lists.GroupBy(f.drafts, func(d draft) string { return d.pkg }) {
			byPackage[same[0].pkg] = append(byPackage[same[0].pkg], f)
		}
	}
	needsGit := slices.ContainsFunc(files, func(f *noteFile) bool { return f.format.isKept })
	series, err := tagsOf(files[0])
	fail := func(err error) {
		first.Log.Error(first.Pos(1), "git", "cannot tell which release a note file belongs to: "+err.Error(), "")
	}
	if err != nil && needsGit {
		fail(err)
		return
	}
	if needsGit && len(series.Of(first, "")) == 0 {
		first.Log.Warn(first.Pos(1), "no-release", "no git tag of this project names a version, so all its note files count as unreleased",
			`run "git fetch --tags", or set the source's kind to note-files and its tags to a pattern`)
	}
	for _, pkg := range slices.Sorted(maps.Keys(byPackage)) {
		tags := series.Of(first, pkg)
		if len(byPackage) > 1 && len(tags) > 0 && pkg != "" && tags[0].Version.Package == "" {
			tags = nil
		}
		if err := placeInTags(byPackage[pkg], pkg, tags); err != nil {
			fail(err)
		}
	}
	for _, f := range files {
		f.OfPackages = len(byPackage) > 1
	}
}

func tagsOf(f *noteFile) (history.Series, error) {
	if !f.File.IsAtHome() {
		return nil, nil
	}
	top, _ := f.File.InRepository()
	if _, err := git.Head(top); err != nil {
		return nil, err
	}
	return history.ReadTags(top, f.File.Source.Tags, f.reader.Repository.Name())
}

func placeInTags(files []*noteFile, pkg string, tags []*history.Tag) error {
	byPath := map[string]*noteFile{}
	top, folder := files[0].File.InRepository()
	for _, f := range files {
		_, name := f.File.InRepository()
		byPath[name] = f
		for folder != "." && !strings.HasPrefix(name, folder+"/") {
			folder = path.Dir(folder) // up to the one that holds all the files
		}
	}
	placed := map[*noteFile]bool{}
	if len(tags) > 0 {
		graph, err := history.ReadGraph(top, history.Tips(tags), false)
		if err != nil {
			return err
		}
		tags, _ = graph.Trace(tags)
		added, renamed, err := git.Added(top, folder, lists.Map(tags, stepTo))
		if err != nil {
			return err
		}
		for i, tag := range tags {
			holders := filesNamed(added[i], byPath, renamed)
			for _, f := range holders {
				f.list(tag, pkg)
				placed[f] = true
			}
			// A release with no note is still a step of an upgrade, once the project has taken up note files.
			if len(holders) == 0 && len(placed) > 0 {
				files[0].Releases = append(files[0].Releases, tag.Release(files[0].File))
			}
		}
	}
	for _, f := range files {
		if !placed[f] {
			f.list(history.Unreleased(pkg), pkg).Follows = nil
		}
	}
	return nil
}

func stepTo(tag *history.Tag) git.Step {
	if tag.Parent == nil {
		return git.Step{To: tag.Tree}
	}
	return git.Step{From: tag.Parent.Tree, To: tag.Tree}
}

// filesNamed finds files by the names that they once had.
func filesNamed(names []string, byPath map[string]*noteFile, renamed map[string]string) (files []*noteFile) {
	for _, name := range names {
		for range len(renamed) {
			if byPath[name] != nil || renamed[name] == "" {
				break
			}
			name = renamed[name]
		}
		if f := byPath[name]; f != nil && !slices.Contains(files, f) {
			files = append(files, f)
		}
	}
	return files
}

func (f *noteFile) list(tag *history.Tag, pkg string) *model.Release {
	release := tag.Release(f.File)
	release.Entries, release.Source = f.entries(pkg), f.File.Pos(1)
	f.Releases = append(f.Releases, release)
	return release
}
