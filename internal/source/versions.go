package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"almanac/internal/config"
	"almanac/internal/git"
	"almanac/internal/lists"
	"almanac/internal/parallel"
	"almanac/internal/version"
)

const noVersion Reason = "not named for a version"

// Copies places a file among the versions of its source.
type Copies struct {
	Versions   []version.Version // all of them, oldest first
	Superseded bool              // a newer version has the file too
}

// Key is the file's name without its version, so that it is the same in every copy: "spec.html" of "spec-1.2.html" and of "spec/1.2.html".
func (f *File) Key() string {
	before, after, found := strings.Cut(f.Name, f.Version.Raw)
	if !found || f.Version.Raw == "" || !strings.Contains(filepath.Base(f.Source.Path), config.VersionSlot) || !f.IsAskedFor() {
		return f.Name
	}
	if before = strings.TrimRight(before, "-_. "); before == "" {
		return cmp.Or(strings.TrimLeft(strings.TrimSuffix(after, path.Ext(after)), "-_. "), filepath.Base(filepath.Dir(f.Source.Path))) + path.Ext(after)
	}
	return before + after
}

// relateCopies tells the files of one source, which are in version order, of each other.
func relateCopies(files []*File) {
	files = slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.LeftOut != "" })
	versions := lists.Map(lists.Runs(files, func(f *File) string { return f.Version.Raw }), func(run []*File) version.Version { return run[0].Version })
	newest := map[string]string{} // by key, the last version that has the file
	for _, file := range slices.Backward(files) {
		key := file.Key()
		newest[key] = cmp.Or(newest[key], file.Version.Raw)
		file.Copies = Copies{versions, newest[key] != file.Version.Raw}
	}
}

// wildcards turns a quoted path into an expression that captures its version.
var wildcards = strings.NewReplacer(regexp.QuoteMeta(config.VersionSlot), `([^/]+)`, `\*\*/`, `(?:[^/]*/)*?`, `\*`, `[^/]*`, `\?`, `[^/]`)

// addVersionFolders adds each copy that a path with {version} matches, oldest first.
func (f *finder) addVersionFolders(source *config.Source) error {
	written := strings.TrimSuffix(filepath.ToSlash(filepath.Clean(source.Path)), "/**") // a folder stands for all below it
	pattern := regexp.MustCompile("^" + wildcards.Replace(regexp.QuoteMeta(written)) + "$")
	paths, root := matches(filepath.FromSlash(strings.ReplaceAll(written, config.VersionSlot, "*")))
	start, spellings := len(f.files), map[string]string{}
	var copies []File
	for _, name := range paths {
		match := pattern.FindStringSubmatch(filepath.ToSlash(name))
		if match == nil {
			continue
		}
		if !strings.Contains(written, "**") {
			root = name // it counts as named, whereas "**" also comes across files that nobody meant
		}
		v, ok := version.Parse(match[1])
		key := v.Key()
		if named, isGuides := GuideVersion(match[1]); source.Kind == "guide" && isGuides && (!ok || named.Suffix != v.Suffix) {
			v, key, ok = named, match[1], true
		}
		switch other := cmp.Or(spellings[key], v.Raw); {
		case !ok:
			f.files = append(f.files, &File{Path: name, Source: source, Log: f.log, LeftOut: noVersion})
		case other != v.Raw:
			f.log.Error(source.Pos, "collision", fmt.Sprintf("%s and %s are one release, and %s has a copy for each", other, v.Raw, source.Path), "remove one")
		default:
			spellings[key] = v.Raw
			copies = append(copies, File{Path: name, Source: source, Version: v, root: root})
		}
	}
	err := f.addSideBySide(copies)
	slices.SortStableFunc(f.files[start:], func(a, b *File) int { return version.Compare(a.Version, b.Version) })
	relateCopies(f.files[start:])
	return err
}

