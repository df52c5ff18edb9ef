// Package note makes an entry of one note, for every reader of release notes.
//
// A reader finds where a note starts and ends, and what its surroundings say of it. That is a Draft.
// From its text, tags.go then takes kinds, scopes and marks for action, and trailer.go the
// pull requests, authors and SIGs. labels.go holds the words of headings and tags.
package note

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"almanac/internal/git"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
)

// Reader reads the notes of one file. It may be used from any goroutine.
type Reader struct {
	File         *source.File
	Repository   git.Repository
	Definitions  markup.Definitions // of links, from elsewhere in the file
	IssuesArePRs bool               // the file's tool links pull requests as /issues/N

	base     string             // for relative links
	sections map[string]Meaning // from the config
	meanings sync.Map           // of the headings met so far, by LabelKey
}

// NewReader starts on a file whose project is identified.
func NewReader(file *source.File) *Reader {
	return &Reader{File: file, Repository: file.Identity.Repository, Definitions: markup.Definitions{}, base: file.Origin().URL, sections: configuredSections(file.Project.Sections)}
}

// Draft is a note as its reader found it.
type Draft struct {
	Markdown string
	Line     int
	Section  string // the nearest heading, as written
	Title    string // of the commit, which may give the kind where the text is another
	Meaning         // of the headings above it, or of the format's own fields

	IsBare bool // the format has fields for references, so those in the text stay there
}

// Entry makes the entry. Its kind is "other" if nothing says more.
func (reader *Reader) Entry(draft Draft) *model.Entry {
	entry := &model.Entry{Kind: draft.Kind, Role: draft.Role, Section: draft.Section, Source: reader.File.Pos(draft.Line)}
	if draft.Markdown = withEmoji(draft.Markdown); draft.Action {
		entry.Action = model.ActionMarked
	}
	switch {
	case draft.Role == model.RoleContributor:
		entry.Kind, entry.Action, entry.Content = "", "", reader.Render(draft.Markdown, draft.Line)
	case draft.IsBare:
		entry.Content = reader.Render(draft.Markdown, draft.Line)
		reader.readOpening(draft.Markdown, entry)
	case draft.Kind != model.KindDependency || !readDependency(draft.Markdown, entry):
		refs := references{Reader: reader, entry: entry}
		text := refs.cutTrailers(refs.cutLeader(reader.cutTags(draft.Markdown, entry)))
		if strings.Trim(text, " .\n") == "" {
			text = draft.Markdown
		}
		if entry.Content = reader.Render(text, draft.Line); len(entry.PRs) == 0 {
			refs.takeFromText(text)
			refs.takeFromSentences(text)
		}
		reader.readOpening(text, entry)
	}
	if label, _, ok := strings.Cut(draft.Title, ": "); ok && !strings.HasPrefix(draft.Markdown, label) {
		reader.readLabel(label, false, entry)
	}
	entry.Kind = cmp.Or(entry.Kind, model.KindOther)
	return entry
}

// Cite makes a pull request the first that a note announces.
func (reader *Reader) Cite(entry *model.Entry, pr int) {
	cite(entry, pr, model.Link{Label: prLabel(reader.Repository, pr), URL: reader.Repository.PR(pr)})
}

// CiteNumber is Cite for a number that is written "#12". On GitHub that may be an issue, and on GitLab it is.
func (reader *Reader) CiteNumber(entry *model.Entry, number int) {
	link := model.Link{Label: "#" + strconv.Itoa(number), URL: reader.Repository.Issue(number)}
	if reader.Repository.IsGitLab {
		entry.Refs = appendNew(entry.Refs, link)
	} else {
		cite(entry, number, link)
	}
}

func cite(entry *model.Entry, pr int, link model.Link) {
	entry.PRs = lists.Union([]int{pr}, entry.PRs)
	entry.Refs = slices.Insert(slices.DeleteFunc(entry.Refs, func(ref model.Link) bool { return ref.Label == link.Label }), 0, link)
}

// Options gives the options for markup that starts on a line of the file.
func (reader *Reader) Options(line int) *markup.Options {
	return &markup.Options{Source: reader.File.Pos(line), Log: reader.File.Log, Repository: reader.Repository, Base: reader.base, Definitions: reader.Definitions}
}

// Render renders Markdown of the file as it is.
func (reader *Reader) Render(markdown string, line int) markup.Content {
	return markup.Note(markdown, reader.Options(line))
}

// IsLabel reports whether a text is nothing but a well-known label, such as "Bug fixes".
func IsLabel(text string) bool { return labels[LabelKey(text)] != Meaning{} }
