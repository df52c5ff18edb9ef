package history

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/git"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/version"
	"almanac/internal/words"
)

// Tag is a tag that names a version.
type Tag struct {
	git.Tag
	Version version.Version // its Package is the tag's prefix, or "" for the repository's own releases
	Parent  *Tag            // by Graph.Trace
}

// Series holds the tags of each package, oldest version first. The repository's own are under "".
type Series map[string][]*Tag

var underscored = words.Pattern(`\d(_\d+)+`)

// ReadTags lists the tags that are versions. A prefix that is the repository's name, or a word such as "release", names no package.
func ReadTags(top, pattern, repository string) (Series, error) {
	tags, err := git.DatedTags(top, pattern)
	series := Series{}
	for _, tag := range tags {
		name := tag.Name
		if !strings.Contains(name, ".") {
			name = underscored().ReplaceAllStringFunc(name, func(numbers string) string { return strings.ReplaceAll(numbers, "_", ".") })
		}
		v, ok := version.Parse(name)
		if !ok {
			continue
		}
		if p := v.Package; p != "" && (strings.EqualFold(p, repository) || strings.EqualFold(p, "rel") || source.IsNotesFolder(p) && !strings.Contains(p, "/")) {
			v = v.WithoutPackage()
		}
		series[v.Package] = append(series[v.Package], &Tag{Tag: tag, Version: v})
	}
	for name, tags := range series {
		series[name] = inOrder(tags)
	}
	return series, err
}

// inOrder sorts tags, and drops those such as "v1" and "v1.2" that only point at the latest of their line.
func inOrder(tags []*Tag) []*Tag {
	if slices.ContainsFunc(tags, func(t *Tag) bool { return len(t.Version.Numbers) > 1 }) {
		tags = slices.DeleteFunc(tags, func(t *Tag) bool { return len(t.Version.Numbers) == 1 })
	}
	slices.SortStableFunc(tags, func(a, b *Tag) int { return len(b.Version.Numbers) - len(a.Version.Numbers) })
	slices.SortStableFunc(tags, byVersion)
	return slices.CompactFunc(tags, func(a, b *Tag) bool { return a.Version.Key() == b.Version.Key() })
}

func byVersion(a, b *Tag) int { return version.Compare(a.Version, b.Version) }

// Packages lists the series' names in order.
func (s Series) Packages() []string { return slices.Sorted(maps.Keys(s)) }

// Of gives the tags of the package that a file belongs to, or that it names.
func (s Series) Of(file *source.File, named string) []*Tag {
	folder := file.PackageFolder()
	for _, name := range []string{named, folder, file.Identity.Name, path.Base(folder)} {
		for _, prefix := range s.Packages() {
			if name != "" && prefix != "" && (strings.EqualFold(prefix, name) || prefix[0] == '@' && strings.EqualFold(path.Base(prefix), name)) {
				return s[prefix]
			}
		}
	}
	if file.Source.Tags != "" && len(s) == 1 {
		return s[s.Packages()[0]]
	}
	// A package that is tagged by no name of its own may have other numbers than the repository.
	if folder != "." {
		return nil
	}
	return s[""]
}

// Release gives the tag's release, with no notes yet.
func (t *Tag) Release(file *source.File) *model.Release {
	release := &model.Release{Version: t.Version, Date: t.Date, Status: model.StatusOf(t.Version), Source: file.Pos(0), Origin: file.Origin(), Follows: &version.Version{}}
	if t.Parent != nil {
		*release.Follows = t.Parent.Version.WithoutPackage()
	}
	if t.Name == "" {
		release.Status = model.Unreleased
	}
	return release
}

// Unreleased stands for what no tag holds yet.
func Unreleased(pkg string) *Tag {
	if pkg == "" {
		return &Tag{Version: version.Version{Raw: "Unreleased"}}
	}
	return &Tag{Version: version.Version{Raw: pkg + "@Unreleased", Package: pkg}}
}

// DateReleases gives undated releases the dates of their tags. It runs git only where a release lacks a date.
func DateReleases(results []*source.Result) {
	bySource := map[*config.Source]Series{}
	for _, result := range results {
		file := result.File
		for _, release := range result.Releases {
			if release.Date != "" || release.Status == model.Unreleased {
				continue
			}
			series, known := bySource[file.Source]
			if !known {
				if top, _ := file.InRepository(); file.IsAtHome() {
					// Dates are an extra, so a site also builds without git.
					series, _ = ReadTags(top, "", file.Identity.Repository.Name())
				}
				bySource[file.Source] = series
			}
			if len(series) == 0 {
				break
			}
			// "lamp-1.2.0.md" names the tag of a heading that says only "1.2.0".
			named, _ := version.Parse(strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name)))
			tags, v := series.Of(file, cmp.Or(release.Version.Package, named.Package)), release.Version.WithoutPackage()
			if p := release.Version.Package; len(tags) > 0 && p != "" && tags[0].Version.Package == "" && len(series) > 1 && !strings.EqualFold(p, file.Identity.Name) {
				continue
			}
			isSame := func(t *Tag) bool {
				return t.Version.Number(1) == v.Number(1) && t.Version.WithoutPackage().Key() == v.Key()
			}
			if at := slices.IndexFunc(tags, isSame); at >= 0 {
				release.TagDate = tags[at].Date
			}
		}
	}
}