// addSideBySide adds the path of each copy, on all cores. A folder that several link to is part of each.
func (f *finder) addSideBySide(copies []File) error {
	for _, each := range copies {
		f.walked[realPath(each.Path)] = true // a link to another version repeats it
	}
	finders, errs := make([]finder, len(copies)), make([]error, len(copies))
	parallel.For(len(copies), func(_, i int) {
		finders[i] = *f
		finders[i].files, finders[i].walked = nil, maps.Clone(f.walked)
		errs[i] = finders[i].addPath(copies[i], copies[i].Path, copies[i].root)
	})
	for _, own := range finders {
		f.files = append(f.files, own.files...)
		maps.Copy(f.walked, own.walked)
	}
	return cmp.Or(errs...)
}

// addTags adds the source's path as each matching tag has it, oldest first. A file is shown as "docs@v1.2/a.md".
func (f *finder) addTags(source *config.Source) error {
	absolute := realPath(source.Path)
	top := git.Top(absolute)
	if top == "" {
		return errors.New("it has tags, but lies in no git repository")
	}
	inner, _ := below(top, absolute)
	names, err := git.Tags(top, source.Tags)
	var copies []File
	for _, tag := range names {
		if v, ok := version.Parse(tag); ok {
			v.Raw, v.Package = strings.TrimLeft(v.Raw[len(v.Package):], "@/-_"), ""
			copies = append(copies, File{Path: source.Path + "@" + tag, Source: source, Log: f.log, Version: v, Tag: tag, real: absolute, root: absolute, base: realPath(f.site.Dir())})
		}
	}
	copies = releasesAmong(copies)
	if err == nil && len(copies) == 0 && !source.Optional {
		return fmt.Errorf("no tag that matches %q is a version", source.Tags)
	}
	blobs, errs := make([][]git.Blob, len(copies)), make([]error, len(copies))
	parallel.For(len(copies), func(_, i int) { blobs[i], errs[i] = git.List(top, copies[i].Tag, inner) })
	sizes, total := map[string]int{}, 0
	for _, blob := range slices.Concat(blobs...) {
		total += blob.Size - sizes[blob.ID] // what tags share counts once
		sizes[blob.ID] = blob.Size
	}
	if total > MaxBytes {
		return fmt.Errorf("its tags hold more than the limit of %d MiB", MaxBytes>>20)
	}
	contents, readErr := git.Contents(top, slices.Sorted(maps.Keys(sizes)))
	if err = cmp.Or(err, cmp.Or(errs...), readErr); err != nil {
		return err
	}
	start := len(f.files)
	for i, like := range copies {
		if len(blobs[i]) == 0 && len(f.files) > start && !slices.Contains(source.Ignore, "missing-source") {
			f.log.Warn(source.Pos, "missing-source", fmt.Sprintf("the tag %s has no %s, so the version before it is taken to hold", like.Tag, inner), "if the files have moved, narrow the tags")
		}
		tree := fstest.MapFS{}
		for _, blob := range blobs[i] {
			name := strings.TrimPrefix(blob.Path, inner+"/")
			if blob.Path == inner {
				name, like.real, like.Named = path.Base(inner), filepath.Dir(absolute), true
				like.Path = filepath.Dir(source.Path) + "@" + like.Tag
			}
			tree[name] = &fstest.MapFile{Data: contents[blob.ID]}
			if blob.IsLink {
				tree[name].Mode = fs.ModeSymlink
			}
		}
		in := &folder{tagged: tree, exclude: source.Exclude}
		like.FS = in
		err = cmp.Or(err, f.walk(in, &like))
	}
	relateCopies(f.files[start:])
	return err
}

// releasesAmong sorts tagged copies, and keeps one for each release. A pre-release counts only until its final release is tagged.
func releasesAmong(copies []File) []File {
	slices.SortStableFunc(copies, func(a, b File) int {
		return cmp.Or(version.Compare(a.Version, b.Version), cmp.Compare(len(b.Version.Numbers), len(a.Version.Numbers)))
	})
	copies = slices.CompactFunc(copies, func(a, b File) bool { return a.Version.Key() == b.Version.Key() })
	isTagged := map[string]bool{}
	for _, like := range copies {
		isTagged[like.Version.Key()] = true
	}
	return slices.DeleteFunc(copies, func(like File) bool { return like.Version.IsPrerelease() && isTagged[like.Version.Final().Key()] })
}
