// Package notefile reads notes that are kept one to a file, so that branches do not
// collide in a changelog, and Envoy's files of one release each.
//
// formats.go tells the tools' files apart and reads them. A file does not say
// which release it belongs to; place.go asks git.
package notefile

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/note"
	"almanac/internal/words"
)

// Kind reads the files of all the tools.
var Kind = source.Kind{
	Name: source.NoteFilesKind, Extensions: []string{".md", ".markdown", ".rst", ".txt", ".yaml", ".yml"}, TakesName: isTowncrierName,
	HasNotes: true, Match: match, Count: source.CountLines, Start: start,
}

// toolFolder matches the folders that hold nothing but note files and their tool's own.
var toolFolder = words.Pattern(`(?i)^(\.changesets?|\.chloggen|(change(log|s)?|news)\.d|news[-_]?fragments|upcoming[-_]changes)$`)

// toolsOwn matches what tools keep beside the notes.
var toolsOwn = words.Pattern(`(?i)^_?(readme|config|sections|areas|summary|changelogs|((changelog|towncrier)[-_.])?template)\.|\.tpl\.`)

func folderName(file *source.File) string { return filepath.Base(filepath.Dir(file.RealPath())) }

func match(file *source.File) bool {
	return formatOf(file) != nil || toolFolder().MatchString(folderName(file)) && toolsOwn().MatchString(path.Base(file.Name))
}

// draft is a note with the fields that its format has beside the text.
type draft struct {
	note.Draft
	title      string
	components []string
	number     int      // of its pull request
	issues     []string // numbers or addresses
	docs       []string
	pkg        string // the package that it names
}

// noteFile is a file whose release is not known yet.
type noteFile struct {
	*source.Result
	format *format
	reader *note.Reader
	drafts []draft
}

func start() (read func(*source.File) *source.Result, finish func([]*source.Result)) {
	var mu sync.Mutex
	pending := map[*source.Result]*noteFile{}
	read = func(file *source.File) *source.Result {
		f := readFile(file)
		if f == nil {
			return nil
		}
		mu.Lock()
		defer mu.Unlock()
		pending[f.Result] = f
		return f.Result
	}
	finish = func(results []*source.Result) {
		files := slices.DeleteFunc(lists.Map(results, func(r *source.Result) *noteFile { return pending[r] }), func(f *noteFile) bool { return len(f.Releases) > 0 })
		for _, group := range lists.GroupBy(files, func(f *noteFile) [2]any { return [2]any{f.File.Source, f.File.Identity.Name} }) {
			place(group)
		}
	}
	return read, finish
}

func readFile(file *source.File) *noteFile {
	f := &noteFile{Result: &source.Result{}, format: formatOf(file), reader: note.NewReader(file)}
	if f.format == nil {
		file.LeftOut = "not a note"
		if !toolsOwn().MatchString(path.Base(file.Name)) {
			file.Log.Warn(file.Pos(1), "unknown-kind", "the file is left out: it is no note file of a tool that Almanac knows", "correct its name or fields, or exclude it")
		}
		return nil
	}
	if f.format.read(f); len(f.drafts) == 0 && len(f.Releases) == 0 {
		file.LeftOut = "a note file with no note"
		return nil
	}
	for _, release := range f.Releases {
		release.Entries = f.entries("")
	}
	return f
}

// entries makes the file's notes about a package, afresh for each release that lists them.
func (f *noteFile) entries(pkg string) (entries []*model.Entry) {
	for i, d := range f.drafts {
		if d.pkg != pkg {
			continue
		}
		entry := f.reader.Entry(d.Draft)
		entry.Title, entry.ChangeKeys = d.title, []string{f.reader.File.RealPath() + "#" + strconv.Itoa(i)}
		note.AddComponents(entry, d.components...)
		if d.number > 0 {
			f.reader.CiteNumber(entry, d.number)
		}
		for _, issue := range d.issues {
			entry.Refs = lists.Union(entry.Refs, []model.Link{f.issueLink(issue)})
		}
		for _, doc := range d.docs {
			if at := strings.Index(doc, "http"); at >= 0 {
				entry.Refs = append(entry.Refs, model.Link{Label: "docs", URL: markup.WebURL(strings.TrimRight(strings.Fields(doc[at:])[0], ")"))})
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

func (f *noteFile) issueLink(issue string) model.Link {
	repository := f.reader.Repository
	if number, err := strconv.Atoi(strings.TrimPrefix(issue, "#")); err == nil {
		return model.Link{Label: "#" + strconv.Itoa(number), URL: repository.Issue(number)}
	}
	link := model.Link{Label: issue, URL: markup.WebURL(issue)}
	if other, _, number := note.SplitAddress(link.URL); number > 0 {
		if link.Label = "#" + strconv.Itoa(number); other != repository {
			link.Label = strings.TrimPrefix(other.URL, other.Host()) + link.Label
		}
	}
	return link
}

// meaning reads a field's name or value as a heading: "bug_fixes", "security-fix".
func (f *noteFile) meaning(label string) note.Meaning {
	m := f.reader.Heading(cmp.Or(synonyms[strings.ToLower(label)], label))
	if configured, ok := f.reader.Configured(label); ok {
		m = configured
	}
	m.Layout = 0
	return m
}

// synonyms are the labels that mean more in a note file than in a heading.
var synonyms = map[string]string{
	"upgrade": "breaking", "critical": "breaking", "issues": "known issues", "major": "breaking", "minor": "feature", "patch": "",
	"behavior_changes": "breaking", "minor_behavior_changes": "other", "promotion": "feature", "new_component": "feature", "vendor": "dependencies",
}
