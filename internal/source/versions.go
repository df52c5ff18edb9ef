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
	"almanac/internal/parallel"
	"almanac/internal/version"
)

// versionSlot stands for the version in a source's path.
const versionSlot = "{version}"

const noVersion Reason = "not named for a version"

// addVersionFolders adds each copy that a path with {version} matches, oldest first.
func (f *finder) addVersionFolders(source *config.Source) error {
	pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(filepath.Clean(source.Path)), regexp.QuoteMeta(versionSlot), `([^/\\]+)`) + "$")
	paths, err := filepath.Glob(strings.ReplaceAll(source.Path, versionSlot, "*"))
	start := len(f.files)
	for _, name := range paths {
		match := pattern.FindStringSubmatch(filepath.Clean(name))
		if match == nil {
			continue
		}
		if v, ok := version.Parse(match[1]); ok {
			err = cmp.Or(err, f.addPath(File{Source: source, Version: v}, name, name))
		} else {
			f.files = append(f.files, &File{Path: name, Source: source, Log: f.log, LeftOut: noVersion})
		}
	}
	slices.SortStableFunc(f.files[start:], func(a, b *File) int { return version.Compare(a.Version, b.Version) })
	return err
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
	slices.SortStableFunc(copies, func(a, b File) int { return version.Compare(a.Version, b.Version) })
	blobs, errs := make([][]git.Blob, len(copies)), make([]error, len(copies))
	parallel.For(len(copies), func(_, i int) { blobs[i], errs[i] = git.List(top, copies[i].Tag, inner) })
	sizes, total := map[string]int{}, 0
	for _, blob := range slices.Concat(blobs...) {
		total, sizes[blob.ID] = total+blob.Size-sizes[blob.ID], blob.Size
	}
	if total > MaxBytes {
		return fmt.Errorf("its tags hold more than the limit of %d MiB", MaxBytes>>20)
	}
	contents, readErr := git.Contents(top, slices.Sorted(maps.Keys(sizes)))
	if err = cmp.Or(err, cmp.Or(errs...), readErr); err != nil {
		return err
	}
	for i, like := range copies {
		tree := fstest.MapFS{}
		for _, blob := range blobs[i] {
			name := strings.TrimPrefix(blob.Path, inner+"/")
			if blob.Path == inner {
				name, like.real, like.Named = path.Base(inner), filepath.Dir(absolute), true
				like.Path = filepath.Dir(source.Path) + "@" + like.Tag
			}
			if tree[name] = (&fstest.MapFile{Data: contents[blob.ID]}); blob.IsLink {
				tree[name].Mode = fs.ModeSymlink
			}
		}
		in := &folder{tagged: tree, exclude: source.Exclude}
		like.FS = in
		err = cmp.Or(err, f.walk(in, &like))
	}
	return err
}
