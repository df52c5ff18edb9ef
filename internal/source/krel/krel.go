// Package krel reads the JSON that Kubernetes' release tool writes: one release
// per file, its version in the file's name, its notes keyed by pull request.
package krel

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/changelog"
	"almanac/internal/version"
)

// Kind is the reader.
var Kind = source.Kind{Name: "krel", Extensions: []string{".json"}, HasNotes: true, Match: match, Count: source.CountObjects, Read: read}

type note struct {
	Text          string
	Author        string
	PRURL         string `json:"pr_url"`
	PRNumber      int    `json:"pr_number"`
	Areas         []string
	Kinds         []string
	SIGs          []string
	Documentation []struct{ Description, URL, Type string }
	Action        bool `json:"action_required"`
	DoNotPublish  bool `json:"do_not_publish"`
	IsMapped      bool `json:"is_mapped"`
}

func match(file *source.File) bool {
	return strings.HasPrefix(strings.TrimSpace(file.Text), "{") && strings.Contains(file.Text, `"pr_number"`)
}

var versionInName = regexp.MustCompile(`(?i)\d+\.\d+(\.\d+)?(-(alpha|beta|rc)\.?\d+)?`)

func read(file *source.File) *source.Result {
	v, ok := version.Parse("v" + versionInName.FindString(path.Base(file.Name)))
	if !ok {
		file.Log.Error(file.Pos(1), "no-version", "the file's name does not say which release it is", "name it like release-notes-1.30.0.json")
		return nil
	}
	release := &model.Release{Version: v, Status: model.Released, Source: file.Pos(1), Origin: file.Origin()}
	if v.IsPrerelease() {
		release.Status = model.Prerelease
	}
	result := &source.Result{Releases: []*model.Release{release}, Supplement: true}
	ok = source.EachJSON(file, func(n note, pos diag.Pos) {
		if repository, _, found := strings.Cut(markup.WebURL(n.PRURL), "/pull/"); found && file.Identity.RepositoryFrom != source.FromData {
			file.SetRepository(model.RepositoryAt(repository), source.FromData)
		}
		// A map is the release team's correction, and krel publishes what they have corrected.
		if !n.DoNotPublish || n.IsMapped {
			release.Entries = append(release.Entries, n.entry(file, pos))
		}
	})
	if !ok {
		return nil
	}
	return result
}

func (n note) entry(file *source.File, pos diag.Pos) *model.Entry {
	entry := changelog.ReadNote(file, n.Text, pos)
	var kinds []model.Kind
	for _, kind := range model.Kinds {
		if slices.ContainsFunc(n.Kinds, func(label string) bool { return changelog.LabelKind(label) == kind }) && kind != model.KindOther {
			kinds = append(kinds, kind)
		}
	}
	if entry.Kind, entry.MoreKinds = model.KindOther, nil; len(kinds) > 0 {
		entry.Kind, entry.MoreKinds = kinds[0], kinds[1:]
	}
	if n.Action {
		entry.Action = model.ActionMarked
	}
	if n.PRNumber > 0 {
		entry.PRs = []int{n.PRNumber}
		entry.Refs = []model.Link{{Label: "#" + strconv.Itoa(n.PRNumber), URL: cmp.Or(markup.WebURL(n.PRURL), file.Identity.Repository.PR(n.PRNumber))}}
	}
	for _, document := range n.Documentation {
		if address := markup.WebURL(document.URL); address != "" {
			label := "docs"
			if strings.EqualFold(document.Type, "KEP") {
				label = "KEP"
			}
			entry.Refs = append(entry.Refs, model.Link{Label: label, URL: address})
		}
	}
	if n.Author != "" {
		entry.Authors = []string{n.Author}
	}
	for _, sig := range n.SIGs {
		entry.SIGs = append(entry.SIGs, sigName(sig))
	}
	entry.Subjects = append(entry.Subjects, n.Areas...)
	return entry
}

var initialisms = []string{"api", "cli", "aws", "gcp", "ui"}

// sigName gives "API Machinery" for "api-machinery".
func sigName(label string) string {
	words := strings.FieldsFunc(label, func(r rune) bool { return r == '-' })
	for i, word := range words {
		letters := []rune(word)
		if words[i] = strings.ToUpper(string(letters[:1])) + string(letters[1:]); slices.Contains(initialisms, word) {
			words[i] = strings.ToUpper(word)
		}
	}
	return strings.Join(words, " ")
}
