// Package krel reads the JSON that Kubernetes' release tool writes: one release
// per file, its version in the file's name, its notes keyed by pull request.
package krel

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/note"
	"almanac/internal/version"
	"almanac/internal/words"
)

// Kind is the reader.
var Kind = source.Kind{Name: "krel", Extensions: []string{".json"}, HasNotes: true, Match: match, Count: source.CountObjects, Read: read}

type record struct {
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

var versionInName = words.Pattern(`(?i)\d+\.\d+(\.\d+)?(-(alpha|beta|rc)\.?\d+)?`)

func read(file *source.File) *source.Result {
	v, ok := version.Parse("v" + versionInName().FindString(path.Base(file.Name)))
	if !ok {
		file.Log.Error(file.Pos(1), "no-version", "the file's name does not say which release it is", "name it like release-notes-1.30.0.json")
		return nil
	}
	release := &model.Release{Version: v, Status: model.StatusOf(v), Source: file.Pos(1), Origin: file.Origin()}
	result := &source.Result{Releases: []*model.Release{release}, Supplement: true}
	reader := note.NewReader(file)
	ok = source.EachJSON(file, func(n record, pos diag.Pos) {
		if repository, _, found := strings.Cut(markup.WebURL(n.PRURL), "/pull/"); found && file.Identity.RepositoryFrom != source.FromData {
			file.SetRepository(git.RepositoryAt(repository), source.FromData)
			reader.Repository = file.Identity.Repository
		}
		// A map is the release team's correction, and krel publishes what they have corrected.
		if !n.DoNotPublish || n.IsMapped {
			release.Entries = append(release.Entries, n.entry(reader, pos))
		}
	})
	if !ok {
		return nil
	}
	return result
}

func (n record) entry(reader *note.Reader, pos diag.Pos) *model.Entry {
	entry := reader.Entry(note.Draft{Markdown: n.Text, Line: pos.Line, Meaning: note.Meaning{Action: n.Action}, IsBare: true})
	labelled := lists.Map(n.Kinds, func(label string) model.Kind {
		meaning, _ := reader.Label(note.LabelKey(label))
		return meaning.Kind
	})
	kinds := slices.DeleteFunc(slices.Clone(model.Kinds), func(kind model.Kind) bool { return kind == model.KindOther || !slices.Contains(labelled, kind) })
	entry.Kind, entry.MoreKinds = model.KindOther, nil
	if len(kinds) > 0 {
		entry.Kind, entry.MoreKinds = kinds[0], kinds[1:]
	}
	if n.PRNumber > 0 {
		entry.PRs = []int{n.PRNumber}
		entry.Refs = []model.Link{{Label: "#" + strconv.Itoa(n.PRNumber), URL: cmp.Or(markup.WebURL(n.PRURL), reader.Repository.PR(n.PRNumber))}}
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
	parts := strings.FieldsFunc(label, func(r rune) bool { return r == '-' })
	return strings.Join(lists.Map(parts, func(word string) string {
		if slices.Contains(initialisms, word) {
			return strings.ToUpper(word)
		}
		letters := []rune(word)
		return strings.ToUpper(string(letters[:1])) + string(letters[1:])
	}), " ")
}
