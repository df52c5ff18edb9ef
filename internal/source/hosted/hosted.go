// Package hosted reads the JSON in which GitHub's and GitLab's APIs list releases.
package hosted

import (
	"cmp"
	"fmt"
	"strings"

	"almanac/internal/date"
	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/source/changelog"
	"almanac/internal/textfile"
	"almanac/internal/version"
)

// GitHub and GitLab read the releases with their notes. Dates takes either list, and only dates the releases of other sources.
var (
	GitHub = kind("github-releases", isList, read)
	GitLab = kind("gitlab-releases", func(file *source.File) bool { return isList(file) && strings.Contains(file.Text, `"released_at"`) }, read)
	Dates  = kind("release-dates", nil, readDates)
)

func kind(name string, match func(*source.File) bool, read func(*source.File) *source.Result) source.Kind {
	return source.Kind{Name: name, Extensions: []string{".json"}, HasNotes: true, Match: match, Count: source.CountObjects, Read: read}
}

// Record is what Almanac reads of a release. Package fetch saves no more, since counts of downloads change all the time.
type Record struct {
	Tag  string `json:"tag_name"`
	Name string `json:"name,omitempty"`

	// GitHub's.
	Body       string `json:"body,omitempty"`
	Page       string `json:"html_url,omitempty"`
	Published  string `json:"published_at,omitempty"`
	Draft      bool   `json:"draft,omitempty"`
	Prerelease bool   `json:"prerelease,omitempty"`

	// GitLab's.
	Description string `json:"description,omitempty"`
	Released    string `json:"released_at,omitempty"`
	Upcoming    bool   `json:"upcoming_release,omitempty"`
	Links       struct {
		Self string `json:"self"`
	} `json:"_links,omitzero"`

	pos diag.Pos
}

func isList(file *source.File) bool {
	return strings.HasPrefix(strings.TrimSpace(file.Text), "[") && strings.Contains(file.Text, `"tag_name"`)
}

// records leaves out drafts, which only people with push access can see.
func records(file *source.File) (list []Record, ok bool) {
	ok = source.EachJSON(file, func(r Record, pos diag.Pos) {
		if address, _, found := strings.Cut(r.page(), "/releases/"); found && file.Identity.RepositoryFrom != source.FromData {
			address, isGitLab := strings.CutSuffix(address, "/-")
			file.SetRepository(git.Repository{URL: address, IsGitLab: isGitLab}, source.FromData)
		}
		if r.pos = pos; !r.Draft {
			list = append(list, r)
		}
	})
	return list, ok
}

func read(file *source.File) *source.Result {
	list, ok := records(file)
	if !ok {
		return nil
	}
	releases := make([]*model.Release, len(list))
	parallel.For(len(list), func(_, i int) {
		releases[i] = list[i].release(file)
		if body, ok := textfile.Decode([]byte(cmp.Or(list[i].Body, list[i].Description)), file.Path, file.Log); ok && textfile.LinesFit(body, file.Path, file.Log) {
			changelog.ReadBody(file, body, releases[i])
		}
	})
	result := &source.Result{}
	for i, release := range releases {
		if len(release.Version.Numbers) > 0 {
			result.Releases = append(result.Releases, release)
			continue
		}
		file.Log.Warn(release.Source, "no-version", fmt.Sprintf("the tag %q is not a version, so its notes have none", list[i].Tag), "remove it from the file, or ignore this code")
		result.Loose = append(result.Loose, release.Entries...)
	}
	return result
}

func readDates(file *source.File) *source.Result {
	list, _ := records(file)
	result := &source.Result{}
	for _, r := range list {
		if release := r.release(file); len(release.Version.Numbers) > 0 && release.Status != model.Unreleased {
			result.Published = append(result.Published, release)
		}
	}
	return result
}

func (r Record) page() string { return markup.WebURL(cmp.Or(r.Page, r.Links.Self)) }

func (r Record) release(file *source.File) *model.Release {
	release := &model.Release{Date: date.Find(cmp.Or(r.Published, r.Released), "").ISO, Status: model.Released, Source: r.pos, Origin: file.Origin()}
	release.Origin.URL = cmp.Or(r.page(), release.Origin.URL)
	var ok bool
	if release.Version, ok = version.Parse(r.Tag); !ok {
		release.Version, _ = version.Parse(r.Name)
	}
	if r.Upcoming {
		release.Status = model.Unreleased
	} else if r.Prerelease || release.Version.IsPrerelease() {
		release.Status = model.Prerelease
	}
	if strings.TrimPrefix(r.Name, "v") != strings.TrimPrefix(r.Tag, "v") {
		release.Heading = r.Name
	}
	return release
}
