// Package ghreleases reads the JSON of GitHub's "list releases" API.
package ghreleases

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"almanac/internal/date"
	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/source/changelog"
	"almanac/internal/textfile"
	"almanac/internal/version"
)

// Kind is the reader.
var Kind = source.Kind{Name: "github-releases", Extensions: []string{".json"}, Match: match, Read: read}

type record struct {
	Tag        string `json:"tag_name"`
	Name       string
	Body       string
	Page       string `json:"html_url"`
	Published  string `json:"published_at"`
	Draft      bool
	Prerelease bool

	pos diag.Pos
}

func match(file *source.File) bool {
	return strings.HasPrefix(strings.TrimSpace(file.Text), "[") && strings.Contains(file.Text, `"tag_name"`)
}

func read(file *source.File) *source.Result {
	result := &source.Result{Repository: model.Repository(file.Project.Repository)}
	var records []record
	ok := source.EachJSON(file, func(r record, pos diag.Pos) {
		if repository, _, found := strings.Cut(markup.WebURL(r.Page), "/releases/"); found {
			result.Repository = cmp.Or(result.Repository, model.Repository(repository))
		}
		// Only people with push access can see a draft.
		if r.pos = pos; !r.Draft {
			records = append(records, r)
		}
	})
	if !ok {
		return nil
	}
	releases := make([]*model.Release, len(records))
	parallel.For(len(records), func(_, i int) { releases[i] = records[i].release(file, result.Repository) })
	for i, release := range releases {
		if len(release.Version.Numbers) > 0 {
			result.Releases = append(result.Releases, release)
			continue
		}
		file.Log.Warn(release.Source, "no-version", fmt.Sprintf("the tag %q is not a version, so its notes have none", records[i].Tag), "remove it from the file, or ignore this code")
		result.Loose = append(result.Loose, release.Entries...)
	}
	result.Project = path.Base(cmp.Or(string(result.Repository), strings.TrimSuffix(file.Name, path.Ext(file.Name))))
	return result
}

func (r record) release(file *source.File, repository model.Repository) *model.Release {
	release := &model.Release{Date: date.Find(r.Published, "").ISO, Status: model.Released, Source: r.pos, Origin: file.Origin()}
	release.Origin.URL = cmp.Or(markup.WebURL(r.Page), release.Origin.URL)
	var ok bool
	if release.Version, ok = version.Parse(r.Tag); !ok {
		release.Version, _ = version.Parse(r.Name)
	}
	if r.Prerelease || release.Version.IsPrerelease() {
		release.Status = model.Prerelease
	}
	if strings.TrimPrefix(r.Name, "v") != strings.TrimPrefix(r.Tag, "v") {
		release.Heading = r.Name
	}
	if body, ok := textfile.Decode([]byte(r.Body), file.Path, file.Log); ok && textfile.LinesFit(body, file.Path, file.Log) {
		changelog.ReadBody(file, repository, body, release)
	}
	return release
}
